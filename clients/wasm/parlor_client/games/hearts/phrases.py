"""Cards, tricks and results in words, for the record, the board and a screen reader."""

from collections.abc import Iterable

from parlor_client.games.cards import card_name, in_order
from parlor_client.words import listed, say, say_count

from .tricks import ALL_POINTS, HandResult, Trick

Names = tuple[str, ...]


def named(cards: Iterable[str]) -> str:
    return listed(map(card_name, in_order(cards)))


def last_trick(trick: Trick, names: Names) -> str:
    return f"{say('Last trick: {plays}.', plays=plays(trick, names))} {taking(trick, names)}"


def moon(result: HandResult, names: Names) -> str:
    """Nothing, unless one player took every point."""
    if ALL_POINTS not in result.taken:
        return ""
    # Translators: this player has taken all 26 points.
    return say("{name} shoots the moon!", name=names[result.taken.index(ALL_POINTS)])


def outcome(result: HandResult, names: Names) -> str:
    if shot := moon(result, names):
        return f"{shot} {say('The others get 26 points each.')}"
    return say("The hand cost: {points}.", points=each(result.taken, names))


def taking(trick: Trick, names: Names) -> str:
    name = names[trick.taker]
    if not trick.cost:
        return say("{name} takes the trick.", name=name)
    return say_count(
        "{name} takes {count} point.", "{name} takes {count} points.", trick.cost, name=name
    )


def plays(trick: Trick, names: Names) -> str:
    return listed(
        say("{card} from {name}", card=card_name(card), name=names[player])
        for player, card in trick.plays
    )


def each(points: Iterable[int], names: Names) -> str:
    pairs = zip(names, points, strict=True)
    return listed(say("{points} for {name}", name=name, points=count) for name, count in pairs)
