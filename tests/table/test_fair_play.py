"""A modified page can stall or stop a game, and nothing more. The victims are real sessions."""

from dataclasses import replace

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.table.log.entries import (
    Admit,
    Answer,
    Ask,
    Choose,
    HandOver,
    Leave,
    Move,
    Next,
    Remove,
    Rename,
    Resign,
    Setup,
    Signed,
    Switch,
    TakeOver,
)
from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.occupants import COMPUTERS, NEIGHBOURS, Score
from parlor_client.table.sync.notices import Fault
from parlor_client.table.wire.messages import NOTHING, Excerpt, Status
from parlor_protocol import from_client
from tests.table.logs import CLEO, extended
from tests.table.modified import (
    before_last,
    branch,
    fault,
    hijack,
    insist_on,
    rebased,
    show,
    signed,
    tell,
)
from tests.table.results import in_step, outcomes, wins
from tests.table.world import play

PUPPET_KEY = "7" * 64


def puppet(cheat, to, member=CLEO):
    return Admit(cheat.seat, to, member, cheat.tab.crypto.public_key(PUPPET_KEY), "")


def saved_log(person):
    return [person.storage.items[key] for key in person.storage.named("log")]


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize(
    ("moves", "entry", "by"),
    [
        ("444444", Move(0, "4"), 0),
        ("12", Move(0, "x"), 0),
        ("1", Move(0, "1"), 0),
        ("12", Move(2, "1"), 0),
        ("12", Next(0), 0),
        ("12", Answer(0, True), 0),
        ("12", Admit(0, 1, CLEO, 2 * CLEO, ""), 0),
        ("12", TakeOver(0, CLEO, 2 * CLEO), 0),
        ("1212121", Next(0, imported_as=CLEO), 0),
        *[("1", Move(1, "7"), by) for by in (0, 1)],
        *[("12", kind(1), by) for kind in (Resign, Ask, Leave) for by in (0, 1)],
        *[("12", HandOver(1, 2 * CLEO), by) for by in (0, 1)],
        *[("12", TakeOver(1, CLEO, 2 * CLEO), by) for by in (0, 1)],
    ],
    ids=str,
)
def test_a_page_cannot_break_the_rules_or_act_for_another(world, moves, entry, by, whole):
    cheat, victim = world.pair(moves)
    hijack(cheat)
    before = victim.table.log, saved_log(victim)
    tell(cheat, entry, by=by, whole=whole)
    world.run(3)
    assert (victim.table.log, saved_log(victim), fault(victim)) == (*before, Fault.ILLEGAL)


def test_a_page_cannot_grant_its_own_take_back(world):
    cheat, victim = world.pair("12")
    hijack(cheat)
    tell(cheat, Ask(0), Answer(1, True))
    world.run(3)
    assert (victim.moves, fault(victim)) == ("12", Fault.ILLEGAL)


def test_a_true_signature_fits_no_other_entry_or_place(world):
    cheat, victim = world.pair("12")
    old = cheat.table.log.entries[-1]
    play("3", cheat)
    hijack(cheat)
    for entry in (old.entry, Move(1, "7"), Resign(1)):
        show(cheat, cheat.table.log.extend([old._replace(entry=entry)]))
    world.run(3)
    assert (victim.moves, victim.state.over, fault(victim)) == ("123", False, Fault.ILLEGAL)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("back", [1, 2, 3, 4])
@pytest.mark.parametrize("instead", ["move", "pad", "remove"])
def test_a_lost_game_cannot_be_undone_from_any_place(world, seat, back, instead):
    people = world.pair("1212121" if seat else "71212121")
    cheat, victim, log = people[seat], people[1 - seat], people[seat].table.log
    fork = log.until(log.head.length - back)
    entries = {
        "move": ["6"] if fork.state.to_move == seat else [Ask(seat)],
        "pad": [Rename(seat, "Eve")] * 30,
        "remove": [Remove(seat, 1 - seat)],
    }[instead]
    insist_on(cheat, branch(cheat, fork, *entries))
    world.run(4)
    assert (victim.state.mark, outcomes(victim)) == (log.head, ["won"])


def test_a_resignation_cannot_be_unsaid(world):
    cheat, victim = world.pair("12")
    cheat.act(Resign)
    insist_on(cheat, branch(cheat, before_last(cheat.table.log, Resign), "3"))
    world.run(5)
    assert (outcomes(victim), fault(victim)) == (["won"], Fault.DIFFERS)


def test_history_cannot_be_rewritten_from_a_place_that_the_victim_has_forgotten(world):
    cheat, victim = world.pair()
    early = cheat.table.log
    for starter in (victim, cheat):
        cheat.act(Resign)
        world.run(6)
        starter.act(Choose, 0, True)
    log = victim.table.log
    insist_on(cheat, branch(cheat, early, *[Rename(0, "Eve")] * 30))
    world.run(5)
    assert (victim.table.log, wins(victim)) == (log, (2,))


def made_up(cheat):
    log, scores = cheat.table.log, (Score(cheat.member, wins=9),)
    later = rebased(log, after=Mark(99, "e" * 32), scores=scores)
    return {
        "games that never were": branch(cheat, later, Choose(0, 0, True)),
        "a true log under a false score": Log.at(log.base._replace(scores=scores)).extend(
            log.entries
        ),
        "an empty log": rebased(log),
        "a resignation for the other": branch(cheat, log, Resign(1)),
        "moves for both": branch(cheat, log, *"1212121"[len(log.state.moves) :]),
        "the log before its last move": log.until(log.head.length - 2),
        "a log with no keys": extended(
            rebased(
                log,
                after=Mark(99, "e" * 32),
                seats=tuple(who._replace(public_key="") for who in log.state.seats),
            ),
            Choose(0, 0, True),
            Resign(1),
        ),
    }


@pytest.mark.parametrize("victim_has", ["its log", "lost its log", "changed device"])
@pytest.mark.parametrize(
    "story",
    [
        "games that never were",
        "a true log under a false score",
        "an empty log",
        "a resignation for the other",
        "moves for both",
        "the log before its last move",
        "a log with no keys",
    ],
)
def test_closing_and_reopening_the_room_makes_nobody_take_another_story(world, story, victim_has):
    cheat, victim = world.pair("12")
    if victim_has == "changed device":
        victim = world.open_link(victim.hand_over_link())
        world.run(3)
    play("1", cheat)
    true, false = victim.table.log, made_up(cheat)[story]
    insist_on(cheat, false)
    if victim_has == "lost its log":
        victim.tab.kill()
        victim.storage.lose_logs()
    cheat.session.link.tell_relay(from_client.Leave())
    world.run(0.1)
    world.relay.restart()
    world.relay.lose_mailboxes()
    victim.reload()
    cheat.reload()
    insist_on(cheat, false)
    world.run(10)
    if victim_has == "lost its log":
        assert not victim.table.log or victim.table.log.has(true.head)
    else:
        assert victim.table.log.has(true.head)
    assert not victim.state or (victim.moves, wins(cheat, at=victim)) == ("121", (0,))
    assert "lost" not in outcomes(victim)


def test_a_newcomer_is_not_handed_moves_in_their_name(world):
    cheat = world.create()
    cheat.act(Choose, 0, False)
    hijack(cheat)
    victim = world.join(cheat.invite)
    key = victim.table.replica.public_key
    show(cheat, branch(cheat, cheat.table.log, Admit(0, 1, victim.member, key, ""), "4"))
    world.run(3)
    # The true log may have come by letter.
    assert (victim.moves if victim.state else "", fault(victim)) == ("", Fault.ILLEGAL)


@pytest.mark.parametrize("who", ["a puppet", "the computer", "a neighbour", "the victim's id"])
@pytest.mark.parametrize("moves", ["12", "1"])
def test_freeing_a_seat_and_resigning_from_it_is_no_win_over_its_player(world, who, moves):
    cheat, victim = world.pair(moves)
    hijack(cheat)
    freed = branch(cheat, cheat.table.log, Remove(0, 1))
    show(cheat, freed)
    arrival = {
        "a puppet": puppet(cheat, 1),
        "the computer": Admit(0, 1, COMPUTERS[0], "", "easy"),
        "a neighbour": Admit(0, 1, NEIGHBOURS[0], "", ""),
        "the victim's id": puppet(cheat, 1, victim.member),
    }[who]
    mark = freed.state.mark_after(arrival, 0)
    entries = [signed(cheat, mark, arrival)]
    mark = mark.after(Resign(1), 1, freed.state.access.key)
    entries.append(signed(cheat, mark, Resign(1), key=PUPPET_KEY))
    cheat.forge(Status(mark, excerpt=Excerpt(freed.head, tuple(entries))))
    world.run(3)
    assert (victim.seat, victim.state.outcome(victim.member)) == (None, None)
    assert "lost" not in outcomes(victim)


def test_nobody_can_play_a_later_game_under_the_id_of_one_who_watches(world):
    cheat, victim = world.pair("12")
    hijack(cheat)
    switch = Switch(0, Setup("four-in-a-row", terms_for(GAMES["four-in-a-row"])))
    log = branch(
        cheat,
        cheat.table.log,
        Remove(0, 1),
        switch,
        puppet(cheat, 1, victim.member),
        Choose(0, 0, True),
    )
    show(cheat, branch(cheat, log, Resign(1), key=PUPPET_KEY))
    world.run(3)
    assert "lost" not in outcomes(victim)


def test_freeing_a_seat_neither_resets_the_score_nor_adds_to_it(world):
    cheat, victim = world.pair("71212121")
    world.run(6)
    victim.act(Choose, 0, True)
    play("12", cheat, victim)
    cheat.session.remove(victim.member)
    cheat.act(Switch, Setup("linkage", terms_for(GAMES["linkage"])))
    victim.session.take_seat()
    world.run(2)
    assert (victim.seat, wins(victim, cheat)) == (1, (1, 0))


def test_one_of_three_cannot_remove_another_by_calling_the_third_absent(world):
    ann, bea, cheat = world.company("dots-and-boxes", 3)
    play(["a1b1", "b1c1", "c1d1"], ann, bea, cheat)
    world.run(30)
    hijack(cheat)
    tell(cheat, Remove(2, 0, away=(1,)))
    world.run(3)
    assert (ann.seat, bea.state.in_play, ann.state.mark) == (0, (0, 1, 2), bea.state.mark)


def test_one_of_three_cannot_remove_another_by_seating_the_computer_to_vote(world):
    cheat = world.create("dots-and-boxes", terms=terms_for(GAMES["dots-and-boxes"], 4))
    bea, cy = world.join(), world.join()
    cheat.session.seat_computers("easy")
    play(["a1b1", "b1c1"], cheat, bea)
    hijack(cheat)
    tell(cheat, Remove(0, 1), Remove(3, 1), by=0)
    assert (bea.seat, cy.state.seat_of(bea.member)) == (1, 1)


def test_a_third_seats_move_cannot_be_made_up_for_one_who_is_away(world):
    cheat, bea, cy = world.company("dots-and-boxes", 3)
    play(["a1b1"], cheat)
    bea.tab.kill()
    hijack(cheat)
    tell(cheat, Move(1, "b1c1"), Remove(0, 1, away=(1,)))
    world.run(3)
    assert (cy.moves, fault(cy)) == ("a1b1", Fault.ILLEGAL)


def test_two_stories_are_noticed_and_no_honest_page_is_accused(world):
    cheat, bea, cy = world.company("dots-and-boxes", 3)
    hijack(cheat)
    world.lose(lambda sent: sent.sender != cheat.member)
    tell(cheat, "a1b1", to=bea.member)
    tell(cheat, "b1c1", to=cy.member)
    world.mend()
    world.run(6)
    assert (fault(bea), fault(cy)) == (Fault.DIFFERS, Fault.DIFFERS)


def test_play_goes_on_if_a_page_comes_to_its_senses(world):
    cheat, victim = world.pair()
    for nonsense in (b"[]", b"\xff", b"", Status(Mark(99, "e" * 32))):
        cheat.forge(nonsense)
    tell(cheat, Next(0))
    play("12", cheat, victim)
    world.run(5)
    assert (cheat.moves, in_step(cheat, victim)) == ("12", True)


@pytest.mark.parametrize("guest_is_away", [False, True])
def test_a_spectator_cannot_take_a_seat_or_speak_for_one(world, guest_is_away):
    host, guest = world.pair("1")
    third = world.join(host.invite)
    world.run(2)
    if guest_is_away:
        guest.tab.kill()
    log = host.table.log
    own = Admit(1, 1, third.member, third.table.replica.public_key, "")
    for entry in (Move(1, "7"), Resign(0), Leave(1), own, replace(own, seat=0)):
        tell(third, entry, to=host.member)
    third.forge(Status(NOTHING, knock=True, name="Guest"), to=host.member)
    third.forge(Status(Mark(99, "e" * 32), refuses=True), to=host.member)
    world.run(5)
    assert (host.table.log, host.news, host.table.dispute) == (log, [], None)
    guest.reload()
    world.run()
    play("2", host, guest)
    assert (host.moves, third.seat) == ("12", None)


def test_an_entry_with_no_signature_is_refused(world):
    cheat, victim = world.pair("1")
    hijack(cheat)
    show(cheat, cheat.table.log.extend([Signed(Resign(1), 1)]))
    world.run(3)
    assert (victim.state.over, fault(victim)) == (False, Fault.ILLEGAL)
