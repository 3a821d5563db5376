"""Reloads, second tabs, and storage that is full, blocked or damaged."""

import pytest

from parlor_client.games import GAMES
from parlor_client.table.log.entries import Choose, Move, Rename, Touch
from parlor_client.table.sync.notices import Fault, Notice
from parlor_client.table.sync.traces import MAX_OWN_ENTRIES
from parlor_protocol.closes import Close
from tests.table.modified import fault
from tests.table.results import in_step
from tests.table.virtual import FickleStorage
from tests.table.world import Person, against_computer, play

either_seat = pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])


@either_seat
def test_a_move_is_saved_before_it_is_sent(world, seat):
    people = world.pair("1" * seat)
    mover, saved = people[seat], []
    mover.tab.wire.send = lambda frame: saved.extend(mover.storage.items.values())
    mover.session.act(Move(seat, "7"))
    assert any('"move":"7"' in text for text in saved)
    mover.reload()
    world.run()
    assert [person.moves for person in people] == ["1" * seat + "7"] * 2


@either_seat
@pytest.mark.parametrize("damage", [None, "", "{", '{"format":4}', '{"format":3,"base":7}'])
def test_a_lost_or_damaged_log_comes_back_from_the_other_seat(world, seat, damage):
    people = world.pair("123")
    (key,) = people[seat].storage.named("log")
    people[seat].storage.items[key] = damage
    people[seat].reload()
    world.run()
    play("45", *people)
    assert [person.moves for person in people] == ["12345"] * 2
    assert (people[seat].news, people[1 - seat].news) == ([Notice.RESTORED], [])


def lose_log_and_letter(person):
    person.tab.kill()
    person.storage.lose_logs()
    person.world.relay.lose_mailboxes()
    person.world.mend()
    person.reload()
    person.world.run(5)


@pytest.mark.parametrize(
    ("meanwhile", "own_entries"), [([], 1), ([], MAX_OWN_ENTRIES), ([Rename(1, "Bo")], 1)], ids=str
)
def test_a_move_that_nobody_has_heard_outlives_the_log(world, meanwhile, own_entries):
    host, guest = world.pair("12")
    world.lose(lambda sent: True)
    host.session.act(*[Touch(0)] * (own_entries - 1), Move(0, "3"))
    guest.session.act(*meanwhile)
    lose_log_and_letter(host)
    assert (guest.moves, in_step(host, guest)) == ("123", True)


def test_a_seat_that_has_lost_its_log_does_not_move_twice(world):
    ann, bea, cy = world.company("dots-and-boxes", 3)
    cy.tab.kill()
    play(["a1b1"], ann)
    bea.tab.kill()
    ann.tab.kill()
    world.relay.lose_mailboxes()
    cy.reload()
    lose_log_and_letter(ann)
    assert ann.moves == cy.moves == "a1b1"


def test_nor_does_it_move_again_after_an_entry_that_its_move_outranks(world):
    ann, bea, cy = world.company("dots-and-boxes", 3)
    world.lose(lambda sent: cy.member in (sent.sender, sent.receiver))
    cy.session.rename("Cy")
    play(["a1b1"], ann)
    world.lose(lambda sent: True)
    play(["b1c1"], bea)
    bea.tab.kill()
    lose_log_and_letter(ann)
    bea.reload()
    world.run(5)
    assert (cy.moves, in_step(ann, bea, cy)) == ("a1b1b1c1", True)


@pytest.mark.parametrize("who", ["a spectator", "a seat that moves meanwhile"])
def test_putting_somebody_out_outlives_the_log(world, who):
    host, guest = world.pair("121")
    outsider = world.join(host.invite) if who == "a spectator" else guest
    key = host.state.access.key
    world.lose(lambda sent: True)
    host.session.remove(outsider.member, for_good=True)
    guest.session.act(*[Move(1, "2")] * (outsider is guest))
    lose_log_and_letter(host)
    assert (host.table.dispute, host.state.access.key == key) == (None, False)
    assert not host.table.door.admits(outsider.member, host.state)


def test_if_both_logs_are_lost_either_player_can_start_the_table_over(world):
    people = host, guest = world.pair("123")
    for person in people:
        person.storage.lose_logs()
        person.reload()
    world.relay.lose_mailboxes()
    world.run(3)
    assert (host.state, guest.state) == (None, None)
    for person in people:
        person.session.start_over()
        world.run(3)
    assert in_step(host, guest)
    assert (host.seat, guest.seat, host.moves, host.news) == (0, 1, "", [Notice.STARTED_OVER])


def test_a_player_alone_is_told_of_a_lost_log(world):
    person = Person(world, against_computer(world, "linkage"))
    person.storage.lose_logs()
    person.reload()
    assert (person.news, person.state.vacancy) == ([Notice.STARTED_OVER], None)


@either_seat
def test_a_log_that_does_not_fit_is_deleted_and_the_seat_survives_a_reload(world, seat):
    people = world.pair("12")
    person = people[seat]
    person.storage.quota = person.storage.size
    play("3", *people)
    assert (person.session.saving, person.storage.named("log")) == (False, [])
    person.reload()
    world.run()
    assert (person.seat, person.moves) == (seat, "123")
    person.storage.quota = 10_000
    play("4", *people)
    assert person.session.saving


@pytest.mark.parametrize("quota", range(0, 2600, 200))
@pytest.mark.not_quick
def test_however_little_room_there_is_what_is_saved_resumes_without_a_dispute(world, quota):
    storages = FickleStorage(), FickleStorage()
    for storage in storages:
        storage.quota = quota
    people = world.create(storage=storages[0]), world.join(storage=storages[1])
    people[0].act(Choose, 0, True)
    for move in "1234":
        play(move, *people)
        for person in people:
            if person.saved_ticket:
                person.reload()
                world.run()
    assert [(person.moves, person.table.dispute) for person in people] == [("1234", None)] * 2


def test_blocked_storage_stops_no_game(world):
    blocked = FickleStorage()
    blocked.blocked = True
    host, guest = world.create(storage=blocked), world.join(storage=blocked)
    host.act(Choose, 0, True)
    play("12", host, guest)
    world.relay.restart()
    world.run(3)
    play("34", host, guest)
    assert (guest.moves, host.session.saving, guest.session.saving) == ("1234", False, False)
    guest.session.leave()


@either_seat
def test_a_stale_save_catches_up_by_itself(world, seat):
    people = world.pair("12")
    backup = dict(people[seat].storage.items)
    play("34", *people)
    people[seat].storage.items = backup
    people[seat].reload()
    world.run(2)
    play("56", *people)
    assert (people[0].moves, in_step(*people)) == ("123456", True)


def test_a_move_made_on_a_stale_save_is_taken_back(world):
    host, guest = world.pair("12")
    backup = dict(host.storage.items)
    play("34", host, guest)
    host.storage.items = backup
    host.reload()
    host.session.act(Move(0, "7"))
    world.run(5)
    assert (host.moves, host.news, in_step(host, guest)) == ("1234", [Notice.TAKEN_BACK], True)


@either_seat
def test_an_older_tab_gives_way_before_it_can_save_or_send_a_move(world, seat):
    people = world.pair("1" * seat)
    older = people[seat].duplicate()
    older.act(Move(seat, "7"))
    assert older.close_code == Close.REPLACED
    with pytest.raises(ValueError, match="closed"):
        older.act(Move(seat, "7"))
    older.look()
    world.run(30)
    assert len(world.relay.wires) == 2
    people[seat].reload()
    world.run()
    play("4", *people)
    assert [person.moves for person in people] == ["1" * seat + "4"] * 2


def test_with_no_storage_to_tell_it_an_older_tab_hears_from_the_relay(world):
    host, _ = world.pair()
    older = host.duplicate()
    host.storage.blocked = True
    world.run()
    assert (older.close_code, host.session.online) == (Close.REPLACED, True)


@either_seat
def test_leaving_in_an_older_tab_takes_nothing_from_the_newer(world, seat):
    people = world.pair("12")
    people[seat].duplicate().leave()
    assert people[seat].saved_ticket
    world.run()
    play("34", *people)
    assert [person.moves for person in people] == ["1234"] * 2


def test_a_second_tab_of_one_browser_is_a_second_player(world):
    host = world.create()
    guest = world.join(storage=host.storage)
    host.act(Choose, 0, True)
    play("12", host, guest)
    for person in (host, guest):
        person.reload()
    assert [(person.seat, person.moves) for person in (host, guest)] == [(0, "12"), (1, "12")]


def test_a_room_whose_name_was_taken_meanwhile_is_rebuilt_apart(world):
    host, guest = world.pair("12")
    host.tab.kill()
    world.relay.restart()
    squatter = world.create()
    host.reload()
    world.run(3)
    play("3", host, guest)
    assert (guest.moves, host.session.link.roster.name, squatter.state.vacancy) == ("123", None, 1)


def test_a_page_that_lacks_the_game_says_so_and_takes_no_seat(world, monkeypatch):
    host = world.create("linkage")
    monkeypatch.delitem(GAMES, "linkage")
    guest = world.join(host.invite)
    world.run(3)
    assert (guest.table.intake.unknown_game, fault(guest)) == ("linkage", Fault.OTHER_RULES)
    assert (host.state.vacancy, guest.saved_ticket.holds_seat) == (1, False)


def test_a_page_makes_no_entry_that_the_others_could_not_read(world):
    ann, bea = world.pair("12")
    with pytest.raises(ValueError, match="at most 24 characters"):
        ann.act(Rename, "A" * 25)
    ann.act(Move, "3")
    assert bea.moves == "123"
