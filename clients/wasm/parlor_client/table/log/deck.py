"""What everybody knows of one hand's cards, from the first draw until all is shown.

It is bookkeeping, with no cryptography: `table/fair` makes the points and keys, and checks what an
entry claims of them. docs/fair-play.md explains the steps.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN, Position
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.piles import MAX_PILE, Draw, Pass, Pile

Players = tuple[int, ...]


class Keyholder(NamedTuple):
    """A player's deck key, from which all their masks for this hand are derived."""

    player: int
    nonce: str
    place: int
    lock: str
    public_key: str
    """For whispers."""
    shuffles: bool
    """The computer does not, as it can keep nothing from the pages that play it."""
    key: str = ""
    """Once it is known."""


class SharedSecret(NamedTuple):
    """A secret move that several may see. Its owner whispers it to the others."""

    place: int
    speaker: int
    listeners: Players
    is_chosen: bool
    cards_go_to: int | None
    boxes: tuple[bytes, ...] = ()
    """The whisper, encrypted for each listener."""
    draws: tuple[int, ...] = ()
    """The places of the cards that it shows."""

    def fits(self, position: Position, move: str, cards: Mapping[int, str]) -> bool:
        """Whether these are the cards that the move shows, or the card that it draws."""
        if self.is_chosen:
            return [cards[place] for place in self.draws] == [*queries.cards_shown(position, move)]
        return all(cards[place] == move for place in self.draws)


@dataclass(frozen=True)
class Deck:
    keyholders: tuple[Keyholder, ...] = ()
    piles: tuple[Pile, ...] = ()
    pending: tuple[Draw, ...] = ()
    """The draws that come next, and wait for a shuffle or for keys."""
    draws: tuple[Draw, ...] = ()
    secrets: tuple[SharedSecret, ...] = ()
    last_player: int = 0
    challenger: int | None = None
    """Has met a false card, and so has all keys opened before their time."""
    lost: Players = ()
    """Those who have gone after the hand with their keys kept back. The audit does without."""
    auditors: Players = ()
    """Those who have checked every step, and found no fault."""
    revealed: tuple[str, ...] = ()
    """What they have read: the cards that were never shown, and then what was whispered."""
    cheat: int | None = None

    def keyholder(self, player: int) -> Keyholder | None:
        return next((who for who in self.keyholders if who.player == player), None)

    def draw_at(self, place: int) -> Draw | None:
        return next((draw for draw in self.draws if draw.place == place), None)

    @property
    def shut(self) -> Players:
        """The players whose keys are still secret."""
        return tuple(who.player for who in self.keyholders if not who.key)

    @property
    def is_any_locked(self) -> bool:
        """Whoever locks gives keys next. From then on, the others could read cards together."""
        return any(each.locks for pile in self.piles for each in pile.passes)

    @property
    def whispers(self) -> list[SharedSecret]:
        return [secret for secret in self.secrets if secret.boxes]

    @property
    def places(self) -> list[int]:
        """Of the moves that it keeps secret, or is about to."""
        draws = (draw.place for draw in self.draws + self.pending)
        return [*draws, *(secret.place for secret in self.secrets)]

    # Whom it waits for.

    def dealing(self, active: Players) -> dict[int, Duty]:
        """What the pending draws still need.

        A shuffle waits for one player at a time. So each pass is final, and nobody can have us
        answer one pile and then go on with another.
        """
        if not self.pending:
            return {}
        if owing := {player: Duty.UNLOCK for player in self.shut if self.owed_by(player)}:
            return owing
        if due := self.next_pass(active):
            return {due[1].player: Duty.SHUFFLE}
        if keyless := self._keyless(active):
            return {keyless[0]: Duty.DECK_KEY}
        if self.pending[-1].owner is None and not self.pending[-1].card:
            return {self.last_player if self.last_player in active else active[0]: Duty.TURN_UP}
        return {}

    def whispering(self, active: Players, is_sealing: bool) -> dict[int, Duty]:
        """Secret moves that are made at the same time are told only when all are made."""
        unsaid = (secret for secret in self.secrets if not secret.boxes)
        speakers = [each.speaker for each in unsaid if not (each.is_chosen and is_sealing)]
        keyless = self._keyless(active) if speakers else []
        return dict.fromkeys(keyless, Duty.DECK_KEY) or dict.fromkeys(speakers, Duty.WHISPER)

    def auditing(self, active: Players) -> dict[int, Duty]:
        if self.cheat is not None or not (self.piles or self.whispers):
            return {}
        people = [who.player for who in self.keyholders if who.shuffles and who.player in active]
        due = (player for player in people or active[:1] if player not in self.auditors)
        return dict.fromkeys(due, Duty.AUDIT)

    def owed_by(self, player: int) -> list[Draw]:
        """The draws for which the player has yet to give a key."""
        locked = {n for n, pile in enumerate(self.piles) if pile.pass_of(player, locks=True)}
        others = (draw for draw in self.pending if draw.pile in locked and draw.owner != player)
        return [draw for draw in others if player not in dict(draw.keys)]

    def next_pass(self, active: Players) -> tuple[int, Pass] | None:
        """With the number of its pile. One whose key is open could hide nothing, and is skipped."""
        people = [who.player for who in self.keyholders if who.shuffles and not who.key]
        for number, pile in enumerate(self.piles):
            if pile.is_shuffled:
                continue
            for player in people:
                if player in active and not pile.pass_of(player, locks=False):
                    return number, pile.begin_pass(player, locks=False)
            if self._keyless(active):
                return None
            if not pile.passes:
                return number, pile.begin_pass(active[0], locks=False)
            # The last to mix goes straight on. The rest keep their order, so that nobody waits
            # for more passes than a letter holds.
            mixers = [each.player for each in pile.passes if not each.locks]
            for player in mixers[-1:] + mixers[:-1]:
                if player in self.shut and not pile.pass_of(player, locks=True):
                    return number, pile.begin_pass(player, locks=True)
        return None

    def next_whisper(self, speaker: int) -> SharedSecret:
        return next(each for each in self.secrets if each.speaker == speaker and not each.boxes)

    def needs_key_of(self, player: int) -> bool:
        """Whether the hand can be neither played on nor checked if this player goes just now."""
        if any(each.speaker == player and not each.boxes for each in self.secrets):
            return True
        has_masked = any(pile.pass_of(player, locks=False) for pile in self.piles)
        has_heard = any(player in (each.speaker, *each.listeners) for each in self.secrets)
        who = self.keyholder(player)
        return (has_masked or has_heard) and not (who and who.key)

    def is_known_without(self, player: int, sealed: Iterable[int]) -> bool:
        """Whether the others can tell every card of this player's, and the moves at `sealed`."""
        lost = {*self.lost, player}
        heard = {each.place for each in self.whispers if {each.speaker, *each.listeners} - lost}
        own = (each.place for each in self.secrets if each.speaker in lost)
        are_shown = all(draw.card for draw in self.draws if draw.owner == player)
        return are_shown and heard.issuperset([*sealed, *own])

    def may_be_read_by(self, player: int) -> bool:
        """Whether all the others may have given their keys to some card."""
        others = [who.player for who in self.keyholders if who.shuffles and who.player != player]
        locks = (self.piles[0].pass_of(other, locks=True) for other in others)
        return bool(self.piles and self.piles[0].pass_of(player, locks=False)) and all(locks)

    def _keyless(self, active: Players) -> list[int]:
        parties = (player for each in self.secrets for player in (each.speaker, *each.listeners))
        return [player for player in sorted({*active, *parties}) if not self.keyholder(player)]

    # What the game does to it.

    def drawing(self, position: Position, place: int) -> "Deck":
        """Takes on the draws that come next. What follows an open card may depend on it."""
        piles, pending = list(self.piles), list[Draw]()
        used = Counter(draw.pile for draw in self.draws)
        while (name := queries.draws_from(position)) is not None:
            if all(pile.name != name for pile in piles):
                piles.append(Pile(name, tuple(position.moves())))
            number = [pile.name for pile in piles].index(name)
            if not used[number] < len(piles[number].cards) <= MAX_PILE:
                raise ValueError(f"The pile {name!r} is empty, or has over {MAX_PILE} cards.")
            owner = queries.secret_of(position)
            pending.append(Draw(place + len(pending), number, used[number], owner, owner))
            used[number] += 1
            if owner is None:
                break
            position = position.play(HIDDEN)
        return replace(self, piles=tuple(piles), pending=tuple(pending))

    def dealt(self) -> "Deck":
        piles = tuple(pile._replace(is_shuffled=True) for pile in self.piles)
        return replace(self, piles=piles, draws=self.draws + self.pending, pending=())

    def sharing(self, position: Position, place: int, listeners: Players) -> "Deck":
        """Notes that others may see the secret move that is made from this position."""
        speaker, receiver = queries.seen_by(position)[0], queries.cards_go_to(position)
        secret = SharedSecret(place, speaker, listeners, position.turn == speaker, receiver)
        return replace(self, secrets=(*self.secrets, secret))

    def opened(self, player: int, key: str) -> "Deck":
        holders = (
            who._replace(key=key) if who.player == player else who for who in self.keyholders
        )
        return replace(self, keyholders=tuple(holders))

    def without(self, player: int) -> "Deck":
        """For one whose key it does not need, unless only the audit is left."""
        if player in self.shut and self.needs_key_of(player):
            return replace(self, lost=(*self.lost, player))
        kept = (who for who in self.keyholders if who.player != player or who.key)
        return replace(self, keyholders=tuple(kept))

    def back_to(self, count: int) -> "Deck":
        """No take-back reaches past a draw or a whisper, but a seal can be undone."""
        return replace(self, secrets=tuple(each for each in self.secrets if each.place < count))

    def with_draws(self, changed: Iterable[Draw]) -> "Deck":
        new = {draw.place: draw for draw in changed}
        draws, pending = (
            tuple(new.get(draw.place, draw) for draw in some) for some in (self.draws, self.pending)
        )
        return replace(self, draws=draws, pending=pending)

    # What the audit has shown.

    @property
    def cards(self) -> dict[int, str]:
        """By their places. One that only a lost key opens is `HIDDEN`."""
        unshown = iter(self.revealed)
        return {draw.place: draw.card or next(unshown) for draw in self.draws}

    @property
    def told(self) -> dict[int, str]:
        """What was whispered, by its places."""
        places = (secret.place for secret in reversed(self.whispers))
        return dict(zip(places, reversed(self.revealed), strict=False))

    @property
    def to_reveal(self) -> int:
        return sum(not draw.card for draw in self.draws) + len(self.whispers)

    def false_speaker(self, place: int, position: Position, move: str) -> int | None:
        """Who has whispered something else than this true move. `position` is the public one."""
        secret = next((each for each in self.whispers if each.place == place), None)
        if not secret or secret.speaker in self.lost:
            return None
        is_true = self.told[place] == move and secret.fits(position, move, self.cards)
        return None if is_true else secret.speaker
