"""Whoever is removed for good never learns a later key or move, and the others notice nothing."""

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.table.log.entries import Admit, Choose, Move, Remove, Rename, Resign
from parlor_client.table.sync.notices import Fault
from parlor_client.table.wire.messages import NOTHING, Excerpt, Status, encode
from tests.table.modified import branch, fault, insist_on, listen_in, signed
from tests.table.results import in_step
from tests.table.world import play

SECRET_MOVE = "d5e5"


@pytest.fixture
def table(world):
    people = world.company("dots-and-boxes", 3)
    play(["a1b1", "b1c1", "c1d1"], *people)
    return people


def remove(world, target, *voters):
    for voter in voters:
        voter.session.remove(target.member, for_good=True)
        world.run()
    world.run(3)


def assert_kept_out(world, outsider, heard, *insiders):
    """They move on. The outsider asks everybody for the log, and reads the mailbox."""
    play([SECRET_MOVE], *insiders)
    for insider in insiders:
        proof = outsider.table.door.proof_for(insider.member, outsider.state)
        asking = Status(NOTHING, fetch=NOTHING, knock=True, name="Eve", proof=proof)
        outsider.forge(asking, to=insider.member)
    outsider.session.take_seat()
    letters = world.relay.letters(outsider.invite.room)
    outsider.table.read({each.member: each.letter for each in letters})
    world.run(5)
    known = [*(encode(status).decode() for status in heard), *outsider.storage.items.values()]
    known += [str(outsider.state)]
    assert in_step(*insiders)
    assert heard
    for secret in (SECRET_MOVE, insiders[0].state.access.key):
        assert not any(secret in text for text in known)
    assert outsider.member not in insiders[0].state.members


def test_a_spectator_is_put_out_by_any_one_seat(world, table):
    stays, goes = (world.join(table[0].invite) for _ in range(2))
    heard = listen_in(goes)
    world.run(3)
    remove(world, goes, table[2])
    assert_kept_out(world, goes, heard, *table, stays)
    assert [person.news for person in (*table, stays)] == [[]] * 4
    assert [*table[0].table.reception.spectators] == [stays.member]


def test_a_seat_is_put_out_by_most_of_the_others_and_is_told(world, table):
    ann, bea, cy = table
    heard = listen_in(cy)
    remove(world, cy, ann)
    assert cy.seat == 2
    remove(world, cy, bea)
    assert fault(cy) is Fault.SHUT_OUT
    assert_kept_out(world, cy, heard, ann, bea)


def test_the_old_link_and_the_name_then_only_knock(world):
    host, guest = world.pair()
    old = host.invite
    remove(world, guest, host)
    visitors = world.join(old), world.join("den")
    world.run(3)
    assert [(each.state, each.table.door_answer) for each in visitors] == [(None, "knock")] * 2
    assert world.join(host.invite).seat == 1


def test_one_who_was_put_out_can_be_allowed_in_again(world):
    host, guest = world.pair("12")
    remove(world, guest, host)
    guest.session.start_over()
    world.run(3)
    assert [*host.table.reception.knocks] == [guest.member]
    host.session.answer_knock(guest.member, allowed=True)
    world.run(3)
    assert (guest.seat, guest.moves, in_step(host, guest)) == (1, "12", True)


def test_a_spectator_who_was_kept_stays_listed_and_kept_in_later_games(world):
    host, guest = world.pair("12")
    stays, first = (world.join(host.invite) for _ in range(2))
    world.run(3)
    remove(world, first, host)
    guest.act(Resign)
    world.run(7)
    assert [[*each.table.reception.spectators] for each in (host, guest)] == [[stays.member]] * 2
    remove(world, world.join(host.invite), guest)
    guest.act(Choose, 0, True)
    assert in_step(host, guest, stays)


def test_the_removed_cannot_sign_themselves_into_the_free_seat(world, table):
    ann, bea, cy = table
    heard, old_key = listen_in(cy), cy.state.access.key
    remove(world, cy, ann, bea)
    head, entry = heard[-1].head, Admit(2, 2, cy.member, cy.table.replica.public_key, "")
    assert head == ann.state.mark
    mark = head.after(entry, 2, old_key)
    cy.forge(Status(mark, excerpt=Excerpt(head, (signed(cy, mark, entry),))), to=ann.member)
    assert_kept_out(world, cy, heard, ann, bea)


@pytest.mark.parametrize("way", ["live", "by letter"])
def test_the_removed_cannot_bring_the_old_key_back_with_a_fork(world, way):
    host, cheat = world.pair("121")
    old = cheat.table.log
    remove(world, cheat, host)
    key = host.state.access.key
    if way == "by letter":
        host.tab.kill()
    insist_on(cheat, branch(cheat, old, "2", Remove(1, 0), Rename(1, "Eve")))
    world.run(5)
    if way == "by letter":
        cheat.tab.kill()
        host.reload()
    world.run(5)
    assert (host.state.access.key, host.state.members) == (key, [host.member])


@pytest.mark.parametrize("remover", ["is there", "sleeps"])
@pytest.mark.parametrize("outsider_is", ["the same page", "a second identity"])
def test_a_seat_that_slept_through_it_gives_nothing_away(world, table, remover, outsider_is):
    ann, bea, cy = table
    old = ann.invite
    ann.tab.kill()
    world.run()
    remove(world, cy, bea)
    if remover == "sleeps":
        bea.tab.kill()
    outsider = cy if outsider_is == "the same page" else world.join(old)
    heard = listen_in(outsider)
    ann.reload()
    world.run(3)
    assert ann.state.mark == bea.state.mark
    assert_kept_out(world, outsider, heard, ann, *[bea] * (remover == "is there"))


def test_a_second_identity_that_keeps_quiet_is_listed_and_not_kept(world, table):
    ann, bea, cy = table
    world.lose(lambda sent: sent.sender not in ann.state.members)
    lurker = world.join(ann.invite)
    heard = listen_in(lurker)
    assert [*ann.table.reception.spectators] == [lurker.member]
    remove(world, cy, ann, bea)
    world.mend()
    world.run(3)
    assert_kept_out(world, lurker, heard, ann, bea)


@pytest.mark.parametrize("late", [0, 1])
def test_two_removals_at_once_put_both_out(world, table, late):
    first, second, stays = (world.join(table[0].invite) for _ in range(3))
    outsider = (first, second)[late]
    world.run(3)
    table[0].session.remove(first.member, for_good=True)
    table[1].session.remove(second.member, for_good=True)
    heard = listen_in(outsider)
    world.run(5)
    assert_kept_out(world, outsider, heard, *table, stays)


def test_a_removal_that_crosses_a_move_holds(world, table):
    spectator = world.join(table[0].invite)
    heard = listen_in(spectator)
    world.run(3)
    table[0].session.act(Move(0, "d1e1"))
    table[1].session.remove(spectator.member, for_good=True)
    world.run(5)
    assert_kept_out(world, spectator, heard, *table)


def test_one_who_was_put_out_is_not_shown_the_past_by_another_who_was(world, table):
    ann, bea, cy = table
    remove(world, cy, ann, bea)
    remove(world, bea, ann)
    bea.session.start_over()
    world.run(5)
    assert (bea.state, fault(cy)) == (None, Fault.SHUT_OUT)
    assert [*ann.table.reception.knocks] == [bea.member]


def test_one_who_was_put_out_gives_nobody_a_seat_in_the_past(world):
    ann = world.create("dots-and-boxes", terms=terms_for(GAMES["dots-and-boxes"], 3))
    cy = world.join()
    remove(world, cy, ann)
    newcomer = world.join("den")
    world.run(5)
    assert (newcomer.member in cy.state.members, newcomer.state) == (False, None)
    assert [*ann.table.reception.knocks] == [newcomer.member]
