"""Dots and Boxes. A move is a line, from its left or lower dot: "a1b1", "c2c3"."""

import re
from dataclasses import dataclass, replace

from parlor_client.games.kit import squeeze
from parlor_client.words import listed, say, say_count

from .lattice import Lattice, lattice_of, spell


@dataclass(frozen=True, slots=True)
class Position:
    size: int
    players: tuple[int, ...]
    """Those who are still in the game."""
    owners: tuple[int | None, ...]
    """Of each box."""
    drawn: int = 0
    """A bit for each line."""
    turn: int = 0
    seats: int = 2

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.size)

    @property
    def over(self) -> bool:
        return None not in self.owners or len(self.players) == 1

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        most = max(map(self.owners.count, self.players))
        return tuple(player for player in self.players if self.owners.count(player) == most)

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def standing(self) -> tuple[int, ...]:
        """Of every player, those who have left too."""
        return tuple(self.owners.count(player) for player in range(self.seats))

    def moves(self) -> list[str]:
        if self.over:
            return []
        return [move for move, line in self.lattice.lines.items() if not self.drawn >> line & 1]

    def play(self, move: str) -> "Position":
        if self.over:
            raise ValueError(say("The game is over."))
        lattice = self.lattice
        line = lattice.lines.get(move) if isinstance(move, str) else None
        if line is None:
            raise ValueError(say("A move is two dots that are neighbours, like a1b1."))
        if self.drawn >> line & 1:
            raise ValueError(say("The line {line} is drawn already.", line=move))
        drawn, owners, turn = self.drawn | 1 << line, list(self.owners), self._next
        for box in lattice.beside[line]:
            if not lattice.sides[box] & ~drawn:
                owners[box] = turn = self.turn
        return Position(self.size, self.players, tuple(owners), drawn, turn, self.seats)

    def without(self, player: int) -> "Position":
        """Their boxes stay theirs, and count for nothing."""
        players = tuple(other for other in self.players if other != player)
        return replace(self, players=players, turn=self._next if self.turn == player else self.turn)

    def describe(self, names: tuple[str, ...]) -> list[str]:
        """A box goes by its lower left dot."""
        lattice, sentences = self.lattice, []
        for player, name in enumerate(names):
            held = zip(lattice.corners, self.owners, strict=True)
            if boxes := [spell(corner) for corner, owner in held if owner == player]:
                sentences.append(
                    say_count(
                        "{name} has {count} box: {boxes}.",
                        "{name} has {count} boxes: {boxes}.",
                        len(boxes),
                        name=name,
                        boxes=listed(boxes),
                    )
                )
            elif player in self.players:
                sentences.append(say("{name} has no box.", name=name))
        drawn = [move for move, line in lattice.lines.items() if self.drawn >> line & 1]
        sentences.append(
            say("Lines: {lines}.", lines=listed(drawn)) if drawn else say("No line is drawn.")
        )
        if closing := [move for move in self.moves() if self.play(move).owners != self.owners]:
            sentences.append(say("To close a box: {lines}.", lines=listed(closing)))
        return sentences

    @property
    def _next(self) -> int:
        return self.players[(self.players.index(self.turn) + 1) % len(self.players)]


def start(seats: int = 2, size: str = "4") -> Position:
    return Position(int(size), tuple(range(seats)), (None,) * int(size) ** 2, seats=seats)


def read_move(typed: str) -> str:
    """Takes the dots in either order."""
    move = squeeze(typed)
    return "".join(sorted((move[:2], move[2:]))) if re.fullmatch(r"([a-z]\d){2}", move) else move
