"""Play by players who are never online together."""

import pytest

from parlor_client.games.queries import Terms
from parlor_client.play.identity import new_token
from parlor_client.table.log.entries import Answer, Ask, Choose, Move, Rekey, Resign
from parlor_client.table.sync.mail import Delivery
from parlor_client.table.wire.messages import Status
from parlor_protocol.from_client import Post, Subscribe
from tests.table.endless import pair_after
from tests.table.modified import branch, fault
from tests.table.results import outcomes, wins
from tests.table.world import play

WEEK = 7 * 24 * 3600


def sleep(person):
    person.world.run(2)
    person.tab.kill()
    person.world.run(WEEK / 7)
    person.world.relay.restart()


def visit(person, *entry, stays=1):
    """Opens the table alone, and perhaps makes an entry."""
    person.reload()
    person.world.run(stays)
    if entry:
        person.act(*entry)
    sleep(person)
    assert fault(person) is None


def apart(world, moves="12"):
    people = world.pair(moves)
    for person in people:
        person.tab.kill()
    world.run()
    return people


def post(person, letter):
    person.session.link.tell_relay(Post(letter, 10**6))
    person.world.run()


def letter_of(person):
    letters = person.world.relay.letters(person.invite.room)
    return next(each.letter for each in letters if each.member == person.member)


def test_a_whole_game_and_the_next_with_the_pages_never_open_together(world):
    ann = world.create()
    ann.act(Choose, 0, True)
    ann.act(Move, "1")
    sleep(ann)
    world.run(WEEK)
    bea = world.join(ann.invite)
    world.run(1)
    assert (bea.seat, bea.moves) == (1, "1")
    bea.act(Move, "2")
    sleep(bea)
    for person, move in zip([ann, bea] * 3, "12121", strict=False):
        visit(person, Move, move)
    visit(bea, Choose, 0, True, stays=9)
    visit(bea, Move, "4")
    visit(ann, Move, "5")
    visit(bea)
    assert (bea.moves, wins(ann, bea), wins(ann, bea, at=bea)) == ("45", (1, 0), (1, 0))
    assert (outcomes(ann), outcomes(bea)) == (["won"], ["lost"])


@pytest.mark.parametrize(("agreed", "left"), [(True, "12"), (False, "123")])
def test_a_take_back(world, agreed, left):
    ann, bea = apart(world)
    visit(ann, Move, "3")
    visit(ann, Ask)
    visit(bea, Answer, agreed)
    visit(ann)
    assert (ann.moves, bea.moves, ann.state.asking) == (left, left, None)


@pytest.mark.parametrize("how", ["resigns", "leaves"])
def test_giving_up(world, how):
    ann, bea = apart(world)
    bea.reload()
    world.run(1)
    bea.act(Resign) if how == "resigns" else bea.session.leave()
    sleep(bea)
    visit(ann)
    assert (outcomes(ann), ann.state.vacancy) == (["won"], None if how == "resigns" else 1)


def test_three_seats_fill_and_play(world):
    people = [world.create("dots-and-boxes", terms=Terms(3, (("size", "3"),)))]
    sleep(people[0])
    for _ in range(2):
        people.append(world.join(people[0].invite))
        sleep(people[-1])
    moves = ("a1b1", "b1c1", "c1d1", "a4b4", "b4c4", "c4d4")
    for person, move in zip(people * 2, moves, strict=True):
        visit(person, Move, move)
    visit(people[0])
    assert people[0].state.moves == moves


def test_dice_need_each_page_to_have_been_open_and_the_table_says_whose(world):
    ann, bea = people = world.company("liars-dice", 2)
    play(["9x6"], ann, bea)
    for person in people:
        person.tab.kill()
    visit(bea, Move, "liar")
    last, visits = bea, 0
    while not last.state.movers:
        (seat,) = last.state.awaiting
        assert people[seat] is not last
        visit(last := people[seat])
        visits += 1
    for person in people:
        visit(person)
    assert (visits, ann.state.mark) == (3, bea.state.mark)
    assert ann.view.moves[-2].isdigit() != bea.view.moves[-2].isdigit()


def test_a_page_knows_how_far_its_move_has_got(world):
    ann, bea = world.pair("12")
    assert bea.table.mail.delivery is Delivery.DELIVERED
    bea.tab.kill()
    world.relay.up = False
    world.relay.restart()
    ann.act(Move, "3")
    world.run(5)
    assert ann.table.mail.delivery is Delivery.ON_DEVICE
    world.relay.up = True
    world.run(5)
    assert ann.table.mail.delivery is Delivery.KEPT
    ann.reload()
    world.run(2)
    assert ann.table.mail.delivery is Delivery.KEPT
    bea.reload()
    world.run(2)
    assert ann.table.mail.delivery is Delivery.DELIVERED


def test_with_the_store_full_a_move_waits_on_the_device_and_live_play_goes_on(world):
    world.relay.keeps_letters = False
    ann, bea = world.pair("12")
    bea.tab.kill()
    ann.act(Move, "3")
    world.run(30)
    assert (bea.moves, ann.table.mail.delivery) == ("12", Delivery.ON_DEVICE)
    world.relay.keeps_letters = True
    world.run(11)
    assert ann.table.mail.delivery is Delivery.KEPT


def test_while_all_are_there_nothing_is_posted(world):
    ann, bea = world.pair("12")
    world.run(3)
    world.relay.lose_mailboxes()
    play("3456", ann, bea)
    world.run(60)
    assert world.relay.letters(ann.invite.room) == []


def test_a_move_made_just_before_the_tab_is_hidden_and_frozen_is_kept(world):
    ann, bea = apart(world)
    ann.reload()
    world.run(0.5)
    ann.session.act(Move(0, "3"))
    ann.session.look(hidden=True)
    ann.tab.freeze()
    sleep(ann)
    visit(bea)
    assert bea.moves == "123"


@pytest.mark.parametrize("harm", ["lost", "damaged", "cut", "old", "of a later format"])
def test_a_bad_letter_changes_nothing_and_its_writers_next_visit_mends_it(world, harm):
    ann, bea = apart(world)
    visit(ann, Move, "3")
    old = letter_of(ann)
    visit(bea, Move, "4")
    ann.reload()
    world.run(1)
    ann.act(Move, "5")
    world.run(2)
    true = letter_of(ann)
    bad = {"damaged": true[:-1] + bytes([true[-1] ^ 1]), "cut": true[:70], "old": old, "lost": b""}
    post(ann, bad.get(harm, b"\x02" + true[1:]))
    sleep(ann)
    visit(bea)
    assert bea.moves == "1234"
    visit(ann)
    visit(bea)
    assert bea.moves == "12345"


@pytest.mark.parametrize("forgery", ["a resignation", "another past", "the other's letter"])
def test_a_forged_letter_changes_nothing(world, forgery):
    ann, cheat = apart(world)
    visit(ann, Move, "3")
    cheat.reload()
    world.run(3)
    log = cheat.table.log
    false = (
        branch(cheat, log, Resign(0))
        if "resign" in forgery
        else branch(cheat, log.until(log.head.length - 2), "7")
    )
    letter = cheat.table.mail.letters.write(
        false, Status(false.head), cheat.table.replica.public_key
    )
    post(cheat, letter_of(ann) if "letter" in forgery else letter)
    sleep(cheat)
    visit(ann)
    assert ann.state.mark == log.head


def test_a_lost_log_comes_back_from_the_mailbox(world):
    ann, bea = apart(world)
    visit(ann, Move, "3")
    bea.storage.lose_logs()
    visit(bea, Move, "4")
    visit(ann)
    assert ann.moves == "1234"


@pytest.mark.usefixtures("endless")
@pytest.mark.not_quick
def test_a_long_game_goes_by_letters_that_hold_only_its_end(world):
    ann, bea = pair_after(world, 1_200)
    bea.tab.kill()
    ann.act(Move, "b")
    sleep(ann)
    visit(bea, Move, "b")
    visit(ann)
    assert ann.moves == "a" * 1_200 + "bb"


@pytest.mark.usefixtures("endless")
@pytest.mark.not_quick
def test_a_game_too_long_for_a_letter_says_so_and_goes_on_live(world):
    ann, bea = pair_after(world, 1_200)
    bea.tab.kill()
    world.run()
    ann.session.act(
        *[Rekey(0, "1" * 32, tuple(new_token(world.random) for _ in range(100))) for _ in range(12)]
    )
    ann.act(Move, "b")
    world.run(2)
    assert ann.table.mail.delivery is Delivery.TOO_LONG
    bea.reload()
    world.run(5)
    assert (bea.moves[-1], ann.table.mail.delivery) == ("b", Delivery.DELIVERED)


# Notifications.


def subscribed(*people):
    for person in people:
        person.session.link.tell_relay(Subscribe("https://push.example/1", "BPk", "c2U"))
    people[0].world.run(3)
    return people


def notified(world):
    world.run(5)
    members, world.relay.pushes = [member for _, member in world.relay.pushes], []
    return members


@pytest.mark.parametrize("page", ["in sight", "hidden", "frozen", "closed"])
@pytest.mark.not_quick
def test_a_player_is_notified_of_their_turn_once_unless_they_are_looking(world, page):
    ann, bea = subscribed(*world.pair("12"))
    {
        "in sight": bea.session.look,
        "hidden": lambda: bea.session.look(hidden=True),
        "frozen": bea.tab.freeze,
        "closed": bea.tab.kill,
    }[page]()
    assert notified(world) == []
    ann.act(Move, "3")
    assert notified(world) == [bea.member] * (page != "in sight")
    ann.session.rename("Annie")
    assert notified(world) == []
    visit(ann)
    assert notified(world) == []


def test_only_those_whom_the_table_waits_for_are_notified(world):
    ann, bea, cy = subscribed(*world.company("dots-and-boxes", 3))
    for person in (bea, cy):
        person.tab.kill()
    ann.act(Move, "a1b1")
    assert notified(world) == [bea.member]
    ann.act(Ask)
    assert sorted(notified(world)) == sorted([bea.member, cy.member])


def test_the_end_of_a_game_is_notified(world):
    ann, bea = subscribed(*world.pair("121212"))
    bea.tab.kill()
    ann.act(Move, "1")
    assert notified(world) == [bea.member]


def test_a_move_that_was_made_offline_is_notified_when_it_is_posted(world):
    ann, bea = subscribed(*world.pair("12"))
    bea.tab.kill()
    world.relay.up = False
    world.relay.restart()
    ann.act(Move, "3")
    ann.tab.kill()
    world.relay.up = True
    visit(ann)
    assert notified(world) == [bea.member]
