"""One large sea to act on, and a small one beside or below it."""

from parlor_client.board.grid import GridView
from parlor_client.board.pen import Pen, Point
from parlor_client.board.theme import mix
from parlor_client.board.view import Bounds, Button

from . import COLOURS
from .rules import CELLS, FILES, SHIPS, Position, cells_of

SMALL = 0.42


class View(GridView[Position]):
    columns = rows = 10
    way = "h"
    corner: Point = (0, 0)  # Of the small sea.

    @property
    def me(self) -> int:
        return self.scene.player or 0

    def arrange(self, aspect: float) -> Bounds:
        if aspect > 1:
            self.corner = (10.5, 5.8)
            return Bounds(-0.7, -0.7, 15.5, 10.8)
        self.corner = (0, 10.4)
        return Bounds(-0.7, -0.7, 10.8, 15.4)

    def move_at(self, column: int, row: int) -> str:
        return CELLS[10 * row + column] + (self.way if self.position.placing else "")

    def button_row(self) -> list[Button]:
        if not self.position.placing:
            return []
        return [Button("Lay it down" if self.way == "v" else "Stand it up", self.turn_ship)]

    def turn_ship(self) -> None:
        self.way = "h" if self.way == "v" else "v"

    def draw(self, pen: Pen) -> None:
        large = self.me if self.position.placing else 1 - self.me
        for number in range(10):
            pen.text((number + 0.5, -0.35), FILES[number], 0.3, pen.theme.quiet)
            pen.text((-0.37, number + 0.5), str(number + 1), 0.3, pen.theme.quiet)
        self.draw_sea(pen, large, (0, 0), 1)
        placed = len(self.position.seas[self.me].ships)
        if self.scene.my_turn and self.position.placing:
            self.draw_ship(pen, self.me, self.corner, 0.8, cells_of(f"a1{self.way}", SHIPS[placed]))
            if self.preview:
                cells = cells_of(self.move_at(*self.preview), SHIPS[placed])
                self.draw_ship(pen, self.me, (0, 0), 1, cells, opacity=0.5)
        elif not self.position.placing:
            self.draw_sea(pen, 1 - large, self.corner, SMALL)
        if self.aim and self.scene.my_turn:
            at = (self.aim[0] + 0.5, self.aim[1] + 0.5)
            pen.box(at, (0.94, 0.94), pen.theme.accent, radius=0.1, line=0.08)

    def draw_sea(self, pen: Pen, player: int, corner: Point, size: float) -> None:
        sea, water = self.position.seas[player], mix(pen.theme.card, "steelblue", 0.25)
        for cell in CELLS:
            pen.box(centre(cell, corner, size), (0.94 * size,) * 2, water, radius=0.1 * size)
        for cells in sea.fleet:
            self.draw_ship(pen, player, corner, size, cells)
        for cell, answer in sea.shots:
            at = centre(cell, corner, size)
            if answer == "miss":
                pen.disc(at, 0.14 * size, pen.theme.quiet)
            else:
                pen.disc(at, 0.3 * size, "firebrick")
            if answer == "sunk":
                pen.cross(at, 0.14 * size, 0.08 * size, "white")
        if sea.shots:
            pen.disc(centre(sea.shots[-1][0], corner, size), 0.44 * size, pen.theme.text, line=0.05)

    def draw_ship(
        self,
        pen: Pen,
        player: int,
        corner: Point,
        size: float,
        cells: list[str],
        opacity: float = 1,
    ) -> None:
        bow, stern = centre(cells[0], corner, size), centre(cells[-1], corner, size)
        pen.line(bow, stern, 0.76 * size, COLOURS[player], opacity=opacity)


def centre(cell: str, corner: Point, size: float) -> Point:
    row, column = divmod(CELLS.index(cell), 10)
    return corner[0] + (column + 0.5) * size, corner[1] + (row + 0.5) * size
