"""What only one page knows: the keys to its rolls and secrets, and so the game as its seats see it.

Every key is derived from a seed, so a secret outlives a reload, and travels with a hand-over link.
"""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from parlor_client.games import asking
from parlor_client.games.asking import PrivateView
from parlor_client.games.kit import HIDDEN
from parlor_client.table.log import commitments as hashes
from parlor_client.table.log.commitments import Commitment
from parlor_client.table.log.entries import FairStep, Move, Open, Pledge, Seal, SealText, Share
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.log.progress import Duty
from parlor_client.table.log.state import State

_COMPUTERS_SEED = "computer"
"""Any seat's page must be able to play the computer, so this is no secret from a modified one."""


class _Cached(NamedTuple):
    commitments: list[Commitment]
    public: tuple[str, ...]
    view: PrivateView


class Secrets:
    def __init__(self, seeds: tuple[str, ...], random: Random) -> None:
        self.seeds, self._random = seeds, random
        """The newest first. A seat takes a new one whenever a link has carried the old ones off."""
        self._cached: dict[int, _Cached] = {}
        self._copied: tuple[PersistentList[str], tuple[str, ...]] = PersistentList(), ()

    def view(self, state: State, seat: int | None) -> PrivateView:
        """With the seat's own secrets shown. If it may seal early, those before it have moved."""
        progress, player = state.progress, None if seat is None else state.player_of(seat)
        if player is None:
            return PrivateView(progress.position, self._as_tuple(progress.moves))
        position, moves = self._with_secrets(state, player)
        early = {held.place: held for held in self._unlocked(state, player, progress.early)}
        end = max([progress.place_of(player), *(place + 1 for place in early)])
        with suppress(ValueError):
            for place in range(len(moves), len(moves) if progress.ended else end):
                move = early[place].move_at(place, position) if place in early else HIDDEN
                position, moves = position.play(move), (*moves, move)
        return PrivateView(position, moves)

    def sealed_if_secret(self, state: State, move: Move) -> Move | Seal:
        """What to put in the log for a move of ours. Raises a `ValueError` for the player."""
        progress, player = state.progress, state.player_of(move.seat)
        if player is None or state.duties.get(move.seat) not in (Duty.MOVE, Duty.FORCED_MOVE):
            return move
        longest = progress.longest_text(player)
        asking.check_spelling(move.move, longest)
        if asking.has_secrets(progress.position):
            # With things hidden, the table may allow what would lose us the game later.
            self.view(state, move.seat).position.play(move.move)
        if not progress.run:
            return move
        nonce = self._nonce(state, move.seat, self._random.getrandbits(32))
        place = progress.place_of(player)
        key = self._key(state, player, place, nonce)
        seal = move.seat, nonce, hashes.seal_of(player, place, key, move.move), move.spent
        return SealText(*seal, hashes.mask(key, move.move, longest)) if longest else Seal(*seal)

    def step_due(self, state: State, seat: int) -> FairStep | Move | Seal | None:
        progress, player, duty = state.progress, state.player_of(seat), state.duties.get(seat)
        if player is None:
            return None
        if duty is Duty.FORCED_MOVE:
            move = self.view(state, seat).position.moves()[0]
            return self.sealed_if_secret(state, Move(seat, move))
        place = len(progress.moves)
        if duty is Duty.PLEDGE:
            # Not random: a page that is made to pledge twice must not give anybody a second roll.
            nonce = self._nonce(state, seat, len(progress.gone))
            share = hashes.share_of(self._key(state, player, place, nonce))
            return Pledge(seat, nonce, hashes.pledge_of(player, share))
        if duty is Duty.SHARE:
            nonce = next(part.nonce for part in progress.contributions if part.player == player)
            return Share(seat, hashes.share_of(self._key(state, player, place, nonce)))
        if duty is Duty.OPEN:
            held = progress.next_to_open(player)
            return Open(seat, self._key(state, player, held.place, held.nonce))
        return None

    def _as_tuple(self, moves: PersistentList[str]) -> tuple[str, ...]:
        """Views need a tuple. A long game's is copied once for a move, not for every refresh."""
        if moves != self._copied[0]:  # Lists that share their past compare quickly.
            self._copied = moves, tuple(moves)
        return self._copied[1]

    def _with_secrets(self, state: State, player: int) -> PrivateView:
        progress, cached = state.progress, self._cached.get(player)
        public = self._as_tuple(progress.moves)
        own = self._unlocked(state, player, progress.commitments)
        view = PrivateView(progress.position, public)
        if cached and cached.public is public and cached.commitments == own:
            return cached.view
        # Only an imported log can hold secrets in our name that our keys do not open.
        with suppress(ValueError):
            if (
                cached
                and cached.commitments == own
                and public[: len(cached.public)] == cached.public
            ):
                position, new = cached.view.position, public[len(cached.public) :]
                for move in new:
                    position = asking.after(position, move)
                view = PrivateView(position, cached.view.moves + new)
            elif own:
                places, moves, positions = zip(*progress.unsealed(own), strict=True)
                view = PrivateView(positions[-1], public[: places[0]] + moves)
        if own:
            self._cached[player] = _Cached(own, public, view)
        return view

    def _unlocked(
        self, state: State, player: int, among: tuple[Commitment, ...]
    ) -> list[Commitment]:
        return [
            held._replace(key=held.key or self._key(state, player, held.place, held.nonce))
            for held in among
            if held.player == player
        ]

    def _nonce(self, state: State, seat: int, number: int) -> str:
        """Its first half says which seed the key is from."""
        seed = _COMPUTERS_SEED if state.member_at(seat) in COMPUTERS else self.seeds[0]
        return f"{_label(seed)}{number:08x}"

    def _key(self, state: State, player: int, place: int, nonce: str) -> str:
        seeds = (seed for seed in (*self.seeds, _COMPUTERS_SEED) if nonce.startswith(_label(seed)))
        seed = next(seeds, self.seeds[-1])
        return hashes.digest("key", seed, *state.opening.after, player, place, nonce)[:32]


def _label(seed: str) -> str:
    return hashes.digest("label", seed)[:8]
