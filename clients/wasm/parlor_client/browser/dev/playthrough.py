"""A game whose every move is known, and how much of it a table would show to whom.

An author picks the rolls and the cards, and steps back and forth, which a real table exists to
prevent. So `parlor dev` and `parlor check` play with true moves, and need no keys. A test holds
what it shows each player to what a real table shows them.
"""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN, REVEAL, Position
from parlor_client.games.queries import LEFT, PrivateView, after


class PlayedMove(NamedTuple):
    public: Position
    """Before the move, with all secrets hidden."""
    move: str
    seers: tuple[int, ...] = ()
    """Who sees it, its owner first, if it is secret."""

    @property
    def keeper(self) -> int | None:
        """Who alone can ever show it. A card or a shared secret comes out without its owner."""
        is_kept = len(self.seers) == 1 and queries.draws_from(self.public) is None
        return self.seers[0] if is_kept else None


@dataclass(frozen=True)
class Playthrough:
    settled: PrivateView
    """As far as everybody sees the same."""
    public: Position
    """With all secrets hidden, as the table follows it."""
    since: tuple[PlayedMove, ...] = ()
    """From the first secret or draw on."""
    _replayed: dict[object, PrivateView] = field(default_factory=dict, compare=False)
    """The last answers of `seen_by`, which later playthroughs go on from."""

    @classmethod
    def begin(cls, position: Position, moves: tuple[str, ...] = ()) -> "Playthrough":
        return cls(PrivateView(position, moves), position)

    @property
    def keepers(self) -> set[int]:
        return {step.keeper for step in self.since if step.keeper is not None}

    @property
    def opening(self) -> bool:
        return bool(self.since) and (self.public.over or self.public.turn == REVEAL)

    def plus(self, move: str) -> "Playthrough":
        """It stops short of an opening that is then due."""
        if move.startswith(LEFT):
            playthrough = self.losing_secrets_of(int(move[1:]))
            step = PlayedMove(self.public, move)
        else:
            playthrough, step = self, PlayedMove(self.public, move, queries.seen_by(self.public))
        public = after(self.public, HIDDEN if step.seers else move)
        if step.seers or self.since or queries.draws_from(self.public) is not None:
            return replace(playthrough, public=public, since=(*playthrough.since, step))
        return Playthrough.begin(public, (*self.settled.moves, move))

    def losing_secrets_of(self, player: int) -> "Playthrough":
        """Those that only this player could show stay hidden for good."""
        kept = (
            PlayedMove(each.public, HIDDEN) if each.keeper == player else each
            for each in self.since
        )
        return replace(self, since=tuple(kept))

    def going_on(self) -> "Playthrough":
        """After the opening, if one is due."""
        return Playthrough.begin(*self.opened()) if self.opening else self

    def opened(self) -> PrivateView:
        return self._view("opened", [step.move for step in self.since])

    def seen_by(self, player: int | None) -> PrivateView:
        """None is a spectator. Secret moves in a row are shared only once all of them are made."""
        moves, is_choosing = [], _is_secret_choice(self.public)
        for step in reversed(self.since):
            is_choosing = is_choosing and _is_secret_choice(step.public)
            seers = step.seers[:1] if is_choosing else step.seers
            moves.append(step.move if player in seers or not seers else HIDDEN)
        return self._view(player, moves[::-1])

    def _view(self, viewer: object, since: list[str]) -> PrivateView:
        moves, known = (*self.settled.moves, *since), self._replayed.get(viewer, self.settled)
        if moves[: len(known.moves)] != known.moves:
            known = self.settled
        position = reduce(after, moves[len(known.moves) :], known.position)
        self._replayed[viewer] = PrivateView(position, moves)
        return self._replayed[viewer]


def _is_secret_choice(position: Position) -> bool:
    return not position.over and queries.secret_of(position) == position.turn
