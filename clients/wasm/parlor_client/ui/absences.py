"""The prompts for a table that waits for somebody: who is away, stalls, or has yet to come."""

from parlor_client.table.log import rules
from parlor_client.table.log.entries import Start
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.ui import delivery
from parlor_client.ui.offers import Do, Offer, Prompt, prompt
from parlor_client.ui.situation import GRACE_SECONDS, SLOW_SECONDS, STALL_SECONDS, Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import say


def away(now: Situation) -> Prompt | None:
    if not (now.troubled and (members := now.missing)):
        return None
    state, names = now.state, Viewpoint.of(now).names_of(members)
    if (state.over or now.is_leisurely) and not set(members) & set(now.waited_for):
        return None  # They will find our move when they are back.
    running = (seat for seat, (_, runs) in enumerate(now.clocks) if runs)
    if state.over:
        text = say("The next game begins when {names} can join in.", names=names)
    elif now.is_leisurely:
        text = say("Waiting for {names}. The game keeps, so you can come back later.", names=names)
        text = delivery.too_long(now) or text
    elif set(members) & set(map(state.member_at, running)):
        text = say("Away: {names}. The clock does not wait for them.", names=names)
    else:
        text = say("Away: {names}.", names=names)
    return _waiting(now, text, members if now.trouble_seconds >= GRACE_SECONDS else [])


def stalling(now: Situation) -> Prompt | None:
    """Somebody has walked off and left the page open."""
    state, members = now.state, now.waited_for
    if not (members and now.online) or now.idle_seconds < SLOW_SECONDS:
        return None
    if state.timed and state.clocks and not state.clocks.started:
        return prompt(say("A first move can take up to a minute."))
    if now.strangers and now.seat is not None:
        if now.idle_seconds < STALL_SECONDS:
            return prompt(say("If your opponent takes over a minute, you can leave with no loss."))
        text = say("Your opponent has not moved for a minute. You can leave with no loss.")
        return prompt(text, _another_stranger())
    if now.idle_seconds < STALL_SECONDS or state.timed:
        return None
    names = Viewpoint.of(now).names_of(members)
    return _waiting(now, say("Waiting for {names}.", names=names), members)


def free_seat(now: Situation) -> Prompt | None:
    if now.is_spectator and now.state.vacancy is not None:
        if now.strangers:
            return prompt(say("Your opponent has gone on without you."), _another_stranger())
        return prompt(say("A seat is free."), Offer(say("Take the seat"), Do.TAKE_SEAT))
    return None


def seating(now: Situation) -> Prompt | None:
    state = now.state
    if now.seat is None:
        return None
    computers = [member for member in state.members if member in COMPUTERS]
    if state.vacancy is None:
        if not computers or now.spectators.keys() <= now.left_to_watch:
            return None
        offer = Offer(say("Offer the computer's seat"), Do.FREE_SEAT, computers[-1])
        return prompt(say("Somebody is watching."), offer, Offer(say("Not now"), Do.LET_WATCH))
    if now.is_crowd:
        if state.vacancy not in state.in_play or state.over:
            return None
        start = [Offer(say("Start now"), Do.START)] if rules.allows(state, Start(now.seat)) else []
        taken, seats = len(state.members), len(state.seats)
        text = say("Seats taken: {taken} of {seats}.", taken=taken, seats=seats)
        return prompt(text, *start, _computer())
    has_left = state.cast[state.vacancy] is not None
    if not (has_left or state.opening.games_played or now.strangers):
        return None
    text = Viewpoint.of(now).of_cast.leaving(state.vacancy, state.removed) if has_left else ""
    offers = *[_another_stranger()] * now.strangers, _computer()
    return prompt(text or say("The other seat is empty."), *offers)


def ways_without(now: Situation, members: list[str]) -> tuple[Offer, ...]:
    """Every seat has them. A spectator can only leave."""
    if now.seat is None:
        return (Offer(say("Back to the lobby"), Do.LOBBY),)
    if now.strangers:
        return _another_stranger(), _computer()
    if now.is_crowd:
        return (Offer(say("Go on without them"), Do.FREE_SEAT, " ".join(members)),)
    return Offer(say("Free the seat"), Do.FREE_SEAT, " ".join(members)), _computer()


def _waiting(now: Situation, text: str, dispensable: list[str]) -> Prompt:
    """With no clock, waiting is how a game over days goes. So the ways out are a step away."""
    if not now.is_leisurely:
        return prompt(text, *ways_without(now, dispensable) if dispensable else ())
    stop = Offer(say("Stop waiting…"), Do.ASK_FOR_WAY_ON, " ".join(dispensable))
    return Prompt(text, (stop,) if dispensable and now.seat is not None else (), calm=True)


def _another_stranger() -> Offer:
    return Offer(say("Find another opponent"), Do.NEXT_STRANGER)


def _computer() -> Offer:
    return Offer(say("Let the computer play"), Do.ASK_FOR_LEVEL)
