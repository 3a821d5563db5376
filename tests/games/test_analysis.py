"""`analyse` and the review, against searches that use nothing but the rules."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from random import Random

import pytest

from benchmarks.bots.players import perfect_linkage_winner
from examples.tic_tac_toe.rules import Position as TicTacToe
from parlor_client.bots import analyse
from parlor_client.bots.analysis import Outlook, outlooks, review
from parlor_client.bots.analysis.review import GameAnalysis
from parlor_client.games.kit import CHANCE
from tests.games.playing import after, random_game


@dataclass(frozen=True)
class Heap:
    """Take one or two, and win with the last. If `again`, taking two earns another turn."""

    left: int
    players: int = 2
    again: bool = False
    turn: int = 0

    over = property(lambda self: not self.left)
    winner = property(lambda self: self.turn if self.over else None)

    def moves(self):
        return list("12"[: self.left])

    def play(self, move):
        left = self.left - int(move)
        stays = not left or (self.again and move == "2")
        return replace(self, left=left, turn=(self.turn + (not stays)) % self.players)


@dataclass(frozen=True)
class Paths:
    """A tree spelt out: (turn, {move: subtree}), and at each end a list of winners."""

    tree: object

    over = property(lambda self: isinstance(self.tree, list))
    turn = property(lambda self: 0 if self.over else self.tree[0])
    winners = property(lambda self: self.tree)
    winner = property(lambda self: self.tree[0] if self.over and len(self.tree) == 1 else None)

    def __hash__(self):
        return hash(repr(self.tree))

    def moves(self):
        return [] if self.over else list(self.tree[1])

    def play(self, move):
        return Paths(self.tree[1][move])


@cache
def value(position, player):
    """In a game of two, with perfect play."""
    if position.over:
        return 0 if position.winner is None else 1 if position.winner == player else -1
    best = max if position.turn == player else min
    return best(value(position.play(move), player) for move in position.moves())


def truth(position):
    return {move: value(position.play(move), position.turn) for move in position.moves()}


def proofs(position, slices=3000):
    values = analyse(position, rng=Random(0), slices=slices)
    assert list(values) == list(position.moves())
    assert all(-1 <= each <= 1 for each in values.values())
    return {move: each for move, each in values.items() if each in (-1, 0, 1)}


def long_games(count, moves):
    games = (random_game("four-in-a-row", seed) for seed in range(10_000))
    return [next(game for game in games if len(game) > moves + 1) for _ in range(count)]


@pytest.mark.parametrize(
    "position",
    [TicTacToe(), TicTacToe().play("5").play("2"), Heap(13), Heap(12, again=True)],
    ids=["empty board", "won board", "heap", "extra turns"],
)
@pytest.mark.not_quick
def test_a_small_game_with_no_bot_is_solved(position):
    assert proofs(position) == truth(position)


@pytest.mark.parametrize("slices", [1, 12, 60])
def test_a_search_that_is_cut_short_values_every_move_and_claims_nothing_false(slices):
    position = TicTacToe().play("1")
    assert proofs(position, slices).items() <= truth(position).items()


@pytest.mark.not_quick
def test_four_in_a_row_is_proven_late_and_not_soon_after_its_book():
    for game in long_games(25, moves=31):
        assert proofs(game[31]) == truth(game[31])
    assert not proofs(after("four-in-a-row", "4444441"), slices=30)


@pytest.mark.not_quick
def test_linkage_is_proven_late_and_not_early():
    for seed in range(8):
        position = random_game("linkage", seed)[-4]
        wins = {m: perfect_linkage_winner(position.play(m)) for m in position.moves()}
        assert proofs(position) == {m: 1 if w == position.turn else -1 for m, w in wins.items()}
    assert not proofs(after("linkage", ["Ra1b1"]), slices=1)


def test_luck_is_estimated_unless_every_outcome_agrees():
    def roll(*ends):
        return CHANCE, {str(number): end for number, end in enumerate(ends)}

    options = {
        "even": roll([0], [1]),
        "likely": roll([0], [0], [0], [1]),
        "sure": roll([0], [0]),
        "doomed": roll([1], (1, {"win": [1], "lose": [0]})),
    }
    position = Paths((0, options))
    assert proofs(position, 900) == {"sure": 1, "doomed": -1}
    values = analyse(position, rng=Random(0), slices=900)
    assert values["even"] == pytest.approx(0, abs=0.15)
    assert values["likely"] == pytest.approx(0.5, abs=0.15)
    with pytest.raises(ValueError, match="chance"):
        analyse(position.play("even"))


def test_among_three_nothing_is_assumed_of_a_player_who_cannot_win():
    options = {
        "kingmaker": (1, {"us": [0], "them": [2]}),
        "selfish": (1, {"us": [0], "own": [1]}),
        "shared": (2, {"tie": [0, 2], "lose": [0]}),
        "left out": [1, 2],
    }
    assert proofs(Paths((0, options)), 200) == {"selfish": -1, "shared": 0, "left out": -1}
    assert proofs(Heap(2, players=6)) == {"1": -1, "2": 1}


def test_one_who_plays_alone_wins_or_loses():
    lost = Paths((0, {"a": [], "b": []}))
    assert list(outlooks(lost, 1, Random(0), {}))[-1].values[0] == -1
    assert proofs(Heap(5, players=1)) == {"1": 1, "2": 1}


def test_a_game_that_is_over_has_no_moves_and_one_with_secrets_is_refused():
    assert analyse(after("four-in-a-row", "1212121")) == {}
    with pytest.raises(ValueError, match="secrets"):
        analyse(type("Secretive", (Heap,), {"secret_of": None})(3))


def reviewed(start, moves):
    positions = list(accumulate(moves, lambda position, move: position.play(move), initial=start))
    analysis = GameAnalysis(positions, moves, 2)
    for _ in analysis.work():
        pass
    return positions, analysis


@pytest.mark.not_quick
def test_a_review_marks_exactly_the_moves_that_threw_something_away():
    marked = 0
    for seed in range(6):
        rng, position, moves = Random(seed), TicTacToe(), []
        while not position.over:
            moves.append(rng.choice(position.moves()))
            position = position.play(moves[-1])
        positions, analysis = reviewed(TicTacToe(), moves)
        points = {point.at: point for point in analysis.turning_points}
        for at, move in enumerate(moves):
            values = truth(positions[at])
            assert (at in points) == (values[move] < max(values.values()))
            if point := points.get(at):
                assert values[point.better] == point.threw_away == max(values.values())
        marked += len(points)
    assert marked > 6


def test_of_a_very_long_game_only_the_end_is_reviewed(monkeypatch):
    monkeypatch.setattr(review, "MOST_MOVES", 5)
    _, analysis = reviewed(Heap(30), ["1"] * 30)
    assert sorted(analysis.outlooks) == list(range(25, 31))
    assert [point.at for point in analysis.turning_points] == [25, 28]


@pytest.mark.parametrize(
    ("was", "now", "marked"),
    [(-0.5, -1, True), (-0.9, -1, False), (0, -0.6, True), (0, -0.3, False), (0.1, -0.6, False)],
)
def test_beside_a_proof_a_smaller_fall_is_marked_as_doubtful(monkeypatch, was, now, marked):
    told = {9: Outlook((was, -was), "2"), 8: Outlook((now, -now), "1")}
    monkeypatch.setattr(review, "outlooks", lambda position, *_: iter([told[position.left]]))
    _, analysis = reviewed(Heap(9), ["1"])
    assert analysis.turning_points == [(0, "2", None)] * marked
