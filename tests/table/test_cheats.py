"""Modified pages that sign for earlier places, or use second identities."""

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import Terms, terms_for
from parlor_client.play.hand_over import withdraw_seat
from parlor_client.table.log.entries import (
    Admit,
    Choose,
    HandOver,
    Leave,
    Move,
    Next,
    Rekey,
    Remove,
    Rename,
    Resign,
    Start,
    TakeOver,
    Timeout,
    Touch,
)
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.occupants import Occupant, Score
from parlor_client.table.log.state import MAX_OTHER_ENTRIES
from parlor_client.table.sync.replica import heir_key_for
from parlor_client.table.wire.messages import Status
from parlor_protocol.from_client import Reserve
from tests.table.logs import CLEO
from tests.table.modified import before_last, branch, hijack, insist_on, rebased, show, tell
from tests.table.results import outcomes, wins
from tests.table.timed import MINUTE, pair, shown
from tests.table.world import play

OTHER_KEY = "7" * 64


def other_public_key(cheat):
    return cheat.tab.crypto.public_key(OTHER_KEY)


def under_new_id(cheat, log, member=CLEO):
    """The cheat hands its seat over to itself, and keeps its key and its socket."""
    key = cheat.table.replica.public_key
    return branch(cheat, log, HandOver(cheat.seat, key), TakeOver(cheat.seat, member, key))


def with_puppet_for(cheat, victim, log):
    seat = victim.seat
    arrival = Admit(cheat.seat, seat, CLEO, other_public_key(cheat), "")
    log = branch(cheat, log, Remove(cheat.seat, seat), arrival)
    return branch(cheat, log, Touch(seat), key=OTHER_KEY)


def without_readings(world, monkeypatch):
    """A game on a clock, in which the creator's page never says what it has measured."""
    cheat = world.create(terms=Terms(clock=MINUTE))
    keeper = cheat.table.timekeeper
    monkeypatch.setattr(keeper, "__class__", type("Mute", (type(keeper),), {"readings": ()}))
    victim = world.join()
    world.run(3)
    cheat.act(Choose, 0, False)
    play("12", cheat, victim)
    world.run(3)
    hijack(cheat)
    return cheat, victim


def test_a_page_that_sends_no_readings_cannot_claim_a_win_on_time(world, monkeypatch):
    cheat, victim = without_readings(world, monkeypatch)
    tell(cheat, Timeout(cheat.seat, victim.seat))
    assert (outcomes(victim), wins(cheat, at=victim)) == ([], (0,))


def test_a_first_reading_that_comes_late_drains_no_clock(world, monkeypatch):
    cheat, victim = without_readings(world, monkeypatch)
    cheat.forge(Status(cheat.state.mark, readings=(0, 59_000)), to=victim.member)
    assert shown(victim) > 50


def test_a_new_id_does_not_stop_the_cheats_clock(world):
    cheat, victim = pair(world)
    world.run(3)
    hijack(cheat)
    log = under_new_id(cheat, cheat.table.log)
    show(cheat, log)
    world.run(300)
    show(cheat, branch(cheat, log, "3"))
    assert victim.moves == "12"


def test_a_late_move_is_late_whoever_carries_it(world):
    cheat, victim = pair(world)
    carrier = world.join(cheat.invite)
    world.run(3)
    carrier.session.link.tell_relay(Reserve(None, nonce=cheat.session.ticket.room.nonce))
    world.run(3)
    hijack(cheat)
    hijack(carrier)
    for _ in range(24):
        cheat.forge(Status(cheat.state.mark._replace(length=99), refuses=True), to=victim.member)
        world.run(5)
    show(carrier, branch(cheat, cheat.table.log, "3"), to=victim.member)
    assert victim.moves == "12"


def test_a_loss_on_time_cannot_be_undone_by_removing_the_winner(world):
    cheat, victim = pair(world)
    world.run(3)
    hijack(cheat)
    world.run(100)
    assert outcomes(victim) == ["won"]
    tell(cheat, Remove(cheat.seat, victim.seat))
    assert (outcomes(victim), wins(victim)) == (["won"], (1,))


def test_a_lost_game_cannot_be_undone_with_a_second_identity(world):
    victim, cheat = world.pair("1212121")
    assert outcomes(victim) == ["won"]
    hijack(cheat)
    show(cheat, with_puppet_for(cheat, victim, before_last(cheat.table.log, Move)))
    assert (outcomes(victim), wins(victim)) == (["won"], (1,))


def test_a_resignation_cannot_be_undone_with_a_second_identity(world):
    victim, cheat = world.pair("12")
    cheat.act(Resign)
    assert outcomes(victim) == ["won"]
    hijack(cheat)
    show(cheat, with_puppet_for(cheat, victim, before_last(cheat.table.log, Resign)))
    assert (outcomes(victim), wins(victim)) == (["won"], (1,))


def test_one_of_three_cannot_remove_another_under_a_new_id(world):
    ann, bea, cheat = world.company("dots-and-boxes", 3)
    play(["a1b1", "b1c1", "c1d1"], ann, bea, cheat)
    world.run(30)
    hijack(cheat)
    show(cheat, branch(cheat, under_new_id(cheat, cheat.table.log), Remove(2, 0, away=(1,))))
    assert (ann.seat, bea.state.in_play) == (0, (0, 1, 2))


def test_a_creator_who_was_away_cannot_wipe_what_newcomers_have_played(world):
    cheat = world.create()
    cheat.act(Choose, 0, False)
    world.run(3)
    old = cheat.table.log
    cheat.tab.kill()
    bea = world.join(cheat.invite)
    world.run(5)
    bea.session.remove(cheat.member)
    cy = world.join(cheat.invite)
    world.run(8)
    play("1212121", bea, cy)
    assert outcomes(bea) == ["won"]
    cheat.reload()
    world.run(3)
    hijack(cheat)
    tell(cheat, Rekey(0, "e" * 32), after=old, to=bea.member)
    assert (bea.seat, outcomes(bea), wins(bea)) == (1, ["won"], (1,))


def test_a_spectator_cannot_take_a_seat_by_signing_in_for_an_earlier_place(world):
    host = world.create()
    host.act(Choose, 0, True)
    play("1", host)
    world.run(3)
    [letter] = world.relay.letters(host.invite.room)  # Anybody with the link can collect it.
    guest = world.join(host.invite)
    cheat = world.join(host.invite)
    world.run(30)
    assert (guest.seat, cheat.seat) == (1, None)
    offer, _ = cheat.table.mail.letters.read(host.member, letter.letter, [cheat.state.access.key])
    hijack(cheat)
    cheat.session.link.tell_relay(Reserve(None, nonce=offer.room_nonce))
    world.run()
    own = Admit(1, 1, cheat.member, cheat.table.replica.public_key, "")
    tell(cheat, own, after=before_last(cheat.table.log, Admit))
    world.run(3)
    assert (guest.seat, host.state.member_at(1)) == (1, guest.member)


def test_a_withdrawn_link_takes_no_seat_while_the_opponent_is_away(world):
    owner, opponent = world.pair("12")
    link = owner.hand_over_link()
    world.run(3)
    old, heir_key = owner.table.log, heir_key_for(owner.session.ticket.heir_key, owner.member)
    opponent.tab.kill()
    world.run(3)
    withdraw_seat(owner.session)
    world.run(30)
    thief = world.open_link(link)
    keys = thief.table.replica
    log = branch(thief, old, TakeOver(0, thief.member, keys.public_key), key=heir_key)
    insist_on(thief, branch(thief, log, "3"))
    world.run(5)
    assert (owner.seat, owner.moves) == (0, "12")


def test_a_hand_over_link_leads_to_no_other_seat(world):
    cheat, victim = world.pair("12")
    link = victim.hand_over_link()
    world.run()
    cheat.act(HandOver, cheat.state.seats[1].heir)
    device = world.open_link(link, wait=4)
    assert device.seat == 1


def test_a_copied_hand_over_key_crashes_no_page(world):
    cheat, victim = world.pair("12")
    link = victim.hand_over_link()
    world.run()
    heir = cheat.state.seats[1].heir
    device = world.open_link(link, wait=4)
    assert device.seat == 1
    hijack(cheat)
    tell(cheat, HandOver(0, heir), Remove(0, 1))
    world.run(3)


@pytest.mark.not_quick
def test_a_full_log_does_not_crash_a_device_that_takes_over(world):
    cheat, victim = world.pair("12")
    link = victim.hand_over_link()
    world.run()
    room = MAX_OTHER_ENTRIES - cheat.state.other_entries
    victim.tab.kill()
    insist_on(cheat, branch(cheat, cheat.table.log, *[Rename(0, "Eve")] * room))
    world.open_link(link, wait=10)


def test_a_newcomer_is_not_handed_a_loss_in_their_name(world):
    cheat = world.create()
    hijack(cheat)
    world.relay.lose_mailboxes()
    victim = world.join(cheat.invite)
    double = Occupant(victim.member, "Guest", other_public_key(cheat))
    log = rebased(cheat.table.log, seats=(cheat.state.seats[0], double))
    log = branch(cheat, log, Choose(0, 0, True), "1")
    log = branch(cheat, log, Resign(1), key=OTHER_KEY)
    show(cheat, branch(cheat, log, Touch(0)))
    world.run(3)
    assert "lost" not in outcomes(victim)


def test_what_was_played_with_the_computer_is_final(world):
    cheat = world.create("dots-and-boxes", terms=terms_for(GAMES["dots-and-boxes"], 3))
    victim = world.join()
    cheat.session.seat_computers("easy")
    world.run(3)
    play(["a1b1"], cheat)
    cheat.act(Resign)
    cheat.session.look(hidden=True)
    play(["b1c1"], victim)
    old = cheat.table.log
    hijack(cheat)
    for _ in range(3):
        world.run(8)
        play(victim.state.position.moves()[:1], victim)
    played = victim.moves
    tell(cheat, Rename(0, "Eve"), after=old)
    assert victim.moves.startswith(played)


def test_a_page_that_lost_its_log_is_not_handed_a_false_score(world):
    cheat, victim = world.pair("12")
    play("3", cheat)
    first, second = cheat.state.seats
    log = rebased(
        cheat.table.log,
        after=Mark(99, "e" * 32),
        seats=(first, second._replace(touched=False)),
        scores=(Score(cheat.member, wins=9),),
    )
    log = branch(cheat, log, Admit(1, 1, CLEO, other_public_key(cheat), "", False), key=OTHER_KEY)
    log = branch(cheat, log, Admit(0, 1, victim.member, second.public_key, second.name))
    victim.tab.kill()
    victim.storage.lose_logs()
    insist_on(cheat, log)
    victim.reload()
    world.run(10)
    assert not victim.state or wins(cheat, at=victim) == (0,)


def test_a_spectator_is_not_handed_a_made_up_result(world):
    host, guest = world.pair("1212121")
    world.run(6)
    watcher, cheat = world.join(host.invite), guest
    world.run(3)
    log = rebased(cheat.table.log, after=Mark(99, "e" * 32), scores=(Score(cheat.member, wins=9),))
    hijack(cheat)
    show(cheat, log)
    world.run(30)
    assert wins(host, cheat, at=watcher) == wins(host, cheat) == (1, 0)


def test_second_identities_cannot_push_a_score_out_of_the_room(world):
    victim, cheat = world.pair("1212121")
    hijack(cheat)
    tell(cheat, Remove(1, 0), Next(1))
    assert wins(victim) == (1,)
    for number in range(1, 25):
        arrival = Admit(1, 0, f"{number:032x}", other_public_key(cheat), "")
        log = branch(cheat, victim.table.log, arrival)
        chooser = log.state.order[0]
        log = branch(cheat, log, Choose(chooser, 0, True), key=None if chooser else OTHER_KEY)
        log = branch(cheat, branch(cheat, log, Resign(1)), Leave(0), key=OTHER_KEY)
        show(cheat, branch(cheat, log, Next(1)))
    assert wins(victim) == (1,)


def test_seats_with_nobody_behind_them_have_no_vote(world):
    terms = terms_for(GAMES["liars-dice"], 6)
    ann = world.create("liars-dice", terms=terms)
    bea, cheat = world.join(), world.join()
    ann.act(Start)
    world.run(30)
    hijack(cheat)
    log = cheat.table.log
    for seat in (3, 4):
        log = branch(cheat, log, Admit(2, seat, f"{seat:032x}", other_public_key(cheat), ""))
    log = branch(cheat, log, Remove(2, 0))
    show(cheat, branch(cheat, log, Remove(3, 0), Remove(4, 0), key=OTHER_KEY))
    assert (ann.seat, bea.state.member_at(0)) == (0, ann.member)
