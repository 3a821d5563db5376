"""A bot for any game that has `evaluate`: it looks some moves ahead, and judges what it finds.

Each player is taken to do what is best for them, and chance to do the average. With secrets, it
looks ahead in one guess after another, and adds up what each move is worth in them.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import count
from random import Random

from parlor_client.bots.endings import results
from parlor_client.bots.guessing import guesses
from parlor_client.bots.modules import game_of
from parlor_client.bots.searching import Past
from parlor_client.games.kit import CHANCE, REVEAL, Position
from parlor_client.games.queries import has_secrets
from parlor_client.games.results import team_of, teams_of

Evaluate = Callable[[Position], Sequence[float]]
Values = Sequence[float]
"""For each player, from -1 for a loss to 1 for a win."""

_DEEPEST = 60
_DEPTHS = {"easy": 1, "medium": 2, "hard": _DEEPEST}
_GUESSES = {"easy": 1, "medium": 10, "hard": 1000}
_DEPTH_IN_A_GUESS = 2
_MOST_OUTCOMES = 24
"""Of one roll. If it has more, this many stand for all."""
_POSITIONS_PER_SLICE = 8
_HALF_WON = 3
"""The lead that is worth half of a win."""


class Lookahead:
    def __init__(self, position: Position, evaluate: Evaluate, rng: Random) -> None:
        self._evaluate, self._rng, self._players = evaluate, rng, len(evaluate(position))
        # Teams that form during the game may be secret, so there everybody is taken to be alone.
        game, players = game_of(position), range(self._players)
        teams = teams_of(game, position, len(players)) if game and not callable(game.teams) else ()
        self._teams = teams or tuple((player,) for player in players)
        self._rivals = [
            [each for each in players if each not in team_of(self._teams, player)]
            for player in players
        ]
        self._looked_at = 0
        self._good: list[Counter[str]] = [Counter() for _ in range(_DEEPEST + 1)]
        """For each depth, how often each move was best. Trying those first prunes the most."""
        self._was_cut_short = False

    def deepen(
        self, position: Position, deepest: int = _DEEPEST
    ) -> Iterator[tuple[Values, str] | None]:
        """Yields the best move so far with its values, or None between slices of work."""
        moves, mover = list(position.moves()), position.turn
        self._rng.shuffle(moves)  # Or it would play the same game every time.
        for depth in range(1, deepest + 1):
            self._was_cut_short = False
            if mover == CHANCE:
                yield (yield from self.values(position, depth)), ""
            else:
                floors = [-2.0] * self._players
                # The last depth's best comes first, so a search that is stopped has lost nothing.
                for move in moves[:]:
                    values = yield from self.values(position.play(move), depth - 1, floors)
                    if values[mover] == -1 and depth > 1:
                        continue  # If all lose, the last depth's move puts that off the longest.
                    if values[mover] > floors[mover]:
                        floors[mover] = values[mover]
                        moves.insert(0, moves.pop(moves.index(move)))
                        yield values, move
                if abs(floors[mover]) >= 1:  # The quickest win, or no way out.
                    return
            if not self._was_cut_short:
                return

    def values(
        self, position: Position, depth: int, floors: Values | None = None
    ) -> Generator[None, None, Values]:
        """`floors` is what each player can get by turning off before this position."""
        self._looked_at += 1
        if self._looked_at % _POSITIONS_PER_SLICE == 0:
            yield None
        if position.over:
            return results(position, self._players)[: self._players]
        mover = position.turn
        # A move that only asks for a roll is judged after the roll.
        if mover == REVEAL or depth <= (-1 if mover == CHANCE else 0):
            self._was_cut_short = True
            return self._judge(position)
        if mover == CHANCE:
            return (yield from self._average(position, depth))
        floors = list(floors or [-2.0] * self._players)
        best, chosen, good = list[float](), "", self._good[depth]
        for move in sorted(position.moves(), key=good.__getitem__, reverse=True):
            values = yield from self.values(position.play(move), depth - 1, floors)
            if not best or values[mover] > best[mover]:
                best, chosen = list(values), move
                floors[mover] = max(floors[mover], best[mover])
                # Alpha-beta pruning. It holds only where one side's gain is the other's loss.
                if len(self._teams) == 2 and any(
                    best[each] <= floors[each] for each in self._rivals[mover]
                ):
                    break
        good[chosen] += 1
        return best

    def _average(self, position: Position, depth: int) -> Generator[None, None, Values]:
        outcomes = Counter(moves := position.moves())
        if len(outcomes) > _MOST_OUTCOMES:
            outcomes = Counter(self._rng.sample(moves, _MOST_OUTCOMES))
        sums = [0.0] * self._players
        for move, times in outcomes.items():
            # A roll takes no depth, or a move that asks for one would escape the reply. A run does.
            after = position.play(move)
            values = yield from self.values(
                after, depth - (not after.over and after.turn == CHANCE)
            )
            sums = [total + times * value for total, value in zip(sums, values, strict=True)]
        return [total / outcomes.total() for total in sums]

    def _judge(self, position: Position) -> Values:
        """By the lead of each player's team over the rest. No lead is as good as a win."""
        scores = self._evaluate(position)

        def mean(players: Sequence[int]) -> float:
            return sum(scores[each] for each in players) / max(len(players), 1)

        leads = (
            mean(team_of(self._teams, player)) - mean(rivals)
            for player, rivals in enumerate(self._rivals)
        )
        return [lead / (abs(lead) + _HALF_WON) for lead in leads]


def look_ahead(
    position: Position, level: str, rng: Random, evaluate: Evaluate, past: Past | None = None
) -> Iterator[str | None]:
    moves, ahead = list(position.moves()), Lookahead(position, evaluate, rng)
    rng.shuffle(moves)
    if len(moves) == 1:
        yield moves[0]
    elif not (past and has_secrets(position)):
        for found in ahead.deepen(position, _DEPTHS[level]):
            yield found and found[1]
    else:
        yield moves[0]  # A guess that fits may be long in coming.
        totals, tried = dict.fromkeys(moves, 0.0), count(1)
        for world in guesses(past, position, rng):
            if world is None:
                yield None
                continue
            for move in moves:
                values = yield from ahead.values(world.play(move), _DEPTH_IN_A_GUESS - 1)
                totals[move] += values[position.turn]
            yield max(totals, key=totals.__getitem__)
            if next(tried) == _GUESSES[level]:
                return
