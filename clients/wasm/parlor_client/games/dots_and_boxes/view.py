"""Dots and Boxes on the canvas: a sheet of dots, with each player's count above or beside it."""

from functools import lru_cache

from parlor_client.board.captions import names_in, shortened
from parlor_client.board.motion import ease_out
from parlor_client.board.pen import Pen, Point, between
from parlor_client.board.scene import Scene
from parlor_client.board.theme import HINT
from parlor_client.board.view import ARROWS, BoardView, Bounds
from parlor_client.games.queries import LEFT
from parlor_client.words import say

from . import COLOURS, GAME, aiming, art
from .lattice import spell
from .rules import Position, start

DRAW_SECONDS = 0.16
# In widths of the sheet, so that all but the boxes looks the same at every size.
MARGIN, SCORE_WIDTH, SCORE_HEIGHT, GAP = 0.095, 0.3, 0.16, 0.02


class View(BoardView[Position]):
    keys = say("The arrow keys choose a line, and Enter draws it.")
    shows_suggestion = True
    drags = False

    aim: int | None = None
    """The line that the pointer or the keyboard is on."""
    _cursor: int | None = None
    _pressed = False
    _held: Point | None = None
    """The dot that a drag began on."""
    _sideways = False

    @property
    def pointer_style(self) -> str:
        return "pointer" if self._previewed() is not None else "default"

    def arrange(self, aspect: float) -> Bounds:
        self._sideways, sheet = aspect > 1.06, self._sheet
        edge = -MARGIN * sheet
        if self.scene.lists_players:
            return Bounds(edge, edge, sheet, sheet)
        if self._sideways:
            return Bounds(edge, edge, sheet * (1 + GAP + SCORE_WIDTH), sheet)
        above = sheet * (SCORE_HEIGHT + GAP)
        return Bounds(edge, edge - above, sheet, sheet + above)

    def point(self, at: Point, touch: bool) -> None:
        if self._held:
            self.aim = aiming.line_dragged(self.position, self._held, at)
        else:
            self.aim = aiming.line_at(self.position, at)

    def press(self, at: Point) -> None:
        self._pressed = True
        self._held = aiming.dot_at(self.position, at) if self.scene.my_turn else None
        self.drags = self._held is not None

    def release(self) -> None:
        pressed, self._pressed, self._held = self._pressed, False, None
        if pressed and self.aim is not None:
            self.play(self._move(self.aim))

    def leave(self) -> None:
        self.aim, self._pressed, self._held = None, False, None

    def key(self, key: str) -> bool:
        position = self.position
        known = (line for line in (self.aim, self._cursor) if line is not None)
        line = next(known, len(position.lattice.ends) // 2)
        if key in ARROWS:
            line = aiming.line_beside(position, line, *ARROWS[key])
        elif key not in ("Enter", " "):
            return False
        elif self.aim is not None:  # Otherwise the key only shows the cursor.
            self.play(self._move(line))
            return True
        self.aim = self._cursor = line
        self.outlets.cursor(self._describe(line))
        return True

    def show(self, scene: Scene[Position]) -> None:
        before = self.scene
        if scene.position.size != before.position.size:
            self.aim = self._cursor = None
        super().show(scene)
        if scene.moves and scene.moves[:-1] == before.moves and self._just_closed():
            self.outlets.sound("score", DRAW_SECONDS * self.motions.enabled)

    def moved(self) -> float:
        self.motions.start(self.scene.moves[-1], DRAW_SECONDS)
        for box in self._just_closed():
            self.motions.start(box, 0.25, DRAW_SECONDS)
        return DRAW_SECONDS / 2

    def draw(self, pen: Pen) -> None:
        position, sheet = self.position, self._sheet
        middle = (position.size / 2,) * 2
        pen.picture(middle, (sheet, sheet), art.paper, position.size, MARGIN * sheet)
        for box, owner in enumerate(position.owners):
            if owner is not None:
                grown = ease_out(self.motions.progress(box))
                opacity = grown if owner in position.players else 0.3
                at, side = aiming.centre(position, box), self.scene.sides[owner]
                art.tile(pen, at, side, 0.5 + grown / 2, opacity)
        self._draw_aim(pen)
        self._draw_lines(pen)
        for dot in position.lattice.dots:
            at = aiming.place(position, dot)
            pen.disc(at, 0.15 if at == self._held else 0.1, art.ink(pen))
        if not self.scene.lists_players:
            self._draw_scores(pen)

    def _draw_aim(self, pen: Pen) -> None:
        position = self.position
        if hint := self.scene.suggestion:
            ends = aiming.ends(position, position.lattice.lines[hint])
            art.line(pen, *ends, HINT, 0.28)
            art.line(pen, *ends, pen.theme.card, 0.15)
        if (line := self._previewed()) is not None:
            side = self.scene.sides[position.turn]
            art.line(pen, *aiming.ends(position, line), COLOURS[side], 0.14, 0.55)
            for box in self._closed_by(line):
                art.tile(pen, aiming.centre(position, box), side, opacity=0.3)
        elif self.aim is not None and not position.over:
            art.line(pen, *aiming.ends(position, self.aim), pen.theme.quiet, 0.26, 0.22)

    def _draw_lines(self, pen: Pen) -> None:
        position = self.position
        mover, latest = _last_turn(len(self.scene.sides), position.size, self.scene.moves)
        for move, line in position.lattice.lines.items():
            if position.drawn >> line & 1:
                first, second = aiming.ends(position, line)
                # In steps, so that it needs few sprites.
                reached = between(first, second, round(self.motions.progress(move) * 10) / 10)
                if move in latest and not position.over:
                    art.line(pen, first, reached, COLOURS[self.scene.sides[mover]], 0.14)
                else:
                    art.line(pen, first, reached, art.ink(pen))

    def _draw_scores(self, pen: Pen) -> None:
        position, sheet, players = self.position, self._sheet, len(self.scene.sides)
        shared = (1 + GAP) / players - GAP
        width, height = SCORE_WIDTH if self._sideways else shared, SCORE_HEIGHT
        lit = position.winners if position.over else (position.turn,)
        for player, name in enumerate(names_in(self.scene, GAME)):
            if self._sideways:
                x, y = 1 + GAP + width / 2, 0.5 + (player - (players - 1) / 2) * (height + GAP)
            else:
                x, y = width / 2 + player * (width + GAP), -GAP - height / 2
            art.score(
                pen,
                ((x - MARGIN) * sheet, (y - MARGIN) * sheet),
                (width * sheet, height * sheet),
                self.scene.sides[player],
                shortened(name, width * 40),
                position.owners.count(player),
                "lit" if player in lit else "" if player in position.players else "out",
            )

    @property
    def _sheet(self) -> float:
        return self.position.size / (1 - 2 * MARGIN)

    def _move(self, line: int) -> str:
        return spell(*self.position.lattice.ends[line])

    def _previewed(self) -> int | None:
        free = self.aim is not None and not self.position.drawn >> self.aim & 1
        return self.aim if free and self.scene.my_turn else None

    def _sides_beside(self, line: int) -> dict[int, int]:
        """How many each of its boxes has, with this line."""
        lattice, drawn = self.position.lattice, self.position.drawn | 1 << line
        return {box: (lattice.sides[box] & drawn).bit_count() for box in lattice.beside[line]}

    def _closed_by(self, line: int) -> list[int]:
        return [box for box, sides in self._sides_beside(line).items() if sides == 4]

    def _just_closed(self) -> list[int]:
        line = self.position.lattice.lines.get(self.scene.moves[-1])
        return [] if line is None else self._closed_by(line)

    def _describe(self, line: int) -> str:
        ends, most = self._move(line), max(self._sides_beside(line).values())
        move = say("From {dot} to {other}", dot=ends[:2], other=ends[2:])
        if self.position.drawn >> line & 1:
            return say("{move}, taken.", move=move)
        if most == 4:
            return say("{move}, closes a box.", move=move)
        if most == 3:
            return say("{move}, a third side.", move=move)
        return say("{move}, free.", move=move)


@lru_cache(maxsize=8)
def _last_turn(seats: int, size: int, moves: tuple[str, ...]) -> tuple[int, list[str]]:
    """Who drew last, and all that they drew in a row."""
    position, mover, run = start(seats, str(size)), 0, list[str]()
    for move in moves:
        if move in position.lattice.lines:
            mover, run = position.turn, [*run, move] if position.turn == mover else [move]
            position = position.play(move)
        else:
            position = position.without(int(move.removeprefix(LEFT)))
    return mover, run
