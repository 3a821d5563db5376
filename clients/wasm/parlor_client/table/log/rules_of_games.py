"""How a game begins, and how the table goes from one game to the next."""

from dataclasses import replace

from parlor_client.games import GAMES, queries
from parlor_client.games.queries import MOST_SEATS
from parlor_client.table.log.entries import Setup, Swap
from parlor_client.table.log.marks import Checkpoint
from parlor_client.table.log.occupants import PAGELESS, Score
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.log.progress import Progress
from parlor_client.table.log.state import State, round_from
from parlor_client.table.log.time_left import TimeLeft
from parlor_client.words import say

MAX_SCORES = 24
"""Those of the seats, and of the first to have left. Later leavers cannot push theirs out."""


class GameNotInstalledError(ValueError):
    """The log is of a game that this page lacks, which is nobody's fault."""

    def __init__(self, slug: str) -> None:
        super().__init__(say("This site does not have that game."))
        self.slug = slug


def begin(opening: Checkpoint) -> State:
    """Raises a `ValueError` if the game does not offer the checkpoint's terms."""
    (slug, terms), count = opening.setup, len(opening.seats)
    if slug not in GAMES:
        raise GameNotInstalledError(slug)
    game = GAMES[slug]
    offered = queries.terms_for(game, count, **dict(terms.options))
    require(offered == terms._replace(clock=None), "Those are not the game's terms.")
    state = State(
        game,
        opening,
        opening.mark,
        seats=opening.seats,
        cast=opening.seats,
        earlier_scores=opening.scores,
        access=opening.access,
        order=round_from(opening.starter, count),
        sides=None,
        progress=Progress(game, count, PersistentList([queries.first_position(game, terms)])),
        clocks=terms.clock and TimeLeft.set_to(terms.clock, count),
        asks=(0,) * count,
    )
    has_choice = count == len(game.sides) == 2 and not queries.has_secrets(state.position)
    if has_choice and (game.either_side_starts or not opening.games_played):
        return state
    return lined_up(replace(state, started=count > 2 and bool(opening.games_played)))


def lined_up(state: State) -> State:
    """Says who plays, and on which side, in a game that has not begun."""
    order = round_from(state.opening.starter, len(state.seats))
    seated = tuple(seat for seat in order if state.seats[seat])
    if state.started and len(seated) in queries.seat_range(state.game):
        order = seated
    by_side = sorted(order) if state.game.either_side_starts else list(order)
    sides = tuple(by_side.index(s) if s in order else None for s in range(len(state.seats)))
    state = replace(state, order=order, sides=sides, cast=state.seats)
    if len(order) == state.progress.players:
        return state
    positions = PersistentList([queries.first_position(state.game, state.terms)])
    return replace(state, progress=Progress(state.game, len(order), positions))


def start(state: State) -> State:
    require(state.short_handed and not state.started, say("The game has begun."))
    state = lined_up(replace(state, started=True, access=state.access._replace(gathering=False)))
    require(not state.short_handed, say("This game needs more players."))
    return state


def next_game(state: State) -> State:
    played, scores = state.opening.games_played + 1, _scores(state)
    opening = Checkpoint(state.mark, state.opening.setup, state.seats, scores)
    return _begin_after(state, opening._replace(starter=state.next_starter, games_played=played))


def _begin_after(state: State, opening: Checkpoint) -> State:
    following = begin(opening._replace(access=state.access))
    return replace(following, banished=state.banished)


def switch(state: State, seat: int, setup: Setup | None) -> State:
    if not setup:
        require(state.wish, say("Nobody has asked you."))
        return replace(state, wish=None, in_favour=())
    require(len(state.people) <= setup.terms.seats, say("That game has too few seats for you all."))
    in_favour = (*state.in_favour, seat) if setup == state.wish else (seat,)
    if set(state.people) - set(in_favour):
        return replace(state, wish=setup, in_favour=tuple(dict.fromkeys(in_favour)))
    seats = state.seats
    if len(seats) > setup.terms.seats:
        taken = [who for who in seats if who]
        taken.sort(key=lambda who: who.member in PAGELESS)
        seats = tuple(taken)
    seats = (*seats, *[None] * setup.terms.seats)[: setup.terms.seats]
    # Only those who have agreed lose their score, so removing somebody first gains nothing.
    scores = tuple(score for score in _scores(state) if score.member not in state.members)
    starter = next(number for number, who in enumerate(seats) if who)
    return _begin_after(state, Checkpoint(state.mark, setup, seats, scores, starter))


def swapped(state: State, swap: Swap) -> State:
    """With two seats changed round. A game that has begun gives way to a new one."""
    seats = list(state.seats)
    seats[swap.one], seats[swap.other] = seats[swap.other], seats[swap.one]
    if state.short_handed:
        state = replace(state, seats=tuple(seats), votes=frozenset(), wish=None, in_favour=())
        return lined_up(state)
    opening = state.opening._replace(after=state.mark, seats=tuple(seats), scores=_scores(state))
    return _begin_after(state, opening)


def _scores(state: State) -> tuple[Score, ...]:
    cast = (who.member for who in state.cast if who)
    members = {*cast, *(score.member for score in state.earlier_scores)}
    scores = (score for score in map(state.score, members) if score.wins or score.draws)
    ranked = sorted(scores, key=lambda each: (each.member not in state.members, -each.wins, each))
    absent = [score for score in ranked if score.member not in state.members]
    were_here = {who.member for who in state.opening.seats + state.cast if who}
    absent.sort(key=lambda score: score.member in were_here)
    return tuple(score for score in ranked if score not in absent[MAX_SCORES - MOST_SEATS :])


def require_contest(state: State, seat: int) -> None:
    is_on = state.sides is not None and state.is_whole and not state.progress.ended
    require(is_on, say("No game is going on."))
    require(seat in state.in_play, say("You are not in this game."))


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)
