"""A move of two clicks, on a board that is turned towards its player."""

from parlor_client.board.from_to import FromToView
from parlor_client.board.pen import Pen
from parlor_client.board.theme import mix

from . import COLOURS
from .rules import FILES, SIZE, Position


class View(FromToView[Position]):
    columns = rows = SIZE

    def move_at(self, column: int, row: int) -> str:
        if self.scene.player == 1:
            return f"{FILES[SIZE - 1 - column]}{row + 1}"
        return f"{FILES[column]}{SIZE - row}"

    def describe(self, column: int, row: int) -> str:
        square = self.move_at(column, row)
        mine = square in self.position.pawns[self.position.turn]
        theirs = square in self.position.pawns[1 - self.position.turn]
        return f"{square}, {'your pawn' if mine else 'their pawn' if theirs else 'free'}."

    def draw(self, pen: Pen) -> None:
        targets = self.targets
        for square, (column, row) in self.cells.items():
            at = column + 0.5, row + 0.5
            shade = mix(pen.theme.card, "slategray", 0.4 if (column + row) % 2 else 0.15)
            pen.box(at, (0.96, 0.96), shade, radius=0.06)
            for colour, pawns in zip(COLOURS, self.position.pawns, strict=True):
                if square in pawns:
                    pen.disc(at, 0.4 if square == self.begun else 0.32, colour)
            if square in targets:
                pen.disc(at, 0.12, pen.theme.accent)
            if square == self.begun or (column, row) == self.aim:
                pen.box(at, (0.96, 0.96), pen.theme.accent, radius=0.06, line=0.04)
