"""A view for games in which a move names several cells in a row, such as "e2e4"."""

from itertools import product

from parlor_client.board.grid import Cell, GridView
from parlor_client.board.scene import Scene
from parlor_client.board.view import P
from parlor_client.words import say


class FromToView(GridView[P]):
    """`move_at` gives only a cell's name. The move is made as soon as the names spell one."""

    keys = say(
        "The arrow keys choose a cell. Enter takes a piece or puts it down, and Escape lets go."
    )
    begun = ""
    """As much of a move as has been chosen."""

    @property
    def cells(self) -> dict[str, Cell]:
        """By name."""
        every = product(range(self.columns), range(self.rows))
        return {name: cell for cell in every if (name := self.move_at(*cell))}

    @property
    def targets(self) -> set[str]:
        """The cells with which the move that is begun can go on."""
        return self._cells_after(self.begun) if self.begun else set()

    @property
    def preview(self) -> Cell | None:
        if not (self.aim and self.scene.my_turn):
            return None
        return self.aim if self.move_at(*self.aim) in self._cells_after(self.begun) else None

    def show(self, scene: Scene[P]) -> None:
        if not scene.my_turn or scene.moves != self.scene.moves:
            self.begun = ""
        super().show(scene)

    def key(self, key: str) -> bool:
        if key == "Escape" and self.begun:
            self.begun = ""
            return True
        return super().key(key)

    def _choose(self, cell: Cell) -> None:
        if not (name := self.move_at(*cell)) or not self.may_move():
            return
        begun, self.begun = self.begun, ""
        if name == begun:
            return
        for start in begun, "":  # A cell that does not go on with this move may begin another.
            if name in self._cells_after(start):
                if start + name in self.position.moves():
                    self.play(start + name)
                else:
                    self.begun = start + name
                return
        if begun:
            self.play(begun + name)  # For the rules to say why not.
        else:
            self.outlets.notice(say("Choose a piece that can move."))

    def _cells_after(self, start: str) -> set[str]:
        names = sorted(self.cells, key=len, reverse=True)  # "a10b9" does not begin with "a1".
        rests = (move[len(start) :] for move in self.position.moves() if move.startswith(start))
        return {next(filter(rest.startswith, names), "") for rest in rests} - {""}
