"""Browsers that come over at different times, with saves that differ, and with old tabs open."""

import json
from dataclasses import replace
from random import Random

import pytest

from parlor_client.games import GAMES
from parlor_client.links.hand_over import seat_in
from parlor_client.storage.migrations.format_1 import mark_after
from parlor_client.storage.recent import recent_games
from parlor_client.storage.saves import Saves
from parlor_client.table.log.entries import Choose, Move
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.occupants import COMPUTERS, NEIGHBOURS
from parlor_client.table.sync.notices import Fault
from parlor_protocol.identity import member_id, room_id
from tests.migrations import later_samples, samples
from tests.migrations.browsers import come_back, storage_with
from tests.table.world import Person, World, play

SECRETS = "0a" * 16, "01" * 16
HOST, GUEST = map(member_id, SECRETS)
NONCE = "02" * 16
CLOCK = {"seats": 2, "options": [], "clock": {"seconds": 60, "increment": 2}}


@pytest.fixture
def world():
    return World()


def entry(kind, **fields):
    return {"type": kind, **fields}


def moves(text, first=0):
    return [entry("move", seat=(first + n) % 2, move=move) for n, move in enumerate(text)]


def begun(other=GUEST):
    sits = [entry("sit", seat=n, member=who, name="") for n, who in enumerate((HOST, other))]
    return [*sits, entry("choose", seat=0, side=0, starts=True)]


WON = [*begun(), *moves("1212121")]
SECOND = [entry("next"), entry("choose", seat=1, side=0, starts=True), *moves("4", first=1)]


def saved(seat, entries, terms=None, proposal=None, **changes):
    """As Parlor 1 stores a seat at Four in a Row. Seat 0 is the host's."""
    member = (HOST, GUEST)[seat]
    ticket = json.loads(samples.GUESTS_TICKET) | {"secret": SECRETS[seat], "host": HOST}
    ticket |= {"nonce": NONCE, "room": room_id(HOST, NONCE), "partner": (GUEST, HOST)[seat]}
    base = json.loads(samples.HISTORY)["base"] | {"terms": terms}
    record = {"format": 1, "history": {"base": base, "entries": entries}, "proposal": proposal}
    return {
        f"parlor.ticket.{member}": json.dumps(ticket | changes),
        f"parlor.record.{member}": json.dumps(record),
    }


def alone(entries, company="computer"):
    other = (COMPUTERS if company == "computer" else NEIGHBOURS)[0]
    return saved(0, [*begun(other), *entries], company=company, level="easy", partner=None)


def meet(world, *saves):
    people = [come_back(world, each) for each in saves]
    world.run(4)
    return people


def assert_agree(*people):
    assert {(person.state.mark, person.table.dispute) for person in people} == {
        (people[0].state.mark, None)
    }


@pytest.mark.parametrize("order", [1, -1], ids=["host first", "guest first"])
def test_a_guest_who_closed_its_tab_on_a_result_joins_the_next_game(world, order):
    saves = saved(0, [*WON, entry("next")]), saved(1, WON)
    host, guest = meet(world, *saves[::order])[::order]
    world.run(6)
    guest.act(Choose, 0, True)
    play("45", host, guest)
    assert_agree(host, guest)
    assert (host.moves, host.state.score(HOST).wins) == ("45", 1)
    assert host.session.ticket.room.replaces is None


def test_a_result_that_today_is_summed_up_otherwise_still_leads_to_the_same_game(world):
    resigned = [*begun(), *moves("1"), entry("resign", seat=1)]
    host, guest = meet(world, saved(0, [*resigned, entry("next")]), saved(1, resigned))
    assert_agree(host, guest)
    assert (guest.state.to_move, guest.state.score(HOST).wins) == (None, 1)


@pytest.mark.parametrize(("hosts", "played"), [("1", "12"), ("12", "12"), ("123", "123")])
def test_an_unconfirmed_move_is_played_once(world, hosts, played):
    pending = saved(1, [*begun(), *moves("1")], proposal=entry("move", seat=1, move="2"))
    host, guest = meet(world, saved(0, [*begun(), *moves(hosts)]), pending)
    assert_agree(host, guest)
    assert host.moves == played


def test_a_seat_with_no_record_gets_the_game_from_the_other(world):
    bare = {key: value for key, value in saved(0, []).items() if ".ticket." in key}
    host, guest = meet(world, bare, saved(1, [*WON, *SECOND]))
    play("5", host, guest)
    assert_agree(host, guest)
    assert (guest.moves, host.state.score(HOST).wins) == ("45", 1)


def test_where_two_saves_cannot_fit_the_earlier_one_can_join_the_later(world):
    taken_back = [entry("ask", seat=0), entry("answer", seat=1, agreed=True)]
    game = [*begun(), *moves("1234"), *taken_back]
    lost = [*game, entry("charge", seat=1, against=0, ms=99_000)]
    host, guest = meet(world, saved(0, game, CLOCK), saved(1, lost, CLOCK))
    assert host.table.dispute.fault is Fault.OTHER_IMPORT
    assert guest.table.dispute is None
    host.session.start_over()
    world.run(4)
    assert_agree(host, guest)
    assert (host.seat, host.state.score(GUEST).wins) == (0, 1)


def test_a_take_back_keeps_the_old_clocks_and_a_charge_is_taken_off():
    game = [*begun(), *moves("1234"), entry("ask", seat=0), entry("answer", seat=1, agreed=True)]
    game += [entry("charge", seat=0, against=1, ms=500)]
    saves = Saves(storage_with(saved(0, game, CLOCK)))
    assert saves.log(*saves.tickets()).state.clocks.left == (62_000, 61_500)


def test_a_table_that_waited_for_a_friend_is_still_joined_by_its_name(world):
    waiting = [begun()[0], begun()[2], *moves("4")]
    (host,) = meet(world, saved(0, waiting, partner=None))
    friend = world.join("Blue Fox")
    world.run(2)
    play("5", host, friend)
    assert host.moves == "45"


def test_the_seat_of_a_host_who_closed_the_room_is_free(world):
    (guest,) = meet(world, saved(1, [*WON, *SECOND], closed=True))
    assert (guest.state.members, guest.moves, guest.state.vacancy) == ([GUEST], "4", 0)


def test_strangers_play_on(world):
    changes = {"company": "stranger", "room_name": None}
    people = meet(world, *(saved(seat, [*WON, *SECOND], **changes) for seat in (0, 1)))
    play("56", *people)
    assert [(each.moves, each.saved_ticket.holds_seat) for each in people] == [("456", True)] * 2


def test_the_computer_and_a_neighbour_play_on(world):
    against, shared = meet(world, alone(moves("12")), alone(moves("1"), company="device"))
    against.act(Move, "3")
    shared.session.act(Move(1, "7"))
    world.run(3)
    assert (against.moves[:3], len(against.moves), shared.moves) == ("123", 4, "17")


def test_a_finished_game_is_listed_once(world):
    mark = Mark(0, "0" * 32)
    for each in WON:
        mark = mark_after(mark, tuple(each.values()))
    game = {"id": mark.digest, "fragment": "review/four-in-a-row/1-2-1-2-1-2-1", "outcome": "won"}
    recent = {"parlor.recent": json.dumps({"format": 1, "games": [game | {"at": 5}]})}
    (host,) = meet(world, saved(0, [*WON, *SECOND]) | recent)
    assert [(each.outcome, each.at) for each in recent_games(host.storage)] == [("won", 5)]


def test_an_old_hand_over_link_opens_a_seat_that_has_come_over_since(world):
    ticket, _ = seat_in(later_samples.HAND_OVER)
    first = come_back(world, samples.saved())
    world.run(3)
    key = first.state.seats[1].public_key
    first.tab.kill()
    second = world.open_link(later_samples.HAND_OVER)
    assert (second.member, second.seat, second.moves) == (ticket.member, 1, "3")
    assert second.state.seats[1].public_key == key != ""


# What is in storage.


def old_keys(storage):
    kinds = "ticket", "record", "page", "time"
    return [key for kind in kinds for key in storage.named(kind)]


def test_the_old_keys_go_only_once_there_is_room_for_the_new():
    storage = storage_with(before := saved(0, WON))
    for spare in (0, 700):  # For nothing, and for the ticket alone.
        storage.quota = storage.size + spare
        Saves(storage).prune()
        assert storage.items == before
    storage.quota *= 10
    saves = Saves(storage)
    assert saves.log(*saves.tickets()).state.over
    assert old_keys(storage) == []


def test_a_game_that_the_site_lacks_or_has_changed_is_left_as_it_is(monkeypatch):
    illegal = saved(0, [*begun(), *moves("9")])
    monkeypatch.setitem(GAMES, "four-in-a-row", replace(GAMES["four-in-a-row"], revision="2"))
    for before in (saved(0, WON, game="chess"), illegal):
        Saves(storage := storage_with(before)).prune()
        assert storage.items == before


def test_what_an_old_tab_saves_later_is_taken_unless_that_would_undo_something(world):
    def after_saving(items):
        storage.items |= items
        saves = Saves(storage)
        played = "".join(saves.log(*saves.tickets()).state.moves)
        assert old_keys(storage) == []
        return played

    storage = storage_with({})
    assert after_saving(alone(moves("12"), "device")) == "12"
    assert after_saving(alone(moves("123"), "device")) == "123"
    person = Person(world, Saves(storage).ticket(HOST), storage)
    assert after_saving(alone(moves("1234"), "device")) == "1234"
    person.reload()
    person.act(Move, "7")
    assert after_saving(alone(moves("123456"), "device")) == "12347"


def test_an_old_tab_does_not_replace_a_log_that_is_signed(world):
    (host,) = meet(world, saved(0, [*begun(), *moves("12")]))
    host.storage.items |= saved(0, [*begun(), *moves("123")])
    saves = Saves(host.storage)
    assert saves.log(*saves.tickets()).head == host.state.mark


def test_a_seat_that_an_old_tab_gives_up_later_goes():
    Saves(storage := storage_with(samples.saved())).prune()
    storage.items["parlor.given-up"] = samples.GIVEN_UP
    Saves(storage).prune()
    assert set(storage.items) == {"parlor.given-up", "parlor.recent"}


@pytest.mark.not_quick
def test_damage_never_raises():
    random, opened = Random(0), 0
    odd = [None, 0, 1, 5, True, "", "c" * 32, [], {}, "next", "vacate", "sit", "charge", "reset"]

    def damaged(value):
        if random.random() < 0.01:
            return random.choice(odd)
        if isinstance(value, dict):
            return {key: damaged(each) for key, each in value.items()}
        return list(map(damaged, value)) if isinstance(value, list) else value

    whole = saved(1, [*WON, *SECOND], CLOCK, proposal=entry("resign", seat=1))
    for _ in range(400):
        items = {key: json.dumps(damaged(json.loads(text))) for key, text in whole.items()}
        saves = Saves(storage_with(items))
        opened += sum(bool(saves.log(ticket)) for ticket in saves.tickets())
    assert 0 < opened < 400
