"""What only one page knows: the keys to its rolls and secrets, and so the game as its seats see it.

Every key is derived from a seed, so a secret outlives a reload, and travels with a hand-over link.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN
from parlor_client.games.queries import PrivateView
from parlor_client.platforms.interface import Crypto
from parlor_client.table.log import commitments as hashes
from parlor_client.table.log.commitments import COMPUTERS_SEED, Commitment, label_of
from parlor_client.table.log.duties import DECISIONS, Duty
from parlor_client.table.log.entries import (
    Challenge,
    FairStep,
    Move,
    Open,
    Pledge,
    Seal,
    SealText,
    Share,
    Touch,
    Unlock,
)
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.log.state import State
from parlor_client.words import say

if TYPE_CHECKING:
    from parlor_client.table.fair.dealing import Dealing


class _Cached(NamedTuple):
    secrets: tuple[list[Commitment], dict[int, str]]
    public: tuple[str, ...]
    view: PrivateView


class Secrets:
    def __init__(self, seeds: tuple[str, ...], random: Random, crypto: Crypto) -> None:
        self._random, self._crypto, self.seeds = random, crypto, seeds
        """The newest first. A seat takes a new one whenever a link has carried the old ones off."""
        self._cached: dict[int, _Cached] = {}
        self._copied: tuple[PersistentList[str], tuple[str, ...]] = PersistentList(), ()

    def view(self, state: State, seat: int | None) -> PrivateView:
        """With the seat's own secrets shown. If it may seal early, those before it have moved."""
        progress, player = state.progress, None if seat is None else state.player_of(seat)
        if player is None:
            return PrivateView(progress.position, self._as_tuple(progress.moves))
        position, moves = progress.position, self._as_tuple(progress.moves)
        # An imported log may hold secrets that our keys do not open, and a cheat's may hold worse.
        with suppress(ValueError):
            position, moves = self._with_secrets(state, player)
            if progress.deck and (dealt := self._dealing.with_overheard_keys(progress)):
                return self._with_secrets(replace(state, progress=dealt), player)
        early = {held.place: held for held in self._unlocked(state, player, progress.early)}
        end = max([progress.place_of(player), *(place + 1 for place in early)])
        with suppress(ValueError):
            for place in range(len(moves), len(moves) if progress.ended else end):
                move = early[place].move_at(place, position) if place in early else HIDDEN
                position, moves = position.play(move), (*moves, move)
        return PrivateView(position, moves)

    def as_entry(self, state: State, move: Move) -> Move | Seal:
        """What to put in the log for a move of ours. Raises a `ValueError` for the player."""
        progress, player = state.progress, state.player_of(move.seat)
        if player is None or state.duties.get(move.seat) not in (Duty.MOVE, Duty.FORCED_MOVE):
            return move
        longest = progress.longest_text(player)
        queries.check_spelling(move.move, longest)
        if queries.has_secrets(progress.position):
            # With things hidden, the table may allow what would lose us the game later.
            self.view(state, move.seat).position.play(move.move)
        if not progress.run:
            if not progress.deck:
                return move
            return self._dealing.card_move(progress, player, self._deck_key(state, player), move)
        if not (longest or move.move in self.view(state, move.seat).position.moves()):
            raise ValueError(say("That is no move."))  # A seal is opened by trying each of those.
        nonce = self._nonce(state, move.seat, self._random.getrandbits(32))
        place = progress.place_of(player)
        key = self._key(state, player, place, nonce)
        seal = move.seat, nonce, hashes.seal_of(player, place, key, move.move), move.spent
        return SealText(*seal, hashes.mask(key, move.move, longest)) if longest else Seal(*seal)

    def step_due(self, state: State, seat: int) -> FairStep | Move | Seal | Touch | None:
        progress, player, duty = state.progress, state.player_of(seat), state.duties.get(seat)
        if player is None:
            return None
        if duty is Duty.FORCED_MOVE:
            move = self.view(state, seat).position.moves()[0]
            return self.as_entry(state, Move(seat, move))
        place = len(progress.moves)
        if duty is Duty.PLEDGE:
            # Not random: a page that is made to pledge twice must not give anybody a second roll.
            # But once somebody has gone, a hand may be dealt again, and its old shares are known.
            nonce = self._nonce(state, seat, len(progress.gone) + len(state.replaced))
            share = hashes.share_of(self._key(state, player, place, nonce))
            return Pledge(seat, nonce, hashes.pledge_of(player, share))
        if duty is Duty.SHARE:
            nonce = next(part.nonce for part in progress.contributions if part.player == player)
            return Share(seat, hashes.share_of(self._key(state, player, place, nonce)))
        if duty is Duty.OPEN:
            return self.next_opening(state, seat) or Touch(seat)  # See `State.signs_first`.
        if duty is None or duty in DECISIONS:
            return None
        if duty is Duty.DECK_KEY:
            nonce = self._nonce(state, seat, self._random.getrandbits(32))
            return self._dealing.first_step(seat, nonce, self._key(state, player, place, nonce))
        deck_key = self._deck_key(state, player)
        try:
            if duty is Duty.WHISPER:
                moves = self._with_secrets(state, player).moves
                return self._dealing.whisper(progress, seat, player, deck_key, moves)
            return self._dealing.step(progress, seat, player, deck_key)
        except ValueError:
            return Challenge(seat)

    def next_opening(self, state: State, seat: int) -> Open | None:
        player = state.player_of(seat)
        if player is None or not (held := state.progress.next_to_open(player)):
            return None
        return Open(seat, self._key(state, player, held.place, held.nonce))

    def challenge_due(self, state: State, seat: int) -> Challenge | None:
        """If this seat's cards, or what it was told, cannot be true."""
        player = state.player_of(seat)
        try:
            if player is not None and state.progress.deck:
                self._with_secrets(state, player)
        except ValueError:
            return Challenge(seat)
        return None

    def slot_keys_due(self, state: State, seat: int | None) -> bytes | None:
        is_due = seat is not None and state.duties.get(seat) is Duty.UNLOCK
        step = self.step_due(state, seat) if seat is not None and is_due else None
        return step.slot_keys if isinstance(step, Unlock) else None

    def overhear(self, state: State, member: str, slot_keys: bytes) -> None:
        seat = state.seat_of(member)
        if seat is not None and state.duties.get(seat) is Duty.UNLOCK:
            self._dealing.overheard[state.order.index(seat)] = len(state.moves), slot_keys

    def work(self, state: State) -> Iterator[None] | None:
        """What has to be run through before `step_due` has its next step."""
        return self._dealing.work if state.progress.deck else None

    @cached_property
    def _dealing(self) -> "Dealing":
        # Imported here, as a game with no cards does without it.
        from parlor_client.table.fair.dealing import Dealing

        return Dealing(self._crypto)

    def _deck_key(self, state: State, player: int) -> str:
        who = state.progress.deck.keyholder(player) if state.progress.deck else None
        return (who.key or self._key(state, player, who.place, who.nonce)) if who else ""

    def _as_tuple(self, moves: PersistentList[str]) -> tuple[str, ...]:
        """Views need a tuple. A long game's is copied once for a move, not for every refresh."""
        if moves != self._copied[0]:  # Lists that share their past compare quickly.
            self._copied = moves, tuple(moves)
        return self._copied[1]

    def _with_secrets(self, state: State, player: int) -> PrivateView:
        progress, cached = state.progress, self._cached.get(player)
        public = self._as_tuple(progress.moves)
        own, known = self._unlocked(state, player, progress.commitments), {}
        if progress.deck:
            known = self._dealing.known(progress, player, self._deck_key(state, player)).moves
        if not (own or known):
            return PrivateView(progress.position, public)
        is_cached = cached and cached.secrets == (own, known)
        if cached and is_cached and cached.public is public:
            return cached.view
        if cached and is_cached and public[: len(cached.public)] == cached.public:
            position, new = cached.view.position, public[len(cached.public) :]
            for move in new:
                position = queries.after(position, move)
            view = PrivateView(position, cached.view.moves + new)
        else:
            places, moves, positions = zip(*progress.unsealed(own, known), strict=True)
            view = PrivateView(positions[-1], public[: places[0]] + moves)
        self._cached[player] = _Cached((own, known), public, view)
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
        seed = COMPUTERS_SEED if state.member_at(seat) in COMPUTERS else self.seeds[0]
        return f"{label_of(seed)}{number:08x}"

    def _key(self, state: State, player: int, place: int, nonce: str) -> str:
        seeds = (seed for seed in (*self.seeds, COMPUTERS_SEED) if nonce.startswith(label_of(seed)))
        seed = next(seeds, self.seeds[-1])
        return hashes.key_of(seed, state.opening.after, player, place, nonce)
