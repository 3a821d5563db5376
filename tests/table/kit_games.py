"""Games with teams, points, forced moves, runs of secrets and free text, under their slugs."""

from dataclasses import dataclass, replace

import pytest

from examples import battleship, secret_word
from parlor_client.games import GAMES
from parlor_client.games.kit import Game

FLEET = "a1h", "a2h", "a3h", "a4h", "a5h"
SHIP_CELLS = [f + str(rank) for rank, n in enumerate((5, 4, 3, 3, 2), 1) for f in "abcde"[:n]]


@dataclass(frozen=True)
class Claim:
    """Pass, go again, end the game level, or win it."""

    seats: int = 4
    turn: int = 0
    count: int = 0
    over: bool = False
    winner: int | None = None

    def moves(self):
        return () if self.over else ("pass", "again", "level", "win")

    def play(self, move):
        if move not in self.moves():
            raise ValueError("Pass, again, level or win.")
        winner, over = self.turn if move == "win" else None, move in ("win", "level")
        turn = (self.turn + (move == "pass")) % self.seats
        return replace(self, turn=turn, count=self.count + 1, over=over, winner=winner)

    def describe(self, names):
        return [f"{names[self.turn]} is to move."]


@dataclass(frozen=True)
class Stakes(Claim):
    """The winner takes 3 from the other, and 2 from one who resigns."""

    seats: int = 2
    stake: int = 3

    @property
    def points(self):
        won = (self.stake if player == self.winner else -self.stake for player in (0, 1))
        return (0, 0) if self.winner is None else tuple(won)

    def without(self, player):
        return self if self.over else replace(self, over=True, winner=1 - player, stake=2)


PARTNERS = Game(
    package=__name__,
    slug="partners",
    title="Partners",
    sides=("North", "East", "South", "West"),
    start=Claim,
    summary="",
    rules=(),
    notation="",
    revision="1",
    teams=((0, 2), (1, 3)),
    draw_offers=True,
)
STAKES = replace(PARTNERS, slug="stakes", sides=("Odd", "Even"), start=Stakes, teams=())
KIT_GAMES = (
    PARTNERS,
    replace(STAKES, title="Stakes", extra_turns=True),
    replace(battleship.GAME, revision="1"),
    replace(secret_word.GAME, revision="1"),
)


@pytest.fixture
def kit_games(monkeypatch):
    for game in KIT_GAMES:
        monkeypatch.setitem(GAMES, game.slug, game)
