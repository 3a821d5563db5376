"""Pig, for one to three. A move is "roll" or "hold", and chance's is the face of the die."""

from dataclasses import dataclass, replace

from parlor_client.games.kit import CHANCE


@dataclass(frozen=True)
class Position:
    goal: int
    scores: tuple[int, ...]
    out: frozenset[int] = frozenset()
    player: int = 0
    at_stake: int = 0
    rolling: bool = False

    @property
    def over(self) -> bool:
        return max(self.scores) >= self.goal

    @property
    def winner(self) -> int | None:
        return self.scores.index(max(self.scores)) if self.over else None

    @property
    def turn(self) -> int:
        return CHANCE if self.rolling else self.player

    def moves(self) -> list[str]:
        if self.rolling:
            return list("123456")
        return [] if self.over else ["roll", "hold"]

    def play(self, move: str) -> "Position":
        if move not in self.moves():
            raise ValueError("The game is over." if self.over else "Roll or hold.")
        if move == "roll":
            return replace(self, rolling=True)
        if move == "hold":
            scores = list(self.scores)
            scores[self.player] += self.at_stake
            return replace(self, scores=tuple(scores))._next_player()
        if move == "1":
            return self._next_player()
        return replace(self, rolling=False, at_stake=self.at_stake + int(move))

    def without(self, player: int) -> "Position":
        rest = replace(self, out=self.out | {player})
        return rest._next_player() if player == self.player else rest

    def describe(self, names: tuple[str, ...]) -> list[str]:
        scores = (f"{name} has {score}." for name, score in zip(names, self.scores, strict=True))
        return [*scores, f"At stake: {self.at_stake}."]

    def _next_player(self) -> "Position":
        playing = [player for player in range(len(self.scores)) if player not in self.out]
        following = next((player for player in playing if player > self.player), playing[0])
        return replace(self, player=following, at_stake=0, rolling=False)


def start(seats: int = 2, goal: str = "20") -> Position:
    return Position(int(goal), scores=(0,) * seats)


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    name = names[before.player]
    if move == "hold":
        return f"{name} holds, and has {after.scores[before.player]}"
    if move == "roll":
        return f"{name} rolls"
    if move == "1":
        return f"A one: {name} loses {before.at_stake}"
    return f"A {move} makes {after.at_stake}" if before.rolling and move.isdigit() else ""
