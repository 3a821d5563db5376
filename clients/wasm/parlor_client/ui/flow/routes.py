"""Where an address leads, and whatever is typed or pasted into the lobby's box."""

from parlor_client.links import (
    BUNDLE_PREFIX,
    CONTINUE_PREFIX,
    RECENT_PREFIX,
    SEAT_PREFIX,
    invites,
    reviews,
)
from parlor_client.links.invites import Invite
from parlor_client.storage.recent import recent_games
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.entries import Setup
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.flow.joining import Joining
from parlor_client.ui.flow.offering import Offering
from parlor_client.ui.offers import Prompt
from parlor_client.ui.tab import Address
from parlor_client.words import say


def follow_address(app: Navigator, seat: Ticket | None) -> None:
    """`seat` is the one that this tab had, which it keeps unless the address leads elsewhere."""
    fragment = app.tab.address.fragment
    try:
        if not fragment:
            app.resume(seat)
        elif fragment.startswith(reviews.PREFIX):
            review = reviews.Review.from_fragment(fragment)
            app.go_to(lambda: reviewing(app, review))
        elif fragment.startswith(RECENT_PREFIX):
            review = _recent_review(app, fragment.removeprefix(RECENT_PREFIX))
            app.go_to(lambda: reviewing(app, review))
        elif fragment.startswith(CONTINUE_PREFIX):
            app.resume(Saves(app.platform.storage).ticket(fragment.removeprefix(CONTINUE_PREFIX)))
        elif fragment.startswith(SEAT_PREFIX):
            app.go_to(lambda: Offering(app, fragment))
        elif seat and _goes_on_with(seat, Invite.from_fragment(fragment)):
            app.resume(seat)
        else:
            app.go_to(lambda: Joining(app, Invite.from_fragment(fragment)))
    except ValueError as error:
        app.to_lobby(Prompt(str(error)))


def open_link(app: Navigator, fragment: str) -> None:
    app.tab.go(Address(fragment), new_step=True)
    follow_address(app, None)


def follow_typed(app: Navigator, typed: str, creates: bool) -> None:
    """People paste every kind of link where a room's name is asked for."""
    try:
        if BUNDLE_PREFIX in typed:
            _take_games(app, typed)
            return
        fragment = invites.fragment_in(typed)
        if fragment and fragment.startswith((reviews.PREFIX, SEAT_PREFIX)):
            app.tab.fill_room_name(app.tab.suggest_name())
            open_link(app, fragment)
            return
        is_name = fragment is None
        invite = Invite(invites.name_in(typed)) if is_name else Invite.from_fragment(fragment or "")
    except ValueError as error:
        app.to_lobby(Prompt(str(error)))
        return
    if creates:
        form = app.tab.form()
        app.go_to(lambda: Joining(app, Invite(invite.name), Setup(form.game, form.terms)))
    else:
        app.go_to(lambda: Joining(app, invite))


def take_over(app: Navigator, fragment: str) -> None:
    from parlor_client.play.moving import take_in

    play_here(app, take_in(app.platform, fragment))


def play_here(app: Navigator, ticket: Ticket) -> None:
    saves = Saves(app.platform.storage)
    if saves.is_given_up(ticket):
        app.to_lobby(Prompt(say("That seat has been given up.")))
    else:
        app.resume(saves.ticket(ticket.member) or ticket)


def reviewing(app: Navigator, review: reviews.Review, names: tuple[str, ...] = ()) -> Activity:
    from parlor_client.ui.coach.reviewing import Reviewing

    return Reviewing(app, review._replace(people=names))


def _recent_review(app: Navigator, game_id: str) -> reviews.Review:
    for game in recent_games(app.platform.storage):
        if game.id == game_id:
            return reviews.Review.from_own_fragment(game.fragment)
    raise ValueError(say("This game is too long for a link."))


def _take_games(app: Navigator, pasted: str) -> None:
    from parlor_client.play.moving import fragments_in
    from parlor_client.ui.flow.moving import Unpacking

    app.tab.fill_room_name(app.tab.suggest_name())
    fragments = fragments_in(pasted)
    app.go_to(lambda: Unpacking(app, fragments))


def _goes_on_with(ticket: Ticket, invite: Invite) -> bool:
    """Somebody who is kept outside may have been sent a link that lets them in."""
    is_in = ticket.holds_seat and not ticket.is_put_out
    return invite.leads_to(ticket.room) and (is_in or not invite.has_other_key_than(ticket.room))
