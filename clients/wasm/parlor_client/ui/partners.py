"""Choosing whom to play with, in a game of teams."""

from itertools import combinations

from parlor_client.table.log import rules
from parlor_client.table.log.entries import Swap
from parlor_client.table.log.state import State
from parlor_client.ui.offers import Do, Line, Offer, Prompt
from parlor_client.ui.situation import Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import say


def choice(now: Situation) -> Prompt:
    state, view, lines = now.state, Viewpoint.of(now), list[Line]()
    for seat in state.others(now.own_seat):
        if not (member := state.member_at(seat)):
            continue
        name = view.name(seat)
        if seat in state.partners_of(now.own_seat):
            note = say("your partner")
            offer = Offer(say("Play against {name}", name=name), Do.SWAP, member, say("Split up"))
        else:
            note = ""
            offer = Offer(say("Play with {name}", name=name), Do.SWAP, member, say("Team up"))
        lines.append(Line(name, note, (offer,) if swap_for(state, now.own_seat, seat) else ()))
    text = say("Whom would you like to play with?")
    return Prompt(text, (Offer(say("Close"), Do.DISMISS),), tuple(lines))


def has_choice(state: State, seat: int) -> bool:
    others = (other for other in state.others(seat) if state.seats[other])
    return bool(state.partnerships) and any(swap_for(state, seat, other) for other in others)


def swap_for(state: State, seat: int, other: int) -> Swap | None:
    """Makes partners of two rivals, or rivals of two partners, and moves the fewest others."""

    def helps(swap: Swap) -> bool:
        moved = {swap.one: swap.other, swap.other: swap.one}
        are_partners = moved.get(other, other) in state.partners_of(moved.get(seat, seat))
        return are_partners != (other in state.partners_of(seat)) and rules.allows(state, swap)

    def bother(swap: Swap) -> int:
        return sum(bool(state.seats[each]) for each in {swap.one, swap.other} - {seat})

    swaps = (Swap(seat, *pair) for pair in combinations(range(len(state.seats)), 2))
    return min(filter(helps, swaps), key=bother, default=None)
