"""What the coach says and draws of a game that it has gone over."""

from parlor_client.bots.analysis import Outlook
from parlor_client.bots.analysis.review import GameAnalysis, TurningPoint
from parlor_client.links.reviews import Review
from parlor_client.ui.coach.advice import in_words
from parlor_client.ui.review import Curve, Graph
from parlor_client.words import say, say_count

_LEAD = 0.3
"""A smaller lead over the next best player is not worth a word."""


def graph(review: Review, analysis: GameAnalysis, points: list[TurningPoint], at: int) -> Graph:
    outlooks, colours = list(map(analysis.outlooks.get, analysis.span)), review.game.colours
    curves = tuple(
        Curve(
            review.names[player],
            colours[side] if colours else "",
            tuple(round(outlook.values[player], 2) if outlook else None for outlook in outlooks),
        )
        for player, side in enumerate(review.sides)
    )
    marks = tuple((point.at, point.threw_away is not None) for point in points)
    return Graph(analysis.span, curves, marks, at, busy=not analysis.done)


def summary(analysis: GameAnalysis, points: list[TurningPoint]) -> str:
    if not analysis.done:
        found = say("Going over the game…")
    elif points:
        found = say_count("{count} turning point.", "{count} turning points.", len(points))
    else:
        found = say("No turning point was found.")
    return say("{found} Step back, and try other moves on the board.", found=found)


def standing(review: Review, outlook: Outlook | None) -> str:
    if not outlook:
        return say("Thinking…")
    values = outlook.values[: len(review.sides)]
    best, second, *_ = sorted([*values, 0 if len(values) == 1 else -1], reverse=True)
    side = review.names[values.index(best)]
    if best == 1:
        return say("{side} wins with best play.", side=side)
    if all(map(outlook.proven, range(len(values)))):
        return say("With best play, it is a draw.") if best == 0 else say("It cannot be won.")
    if best - second >= _LEAD:
        return say("{side} seems to stand better.", side=side)
    return say("The game looks open.")


def slip(review: Review, point: TurningPoint) -> str:
    game, position, names = review.game, review.positions[point.at], review.names
    places = {
        "move": in_words(game, position, review.moves[point.at], names),
        "better": in_words(game, position, point.better, names),
    }
    if point.threw_away is None:
        return say("{move}. That looks like a mistake. This seems better: {better}.", **places)
    if point.threw_away:
        return say("{move}. That throws away a win. This would keep it: {better}.", **places)
    return say("{move}. That throws away a draw. This would keep it: {better}.", **places)


def remark(point: TurningPoint) -> str:
    """For the list of moves."""
    return say("doubtful") if point.threw_away is None else say("mistake")
