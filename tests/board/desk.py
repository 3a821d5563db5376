"""A stage on desktop pygame, with a clock and a table that the test controls."""

from functools import reduce

import pygame

from parlor_client.board.motion import Motions
from parlor_client.board.scene import Scene
from parlor_client.board.stage import Stage
from parlor_client.board.theme import LIGHT
from parlor_client.board.view import Outlets
from parlor_client.games import GAMES
from parlor_client.games.queries import after, terms_for
from tests.support.boards import nearest

ONE_PASS = (
    "Yb7c7 Bc5d5 Rd7e7 Be3f3 Ye6f6 Ra2b2 Wb5b6 Rg3g4 Ba3a4 Bf4f5 Yf1f2 Yg6g7 Wd2d3 Ra6a7 Wd1e1 "
    "Yc6d6 Yb3c3 Rg1g2 Wb4c4 Re4e5 Ba1b1 Wc1c2"
)
"""A game of Linkage. Yellow runs out with move 17, Fewer passes after 21, and 14 regions win."""


class Desk:
    """The player has both seats, and each move is shown at once, as the page does."""

    def __init__(
        self, slug, moves="", room=(400, 600), theme=LIGHT, sides=(), player=None, **terms
    ):
        """With a `player`, only that one's moves can be made here."""
        self._player, self._terms = player, terms
        self.game, self.now = GAMES[slug], 0.0
        self.sides = sides or tuple(range(terms_for(self.game).seats))
        self.notices, self.spoken, self.sounds = [], [], []
        outlets = Outlets(
            lambda move: self.show([*self.moves, move]),
            self.notices.append,
            self.spoken.append,
            lambda name, delay: self.sounds.append(name),
        )
        self.motions = Motions(lambda: self.now)
        self.stage = Stage(self.game, self._scene(moves.split()), outlets, self.motions)
        self.view = self.stage.view
        self.fit(room, theme)

    @property
    def moves(self):
        return list(self.view.scene.moves)

    def _scene(self, moves, my_turn=True):
        position = reduce(after, moves, self.game.start(**self._terms))
        my_turn &= (
            not position.over and position.turn >= 0 and self._player in (None, position.turn)
        )
        return Scene(position, tuple(moves), self.sides, my_turn, player=self._player)

    def fit(self, room, theme=LIGHT):
        self.stage.fit(*room, theme)
        self.bounds = self.view.arrange(room[0] / room[1])
        self.stage.paint()

    def show(self, moves, my_turn=True):
        self.stage.show(self._scene(moves, my_turn))

    def wait(self, seconds=5):
        self.now += seconds
        return self.stage.paint()

    def _place(self, at):
        left, top, width, height = self.bounds
        return (at[0] - left) / width, (at[1] - top) / height

    def _pixel_at(self, at):
        (x, y), (across, down) = self._place(at), self.stage.surface.get_size()
        return int(x * across), int(y * down)

    def point(self, at, touch=False):
        self.stage.point(self._place(at), touch)

    def press(self, at, touch=False):
        self.stage.press(self._place(at), touch)

    def release(self, at, touch=False):
        self.stage.release(self._place(at), touch)

    def click(self, at, **options):
        self.press(at, **options)
        self.release(at, **options)

    def drag(self, start, end, touch=False):
        self.press(start, touch)
        self.point(end, touch)
        self.release(end, touch)

    def type(self, *keys):
        return [self.view.key(key) for key in keys]

    def colour(self, at, colours):
        self.stage.paint()
        return nearest(self.stage.surface.get_at(self._pixel_at(at)), colours)

    def picture(self):
        self.stage.paint()
        return pygame.image.tobytes(self.stage.surface, "RGB")
