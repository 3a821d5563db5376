"""Games that outgrow one frame and one saved value."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor_client.games.queries import MAX_MOVE
from parlor_client.table.log import progress
from parlor_client.table.log.entries import Answer, Ask, Choose, Move, Rekey, Resign
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.sync.notices import Notice
from parlor_client.table.sync.outbox import with_excerpt
from parlor_client.table.wire.entries import MAX_ADMITTED
from parlor_client.table.wire.messages import NOTHING, Status, encode
from parlor_protocol.limits import MAX_FRAME_BYTES
from tests.table.endless import ENDLESS, pair_after
from tests.table.logs import BEN, NEW_KEY, STARTED, log_of
from tests.table.modified import branch, insist_on
from tests.table.results import in_step, wins

pytestmark = pytest.mark.usefixtures("endless")


def play_on(world, people, count):
    for _ in range(count):
        seat = people[0].state.to_move
        people[seat].session.act(Move(seat, "b"))
        world.run(0.05)


@pytest.mark.slow
def test_ten_thousand_moves_are_played_reloaded_watched_and_handed_back(world):
    people = host, guest = pair_after(world, 9_950)
    play_on(world, people, 50)
    spectator = world.join(host.invite)
    for person in people:
        person.reload()
        assert len(person.state.moves) == 10_000
    for person in people:
        person.storage.lose_logs()
        person.reload()
        world.run(30)
        assert person.news == [Notice.RESTORED]
    play_on(world, people, 2)
    assert host.state == guest.state == spectator.state
    assert host.moves == "a" * 9_950 + "b" * 52


@pytest.mark.parametrize("count", [190, 990])
@pytest.mark.not_quick
def test_play_and_reloads_go_on_across_the_sizes_of_a_frame_and_of_a_value(world, count):
    people = pair_after(world, count)
    for _ in range(10):
        play_on(world, people, 2)
        world.random.choice(people).reload()
        world.run()
    assert [(len(person.moves), person.news) for person in people] == [(count + 20, [])] * 2


@pytest.mark.slow
def test_a_move_takes_no_more_work_or_storage_late_than_early(world):
    def cost_after(count):
        people = pair_after(world, count)
        play_on(world, people, 2)  # A page that is handed a log reads it through once.
        calls, written = [], []
        for person in people:
            person.storage.set = lambda key, value, set=person.storage.set: (
                written.append(len(value)),
                set(key, value),
            )
        sys.setprofile(lambda *_: calls.append(None))
        try:
            play_on(world, people, 100)
        finally:
            sys.setprofile(None)
        cost = len(calls), sum(written)
        for person in people:
            person.session.leave()
            world.run(3)
        return cost

    for early, late in zip(cost_after(1_100), cost_after(10_000), strict=True):
        assert late < 1.05 * early


@pytest.mark.not_quick
def test_a_refresh_copies_no_moves(world):
    """A running clock brings ten a second. One tuple for each move is what views are promised."""
    _, guest = pair_after(world, 1_001)
    guest.session.act(Move(guest.seat, "b"))
    shown = guest.view.moves
    world.run()
    assert shown == (*"a" * 1_001, "b")
    assert guest.view.moves is shown


@pytest.mark.parametrize("loser", [0, 1], ids=["host", "guest"])
@pytest.mark.not_quick
def test_a_long_log_comes_back_over_a_bad_line_while_the_other_plays_on(world, loser):
    people, random = pair_after(world, 1_501 - loser), world.random.random
    world.relay.delays = lambda sent: [2 * random() ** 4 for _ in range(int(random() * 2.5))]
    people[loser].storage.lose_logs()
    people[loser].reload()
    people[1 - loser].act(Move, "b")
    world.run(120)
    assert people[0].state == people[1].state
    assert (people[0].moves[-2:], people[0].table.dispute) == ("ab", None)


@pytest.mark.not_quick
def test_the_next_games_take_a_long_one_out_of_the_save(world):
    people = host, guest = pair_after(world, 1_500)
    guest.act(Ask)
    host.act(Answer, True)
    for starter in (guest, host):
        host.act(Resign)
        world.run(6)
        starter.act(Choose, 0, True)
        for person in people:
            person.reload()
        world.run()
    assert (wins(host, guest), host.news, guest.news) == ((0, 2), [], [])
    assert host.storage.named("log-page") == guest.storage.named("log-page") == []


@pytest.mark.parametrize("damage", [None, "{", '{"format":3,"entries":[]}'])
@pytest.mark.not_quick
def test_a_damaged_page_counts_as_a_lost_log_and_is_mended(world, damage):
    _, guest = pair_after(world, 1_500)
    guest.storage.items[guest.storage.named("log-page")[3]] = damage
    for _ in range(2):
        guest.reload()
        world.run(5)
    assert (len(guest.moves), guest.news) == (1_500, [Notice.RESTORED])


@pytest.mark.not_quick
def test_a_long_log_that_does_not_fit_leaves_no_pages_and_keeps_the_seat(world):
    people = _, guest = pair_after(world, 1_500)
    guest.storage.quota = guest.storage.size
    play_on(world, people, 2)
    assert (guest.session.saving, len(guest.storage.items)) == (False, 1)


@pytest.mark.not_quick
def test_a_long_history_cannot_be_rewritten(world):
    host, guest = pair_after(world, 500)
    log = host.table.log
    insist_on(host, branch(host, log.until(2), "b", *[Rekey(0, NEW_KEY)] * 600))
    world.run(20)
    assert guest.state == log.state


@pytest.mark.not_quick
def test_a_seat_gets_its_pages_before_the_spectators(world):
    host, guest = pair_after(world, 900)
    crowd = [world.join(host.invite) for _ in range(3)]
    guest.storage.lose_logs()
    guest.reload()
    world.run(3)
    assert guest.news == [Notice.RESTORED]
    world.run(20)
    assert in_step(host, *crowd)


@pytest.mark.not_quick
def test_at_the_limit_a_move_is_refused_in_words_and_nothing_is_lost(world, monkeypatch):
    monkeypatch.setattr(progress, "MAX_MOVES", 1_200)
    host, guest = pair_after(world, 1_200)
    with pytest.raises(ValueError, match="up to 1,200 moves"):
        host.act(Move, "a")
    guest.reload()
    world.run()
    assert (len(guest.moves), guest.state.awaiting) == (1_200, {})
    guest.act(Resign)
    world.run(6)
    assert (guest.state.opening.games_played, wins(host, guest)) == (1, (1, 0))


@pytest.mark.parametrize("entry", ["\x01" * MAX_MOVE, Rekey(0, NEW_KEY, (BEN,) * MAX_ADMITTED)])
def test_a_page_of_the_largest_entries_fits_in_one_frame(entry):
    log = log_of(*STARTED, *[entry] * 300, game=ENDLESS)
    status = with_excerpt(Status(log.head), log, NOTHING)
    assert status.excerpt.entries
    assert len(encode(status)) < MAX_FRAME_BYTES / 2


@given(st.integers(0, 200), st.integers(0, 200), st.integers(-210, 210), st.integers(-210, 210))
def test_a_persistent_list_is_like_a_tuple(given_at_once, added, start, stop):
    plain, kept = tuple(range(given_at_once + added)), PersistentList(range(given_at_once))
    for item in plain[given_at_once:]:
        kept = kept.plus(item)
    assert (kept, hash(kept), kept[start:stop]) == (
        PersistentList(plain),
        hash(plain),
        plain[start:stop],
    )
    assert [kept[index] for index in range(-len(plain), len(plain))] == [*plain, *plain]
    assert kept.plus(-1) != kept.plus(-2)
