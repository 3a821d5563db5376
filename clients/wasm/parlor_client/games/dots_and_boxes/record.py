"""The moves in words."""

from parlor_client.games.queries import LEFT
from parlor_client.words import say

from .rules import Position


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    if move[0] == LEFT:
        return ""
    places = {"name": names[before.turn], "dot": move[:2], "other": move[2:]}
    match after.standing[before.turn] - before.standing[before.turn]:
        case 0:
            return say("{name} joins {dot} and {other}", **places)
        case 1:
            return say("{name} joins {dot} and {other}, and closes a box", **places)
    return say("{name} joins {dot} and {other}, and closes two boxes", **places)
