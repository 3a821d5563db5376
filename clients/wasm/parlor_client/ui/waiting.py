"""The screen between the lobby and a table, and the words for all that can go wrong there."""

from typing import NamedTuple

from parlor_client.storage.tickets import Ticket
from parlor_client.table.sync.notices import Dispute, Fault
from parlor_client.ui import banner
from parlor_client.ui.closes import explain_close
from parlor_client.ui.offers import Do, Offer, Prompt, prompt
from parlor_client.ui.situation import BLIP_SECONDS, GRACE_SECONDS
from parlor_client.words import isolated, say
from parlor_protocol.closes import Close, Comeback, comeback


class WaitingScreen(NamedTuple):
    prompt: Prompt
    keeps_name_box: bool = False
    """Somebody who came by an invite may be typing in it."""
    asks_name: bool = False


def opening(name: str, close_code: int | None) -> WaitingScreen:
    screen = _unreachable(close_code) or _screen(say("Opening “{room}”…", room=isolated(name)))
    return screen._replace(keeps_name_box=True)


def for_log(
    ticket: Ticket, close_code: int | None, dispute: Dispute | None, seconds: float
) -> WaitingScreen:
    """In the room, or on the way back to it, with no game to show yet."""
    name = (ticket.room and ticket.room.name) or "…"
    if close_code is not None and comeback(close_code) is Comeback.NEVER:
        ending = banner.ended(close_code)
        return _screen(ending.text, *(each for each in ending.offers if each.do is not Do.LOBBY))
    if dispute and dispute.fault is Fault.OTHER_RULES:
        return WaitingScreen(banner.other_rules())
    if close_code is not None or seconds < BLIP_SECONDS:
        return opening(name, close_code)
    if not ticket.is_seated:
        text = say("Nobody at this table is here just now. It opens when one of them is back.")
        return _screen(text)._replace(asks_name=True)
    text = say("This device lacks the game. Waiting for a player who has a copy.")
    if seconds < GRACE_SECONDS:
        return _screen(text)
    return _screen(text, Offer(say("Start over"), Do.START_OVER))


def at_door(ticket: Ticket, answer: str) -> WaitingScreen:
    room = isolated((ticket.room and ticket.room.name) or "…")
    if ticket.heir_key:
        return _screen(say("This hand-over link has been used or withdrawn."))
    if answer == "declined":
        return _screen(say("The players in “{room}” have not let you in.", room=room))
    text = say(
        "Waiting for a player in “{room}” to let you in. An invite link lets you in at once.",
        room=room,
    )
    return _screen(text)._replace(asks_name=True)


def offered_seat(fragment: str) -> WaitingScreen:
    text = say("This link moves a seat to this device, and works once.")
    return _screen(text, Offer(say("Play here"), Do.TAKE_OVER, fragment))


def outdated() -> WaitingScreen:
    text = say("The rules have changed since this game was saved, and it cannot go on.")
    return _screen(text, Offer(say("New game"), Do.START_OVER), Offer(say("Reload"), Do.RELOAD))


def own_seat(name: str, member: str, in_other_tab: bool) -> WaitingScreen:
    if in_other_tab:
        return _screen(
            say("You are playing in “{room}” in another tab.", room=isolated(name)),
            Offer(say("Go back to your game"), Do.CONTINUE, member),
            Offer(say("Play as a second player"), Do.JOIN_AS_NEW),
        )
    text = say("You have a seat in “{room}”.", room=isolated(name))
    return _screen(text, _continue(member), Offer(say("Join as somebody else"), Do.JOIN_AS_NEW))


def matching(close_code: int | None, lonely: bool) -> WaitingScreen:
    if lonely and close_code is None:
        text = say("Nobody else is waiting just now. You can keep waiting, or play the computer.")
        return _screen(text, _computer())
    return _unreachable(close_code) or _screen(say("Looking for an opponent…"))


def refusal(name: str, close_code: int | None, own_member: str | None) -> Prompt:
    """For the lobby. `own_member` has a saved seat in a room of this name."""
    offers = [_continue(own_member)] if own_member else []
    room, another = isolated(name), Offer(say("Use another name"), Do.SUGGEST_NAME)
    if close_code == Close.NAME_TAKEN:
        text = say("The name “{room}” is taken. If that room is your friend's, join it.", room=room)
        return prompt(text, *offers, Offer(say("Join it"), Do.JOIN, name), another)
    if close_code == Close.NO_SUCH_ROOM:
        text = say(
            "There is no room called “{room}”. It may have closed, or be spelt otherwise.",
            room=room,
        )
        return prompt(text, *offers, Offer(say("Create it"), Do.CREATE, name))
    if close_code == Close.ROOM_FULL:
        text = say(
            "The room “{room}” is full. Try again later, or start a room of your own.", room=room
        )
        return prompt(text, *offers, another)
    if close_code == Close.ROOM_CLOSED:
        text = say("Everybody has left “{room}”.", room=room)
        return prompt(text, *offers, Offer(say("Create it"), Do.CREATE, name))
    text = explain_close(close_code) or say("The server refused the connection.")
    return prompt(text, *offers, Offer(say("Reload"), Do.RELOAD))


def _unreachable(close_code: int | None) -> WaitingScreen | None:
    if close_code in (None, Close.DRAINING, Close.ROOM_CLOSED):
        return None
    text = explain_close(close_code) or say("The game server cannot be reached. Trying again…")
    return _screen(text, _computer())


def _continue(member: str) -> Offer:
    return Offer(say("Continue"), Do.CONTINUE, member)


def _computer() -> Offer:
    return Offer(say("Play the computer"), Do.PLAY_COMPUTER)


def _screen(text: str, *offers: Offer) -> WaitingScreen:
    return WaitingScreen(prompt(text, *offers, Offer(say("Cancel"), Do.LOBBY)))
