"""The result of a match, and how far it can be trusted."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from parlor.match.games import Outcome

_Z = 1.96
"""Standard errors that cover 95%."""


def margin(values: Sequence[float], lowest: float = 0) -> float:
    """Of the mean of values from `lowest` to 1, at 95% confidence.

    The plain formula gives a margin of 0 after three wins in a row. So this adds two made-up
    results at each extreme, as Agresti and Coull do, and reaches to the far end of that interval.
    """
    padded = [*values, lowest, lowest, 1, 1]
    middle = fmean(padded)
    spread = sqrt(fmean((value - middle) ** 2 for value in padded) / len(padded))
    return _Z * spread + abs(middle - fmean(values))


def report(names: Sequence[str], games: Sequence[Sequence[Outcome]]) -> str:
    """Each game has an outcome for each name."""
    width, by_entrant = max(map(len, names)), list(zip(*games, strict=True))
    shares = [[each.share for each in outcomes] for outcomes in by_entrant]
    has_points = any(each.points != (each.share == 1) for game in games for each in game)
    lines = [f"{'':{width}}    won  drawn   lost           score" + "  points a game" * has_points]
    for name, own, outcomes in zip(names, shares, by_entrant, strict=True):
        won, lost = own.count(1), own.count(0)
        counts = "".join(f"{count:7}" for count in (won, len(own) - won - lost, lost))
        score = f"{fmean(own):.1%} ± {margin(own):.1%}"
        points = f"{fmean(each.points for each in outcomes):15.2f}" * has_points
        lines.append(f"{name:{width}}{counts}{score:>16}{points}")
    lines.append("The score is the share of first places, with its margin of error at 95%.")
    if len(set(names)) > 1:
        lines.append(_verdict(names, shares))
    return "\n".join(lines)


def _verdict(names: Sequence[str], shares: Sequence[Sequence[float]]) -> str:
    """On the best two. A bot that has several places counts with its mean in each game."""
    means = {}
    for name in names:
        own = (each for other, each in zip(names, shares, strict=True) if other == name)
        means[name] = [fmean(game) for game in zip(*own, strict=True)]
    first, second, *_ = sorted(means, key=lambda name: -fmean(means[name]))
    leads = [one - other for one, other in zip(means[first], means[second], strict=True)]
    if fmean(leads) > margin(leads, lowest=-1):
        return f"{first} is stronger than {second}."
    return f"These games do not tell {first} and {second} apart."
