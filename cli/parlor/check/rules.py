"""The promises of a `Position`, each as a probe."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from random import Random

from parlor.check.findings import FaultError, require
from parlor.check.hunt import Moves, legal, replay, step
from parlor.check.monitor import Monitor
from parlor_client.games.cards import read_cards
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Game, Position, Tally, squeeze
from parlor_client.games.queries import check_spelling, longest_text, passers, secret_of
from parlor_client.outside.declaration import notation_fault

_JUNK = ["", " ", "0", "99", "-1", "a0", "z9", "zzzz", "é", "٣", "9" * 16, HIDDEN]
_REPLAYED_UNTIL = 60
_SPELLING: dict[object, str] = {
    squeeze: "Spell moves in lower case, or give the Game a read_move",
    read_cards: "With read_cards, spell cards in upper case, and every other move in lower case",
}
_OWN_SPELLING = "The Game's read_move must leave each legal move as it is"


def outcome(position: Position) -> str:
    """All that two browsers have to agree on."""
    moves = " ".join(map(str, legal(position)))
    if not position.over and position.turn == CHANCE:  # A roll picks by place in the list.
        moves = f"in order {zlib.crc32(repr(list(position.moves())).encode()):x}: {moves}"
    return f"turn {position.turn}, over {position.over}, winner {position.winner}, moves [{moves}]"


def some(moves: Sequence[str], most: int, path: Moves) -> list[str]:
    """The same ones whenever this position comes up."""
    return list(moves) if len(moves) <= most else Random(str(path)).sample(moves, most)


class Rules:
    def __init__(self, game: Game, monitor: Monitor) -> None:
        self._game, self._monitor = game, monitor
        self._ever_legal: dict[str, None] = {}
        self._suspects: list[str] = []
        self._read_once = cache(game.read_move)

    def predictable(self, position: Position, path: Moves) -> None:
        with self._monitor.for_chance_and_time():
            outcome(position if path else self._game.start())
            self._monitor.raise_what_it_saw()
            for move in some(legal(position), 4, path):
                step(position, move)
                if seen := self._monitor.take():
                    raise FaultError(seen, move)

    def unchanging(self, position: Position, path: Moves) -> None:
        before = self._look(position)
        for move in some(legal(position), 8, path):
            after = self._look(step(position, move))
            if self._look(position) != before:
                raise FaultError(
                    "play() mutates the position that it is called on, which take-backs, review "
                    "and the computer still need. Return a new one, and share no list with it",
                    move,
                )
            if self._look(step(position, move)) != after:
                raise FaultError(_HIDDEN, move)
        if len(path) <= _REPLAYED_UNTIL and self._look(replay(self._game, path)) != before:
            raise FaultError(_HIDDEN)

    def hashable(self, position: Position, path: Moves) -> None:
        try:
            hash(position)
        except TypeError as error:
            raise FaultError(
                f"the position is not hashable ({error}). Make it a @dataclass(frozen=True), "
                "with tuples and frozensets in place of lists, sets and dicts"
            ) from None

    def comparable(self, position: Position, path: Moves) -> None:
        if len(path) <= _REPLAYED_UNTIL:
            again = replay(self._game, path)
            if (position, hash(position)) != (again, hash(again)):
                raise FaultError(
                    "the same moves give positions that are not equal, or hash differently. "
                    "Make the position a @dataclass(frozen=True) of plain values"
                )

    def carried(self, position: Position, path: Moves) -> None:
        if longest := longest_text(self._game, position):
            _check_examples(position, longest)
            return
        for move in legal(position):
            if fault := notation_fault(move):
                raise FaultError(f"bad notation: {fault}", str(move))
            if (read := self._game.read_move(move)) != move:
                advice = _SPELLING.get(self._game.read_move, _OWN_SPELLING)
                raise FaultError(
                    f"bad notation: the move {move!r} is read as {read!r} when it is typed or in "
                    f"a link. {advice}",
                    move,
                )

    def well_formed(self, position: Position, path: Moves) -> None:
        game, players = self._game, range(len(self._game.sides))
        moves, over = position.moves(), position.over
        for name in ("turn", "over", "winner"):
            require(not callable(getattr(position, name)), f"{name} needs @property")
        require(isinstance(moves, Sequence), "moves() must return a list or a tuple")
        turn, among = None if over else position.turn, f"a player, 0 to {players[-1]}"
        require(turn != REVEAL, "turn is REVEAL, though nothing in the position is HIDDEN")
        wrong_turn = f"turn is {turn!r}, not CHANCE or {among}, as GAME.sides has it"
        require(over or turn in (*players, CHANCE), wrong_turn)
        require(path or turn in (0, CHANCE), "player 0 or CHANCE must have the first move")
        require(position.winner in (None, *players), f"winner must be None or {among}")
        if over and hasattr(position, "winners"):
            _check_winners(position.winners, position.winner, players, bool(game.teams))
        require(over or position.winner is None, "there is a winner, but the game is not over")
        require(not (over and moves), "the game is over, but moves() is not empty")
        require(over or moves, "the game never ends: it is not over, yet there is no legal move")
        require(turn == CHANCE or len(set(moves)) == len(moves), "moves() lists a move twice")
        words = position.describe(game.sides)
        sentences = isinstance(words, list | tuple) and all(isinstance(w, str) for w in words)
        require(sentences, "describe() must return a list of sentences")
        if game.tally:
            require(isinstance(game.tally(position), Tally), "tally must return a Tally")
        for move in some(legal(position), 40, path):
            passers(game, position, step(position, move))

    def strict(self, position: Position, path: Moves) -> None:
        """A player can type anything, and a modified opponent can send anything."""
        if longest_text(self._game, position):
            return  # Any text may be legal.
        listed = legal(position)
        self._ever_legal |= dict.fromkeys(listed)
        near = [each for move in listed[:2] for each in _misspellings(move)]
        once = some(list(self._ever_legal), 60, path)
        for move in dict.fromkeys([*self._suspects, *path[-4:], *once, *_JUNK, *near]):
            if move in listed or (move == HIDDEN and secret_of(position) is not None):
                continue
            try:
                position.play(move)
            except ValueError as reason:
                require(re.search(r"\w", str(reason)), "a refusal must say why", move)
                self._read_once(move)
            except Exception as error:
                self._suspects.append(move)
                error.add_note(f"play({move!r}) must refuse an illegal move with a ValueError")
                vars(error)["then"] = move if move.isalnum() else repr(move)
                raise
            else:
                self._suspects.append(move)
                cause = f"play() accepts the illegal move {move!r}, which moves() does not list"
                when = " once the game is over" * position.over
                raise FaultError(cause + when, move if move.isalnum() else repr(move))

    def _look(self, position: Position) -> object:
        return outcome(position), position.describe(self._game.sides)


_HIDDEN = (
    "the same moves give different positions. The rules mutate or read some hidden state: "
    "a global, a class attribute, a default argument, randomness or the time"
)


def _check_winners(winners: object, winner: int | None, players: range, has_teams: bool) -> None:
    if not (isinstance(winners, tuple | list) and all(each in players for each in winners)):
        raise FaultError("winners must be a @property that gives a tuple of players")
    agree = winner in winners if has_teams else list(winners) == [winner]
    require(winner is None or agree, "winners must agree with winner")
    require(winner is not None or len(winners) != 1, "winner must be the one player in winners")


def _check_examples(position: Position, longest: int) -> None:
    for text in legal(position):
        require(isinstance(text, str), f"the move {text!r} is not text")
        try:
            check_spelling(text, longest)
        except ValueError as reason:
            raise FaultError(f"a table would refuse the text {text!r}: {reason}", text) from None


def _misspellings(move: str) -> list[str]:
    return [move.swapcase(), f" {move}", f"0{move}", f"{move}0", f"{move}x", move[:-1], move[::-1]]
