from dataclasses import dataclass, replace
from functools import cache, cached_property

from parlor_client.games.kit import HIDDEN

FILES, SHIPS = "abcdefghij", (5, 4, 3, 3, 2)
CELLS = [f"{file}{rank}" for rank in range(1, 11) for file in FILES]
BERTHS = [cell + way for cell in CELLS for way in "hv"]


@cache
def cells_of(ship: str, length: int) -> list[str]:
    """Of a ship such as "c2h", which lies across from c2. Fewer if it leaves the sea."""
    row, column = divmod(CELLS.index(ship[:-1]), 10)
    if ship[-1] == "h":
        return CELLS[10 * row : 10 * row + 10][column : column + length]
    return CELLS[column::10][row : row + length]


@dataclass(frozen=True)
class Sea:
    ships: tuple[str, ...] = ()  # Each is HIDDEN on the other player's screen.
    shots: tuple[tuple[str, str], ...] = ()  # Each cell that was fired at, with the answer.

    @cached_property
    def fleet(self) -> list[list[str]]:
        known = zip(self.ships, SHIPS, strict=False)
        return [cells_of(ship, length) for ship, length in known if ship != HIDDEN]

    @cached_property
    def afloat(self) -> int:
        return sum(SHIPS) - sum(answer != "miss" for _, answer in self.shots)

    def fits(self, ship: str) -> bool:
        length = SHIPS[len(self.ships)]
        return len({*cells_of(ship, length)}.difference(*self.fleet)) == length

    def answers(self, cell: str) -> list[str]:
        if HIDDEN in self.ships:  # Whatever could be true. A lie loses when the fleets are shown.
            may_miss = len(self.shots) + self.afloat < len(CELLS)
            return ["hit", "sunk"] + ["miss"] * may_miss
        ship = next((ship for ship in self.fleet if cell in ship), None)
        if ship is None:
            return ["miss"]
        return ["sunk" if {*ship} <= {cell, *dict(self.shots)} else "hit"]


@dataclass(frozen=True)
class Position:
    seas: tuple[Sea, Sea] = (Sea(), Sea())
    turn: int = 0
    shot: str = ""  # It waits for its answer.

    @property
    def placing(self) -> bool:
        return len(self.seas[1].ships) < len(SHIPS)

    @property
    def secret_of(self) -> int | None:
        return self.turn if self.placing else None

    @property
    def winner(self) -> int | None:
        return next((1 - player for player, sea in enumerate(self.seas) if not sea.afloat), None)

    @property
    def over(self) -> bool:
        return self.winner is not None

    def moves(self) -> list[str]:
        if self.placing:
            return list(filter(self.seas[self.turn].fits, BERTHS))
        if self.shot:
            return self.seas[self.turn].answers(self.shot)
        tried = dict(self.seas[1 - self.turn].shots)
        return [] if self.over else [cell for cell in CELLS if cell not in tried]

    def play(self, move: str) -> "Position":
        sea = self.seas[self.turn]
        if self.placing:
            if move != HIDDEN and not (move in BERTHS and sea.fits(move)):
                raise ValueError("The ship does not fit there.")
            placed = self._with(replace(sea, ships=(*sea.ships, move)))
            is_ready = len(sea.ships) + 1 == len(SHIPS)
            return replace(placed, turn=1 - self.turn) if is_ready else placed
        if move not in self.moves():
            raise ValueError("The game is over." if self.over else "Fire at a new cell, as in e5.")
        if self.shot:  # Whoever has answered fires next.
            return self._with(replace(sea, shots=(*sea.shots, (self.shot, move))))
        return replace(self, turn=1 - self.turn, shot=move)

    def describe(self, names: tuple[str, ...]) -> list[str]:
        told = []
        for name, sea in zip(names, self.seas, strict=True):
            ships = ", ".join(f"{ship[0]} to {ship[-1]}" for ship in sea.fleet)
            shots = ", ".join(f"{cell} {answer}" for cell, answer in sea.shots)
            told += [f"Ships of {name}: {ships or 'none in sight'}.", f"Shots: {shots or 'none'}."]
        return told

    def _with(self, sea: Sea) -> "Position":
        return Position((self.seas[0], sea) if self.turn else (sea, self.seas[1]), self.turn)


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    name = names[before.turn]
    if before.placing:
        return f"{name} places a ship"
    return f"{move.capitalize()}!" if before.shot else f"{name} fires at {move}"
