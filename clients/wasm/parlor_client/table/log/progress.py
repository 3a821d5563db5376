"""How far one game has got, in players rather than seats: its moves, rolls and secrets.

It is what everybody knows, so each secret is `HIDDEN` in it until it has been opened.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from parlor_client.games import asking, results
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Game, Position, Teams
from parlor_client.games.results import Result
from parlor_client.table.log import commitments as hashes
from parlor_client.table.log.commitments import Commitment, Contribution
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.persistent_list import PersistentList

if TYPE_CHECKING:
    from parlor_client.table.log.deck import Deck, Keyholder

MAX_MOVES = 20_000
"""In one game. With this a log is bounded, and fits in a browser's storage."""
LONGEST_RUN = 100
"""So many secret moves in a row can be made at once."""
_NO_MOVES: PersistentList[str] = PersistentList()


@dataclass(frozen=True)
class Progress:
    """Each step trusts that it is the player's duty, which `rules` has checked."""

    game: Game
    players: int
    positions: PersistentList[Position]
    moves: PersistentList[str] = _NO_MOVES
    spent: int = 0
    """Of `MAX_MOVES`. Moves taken back count too, and so does each entry of a roll or secret.

    A long text counts as several moves.
    """
    settled: int = 0
    """So many moves can no longer be taken back."""
    gone: tuple[int, ...] = ()
    """Who has resigned, left or cheated, in that order of time."""
    parting: tuple[int, ...] = ()
    """Those of them whom the rules have yet to hear of, since a roll or an opening comes first."""
    stopped: bool = False
    """The game has ended because it could not go on."""
    cheated: bool = False
    draw_agreed: bool = False
    contributions: tuple[Contribution, ...] = ()
    sharing: bool = False
    """Everybody has pledged, so the roll is made as it stands or not at all."""
    commitments: tuple[Commitment, ...] = ()
    early: tuple[Commitment, ...] = ()
    """Sealed ahead of their turn."""
    deck: "Deck | None" = None
    """The cards and shared secrets since all was last shown, if there are any."""

    @cached_property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def ended(self) -> bool:
        return self.stopped or self.position.over

    @property
    def opening(self) -> bool:
        if self.deck and self.deck.challenger is not None:
            return True
        return bool(self.commitments or self.deck) and (self.ended or self.position.turn == REVEAL)

    @property
    def over(self) -> bool:
        """A result counts once the secrets that led to it have been checked."""
        return self.ended and not (self.commitments or self.deck)

    @property
    def at_limit(self) -> bool:
        return self.spent >= MAX_MOVES and not self.ended

    @cached_property
    def active(self) -> tuple[int, ...]:
        """Who is still in the game, or was until its last move."""
        position = self.positions[-2] if self.position.over and self.moves else self.position
        return tuple(
            player
            for player in range(self.players)
            if player not in self.gone and asking.is_in(position, player)
        )

    @property
    def teams(self) -> Teams:
        return results.teams_of(self.game, self.position, self.players)

    @property
    def loser(self) -> int | None:
        """The player whose going has stopped the game."""
        return self.gone[-1] if self.stopped and self.gone and not self.draw_agreed else None

    @cached_property
    def result(self) -> Result | None:
        game, position, players = self.game, self.position, self.players
        if not self.over:
            return None
        if self.loser is not None:
            return results.given_up(game, position, players, self.loser, self.active)
        if self.stopped:
            return results.shared(game, position, players, self.active)
        return results.played_out(game, position, players, self.gone, self.active)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.result.winners if self.result else ()

    @cached_property
    def run(self) -> tuple[Position, ...]:
        """The positions before each of the chosen secrets that come next, in a row."""
        position, run = self.position, list[Position]()
        while asking.secret_of(position) == position.turn and len(run) < LONGEST_RUN:
            run.append(position)
            position = position.play(HIDDEN)
        return tuple(run)

    @cached_property
    def next_moves(self) -> dict[int, tuple[int, Position]]:
        """For each player who may move, the place of that move and the position before it.

        In a run of secrets, nobody need wait for another.
        """
        sealed, found = {held.place for held in self.early}, dict[int, tuple[int, Position]]()
        for place, position in enumerate(self.run or (self.position,), len(self.moves)):
            if place not in sealed:
                found.setdefault(position.turn, (place, position))
        return found

    @cached_property
    def duties(self) -> dict[int, Duty]:
        deck = self.deck
        if self.opening:
            shut = {
                player: Duty.OPEN for player in range(self.players) if self.next_to_open(player)
            }
            return shut or (deck.auditing(self.active) if deck else {})
        if self.sharing:
            return {part.player: Duty.SHARE for part in self.contributions if not part.share}
        if self.ended or self.at_limit:
            return {}
        if deck and (
            due := deck.dealing(self.active) or deck.whispering(self.active, bool(self.run))
        ):
            return due
        if asking.draws_from(self.position) is not None:
            return {self.active[0]: Duty.DECK_KEY}  # The first key begins a deck.
        if self.position.turn == CHANCE:
            done = {part.player for part in self.contributions}
            return {player: Duty.PLEDGE for player in self.active if player not in done}
        return {
            player: Duty.FORCED_MOVE if asking.is_forced(self.game, position) else Duty.MOVE
            for player, (_, position) in self.next_moves.items()
        }

    @property
    def touched(self) -> bool:
        return bool(self.spent or self.gone)

    def place_of(self, player: int) -> int:
        """Where among the moves this player's next one would go."""
        return self.next_moves[player][0] if player in self.next_moves else len(self.moves)

    def longest_text(self, player: int) -> int:
        """Of the next move of a player who may move. It is 0 unless that is free text."""
        return asking.longest_text(self.game, self.next_moves[player][1])

    def is_choice(self, place: int) -> bool:
        """Whether a player has chosen this move, and it was no roll, leaving or forced move."""
        before = self.positions[place]
        is_players = before.turn >= 0 and not self.moves[place].startswith(asking.LEFT)
        return is_players and not asking.is_forced(self.game, before)

    def needs(self, player: int) -> bool:
        """Whether it holds what only this player's own page knows."""
        parts = self.commitments + self.early + (self.contributions if self.sharing else ())
        has_cards = self.deck and self.deck.keyholder(player)
        return bool(has_cards) or any(part.player == player for part in parts)

    def move(self, move: str) -> "Progress":
        extra = (len(move) - 1) // asking.MAX_MOVE
        return (replace(self, spent=self.spent + extra) if extra else self)._plus(move).going_on()

    def back_to(self, count: int) -> "Progress":
        moves, positions = (
            PersistentList(self.moves[:count]),
            PersistentList(self.positions[: count + 1]),
        )
        deck = self.deck and self.deck.back_to(count)
        return replace(self, moves=moves, positions=positions, early=(), deck=deck)

    def undone(self, player: int) -> "Progress | None":
        """Without the last choice of a player who is to move, if nobody has learnt from it."""
        if self.run and (unsealed := self._without_last_seal(player)):
            return unsealed
        for place in reversed(range(self.settled, len(self.moves))):
            before = self.positions[place]
            if before.turn != player or self.early or asking.cards_shown(before, self.moves[place]):
                break
            if self.is_choice(place):
                return self.back_to(place)
        return None

    def drawn_by_agreement(self) -> "Progress":
        stopped = replace(self, stopped=True, draw_agreed=True, contributions=(), sharing=False)
        return replace(stopped, early=()).going_on()

    def seal(self, player: int, nonce: str, seal: str, masked: str = "") -> "Progress":
        new = Commitment(player, nonce, self.place_of(player), seal, masked=masked)
        early = sorted((*self.early, new), key=lambda held: held.place)
        progress = replace(self, spent=self.spent + 1 + len(masked) // (4 * asking.MAX_MOVE))
        while early and early[0].place == len(progress.moves):
            progress = replace(
                progress._plus(HIDDEN), commitments=(*progress.commitments, early.pop(0))
            )
        return replace(progress, early=tuple(early), settled=len(progress.moves)).going_on()

    def pledge(self, player: int, nonce: str, pledge: str) -> "Progress":
        contributions = (*self.contributions, Contribution(player, nonce, pledge))
        return replace(
            self, contributions=contributions, sharing=len(self.duties) == 1, spent=self.spent + 3
        )

    def share(self, player: int, share: str) -> "Progress":
        part = next(part for part in self.contributions if part.player == player)
        if hashes.pledge_of(player, share) != part.pledge:
            raise ValueError("That share is not the one that was pledged.")
        contributions = (
            each._replace(share=share) if each is part else each for each in self.contributions
        )
        return replace(self, contributions=tuple(contributions)).going_on()

    def next_to_open(self, player: int) -> "Commitment | Keyholder | None":
        secrets: list[Commitment | Keyholder] = [*self.commitments]
        secrets += self.deck.keyholders if self.deck else ()
        return next((held for held in secrets if held.player == player and not held.key), None)

    def open(self, player: int, key: str) -> "Progress":
        shut = self.next_to_open(player)
        is_seal = isinstance(shut, Commitment) and not shut.dealt  # Its move is needed to check it.
        if not shut or not (is_seal or hashes.share_of(key) == shut.lock):
            raise ValueError("That key is not the one that was pledged.")
        if self.deck and not isinstance(shut, Commitment):
            return replace(self, deck=self.deck.opened(player, key)).going_on()
        opened = (held._replace(key=key) if held is shut else held for held in self.commitments)
        return replace(self, commitments=tuple(opened)).going_on()

    def unpledged(self) -> "Progress":
        """For when a seat changes hands before anybody has shared."""
        return self if self.sharing else replace(self, contributions=())

    def without(self, player: int) -> "Progress":
        """The game once a player has left, which must never win them another roll.

        Before all have pledged, the pledges begin again, since nobody has learnt anything. One who
        has shared goes out once the roll is made. An opening that is due is finished first, so that
        a secret which somebody has seen is never played on as hidden.
        """
        if self.deck and self.deck.needs_key_of(player):
            can_go_on = not self.ended and self._rest_without(player) is not None
            unchecked = replace(self, deck=None, commitments=())
            return (self._dealt_again() if can_go_on else unchecked).without(player)
        kept = tuple(held for held in self.commitments if held.player != player or held.key)
        deck = self.deck and self.deck.without(player)
        if self.stopped:  # The result stands, and only waited for its secrets to be checked.
            return replace(self, commitments=kept, deck=deck).going_on()
        progress = replace(
            self.unpledged(),
            gone=(*self.gone, player),
            parting=(*self.parting, player),
            commitments=kept,
            deck=deck,
            early=(),
        )
        if self.duties.get(player) is Duty.SHARE:
            # It may have seen the roll. Another would be a second try for its friends.
            progress = replace(progress, stopped=True, contributions=(), sharing=False)
        return progress.going_on()

    def is_handed_in(self, player: int) -> bool:
        """Whether any page could play on for this player."""
        return not (self.next_to_open(player) or self.duties.get(player) is Duty.SHARE)

    def taken_over(self, player: int) -> "Progress":
        """The game once the computer plays for this player."""
        if not self.is_handed_in(player):
            return self._dealt_again().going_on()
        early = tuple(held for held in self.early if held.player != player)
        return replace(self.unpledged(), early=early)

    def unsealed(
        self, commitments: Iterable[Commitment], known: Mapping[int, str]
    ) -> Iterator[tuple[int, str, Position]]:
        """Each place, move and new position from the first of these secrets on, with them shown."""
        secrets = {place: held for held in commitments for place in held.places}
        first = min([*secrets, *known, len(self.moves)])
        position = self.positions[first]
        for place, public in enumerate(self.moves[first:], first):
            held = secrets.get(place)
            move = held.move_at(place, position) if held else known.get(place, public)
            position = asking.after(position, move)
            yield place, move, position

    def _without_last_seal(self, player: int) -> "Progress | None":
        """If it is of the run that goes on. The others' later seals are then early again."""
        sealed = {held.place: held for held in self.commitments + self.early if not held.dealt}
        first = len(self.moves)
        while first - 1 in sealed:
            first -= 1
        ahead = self.positions[first:-1] + self.run
        own = (
            place
            for place, before in enumerate(ahead, first)
            if place in sealed and before.turn == player and not asking.is_forced(self.game, before)
        )
        if (last := max(own, default=None)) is None:
            return None
        count = min(last, len(self.moves))
        kept = (held for held in sealed.values() if held.place < last or held.player != player)
        return replace(
            self.back_to(count),
            settled=count,
            commitments=tuple(held for held in self.commitments if held.place < count),
            early=tuple(held for held in kept if held.place >= count),
        )

    def _plus(self, move: str) -> "Progress":
        positions = self.positions.plus(asking.after(self.position, move))
        moves, deck = self.moves.plus(move), self.deck
        seers = asking.seen_by(self.position) if move == HIDDEN else ()
        listeners = tuple(player for player in seers[1:] if player not in self.gone)
        if listeners and seers[0] not in self.gone:
            # Imported here, as most games do without it.
            from parlor_client.table.log.deck import Deck

            deck = (deck or Deck()).sharing(self.position, len(self.moves), listeners)
        return replace(self, positions=positions, moves=moves, spent=self.spent + 1, deck=deck)

    def going_on(self) -> "Progress":
        """Takes every step that waits for nobody."""
        if self.sharing:
            return self if self.duties else self._rolled().going_on()
        if self.opening:
            return self if self.duties else self._opened().going_on()
        deck = None if self.at_limit else self.deck
        if deck and deck.pending and self.active:
            return self if deck.dealing(self.active) else self._dealt(deck).going_on()
        if self.parting:
            return self._parted().going_on()
        if deck and asking.draws_from(self.position) is not None:
            return replace(self, deck=deck.drawing(self.position, len(self.moves))).going_on()
        turn = None if self.ended else self.position.turn
        return replace(self, stopped=True) if turn == REVEAL or turn in self.gone else self

    def _rolled(self) -> "Progress":
        """One roll serves all chance moves in a row, since nobody decides anything between them."""
        roll, progress = hashes.roll_of(self.contributions), self
        dealt: dict[int, list[int]] = {}
        while not progress.ended and not progress.at_limit and asking.is_roll(progress.position):
            place, owner = len(progress.moves), asking.secret_of(progress.position)
            if owner is None:
                progress = progress._plus(
                    hashes.pick(progress.position.moves(), "outcome", roll, place)
                )
            else:
                dealt.setdefault(owner, []).append(place)
                progress = progress._plus(HIDDEN)
        commitments = self.commitments + tuple(
            Commitment(player, nonce, len(self.moves), share, roll, tuple(dealt[player]))
            for player, nonce, _, share in sorted(self.contributions)
            if player in dealt and player not in self.gone
        )
        settled = len(progress.moves)
        return replace(
            progress, contributions=(), sharing=False, commitments=commitments, settled=settled
        )

    def _dealt(self, deck: "Deck") -> "Progress":
        progress = replace(self, deck=deck.dealt(), settled=len(self.moves) + len(deck.pending))
        for draw in deck.pending:
            progress = progress._plus(draw.card or HIDDEN)
        return progress

    def _dealt_again(self) -> "Progress":
        """Goes back to before the first secret, since some of them can never be opened."""
        places = [held.place for held in self.commitments] + (self.deck.places if self.deck else [])
        first = min([*places, len(self.moves)])
        progress = replace(self.back_to(first), deck=None, commitments=(), settled=first)
        return replace(progress, contributions=(), sharing=False, parting=self.gone)

    def _opened(self) -> "Progress":
        """Replays the game with its true moves."""
        deck, moves, positions = self.deck, list(self.moves), list(self.positions)
        progress = replace(self, commitments=(), deck=None, settled=len(moves))
        if deck and (deck.cheat is not None or not self.active):
            return progress._stopped_for(deck.cheat)
        cards = deck.cards if deck else {}
        at = min([*(held.places[0] for held in self.commitments), *cards, len(moves)])
        try:
            for place, move, position in self.unsealed(self.commitments, cards):
                if (
                    deck
                    and (liar := deck.false_speaker(place, self.positions[place], move)) is not None
                ):
                    return progress._stopped_for(liar)
                moves[place], positions[place + 1], at = move, position, place + 1
        except ValueError:
            return progress._stopped_for(positions[at].turn)
        progress = replace(
            progress, moves=PersistentList(moves), positions=PersistentList(positions)
        )
        return (
            progress._stopped_for(deck.challenger)
            if deck and deck.challenger is not None
            else progress
        )

    def _stopped_for(self, cheat: int | None) -> "Progress":
        stopped = replace(self, stopped=True, contributions=(), sharing=False, early=())
        if cheat is None or cheat < 0:
            return stopped
        return replace(stopped, gone=(*self.gone, cheat), cheated=True, draw_agreed=False)

    def _parted(self) -> "Progress":
        player, progress = self.parting[0], replace(self, parting=self.parting[1:])
        if self.ended:
            return progress
        rest = self._rest_without(player)
        if rest is None:
            return replace(progress, stopped=True)
        if rest == self.position:
            return progress
        return replace(progress._plus(f"{asking.LEFT}{player}"), settled=len(self.moves) + 1)

    def _rest_without(self, player: int) -> Position | None:
        stayed = tuple(each for each in range(self.players) if each not in (*self.gone, player))
        has_rivals = len(results.teams_among(self.teams, stayed)) >= min(len(self.teams), 2)
        return asking.without(self.position, player) if len(stayed) >= 2 and has_rivals else None
