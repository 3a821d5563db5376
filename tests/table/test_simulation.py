"""`python -m tests.table.simulate --replay SEED` prints all that happened in a seed that fails."""

from collections import Counter
from dataclasses import replace
from itertools import count
from math import inf

import pytest

from parlor_client.storage import recent
from parlor_client.storage.saves import Saves
from parlor_client.table.clocks.timekeeper import Timekeeper
from parlor_client.table.fair import masks
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log import commitments, forks, rules_of_games
from parlor_client.table.log.deck import Deck
from parlor_client.table.log.state import State
from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.hosting import Hosting
from parlor_client.table.sync.replica import Replica
from tests.support.quick import assert_reaches, fewer
from tests.table.events import AT_ANY_PAGE, BY_A_SEAT
from tests.table.promise import UNAVOIDABLE, BrokenPromiseError
from tests.table.simulation import Simulation

SEEDS = 100
RARE_RACES = 3234, 4814, 5954, 6613, 6648, 6922, 7646, 7754, 8059, 8120, 8573, 9914


def tally_of(seeds, games="boards"):
    tally = Counter()
    for seed in seeds:
        try:
            tally += Simulation(seed, games=games).run()
        except Exception as error:
            error.add_note(f"python -m tests.table.simulate --replay {seed} --games {games}")
            raise
    return tally


def test_the_promise_holds_and_every_table_settles():
    wanted = (
        *BY_A_SEAT,
        *AT_ANY_PAGE,
        *("Move", "Seal", "Share", "Open", "Resign", "Answer", "Leave", "Remove", "Rekey"),
        *("TakeOver", "Switch", "Timeout", "forks", "games", "results", "put out"),
        *("RESTORED", "TAKEN_BACK", "TOO_LATE", "SEAT_LOST"),
    )
    assert_reaches(tally_of(range(fewer(SEEDS))), wanted, least=2)


@pytest.mark.parametrize("seed", RARE_RACES)
@pytest.mark.not_quick
def test_it_holds_in_seeds_with_rare_races(seed):
    assert not any(map(tally_of([seed]).get, UNAVOIDABLE))


@pytest.mark.not_quick
def test_the_promise_holds_with_cards():
    wanted = "Shuffle", "TurnUp", "Whisper", "CardMove", "audited", "dealt again", "TakeOver"
    tally = tally_of(range(40, 40 + fewer(SEEDS // 4)), games="cards")
    assert_reaches(tally, (*wanted, "left to the computer"), least=1)


@pytest.mark.not_quick
def test_the_promise_holds_with_teams_points_and_forced_moves():
    wanted = "OfferDraw", "Undo", "Swap", "SealText", "Answer", "results"
    assert_reaches(tally_of(range(100, 100 + fewer(SEEDS // 3)), games="kit"), wanted, least=1)


@pytest.mark.not_quick
def test_a_spectator_leaves_a_branch_that_only_those_who_are_gone_know():
    assert not any(map(tally_of([1119], games="cards").get, UNAVOIDABLE))


@pytest.mark.not_quick
def test_a_seed_replays_exactly():
    traces = [], []
    for trace in traces:
        Simulation(7, trace.append).run()
    assert traces[0] == traces[1] != []


def doing(replacement):
    return lambda original: replacement


def saving_no_log(keep):
    return lambda saves, ticket, log, before=None: keep(saves, ticket, None)


def with_another_seed(read):
    return lambda saves, member: (it := read(saves, member)) and replace(it, seeds=("0" * 32,))


def rolling_anew(roll_of):
    rolls = count()
    return lambda contributions: roll_of(contributions) + str(next(rolls))


def seeing_the_first_seat(view):
    return lambda secrets, state, seat: view(secrets, state, seat if seat is not None else 0)


def at_double_speed(advance):
    return lambda keeper, elapsed: advance(keeper, elapsed._replace(seconds=2 * elapsed.seconds))


def as_a_win(remember):
    return lambda storage, game: remember(storage, game._replace(outcome="won"))


def won_by_all(score):
    def wrong(state, member):
        right = score(state, member)
        return right._replace(wins=right.wins + (state.outcome(member) == "lost"))

    return wrong


BREAKS = {
    "a move is dropped silently": (Replica, "_make_again", doing(lambda *_: None), "vanished"),
    "any branch wins": (forks, "beats", doing(lambda *_: True), "undone|agree"),
    "no page asks again": (Exchange, "_ask_again_at", doing(lambda *_: inf), "agree"),
    "pages ask for ever": (Exchange, "_has_question_for", doing(lambda *_: True), "silent"),
    "the log is not saved": (Saves, "keep", saving_no_log, "reload"),
    "a reload loses the seed": (Saves, "ticket", with_another_seed, "secret|way on"),
    "a roll is not the same for all": (
        commitments,
        "roll_of",
        rolling_anew,
        "accused|secret|reload",
    ),
    "spectators see a hand": (Secrets, "view", seeing_the_first_seat, "wrong screen"),
    "the score is forgotten": (rules_of_games, "_scores", doing(lambda _: ()), "score"),
    "losers score too": (State, "score", won_by_all, "score"),
    "Recent games has only wins": (recent, "remember", as_a_win, "keeps"),
    "nobody begins the next game": (Hosting, "next_game_at", doing(lambda *_: inf), "way on"),
    "clocks run fast": (Timekeeper, "advance", at_double_speed, "more time"),
}


@pytest.mark.parametrize(("owner", "name", "broken", "complaint"), BREAKS.values(), ids=BREAKS)
@pytest.mark.slow
def test_the_simulation_notices_a_broken_table(monkeypatch, owner, name, broken, complaint):
    monkeypatch.setattr(owner, name, broken(getattr(owner, name)))
    with pytest.raises(BrokenPromiseError, match=complaint):
        tally_of(range(SEEDS))


def reading_the_first_slot(card_of):
    return lambda crypto, deck, draw, *key: card_of(crypto, deck, draw._replace(slot=0), *key)


CARD_BREAKS = {
    "spectators see a hand": (Secrets, "view", seeing_the_first_seat, "wrong screen"),
    "a key opens the wrong slot": (masks, "card_of", reading_the_first_slot, "challenged|screen"),
    "a lost key is waited for": (
        Deck,
        "needs_key_of",
        doing(lambda *_: False),
        "way on|screen|challenged",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("owner", "name", "broken", "why"), CARD_BREAKS.values(), ids=CARD_BREAKS)
def test_the_simulation_notices_a_broken_deck(monkeypatch, owner, name, broken, why):
    monkeypatch.setattr(owner, name, broken(getattr(owner, name)))
    with pytest.raises(BrokenPromiseError, match=why):
        tally_of(range(SEEDS), games="cards")
