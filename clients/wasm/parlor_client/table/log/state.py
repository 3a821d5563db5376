"""What a log adds up to. Every page computes it for itself, entry by entry.

This is the table's side of it: seats, sides, score and consent. `progress` has the game's, and
`rules` says what each entry does.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN, Game, Position, Teams
from parlor_client.games.queries import Terms
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Ask, Entry, Request, Setup
from parlor_client.table.log.marks import Access, Checkpoint, Mark
from parlor_client.table.log.occupants import COMPUTERS, MAX_SCORE, PAGELESS, Occupant, Score
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.log.progress import Progress
from parlor_client.table.log.time_left import TimeLeft

MAX_OTHER_ENTRIES = 2000
"""In one game, of entries that are no play. With this and `MAX_MOVES`, a log is bounded."""
_SHUFFLING = frozenset((Duty.DECK_KEY, Duty.SHUFFLE))


class Vote(NamedTuple):
    seat: int
    against: int
    agreed: bool
    for_good: bool = False


@dataclass(frozen=True)
class State:
    """A seat is a place at the table. A player is a place in the order of play: 0 starts."""

    game: Game
    opening: Checkpoint
    mark: Mark
    seats: tuple[Occupant | None, ...]
    cast: tuple[Occupant | None, ...]
    """Whose game this is, seat by seat. A leaver stays in it, and a latecomer is not in it."""
    earlier_scores: tuple[Score, ...]
    access: Access
    order: tuple[int, ...]
    """The seat of each player. Until the sides are chosen, the first is the one that chooses."""
    sides: tuple[int | None, ...] | None
    """The side of each seat, once chosen. A seat that sits this game out has none."""
    progress: Progress
    clocks: TimeLeft | None
    asks: tuple[int, ...]
    """How often each seat has asked something of the others."""
    request: Request | None = None
    agreed: tuple[int, ...] = ()
    started: bool = False
    """Empty seats are not waited for."""
    moved: frozenset[int] = frozenset()
    interrupted: bool = False
    """Somebody was put out who had not lost. A game that ends by that alone has no result."""
    replaced: tuple[str, ...] = ()
    """The members who have left a card game to the computer, and so have lost it."""
    counts: bool = True
    """For the score. It does not if the computer has taken a person's game over, for example."""
    wish: Setup | None = None
    in_favour: tuple[int, ...] = ()
    votes: frozenset[Vote] = frozenset()
    banished: tuple[str, ...] = ()
    """The members who have been removed for good, until a `Rekey` has shut them out."""
    removed: frozenset[str] = frozenset()
    """The same, until they are back or another game begins. Screens say so."""
    still_admitted: tuple[str, ...] = ()
    """The spectators whom the latest `Rekey` has kept."""
    seen_by: frozenset[int] = frozenset()
    """The seats that have signed since the game ended."""
    signs_first: int | None = None
    """The seat whose turn it was when another stopped the game, until it has signed since.

    It could still outrank that with a move for the old place, so nobody shows it a secret yet.
    """
    other_entries: int = 0

    def mark_after(self, entry: Entry, by: int) -> Mark:
        return self.mark.after(entry, by, self.access.key)

    @cached_property
    def allowed(self) -> dict[Entry, bool]:
        """What `rules.allows` has answered. A screen asks the same again after every event."""
        return {}

    # The game.

    @property
    def terms(self) -> Terms:
        """Of this game, which may have fewer players than the table has seats."""
        return self.opening.setup.terms._replace(seats=len(self.order))

    @property
    def position(self) -> Position:
        return self.progress.position

    @property
    def positions(self) -> PersistentList[Position]:
        return self.progress.positions

    @property
    def moves(self) -> PersistentList[str]:
        return self.progress.moves

    @cached_property
    def over(self) -> bool:
        return self.progress.over or self.other_entries >= MAX_OTHER_ENTRIES

    @property
    def at_limit(self) -> bool:
        return self.progress.at_limit

    def mover(self, number: int) -> int | None:
        """The seat that made this move, counting from 0. None for chance, and for a leaving."""
        turn = self.positions[number].turn
        return None if turn < 0 or self.moves[number][0] == queries.LEFT else self.order[turn]

    def chooser(self, number: int) -> int | None:
        """As `mover`, but None for a forced move too."""
        return self.mover(number) if self.progress.is_choice(number) else None

    def last_choice_of(self, seat: int) -> int | None:
        numbers = reversed(range(len(self.moves)))
        return next((number for number in numbers if self.chooser(number) == seat), None)

    @property
    def last_chooser(self) -> int | None:
        numbers = reversed(range(len(self.moves)))
        return next((seat for seat in map(self.chooser, numbers) if seat is not None), None)

    @property
    def last_mover(self) -> int | None:
        return self.mover(len(self.moves) - 1) if self.moves else None

    @property
    def partnerships(self) -> Teams:
        """The seats of each team, in a game whose teams are fixed. Otherwise there are none."""
        teams = () if callable(self.game.teams) else self.progress.teams
        seats = tuple(tuple(self.order[player] for player in team) for team in teams)
        return seats if 1 < len(seats) < len(self.order) else ()

    @property
    def is_new_deal_fair(self) -> bool:
        """If a person goes with their keys. It could help a partner, or the only other person."""
        return len(self.people) > 2 and not self.partnerships

    def partners_of(self, seat: int) -> tuple[int, ...]:
        team = next((team for team in self.partnerships if seat in team), ())
        return tuple(each for each in team if each != seat)

    # Whom it waits for.

    @property
    def short_handed(self) -> bool:
        """Whether the game waits for people to come. Of two, the first may begin alone."""
        untouched = len(self.seats) > 2 and not self.progress.touched
        return untouched and not all(self.seats[seat] for seat in self.order)

    @cached_property
    def duties(self) -> dict[int, Duty]:
        """Which seats the game needs, and for what."""
        if self.over or self.short_handed:
            return {}
        if self.sides is None:
            return {self.order[0]: Duty.CHOOSE}
        duties = {self.order[player]: duty for player, duty in sorted(self.progress.duties.items())}
        first = self.signs_first
        if first is None or not any(duties.get(seat) is Duty.OPEN for seat in self.in_play):
            return duties
        return {first: Duty.OPEN} | {s: duty for s, duty in duties.items() if s not in self.in_play}

    @property
    def is_shuffling(self) -> bool:
        return bool(self.progress.deck) and not _SHUFFLING.isdisjoint(self.duties.values())

    @property
    def asking(self) -> int | None:
        return self.request.seat if self.request else None

    @property
    def asked(self) -> list[int]:
        """The seats that have yet to answer the request."""
        answered = self.asking, *self.agreed
        return [] if self.asking is None else [s for s in self.in_play if s not in answered]

    @property
    def answering(self) -> list[int]:
        """Those of `asked` who are to answer now.

        A person whose turn it is allows a take-back last, so that they sign either it or a move.
        """
        is_last = isinstance(self.request, Ask) and self.to_move in self.people
        return [s for s in self.asked if not is_last or s != self.to_move] or self.asked

    @property
    def awaiting(self) -> dict[int, Duty]:
        """`duties` and answers. A seat that is asked may also move, which declines."""
        return self.duties | dict.fromkeys(self.answering, Duty.ANSWER)

    def votes_due_from(self, seat: int) -> list[int]:
        """The seats that somebody wants to take away, and on which this one has yet to vote."""
        answered = {seat, *(vote.against for vote in self.votes if vote.seat == seat)}
        return sorted({vote.against for vote in self.votes} - answered)

    @property
    def movers(self) -> tuple[int, ...]:
        """The seats whose turn it is. There are several in simultaneous play."""
        return tuple(seat for seat, duty in self.duties.items() if duty is Duty.MOVE)

    def moment_of(self, seat: int) -> object:
        """What this seat's move would follow. Others' secrets of the same run do not change it."""
        ahead = self.progress.place_of(self.player_of(seat) or 0) - len(self.moves)
        return self.opening, self.over, (*self.moves, *[HIDDEN] * ahead)

    @property
    def to_move(self) -> int | None:
        return next(iter(self.movers), None)

    @cached_property
    def timed(self) -> tuple[int, ...]:
        """The seats whose time runs. Nobody's does while the game lacks a player."""
        if not (self.clocks and self.is_whole and self.open_seat not in self.in_play):
            return ()
        return tuple(seat for seat in self.duties if seat in self.in_play)

    @property
    def next_starter(self) -> int:
        """The next seat round, or the next that keeps partners together."""
        count, teams = len(self.seats), set(map(frozenset, self.partnerships))
        keeping = (
            step
            for step in range(1, count)
            if teams == {frozenset((seat + step) % count for seat in team) for team in teams}
        )
        return (self.order[0] + next(keeping, 1)) % count

    # The result.

    @property
    def called_off(self) -> bool:
        progress = self.progress
        # Any page can sign for the computer, and none may gain by making a cheat of it.
        cheat = self.cast[self.order[progress.gone[-1]]] if progress.cheated else None
        if not (self.over and progress.over) or (cheat and cheat.member in COMPUTERS):
            return self.over
        return self.interrupted and not progress.is_played_out

    @property
    def winners(self) -> tuple[int, ...]:
        """Several are partners, or have drawn among themselves."""
        players = () if self.called_off else self.progress.winners
        return tuple(self.order[player] for player in players)

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def is_draw(self) -> bool:
        return bool(self.winners and self.progress.result and self.progress.result.is_draw)

    @property
    def resigned(self) -> int | None:
        """The seat whose going has decided the game."""
        loser = None if self.called_off else self.progress.loser
        return None if loser is None else self.order[loser]

    @property
    def on_time(self) -> bool:
        """Whether a clock has decided the game."""
        return bool(self.clocks and self.resigned in self.clocks.fallen)

    @property
    def lacked_a_first_move(self) -> bool:
        """Whether that is why the game was called off."""
        clocks = self.clocks
        return bool(self.called_off and clocks and clocks.excused and not clocks.started)

    def is_excused(self, seat: int | None) -> bool:
        return bool(self.clocks and seat in self.clocks.excused)

    def outcome(self, member: str) -> str | None:
        """ "won", "lost" or "draw". None without a result, and for one who had no part in it."""
        if member in self.replaced:
            return "lost"
        seat = self.part_of(member)
        if seat is None or not self.over or self.called_off or self.is_excused(seat):
            return None
        return "lost" if seat not in self.winners else "draw" if self.is_draw else "won"

    def score(self, member: str) -> Score:
        """With this game's result, once there is one."""
        score = next((each for each in self.earlier_scores if each.member == member), Score(member))
        seat, outcome, result = self.part_of(member), self.outcome(member), self.progress.result
        if not (self.counts and outcome and result) or seat is None:
            return score
        total = score.wins + result.points[self.order.index(seat)]
        wins = max(-MAX_SCORE, min(total, MAX_SCORE))
        return Score(member, wins, score.draws + (outcome == "draw"))

    # Who is here.

    @cached_property
    def in_play(self) -> tuple[int, ...]:
        return tuple(self.order[player] for player in self.progress.active)

    @property
    def is_whole(self) -> bool:
        return all(self.seats[seat] for seat in self.in_play)

    @cached_property
    def vacancy(self) -> int | None:
        """An empty seat: first one that this game waits for."""
        seats = (*self.in_play, *range(len(self.seats))) if None in self.seats else ()
        return next((seat for seat in seats if not self.seats[seat]), None)

    @cached_property
    def open_seats(self) -> list[int]:
        """Those that a newcomer may get: empty ones, then those whose holders have done nothing."""
        untouched = [seat for seat, who in enumerate(self.seats) if who and not who.touched]
        return untouched if self.vacancy is None else [self.vacancy, *untouched]

    @property
    def open_seat(self) -> int | None:
        return next(iter(self.open_seats), None)

    @cached_property
    def members(self) -> list[str]:
        return [occupant.member for occupant in self.seats if occupant]

    @cached_property
    def people(self) -> dict[int, str]:
        """By seat, the members who have a page of their own."""
        seated = enumerate(self.seats)
        return {seat: who.member for seat, who in seated if who and who.member not in PAGELESS}

    @property
    def all_have_keys(self) -> bool:
        return all(who.public_key for who in self.seats if who and who.member not in PAGELESS)

    def has_touched(self, seat: int) -> bool:
        return bool((who := self.seats[seat]) and who.touched)

    def member_at(self, seat: int) -> str:
        """Empty for an empty seat."""
        who = self.seats[seat]
        return who.member if who else ""

    def seat_of(self, member: str) -> int | None:
        return _find(self.seats, member)

    def part_of(self, member: str) -> int | None:
        """The seat from which the member plays this game, or has played it."""
        seat = _find(self.cast, member)
        return seat if seat in self.order else None

    def player_of(self, seat: int) -> int | None:
        """None for a seat whose occupant has no part in this game."""
        plays = seat in self.order and self.part_of(self.member_at(seat)) == seat
        return self.order.index(seat) if plays else None

    def side_of(self, seat: int) -> int | None:
        return None if self.sides is None else self.sides[seat]

    @property
    def player_sides(self) -> tuple[int, ...]:
        """The side of each player. Until the sides are chosen, side 0 starts."""
        sides = enumerate(map(self.side_of, self.order))
        return tuple(player if side is None else side for player, side in sides)

    def others(self, seat: int) -> tuple[int, ...]:
        """The other seats, going round from this one."""
        return round_from(seat, len(self.seats))[1:]


def round_from(first: int, count: int) -> tuple[int, ...]:
    return (*range(first, count), *range(first))


def _find(occupants: tuple[Occupant | None, ...], member: str) -> int | None:
    return next((seat for seat, who in enumerate(occupants) if who and who.member == member), None)
