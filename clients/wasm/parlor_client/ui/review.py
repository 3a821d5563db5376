"""The screens that step through one game: a review, and a lesson."""

from typing import NamedTuple

from parlor_client.board.scene import Scene
from parlor_client.games.kit import CHANCE, REVEAL
from parlor_client.games.queries import passers
from parlor_client.games.results import played_out
from parlor_client.links.reviews import Review
from parlor_client.ui.board import Board, move_list
from parlor_client.ui.offers import Prompt
from parlor_client.words import listed, say


class Curve(NamedTuple):
    side: str
    colour: str
    values: tuple[float | None, ...]
    """How the side stood in each position, from -1 to 1, as far as that is known yet."""


class Graph(NamedTuple):
    span: range
    """The positions that it covers, by the number of moves before them."""
    curves: tuple[Curve, ...]
    marks: tuple[tuple[int, bool], ...]
    """Where the game turned, and whether that is proven."""
    at: int
    busy: bool


class ReviewScreen(NamedTuple):
    board: Board
    banner: Prompt | None
    graph: Graph | None = None


class LessonScreen(NamedTuple):
    board: Board
    banner: Prompt


def review_screen(review: Review, at: int) -> ReviewScreen:
    """After `at` moves."""
    why_not = say("This is a review.")
    names = review.names
    scene = Scene(
        review.positions[at], review.moves[:at], review.sides, False, why_not, names=names
    )
    place = say("Move {number} of {count}", number=at, count=len(review.moves))
    if at and (passed := passers(review.game, *review.positions[at - 1 : at + 1])):
        side = names[passed[0]]
        place = say(
            "Move {number} of {count}, {side} passes", number=at, count=len(review.moves), side=side
        )
    moves = move_list(review.game, review.moves, review.positions, at, names)
    board = Board(review.game, scene, moves, place, _verdict(review, at), review.positions[0])
    return ReviewScreen(board, Prompt(review.damage) if review.damage else None)


def _verdict(review: Review, at: int) -> str:
    position, names = review.positions[at], review.names
    if review.cut:
        return say("Incomplete link")
    if review.resigned_side is not None and at == len(review.moves):
        side = names[review.sides.index(review.resigned_side)]
        if review.on_time:
            return say("{side} lost on time", side=side)
        return say("{side} resigned", side=side)
    if review.draw_agreed and at == len(review.moves):
        return say("Draw agreed")
    if not position.over and position.turn in (CHANCE, REVEAL):
        return say("Rolling…") if position.turn == CHANCE else say("Revealing…")
    if not position.over:
        return say("{side} to move", side=names[position.turn])
    winners, is_draw, _ = played_out(review.game, position, len(names))
    if is_draw or not winners:
        return say("Draw") if is_draw else say("Game over")
    if len(winners) > 1:
        return say("Winners: {names}", names=listed(names[player] for player in winners))
    return say("{side} wins", side=names[winners[0]])
