"""The rows of the lobby's "Your games"."""

from parlor_client.games import GAMES
from parlor_client.play.overview import Standing
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.state import State
from parlor_client.ui.lobby import Row, under_way
from parlor_client.ui.offers import Do, Offer
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import numeral, say


def rows(standings: list[Standing]) -> tuple[Row, ...]:
    return tuple(_row(each) for each in standings if _is_worth_a_row(each))


def _is_worth_a_row(game: Standing) -> bool:
    return bool(game.ticket.room or game.is_outdated or not game.is_read or under_way(game.state))


def _row(game: Standing) -> Row:
    ticket, state, seat = game.ticket, game.state, game.seat
    assert ticket.setup
    facts = [_standing(game)]
    if game.is_read:  # Even the title may have to be downloaded.
        facts.append((state.game if state else GAMES[ticket.setup.game]).title)
    others = [who for who in state.people.values() if who != ticket.member] if state else []
    if state and ticket.room and not ticket.room.strangers:
        view = _viewpoint(game, state)
        has_names = any(view.own_name(each) for each in state.people if each != seat)
        facts += [say("With {names}", names=view.names_of(others))] if has_names else []
    if state and seat is not None:
        wins = [state.score(state.member_at(each)).wins for each in (seat, *state.others(seat))]
        facts += [" – ".join(map(numeral, wins))] if any(wins) else []
    forget = Offer(say("Forget"), Do.ASK_TO_FORGET, ticket.member)
    resume = Offer(say("Continue"), Do.CONTINUE, ticket.member)
    return Row(_title(ticket), tuple(facts), game.changed_at, (forget, resume), game.waits)


def _standing(game: Standing) -> str:
    ticket, state = game.ticket, game.state
    if not game.is_read:
        return "…"
    if game.is_outdated:
        return say("The rules have changed")
    if game.is_out:
        return say("No longer your seat")
    if not state:
        return say("Saved by your opponent")
    if not (ticket.room or ticket.level):
        return Viewpoint(state, None, shared_device=True).turn
    if game.seat is None:
        is_ours_to_take = any(who and who.heir for who in state.seats) and ticket.heir_key
        return say("Not moved here yet") if is_ours_to_take else say("No longer your seat")
    if game.is_our_turn:
        return say("Your turn")
    if game.is_unsent:
        return say("Not sent. Continue to send it.")
    if state.over:
        return _viewpoint(game, state).turn if game.has_news else say("Between games")
    if state.vacancy in state.in_play:
        return say("Waiting for a friend")
    if not ticket.room:
        return say("The computer's turn")
    if not game.is_checked:
        return say("Opponent's turn when you left")
    view = _viewpoint(game, state)
    if state.movers or not state.awaiting:
        return view.turn
    return say("Waiting for {names}", names=view.names_of(map(state.member_at, state.awaiting)))


def _viewpoint(game: Standing, state: State) -> Viewpoint:
    room = game.ticket.room
    return Viewpoint(state, game.seat, not (room and room.strangers), member=game.ticket.member)


def _title(ticket: Ticket) -> str:
    if ticket.room:
        return ticket.room.name or say("Against a stranger")
    return {
        None: say("On this device"),
        "medium": say("Against the computer, medium"),
        "hard": say("Against the computer, hard"),
    }.get(ticket.level, say("Against the computer, easy"))
