"""The steps that a page takes for a player's cards: shuffling, giving keys, and the audit.

Each raises a `ValueError` if it meets a false card.
"""

from collections.abc import Generator, Iterator
from dataclasses import replace

from parlor_client.games import queries
from parlor_client.platforms.interface import Crypto
from parlor_client.table.fair import audit, masks, whispers
from parlor_client.table.fair.cards import KnownCards
from parlor_client.table.fair.masks import FalseCardError
from parlor_client.table.log import rules_of_cards
from parlor_client.table.log.commitments import share_of
from parlor_client.table.log.deck import Deck
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Audit,
    CardMove,
    Challenge,
    DeckKey,
    DeckStep,
    Move,
    Shuffle,
    TurnUp,
    Unlock,
    Whisper,
)
from parlor_client.table.log.progress import Progress

_Work = Generator[None, None, DeckStep]


class Dealing:
    def __init__(self, crypto: Crypto) -> None:
        self._crypto = crypto
        self._tasks: dict[int, Deck] = {}
        self._work: dict[int, Iterator[None]] = {}
        self._results: dict[int, DeckStep] = {}
        self._known: dict[int, tuple[Deck | None, KnownCards]] = {}
        self.overheard: dict[int, tuple[int, bytes]] = {}
        """By player: a number of moves, and the keys that they are about to give there."""

    @property
    def work(self) -> Iterator[None] | None:
        """A step that would hold up a phone's frames. It is ready once this is run through."""
        return next(iter(self._work.values()), None)

    def known(self, progress: Progress, player: int, deck_key: str) -> KnownCards:
        if player not in self._known or self._known[player][0] is not progress.deck:
            known = KnownCards.of(self._crypto, progress, player, deck_key)
            self._known[player] = progress.deck, known
        return self._known[player][1]

    def with_overheard_keys(self, progress: Progress) -> Progress | None:
        """The game once the next cards are dealt, if we have heard every key that is missing."""
        count = len(progress.moves)
        for player, (at, keys) in self.overheard.items():
            if at == count == len(progress.moves) and progress.duties.get(player) is Duty.UNLOCK:
                progress = rules_of_cards.step(progress, player, Unlock(0, keys), has_page=True)
        return progress if len(progress.moves) > count else None

    def first_step(self, seat: int, nonce: str, deck_key: str) -> DeckKey:
        return DeckKey(seat, nonce, share_of(deck_key), whispers.public_key(self._crypto, deck_key))

    def step(self, progress: Progress, seat: int, player: int, deck_key: str) -> DeckStep | None:
        """For any later duty but a whisper. None while there is `work`."""
        deck, duty = progress.deck, progress.duties[player]
        assert deck
        if duty is Duty.UNLOCK:
            keys = (masks.slot_key(deck, draw, player, deck_key) for draw in deck.owed_by(player))
            return Unlock(seat, bytes.fromhex("".join(keys)))
        if duty is Duty.TURN_UP:
            turn_up = TurnUp(seat, masks.card_of(self._crypto, deck, deck.pending[-1]))
            # The rules refuse a card that has been put in twice.
            rules_of_cards.step(progress, player, turn_up, has_page=True)
            return turn_up
        # The others' audits come in while ours goes on, and are no reason to begin again.
        task = replace(deck, auditors=(), revealed=(), last_player=0)
        if task != self._tasks.get(seat):
            self._tasks[seat] = task
            self._results.pop(seat, None)
            if duty is Duty.AUDIT:
                self._work[seat] = self._run(seat, self._audit(deck, seat))
            else:
                work = self._shuffle(deck, progress.active, seat, deck_key)
                self._work[seat] = self._run(seat, work)
        return self._results.get(seat)

    def whisper(
        self, progress: Progress, seat: int, player: int, deck_key: str, moves: tuple[str, ...]
    ) -> Whisper:
        """`moves` are as this player sees them."""
        deck = progress.deck
        assert deck
        secret = deck.next_whisper(player)
        known, move = self.known(progress, player, deck_key), moves[secret.place]
        if secret.is_chosen:
            cards = queries.cards_shown(progress.positions[secret.place], move)
            draws = known.showing(deck, player, cards)
        else:
            draws = (secret.place,) if secret.place in known.keys else ()
        told = whispers.Told(move, tuple(known.keys[place] for place in draws))
        return Whisper(seat, whispers.boxes_for(self._crypto, deck, secret, deck_key, told), draws)

    def card_move(self, progress: Progress, player: int, deck_key: str, move: Move) -> Move:
        """With the keys to any cards that it shows. Raises a `ValueError` for the player."""
        cards = queries.cards_shown(progress.position, move.move)
        if not (cards and progress.deck):
            return move
        known = self.known(progress, player, deck_key)
        draws = known.showing(progress.deck, player, cards)
        return CardMove(
            move.seat, move.move, move.spent, draws, tuple(map(known.keys.__getitem__, draws))
        )

    def _run(self, seat: int, work: _Work) -> Iterator[None]:
        self._results[seat] = yield from work
        del self._work[seat]

    def _shuffle(self, deck: Deck, active: tuple[int, ...], seat: int, deck_key: str) -> _Work:
        due = deck.next_pass(active)
        assert due
        pile, this = deck.piles[due[0]], due[1]
        pile, points = pile._replace(passes=(*pile.passes, this)), []
        try:
            for point in masks.masked(self._crypto, pile, len(pile.passes) - 1, deck_key):
                points.append(point)
                yield
        except FalseCardError:
            return Challenge(seat)
        if len(set(points)) < len(points):
            return Challenge(seat)  # Two of them differed only by a mark, which is now wiped off.
        return Shuffle(seat, b"".join(points if this.locks else sorted(points)))

    def _audit(self, deck: Deck, seat: int) -> _Work:
        cheat = yield from audit.first_cheat(self._crypto, deck)
        if cheat is not None:
            return Audit(seat, (), (cheat,))
        return Audit(seat, (yield from audit.unknown_moves(self._crypto, deck)))
