"""`parlor bench`, as an operator runs it, and the ledger that it and the chaos run count with."""

import re
import signal
import sys

import pytest

from parlor.load.ledger import Ledger
from parlor.load.room import Room, setup_for
from parlor_client.games import GAMES
from parlor_client.table.log import rules
from parlor_client.table.log.entries import Move
from tests.support.processes import Process, until
from tests.support.redis_variants import dead_port
from tests.support.servers import Service, running
from tests.table.world import World


@pytest.fixture(scope="module")
async def relay():
    async with running(Service("relay", "--max-sockets-per-address", 8)) as started:
        yield started


def bench(*arguments, **env):
    return Process(sys.executable, "-m", "parlor", "bench", *arguments, env=env)


def figure(run, name):
    return int(re.search(rf"^{name} +([\d,]+)", run.output, re.MULTILINE)[1].replace(",", ""))


async def test_it_plays_whole_games_until_it_is_interrupted_and_then_leaves(relay):
    with bench(relay.url, "--move-seconds", 0.01, PARLOR_ROOMS="4", PARLOR_SECONDS="60") as run:
        await until(lambda: re.search(r"4 rooms .* [1-9]\d* games", run.output), "progress")
        run.send(signal.SIGINT)
        assert await run.exited() == 0, run.output
        assert figure(run, "rooms playing") == 4
        assert figure(run, "moves") >= 7 * figure(run, "games finished") > 0
        assert figure(run, "moves lost") == figure(run, "moves unanswered") == 0
    assert await relay.metric("parlor_relay_messages_total") > 0
    assert await relay.metric("parlor_relay_closes_total", reason="left") >= 4


async def test_it_ends_on_time_and_names_the_limit_that_it_meets(relay):
    with bench("--relay-url", relay.ws_url, "--rooms", 6, "--seconds", 3) as run:
        assert await run.exited() == 1
        assert figure(run, "rooms playing") <= 4
        assert "raise the relay's --max-sockets-per-address" in run.output


async def test_with_no_relay_there_it_says_so_in_one_line():
    with dead_port() as port, bench(url := f"ws://127.0.0.1:{port}/ws") as run:
        assert await run.exited() == 1
        assert re.fullmatch(rf"parlor: cannot open a room at {url}: .*\n", run.output)


@pytest.mark.parametrize("slug", list(GAMES))
def test_it_plays_each_game_and_accounts_for_its_moves(slug):
    world = World()
    room = Room(world.tab(), world.tab(), setup_for(slug), think_seconds=0.5)
    ledger = room.ledger
    for _ in range(60):
        world.run(1)
        if ledger.confirmed >= 4:
            break
    room.stop_playing()
    world.run()
    assert ledger.confirmed >= 4
    assert (len(ledger.pending), ledger.lost, ledger.repeated) == (0, 0, 0)


def state_after(moves, start):
    for move in moves:
        start = rules.after(start, Move(start.to_move, move), start.to_move)
    return start


def ledger_after(*events, start=None):
    """("made", moves so far with the new one), or (seat, the moves that it sees)."""
    ledger, start = Ledger(), start or World().pair()[0].state
    for who, moves in events:
        if who == "made":
            ledger.made(state_after(moves[:-1], start), moves[-1])
        else:
            ledger.seen(who, state_after(moves, start))
    return ledger.confirmed, len(ledger.pending), ledger.lost, ledger.repeated


def test_the_ledger_tells_confirmed_pending_lost_and_repeated_moves():
    both_have_it = ("made", "4"), (0, "4"), (1, "4")
    assert ledger_after(*both_have_it) == (1, 0, 0, 0)
    assert ledger_after(*both_have_it[:2]) == (0, 1, 0, 0)
    assert ledger_after(*both_have_it, (0, "")) == (1, 0, 1, 0)
    assert ledger_after(("made", "4"), ("made", "5")) == (0, 2, 1, 0)
    assert ledger_after(*both_have_it, (1, "44")) == (1, 0, 0, 1)


def test_the_computers_move_may_change_only_until_both_have_seen_it():
    world = World()
    creator = world.create("dots-and-boxes", terms=setup_for("dots-and-boxes", 3).terms)
    world.join()
    creator.session.seat_computers("easy")
    start = creator.state
    *round_, one, other = start.position.moves()[:4]
    made = ("made", round_[:1]), ("made", round_)
    race = *made, (0, [*round_, one]), (1, [*round_, other]), (1, [*round_, one])
    assert ledger_after(*race, start=start) == (2, 0, 0, 0)
    assert ledger_after(*race, (0, [*round_, other]), start=start) == (2, 0, 1, 0)
