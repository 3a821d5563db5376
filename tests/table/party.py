"""Games with more seats, dice or secrets, under their slugs."""

from dataclasses import dataclass, replace

import pytest

from examples.rock_paper_scissors import GAME as ROCK_PAPER_SCISSORS
from parlor_client.games import GAMES, dots_and_boxes, liars_dice
from parlor_client.games.kit import CHANCE, Game
from tests.table.card_games import CARD_GAMES

GOAL = 8


@dataclass(frozen=True)
class Race:
    """Walk one step, or roll for up to six. It cannot go on without a player."""

    steps: tuple[int, ...]
    runner: int = 0
    rolling: bool = False

    @property
    def turn(self):
        return CHANCE if self.rolling else self.runner

    @property
    def over(self):
        return max(self.steps) >= GOAL

    @property
    def winner(self):
        return self.steps.index(max(self.steps)) if self.over else None

    def moves(self):
        return () if self.over else tuple("123456") if self.rolling else ("walk", "roll")

    def play(self, move):
        if move not in self.moves():
            raise ValueError("Walk or roll.")
        if move == "roll":
            return replace(self, rolling=True)
        steps = list(self.steps)
        steps[self.runner] += 1 if move == "walk" else int(move)
        return Race(tuple(steps), (self.runner + 1) % len(steps))

    def describe(self, names):
        return [f"{name} is at {steps}." for name, steps in zip(names, self.steps, strict=True)]


RACE = Game(
    package=__name__,
    slug="race",
    title="Race",
    sides=("Ant", "Bee", "Cat", "Dog", "Elk", "Fox"),
    fewest=1,
    start=lambda seats=2: Race((0,) * seats),
    summary="",
    rules=(),
    notation="",
    revision="1",
)

PARTY = {
    game.slug: game
    for game in (
        liars_dice.GAME,
        dots_and_boxes.GAME,
        replace(ROCK_PAPER_SCISSORS, revision="1"),
        RACE,
    )
}


@pytest.fixture
def party(monkeypatch):
    for slug, game in (PARTY | CARD_GAMES).items():
        monkeypatch.setitem(GAMES, slug, game)
