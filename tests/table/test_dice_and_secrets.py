"""docs/fair-play.md on rolls and secrets, with real sessions as the victims of modified pages."""

from collections import Counter

import pytest

from parlor_client.games.kit import HIDDEN
from parlor_client.games.queries import Terms
from parlor_client.links.reviews import Review
from parlor_client.play.identity import local_ticket, new_token
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log import commitments, rules
from parlor_client.table.log.entries import (
    Ask,
    Move,
    Open,
    Pledge,
    Remove,
    Rename,
    Resign,
    Seal,
    Setup,
    Share,
)
from parlor_client.table.sync.notices import Fault
from parlor_client.table.wire.messages import encode
from tests.table.modified import (
    before_last,
    branch,
    entries_of,
    fault,
    hijack,
    insist_on,
    listen_in,
    show,
    tell,
    withhold,
)
from tests.table.results import in_step, wins
from tests.table.world import Person

pytestmark = pytest.mark.usefixtures("party")


@pytest.fixture
def race(world):
    """Ann, who hosts, is about to roll."""
    return world.company("race", 3)


@pytest.fixture
def dice(world):
    """All have their dice, and Ann has bid."""
    people = world.company("liars-dice", 3)
    people[0].act(Move, "1x2")
    return people


def is_refused(world, cheat, victim, *entries):
    log = victim.table.log
    hijack(cheat)
    tell(cheat, *entries)
    world.run(3)
    return victim.table.log is log and fault(victim) is Fault.ILLEGAL


# Rolls.


def test_no_share_is_given_until_every_pledge_is_fixed(world, race):
    ann, _, cy = race
    withhold(cy, Pledge)
    ann.act(Move, "roll")
    world.run(5)
    assert (len(entries_of(cy, Pledge)), entries_of(cy, Share)) == (2, [])
    assert ann.state.awaiting.keys() == {cy.seat}


@pytest.mark.parametrize("seat", [0, 2])
def test_a_page_cannot_give_another_share_than_it_pledged(world, race, seat):
    withhold(race[seat], Share)
    race[0].act(Move, "roll")
    world.run(4)
    assert is_refused(world, race[seat], race[1], Share(seat, "1" * 64))


def test_a_roll_cannot_be_logged_as_a_move(world, race):
    assert is_refused(world, race[0], race[1], Move(0, "roll"), Move(0, "6"))


@pytest.mark.parametrize("way", ["reload", "lose the log", "hand over"])
def test_the_roll_is_the_same_however_often_everybody_reloads(world, race, way):
    last_share = withhold(race[2], Share)
    race[0].act(Move, "roll")
    world.run(4)
    foreseen = "".join(rules.after(race[2].state, last_share(), 2).moves)
    for seat, person in enumerate(race):
        if way == "lose the log":
            person.storage.lose_logs()
        if way == "hand over":
            race[seat] = world.open_link(person.hand_over_link())
        else:
            person.reload()
        world.run(3)
    assert [person.moves for person in race] == [foreseen] * 3


@pytest.mark.parametrize("how", ["resigns", "is removed"])
def test_who_withholds_the_last_share_is_out_and_nobody_rolls_again(world, dice, how):
    ann, bea, cy = dice
    withhold(cy, Share)
    bea.act(Move, "liar")
    world.run(4)
    moves = bea.moves
    if how == "resigns":
        cy.act(Resign)
    for voter in (ann, bea) if how == "is removed" else ():
        voter.session.remove(cy.member)
        world.run()
    world.run(2)
    winners = (0, 1) if how == "resigns" else ()
    assert (bea.state.over, bea.state.winners, bea.moves) == (True, winners, moves)


def test_who_leaves_before_all_have_pledged_spoils_nothing(world, dice):
    ann, bea, cy = dice
    withhold(cy, Pledge)
    bea.act(Move, "liar")
    world.run(4)
    assert len(entries_of(bea, Share)) == 3, "only those of the first roll"
    for voter in (ann, bea):
        voter.session.remove(cy.member)
        world.run(2)
    assert bea.state.movers
    assert bea.state.in_play == (0, 1)


def test_no_take_back_reaches_past_a_roll(world, race):
    ann, bea, _ = race
    ann.act(Move, "roll")
    world.run(2)
    with pytest.raises(ValueError, match="past a roll"):
        ann.act(Ask)
    assert is_refused(world, ann, bea, Ask(0))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("before", [Move, Pledge, Share])
@pytest.mark.parametrize("log_is_lost", [False, True])
def test_no_fork_leads_to_a_second_roll(world, seat, before, log_is_lost):
    people = world.company("race", 2)
    cheat, victim = people[seat], people[1 - seat]
    people[0].act(Move, "roll")
    world.run(2)
    rolled = victim.moves
    insist_on(cheat, branch(cheat, before_last(cheat.table.log, before), Rename(seat, "Eve")))
    if log_is_lost:
        victim.storage.lose_logs()
        victim.reload()
    world.run(10)
    assert victim.moves == rolled if victim.state else log_is_lost


@pytest.mark.parametrize("seat", [0, 1])
def test_the_last_to_share_cannot_pledge_again_having_seen_the_roll(world, seat):
    people = world.company("race", 2)
    cheat, victim = people[seat], people[1 - seat]
    withhold(cheat, Share)
    people[0].act(Move, "roll")
    world.run(4)
    log = victim.table.log
    place = next(
        at for at, each in log.steps() if each.by == seat and isinstance(each.entry, Pledge)
    )
    insist_on(cheat, branch(cheat, log.until(place.mark.length), Pledge(seat, "0" * 16, "1" * 64)))
    world.run(5)
    assert victim.table.log is log


def test_freeing_a_seat_after_its_share_leads_to_no_second_roll(world):
    cheat, victim = world.company("race", 2)
    withhold(cheat, Share)
    cheat.act(Move, "roll")
    world.run(4)
    cheat.act(Remove, 1)
    victim.session.take_seat()
    world.run(2)
    assert (len(entries_of(victim, Pledge)), wins(cheat)) == (2, (0,))


def chi_squared(faces):
    counts = Counter(faces)
    return sum((counts[face] - len(faces) / 6) ** 2 / (len(faces) / 6) for face in "123456")


@pytest.mark.not_quick
def test_the_dice_are_uniform(world):
    """Five degrees of freedom: 20.5 is passed once in a thousand."""
    faces, setup = "", Setup("liars-dice", Terms(6, (("dice", "5"),)))
    while len(faces) < 3000:
        table = Person(world, local_ticket(world.random, setup, None)).table
        world.run()
        faces += "".join(table.secrets.view(table.state, seat).moves[seat] for seat in range(6))
    assert chi_squared(faces) < 20.5


def test_one_honest_share_is_enough_for_that(world):
    cheats = [commitments.Contribution(player, "", "", "6" * 64) for player in range(5)]
    honest = (
        commitments.Contribution(5, "", "", commitments.share_of(new_token(world.random)))
        for _ in range(6000)
    )
    rolls = (commitments.roll_of([*cheats, part]) for part in honest)
    assert chi_squared([commitments.pick("123456", "outcome", roll, 0) for roll in rolls]) < 20.5


# Secrets.


def test_a_hand_is_in_no_message_save_link_or_sentence_of_anybody_else(world):
    ann = world.create("liars-dice", terms=Terms(3, (("dice", "5"),)))
    heard = listen_in(ann)
    bea, cy, watcher = world.join(), world.join(), world.join(ann.invite)
    world.run(2)
    ann.act(Move, "1x2")
    bea.act(Move, "1x3")
    hand = bea.view.moves[1]
    (held,) = bea.table.secrets._unlocked(bea.state, 1, bea.state.progress.commitments)
    known = [encode(status).decode() for status in heard]
    assert hand not in (ann.view.moves[0], cy.view.moves[2]), "choose another seed"
    for other in (ann, cy, watcher):
        assert other.view.moves[1] == HIDDEN
        known += [*other.storage.items.values(), *other.view.position.describe(("A", "B", "C"))]
    known.append(Review.of(bea.state).fragment)
    for secret in (f'"{hand}"', f"-{hand}", ", ".join(hand), held.key, *bea.session.ticket.seeds):
        assert not any(secret in text for text in known)
    assert ", ".join(hand) in bea.view.position.describe(("A", "B", "C"))[1]


def test_the_secret_that_relays_see_opens_nothing(world, dice):
    _, bea, _ = dice
    guessed = Secrets((bea.session.ticket.secret,), world.random, bea.tab.crypto).view(bea.state, 1)
    assert guessed.moves[1] != bea.view.moves[1]


def test_a_seal_says_nothing_of_its_move(world):
    ann, bea = world.company("rock-paper-scissors", 2)
    seals = {bea.table.secrets.as_entry(bea.state, Move(1, "rock")) for _ in range(20)}
    assert len({seal.digest for seal in seals}) == 20
    heard = listen_in(ann)
    bea.act(Move, "rock")
    assert heard
    assert not any(b'"rock"' in encode(status) for status in heard)
    assert ann.view.moves == ()


def test_a_copied_seal_opens_to_nothing(world):
    ann, bea = world.company("rock-paper-scissors", 2)
    withhold(ann, Open)
    bea.act(Move, "rock")
    (seal,) = entries_of(ann, Seal)
    ann.act(Seal, seal.nonce, seal.digest)
    world.run(3)
    ann.act(Open, entries_of(ann, Open)[0].key)
    assert (bea.state.progress.cheated, bea.state.winner) == (True, 1)


def test_an_old_seal_cannot_be_played_again_in_its_makers_name(world):
    ann, bea = world.company("rock-paper-scissors", 2)
    bea.act(Move, "rock")
    old_seal = ann.table.log.entries[-1]
    ann.act(Move, "rock")
    world.run(2)
    log = bea.table.log
    hijack(ann)
    show(ann, log.extend([old_seal]))
    world.run(3)
    assert (bea.table.log, fault(bea)) == (log, Fault.ILLEGAL)


@pytest.mark.parametrize("sealed", ["rock", "lizard", HIDDEN])
def test_a_sealed_move_cannot_be_changed_nor_be_illegal(world, sealed):
    ann, bea = world.company("rock-paper-scissors", 2)
    withhold(ann, Open)
    ann.act(Seal, "0" * 16, commitments.seal_of(0, 0, "a" * 32, sealed))
    bea.act(Move, "paper")
    world.run(3)
    ann.act(Open, "b" * 32 if sealed == "rock" else "a" * 32)
    assert (bea.state.over, bea.state.progress.cheated, bea.state.winner) == (True, True, 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_no_fork_lets_a_page_seal_again_having_seen_the_others_move(world, seat):
    people = world.company("rock-paper-scissors", 2)
    cheat, victim = people[seat], people[1 - seat]
    withhold(cheat, Open)
    victim.act(Move, "paper")
    cheat.act(Move, "rock")
    world.run(3)
    log = victim.table.log
    insist_on(cheat, branch(cheat, before_last(log, Seal), Seal(seat, "0" * 16, "1" * 64)))
    world.run(5)
    assert victim.table.log is log


def test_two_who_seal_at_once_both_keep_their_moves(world):
    ann, bea = world.company("rock-paper-scissors", 2)
    ann.session.act(Move(0, "rock"))
    bea.session.act(Move(1, "paper"))
    world.run(3)
    assert (ann.moves, ann.news + bea.news, in_step(ann, bea)) == ("rockpaper", [], True)


def test_dealt_dice_cannot_be_changed(world, dice):
    ann, bea, _ = dice
    withhold(ann, Open)
    bea.act(Move, "liar")
    world.run(4)
    assert is_refused(world, ann, bea, Open(0, "b" * 32))


def test_a_call_cannot_be_unsaid_once_it_has_shown_the_dice(world, dice):
    _, cheat, cy = dice
    withhold(cheat, Open)
    cheat.act(Move, "liar")
    world.run(4)
    log = cy.table.log
    insist_on(cheat, branch(cheat, before_last(log, Move), "1x3"))
    world.run(5)
    assert cy.table.log is log


def test_a_secret_move_cannot_be_made_in_the_open_nor_a_plain_one_hidden(world, dice):
    ann, _ = world.company("rock-paper-scissors", 2, room="other")
    assert not ann.table.allows(Move(0, "rock"))
    assert not any(map(dice[0].table.allows, (Move(1, HIDDEN), Move(1, "!0"), Seal(1, "", ""))))
