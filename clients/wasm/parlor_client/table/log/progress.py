"""How far one game has got, in players rather than seats: its moves, rolls and secrets.

It is what everybody knows, so each secret is `HIDDEN` in it until it has been opened.
`steps.py` and `leaving.py` lead from one to the next.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from parlor_client.games import queries, results
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Game, Position, Teams
from parlor_client.games.results import Result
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
            if player not in self.gone and queries.is_in(position, player)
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
        return self.unchecked_result if self.over else None

    @property
    def unchecked_result(self) -> Result:
        """Of a game that has ended, if its secrets turn out to be true."""
        game, position, players = self.game, self.position, self.players
        if self.loser is not None:
            return results.given_up(game, position, players, self.loser, self.active)
        if self.stopped:
            return results.shared(game, position, players, self.active)
        return results.played_out(game, position, players, self.gone, self.active)

    @property
    def best(self) -> tuple[int, ...]:
        """Who comes first by the game's own rules, with their partners, even if they have gone."""
        position = self.position
        return (
            results.played_out(self.game, position, self.players).winners if position.over else ()
        )

    @property
    def is_played_out(self) -> bool:
        """Whether it has ended by its own rules, with a result that nobody's going has changed."""
        is_by_leaving = self.stopped or (self.moves and self.moves[-1].startswith(queries.LEFT))
        return self.position.over and not (is_by_leaving or set(self.gone) & set(self.best))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.result.winners if self.result else ()

    @cached_property
    def run(self) -> tuple[Position, ...]:
        """The positions before each of the chosen secrets that come next, in a row."""
        if self.stopped:
            return ()  # Its hands may be open by now, and have no room for a `HIDDEN`.
        position, run = self.position, list[Position]()
        while queries.secret_of(position) == position.turn and len(run) < LONGEST_RUN:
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
        if queries.draws_from(self.position) is not None:
            return {self.active[0]: Duty.DECK_KEY}  # The first key begins a deck.
        if self.position.turn == CHANCE:
            done = {part.player for part in self.contributions}
            return {player: Duty.PLEDGE for player in self.active if player not in done}
        return {
            player: Duty.FORCED_MOVE if queries.is_forced(self.game, position) else Duty.MOVE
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
        return queries.longest_text(self.game, self.next_moves[player][1])

    def is_choice(self, place: int) -> bool:
        """Whether a player has chosen this move, and it was no roll, leaving or forced move."""
        before = self.positions[place]
        is_players = before.turn >= 0 and not self.moves[place].startswith(queries.LEFT)
        return is_players and not queries.is_forced(self.game, before)

    def needs(self, player: int) -> bool:
        """Whether it holds what only this player's own page knows."""
        parts = self.commitments + self.early + (self.contributions if self.sharing else ())
        has_cards = self.deck and self.deck.keyholder(player)
        return bool(has_cards) or any(part.player == player for part in parts)

    def back_to(self, count: int) -> "Progress":
        moves, positions = (
            PersistentList(self.moves[:count]),
            PersistentList(self.positions[: count + 1]),
        )
        deck = self.deck and self.deck.back_to(count)
        return replace(self, moves=moves, positions=positions, early=(), deck=deck)

    def next_to_open(self, player: int) -> "Commitment | Keyholder | None":
        """The deck key comes first, so that the order stays when an early seal is placed."""
        deck, secrets = self.deck, list["Commitment | Keyholder"]()
        secrets += deck.keyholders if deck and player not in deck.lost else ()
        secrets += self.commitments
        return next((held for held in secrets if held.player == player and not held.key), None)

    def unpledged(self) -> "Progress":
        """For when a seat changes hands before anybody has shared."""
        return self if self.sharing else replace(self, contributions=())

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
            position = queries.after(position, move)
            yield place, move, position

    def plus(self, move: str) -> "Progress":
        positions = self.positions.plus(queries.after(self.position, move))
        moves, deck = self.moves.plus(move), self.deck
        seers = queries.seen_by(self.position) if move == HIDDEN else ()
        listeners = tuple(player for player in seers[1:] if player not in self.gone)
        if listeners and seers[0] not in self.gone:
            # Imported here, as most games do without it.
            from parlor_client.table.log.deck import Deck

            deck = (deck or Deck()).sharing(self.position, len(self.moves), listeners)
        return replace(self, positions=positions, moves=moves, spent=self.spent + 1, deck=deck)

    def rest_without(self, player: int) -> Position | None:
        stayed = tuple(each for each in range(self.players) if each not in (*self.gone, player))
        has_rivals = len(results.teams_among(self.teams, stayed)) >= min(len(self.teams), 2)
        return queries.without(self.position, player) if len(stayed) >= 2 and has_rivals else None
