"""The one thing that stands between the player and the game, and the ways past it."""

from typing import assert_never

from parlor_client.table.log.progress import MAX_MOVES
from parlor_client.table.sync.notices import Fault
from parlor_client.ui import absences, delivery, requests
from parlor_client.ui.closes import explain_close
from parlor_client.ui.offers import Do, Offer, Prompt, prompt
from parlor_client.ui.situation import Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import say
from parlor_protocol.closes import Close


def banner(now: Situation) -> Prompt | None:
    """The first prompt that applies. A new one takes its place in this order."""
    about_us = _moved, _ended, _removed, _dispute, _other_seat, _cover, _confirm_move, _offline
    about_others = (
        requests.removal,
        requests.request,
        requests.wish,
        requests.knock,
        absences.away,
    )
    about_game = absences.free_seat, _next_game, absences.stalling, absences.seating, _limits
    deciders = *about_us, *about_others, *about_game
    return next(filter(None, (decide(now) for decide in deciders)), None)


def ended(close_code: int | None) -> Prompt:
    text = explain_close(close_code) or say("The server has ended this connection.")
    if close_code == Close.REPLACED:
        return prompt(text, Offer(say("Play here"), Do.PLAY_HERE))
    if close_code in (Close.ROOM_CLOSED, Close.ROOM_FULL):
        return prompt(text, _lobby())
    return prompt(text, Offer(say("Reload"), Do.RELOAD))


def other_rules() -> Prompt:
    text = say("The rules differ between your page and the other player's. Reload both.")
    leave = Offer(say("Leave for a new game"), Do.LEAVE_FOR_GOOD)
    return prompt(text, Offer(say("Reload"), Do.RELOAD), leave)


def _moved(now: Situation) -> Prompt | None:
    if now.has_moved:
        return prompt(say("Your seat has moved to another device."), _lobby())
    if now.may_have_moved and not now.ended and (now.troubled or not now.others):
        text = say("This seat may have moved to another device, by the link that you showed.")
        return prompt(text, Offer(say("Play here"), Do.WITHDRAW_LINK), _lobby())
    if now.link_is_spent and not now.is_sitting_down:
        return prompt(say("This hand-over link has been used or withdrawn."), _lobby())
    return None


def _removed(now: Situation) -> Prompt | None:
    return _way_back_in() if now.is_removed else None


def _way_back_in() -> Prompt:
    text = say("You have been removed from this room.")
    return prompt(text, _lobby(), Offer(say("Ask to come back"), Do.START_OVER))


def _ended(now: Situation) -> Prompt | None:
    return ended(now.close_code) if now.ended else None


def _dispute(now: Situation) -> Prompt | None:
    if not now.dispute:
        return None
    member, fault = now.dispute
    name = Viewpoint.of(now).names_of([member])
    match fault:
        case Fault.OTHER_RULES:
            return other_rules()
        case Fault.SHUT_OUT:
            return _way_back_in()
        case Fault.LEFT_BEHIND | Fault.OTHER_IMPORT:
            text = say("The table has gone on without this page.")
            return prompt(text, Offer(say("Join it as it is now"), Do.START_OVER), _lobby())
        case Fault.ILLEGAL:
            text = say("{name}: that page sent something that breaks the rules.", name=name)
        case Fault.DIFFERS | Fault.EARLIER_IMPORT:
            text = say("{name}: that page has another record of this game.", name=name)
        case Fault.CLOCK:
            text = say("{name}: that page and yours disagree about the clock.", name=name)
        case _:
            assert_never(fault)
    return prompt(text, *absences.ways_without(now, [member]))


def _other_seat(now: Situation) -> Prompt | None:
    if now.other_seat and now.is_spectator:
        resume = Offer(say("Continue"), Do.CONTINUE, now.other_seat)
        return prompt(say("You have a seat here in another tab."), resume)
    return None


def _cover(now: Situation) -> Prompt | None:
    if not now.is_covered or now.seat is None:
        return None
    name = Viewpoint.of(now).name(now.seat)
    uncover = Offer(say("I am {name}", name=name), Do.UNCOVER, str(now.seat))
    return prompt(say("Pass the device to {name}. Nobody else should look.", name=name), uncover)


def _confirm_move(now: Situation) -> Prompt | None:
    if not now.unconfirmed_move:
        return None
    answers = Offer(say("Confirm"), Do.CONFIRM_MOVE), Offer(say("Cancel"), Do.CANCEL_MOVE)
    return prompt(say("Play this move?"), *answers)


def _offline(now: Situation) -> Prompt | None:
    if now.online or not now.troubled:
        return None
    return prompt(explain_close(now.close_code) or say("No connection. Reconnecting…"))


def _next_game(now: Situation) -> Prompt | None:
    state = now.state
    if now.seat is None or (state.vacancy is not None and not now.others):
        return None  # Somebody who is left alone needs an opponent first.
    if state.lacked_a_first_move:
        late = [each for each in now.others if state.is_excused(state.seat_of(each))]
        text = say("A first move did not come in time, so this game does not count.")
        without = absences.ways_without(now, late)[:1] if late else ()
        return prompt(text, Offer(say("New game"), Do.NEXT_GAME), *without)
    return None


def _limits(now: Situation) -> Prompt | None:
    if now.seat is not None and now.state.at_limit:
        text = say(
            "This game has reached the limit of {most} moves. It stays saved, "
            "and the next one begins when somebody resigns.",
            most=MAX_MOVES,
        )
        return prompt(text)
    if too_long := delivery.too_long(now):
        return prompt(too_long)
    if now.seat is not None and not now.saving:
        return prompt(say("This browser cannot save the game, so a reload may lose your seat."))
    return None


def _lobby() -> Offer:
    return Offer(say("Back to the lobby"), Do.LOBBY)
