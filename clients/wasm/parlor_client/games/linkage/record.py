"""The moves in words. Each colour has a sentence of its own, as its word may change in one."""

from parlor_client.words import say

from .rules import Position


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    places = {"name": names[before.turn], "cell": move[1:3], "other": move[3:]}
    match move[0]:
        case "W":
            return say("{name} lays white on {cell} and {other}", **places)
        case "B":
            return say("{name} lays blue on {cell} and {other}", **places)
        case "R":
            return say("{name} lays red on {cell} and {other}", **places)
    return say("{name} lays yellow on {cell} and {other}", **places)
