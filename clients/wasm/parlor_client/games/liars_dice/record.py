"""The moves in words."""

from parlor_client.games.queries import LEFT
from parlor_client.words import say

from .rules import LIAR, Position


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    if move[0] == LEFT:
        name = names[int(move[1:])]
        has_bids = before.bids and not after.over
        return say("{name} is out, so the bidding starts again.", name=name) if has_bids else ""
    if before.secret_of is not None:
        return say("{name} rolls", name=names[before.secret_of])
    name = names[before.speaker]
    if move != LIAR:
        return say("{name} bids {bid}", name=name, bid=after.bids[-1].words)
    if after.called or not after.showdown:
        return say("{name} calls it a lie", name=name)
    return say("{name} calls, {loser} loses a die", name=name, loser=names[after.showdown.loser])
