"""The promises about secrets and about players who leave, each as a probe.

A probe knows every move, but a real table has `HIDDEN` in the place of each secret. So these play
the game both ways, and require the same turns and the same end.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from parlor.check.cards import check_cards
from parlor.check.findings import require
from parlor.check.hunt import Moves, leavers, legal, may_leave, step
from parlor_client.browser.dev.playthrough import Playthrough
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Game, Position
from parlor_client.games.queries import (
    LEFT,
    draws_from,
    has_cards,
    is_in,
    secret_of,
    seen_by,
    winners,
)

_MOVES_AFTER_LEAVING = 12
_NEVER_SHOWN = "the secrets of a player who has left are never shown, so the rules must do without"


class Playthroughs:
    """The playthrough of any moves. The last one is kept, since the next mostly adds to it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._last: tuple[Moves, Playthrough] | None = None

    def of(self, path: Moves) -> Playthrough:
        """Before any opening that the last move calls for."""
        if self._last and path[: len(self._last[0])] == self._last[0]:
            told, playthrough = self._last
        else:
            told, playthrough = (), Playthrough.begin(self._game.start())
        for move in path[len(told) :]:
            playthrough = playthrough.going_on().plus(move)
        self._last = path, playthrough
        return playthrough


class SecretsAndLeaving:
    def __init__(self, game: Game) -> None:
        self._game, self._playthroughs = game, Playthroughs(game)
        self._players = range(len(game.sides))

    def secrets(self, position: Position, path: Moves) -> None:
        seers = self._seers(position)
        with _hidden():
            playthrough = self._playthroughs.of(path)
            sights = [playthrough.seen_by(player).position for player in (None, *self._players)]
            for sight in sights:
                hash((sight, sight.winner))
                sight.describe(self._game.sides)
                if self._game.tally:
                    self._game.tally(sight)
            if playthrough.opening:
                require(position.over or not playthrough.public.over, _depends("over"))
                self._leave_at_opening(playthrough, path)
                sights = [(playthrough := playthrough.going_on()).public]
                require(sights[0].over or sights[0].turn != REVEAL, _NEVER_SHOWN)
                require(sights[0].winner == position.winner, _NEVER_SHOWN)
            for sight in sights:
                require(sight.over == position.over, _depends("over"))
                require(sight.over or sight.turn == position.turn, _depends("turn"))
                require(seen_by(sight) == seers, _depends("secret_of"))
            if not position.over:
                if has_cards(position):
                    check_cards(position, path, playthrough, self._players)
                _same_moves(position, playthrough)
                self._keeps_to_itself(position, playthrough)

    def _seers(self, position: Position) -> tuple[int, ...]:
        named = None if position.over else getattr(position, "secret_of", None)
        require(not callable(named), "secret_of needs @property")
        players = named if isinstance(named, tuple) else (named,)
        require(
            named is None
            or (all(each in self._players for each in players) and len({*players}) == len(players)),
            f"secret_of is {named!r}, not a player, a tuple of different players, or None",
        )
        seers = seen_by(position)
        require(
            not seers or position.turn in (seers[0], CHANCE),
            f"secret_of is {named}, but it is the turn of {position.turn}. "
            "A secret is its owner's own move, or chance's",
        )
        return seers

    def _keeps_to_itself(self, position: Position, playthrough: Playthrough) -> None:
        """One page may play several seats: on a shared device, or as the computer's host."""
        if not seen_by(position):
            return
        hidden, told = playthrough.public.play(HIDDEN), set()
        for move in position.moves()[0], position.moves()[-1]:
            position.play(move).describe(self._game.sides)
            told.add(tuple(hidden.describe(self._game.sides)))
        require(
            len(told) == 1,
            "describe() leaks a secret to a screen that has it as HIDDEN. Keep secrets in the "
            "position alone, and not in a global, a class attribute or a cache",
        )

    def all_are_in(self, position: Position, path: Moves) -> None:
        for player in () if path else self._players:
            why = f"without({player}) changes nothing at the start, so that player counts as out"
            require(is_in(position, player), why)

    def leaving(self, position: Position, path: Moves) -> None:
        for player in leavers(path):
            if position.over:
                won = winners(position, len(self._players))
                require(player not in won, f"player {player} has left, yet is among the winners")
            else:
                awaited = (position.turn, secret_of(position))
                require(player not in awaited, f"player {player} has left, yet is waited for")
        if position.over or not may_leave(self._game, position, path):
            return
        for player in self._players:
            move = f"{LEFT}{player}"
            rest = step(position, move)
            require(
                rest.over or player not in (rest.turn, secret_of(rest)),
                f"without({player}) still waits for that player",
                move,
            )
            require(
                rest.over or step(rest, move) == rest,
                "without() must return an equal position for a player who is out already",
                move,
            )
            with _hidden():
                self._keeps_hands(position, rest, path, player)

    def _keeps_hands(self, position: Position, rest: Position, path: Moves, player: int) -> None:
        unseen = self._playthroughs.of(path).going_on().seen_by(player).position
        forgotten = unseen != position and step(unseen, f"{LEFT}{player}") == rest
        require(
            not (forgotten and not rest.over and rest.turn == CHANCE),
            "without() deals the other players' secrets anew, so a friend could leave to get "
            "somebody a better hand. Let them keep what they hold",
            f"{LEFT}{player}",
        )

    def _leave_at_opening(self, playthrough: Playthrough, path: Moves) -> None:
        """The others have shown theirs, and one player goes rather than do the same."""
        if playthrough.public.over or not may_leave(self._game, playthrough.public, path):
            return
        random = Random(str(path))
        for player in playthrough.keepers:
            position = playthrough.losing_secrets_of(player).opened().position
            position = position if position.over else step(position, f"{LEFT}{player}")
            for _ in range(_MOVES_AFTER_LEAVING):
                if position.over:
                    break
                require(
                    position.turn != REVEAL,
                    f"without({player}) at REVEAL leads to REVEAL: {_NEVER_SHOWN}",
                )
                position = position.play(random.choice(legal(position)))


def _same_moves(position: Position, playthrough: Playthrough) -> None:
    owner = secret_of(position)
    if position.turn == CHANCE:
        require(
            draws_from(position) is not None
            or list(playthrough.seen_by(owner).position.moves()) == list(position.moves()),
            "the moves() of chance depend on a secret that is hidden from whoever is to see the "
            "outcome. If hidden hands share a deck, name it in draws_from",
        )
        return
    require(
        legal(playthrough.seen_by(position.turn).position) == legal(position),
        f"the moves() of player {position.turn} depend on somebody else's secret, so they could "
        "lose by a move that looked legal. Allow the move, and judge it after REVEAL",
    )
    require(
        owner is not None or set(position.moves()) <= set(playthrough.public.moves()),
        "with the mover's secrets hidden, moves() must list all that could be legal",
    )


def _depends(member: str) -> str:
    return (
        f"{member} depends on a secret, which the other screens have as HIDDEN. "
        "Where the rules need a value that is HIDDEN, let turn be REVEAL"
    )


@contextmanager
def _hidden() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError) as error:
        error.add_note(
            f"On all screens but its owner's, a secret move is HIDDEN, which is {HIDDEN!r}. "
            "The rules must take that, and every move that may follow"
        )
        raise
