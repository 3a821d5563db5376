"""The base of every game's view. Places are in cells: (0, 0) is the board's top left corner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import ne
from typing import Generic, NamedTuple, TypeVar

from parlor_client.board.motion import Motions
from parlor_client.board.pen import Pen, Point
from parlor_client.board.scene import Scene
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Position
from parlor_client.games.queries import after, has_secrets
from parlor_client.words import say

P = TypeVar("P", bound=Position)

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class Bounds(NamedTuple):
    """All that a view draws on."""

    left: float
    top: float
    width: float
    height: float


class Button(NamedTuple):
    """A real button of the page, under the board."""

    label: str
    move: str | Callable[[], object]
    """It is greyed while the move cannot be made. A function is for what only changes the view."""


@dataclass(frozen=True)
class Outlets:
    """How a view reaches the page."""

    move: Callable[[str], None]
    notice: Callable[[str], None]
    """Words to show and announce."""
    cursor: Callable[[str], None]
    """Words only to announce: what the keyboard is on."""
    sound: Callable[[str, float], None]
    """A name from `SOUNDS`, and a delay in seconds."""


class BoardView(ABC, Generic[P]):
    keys = ""
    """How to play by keyboard, in a sentence or two, unless buttons are all that it takes."""
    drags = True
    """Whether the press under way needs a finger that moves. If not, a swipe cancels it."""
    shows_suggestion = False
    """Whether `draw` marks `scene.suggestion`. If not, the stage works out how."""

    def __init__(self, scene: Scene[P], outlets: Outlets, motions: Motions) -> None:
        self.scene = scene
        self.outlets = outlets
        self.motions = motions

    @property
    def position(self) -> P:
        return self.scene.position

    def show(self, scene: Scene[P]) -> None:
        before, self.scene = self.scene, scene
        new = scene.moves[len(before.moves) :]
        if _follows(scene.moves, before.moves) and _one_step(before.position, new):
            if new or before.position.turn == REVEAL != scene.position.turn:
                self.outlets.sound("move", self.moved() if self.motions.enabled else 0)
            return
        self.motions.clear()
        if scene.moves in (before.moves[:-1], before.moves[:-2]):
            self.taken_back(before)
            self.outlets.sound("take-back", 0)

    def may_move(self) -> bool:
        """Whether the player may move now. If not, they are told."""
        if not self.scene.my_turn:
            over = self.position.over
            self.outlets.notice(say("The game is over.") if over else self.scene.why_not)
        return self.scene.my_turn

    def play(self, move: str) -> bool:
        """Makes the move, or tells the player why not."""
        if not self.may_move():
            return False
        try:
            self.position.play(move)
        except ValueError as reason:
            self.outlets.notice(str(reason))
            self.outlets.sound("refuse", 0)
            return False
        self.outlets.move(move)
        return True

    def moved(self) -> float:
        """May animate the scene's last move. Returns the seconds until the piece lands.

        Several moves may have come at once, such as a roll, or none if secrets have been shown.
        """
        return 0

    def taken_back(self, before: Scene[P]) -> None:
        """May animate the one or two moves that `before` had and the scene has not."""

    @abstractmethod
    def arrange(self, aspect: float) -> Bounds:
        """Lays the view out for a room of this width over height."""

    @abstractmethod
    def draw(self, pen: Pen) -> None:
        """Draws everything, back to front. Only what has changed reaches the screen."""

    def button_row(self) -> Sequence[Button]:
        """The buttons to show now. It is asked whenever the board is drawn."""
        return ()

    def press(self, at: Point) -> None:
        """A press begins."""

    def point(self, at: Point, touch: bool) -> None:
        """The pointer has moved, pressed or not."""

    def release(self) -> None:
        """The press has ended, where the pointer last was."""

    def leave(self) -> None:
        """The pointer is gone. A press that has not ended comes to nothing."""

    def key(self, key: str) -> bool:
        """Takes a `KeyboardEvent.key`, Latin on any layout, and says whether it meant something."""
        return False

    @property
    def pointer_style(self) -> str:
        """The mouse's CSS `cursor`."""
        return "default"


def _follows(moves: tuple[str, ...], earlier: tuple[str, ...]) -> bool:
    """Whether they begin with the earlier ones, be a secret hidden or shown."""
    if moves[: len(earlier)] == earlier:
        return True
    # A loop in Python over every move would make a long game slower and slower.
    differing = compress(zip(moves, earlier, strict=False), map(ne, moves, earlier))
    return len(moves) >= len(earlier) and all(HIDDEN in pair for pair in differing)


def _one_step(position: Position, moves: tuple[str, ...]) -> bool:
    """Chance and secrets bring several moves at once. Otherwise that is a jump, as in a review."""
    if len(moves) < 2 or has_secrets(position):
        return True
    return CHANCE in (position.turn, after(position, moves[0]).turn)
