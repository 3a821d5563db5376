"""A move takes two clicks, and a promotion takes a button too."""

import chess
from parlor_client.board.from_to import FromToView
from parlor_client.board.pen import Pen
from parlor_client.board.theme import mix
from parlor_client.board.view import Button

from .rules import Position

# x and y in hundredths of a square, up the right side. All but the knight are mirrored.
OUTLINES = {
    "pawn": [24, 38, 24, 30, 10, 20, 6, 0, 14, -2, 7, -8, 13, -15, 12, -24, 5, -29],
    "rook": [29, 38, 29, 29, 18, 22, 16, -12, 25, -18, 25, -34, 14, -34, 14, -25, 6, -25, 6, -34],
    "bishop": [27, 38, 27, 30, 9, 22, 8, 12, 18, 2, 18, -11, 3, -29, 7, -35, 3, -41],
    "queen": [27, 38, 27, 29, 20, 20, 37, -24, 17, -3, 19, -36, 6, -7, 0, -41],
    "king": [26, 38, 18, 21, 30, -6, 22, -15, 4, -12, 4, -25, 13, -25, 13, -33, 4, -33, 4, -42],
    "knight": [28, 38, 27, 0, 17, -22, 2, -31, -3, -40, -10, -29, -34, 0, -25, 9, -4, -3, -22, 38],
}
PROMOTIONS = {"Queen": "q", "Rook": "r", "Bishop": "b", "Knight": "n"}


def draw_piece(pen: Pen, colour: str, kind: str) -> None:
    corners = [(x / 100, y / 100) for x, y in zip(*[iter(OUTLINES[kind])] * 2, strict=True)]
    corners += [(-x, y) for x, y in reversed(corners) if kind != "knight"]
    pen.polygon((0, 0), corners, "ivory" if colour == "white" else "#2b2b33")
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        pen.line(start, end, 0.035, "#111116")


class View(FromToView[Position]):
    columns = rows = 8

    def move_at(self, column: int, row: int) -> str:
        square = chess.square(column, 7 - row)
        return chess.square_name(63 - square if self.scene.player == 1 else square)

    def button_row(self) -> list[Button]:
        promoting = len(self.begun) == 4
        return [Button(name, self.begun + end) for name, end in PROMOTIONS.items() if promoting]

    def describe(self, column: int, row: int) -> str:
        square = self.move_at(column, row)
        return f"{square}, {self.position.holds(square) or 'free'}."

    def draw(self, pen: Pen) -> None:
        lit, targets = self.begun + "".join(self.scene.moves[-1:]), self.targets
        for square, (column, row) in self.cells.items():
            at = column + 0.5, row + 0.5
            shade = "#a9835c" if (column + row) % 2 else "#e6d2ae"
            pen.box(at, (1.02, 1.02), mix(shade, "gold", 0.45) if square in lit else shade)
            if piece := self.position.holds(square):
                pen.picture(at, (1, 1), draw_piece, *piece.split())
            if square in targets:
                pen.disc(at, 0.14, "seagreen")
            if (column, row) == self.aim:
                pen.box(at, (0.98, 0.98), pen.theme.accent, line=0.05)
