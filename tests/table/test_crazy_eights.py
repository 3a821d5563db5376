"""Crazy Eights at a real table, and the review of it afterwards."""

import pytest

from parlor_client.bots import choose_move
from parlor_client.games.cards import DECK
from parlor_client.games.kit import HIDDEN
from parlor_client.games.queries import Clock
from parlor_client.links.reviews import Review
from parlor_client.storage.recent import recent_games
from parlor_client.table.log.entries import Move, Resign
from parlor_client.table.sync.mail import Delivery

SLUG = "crazy-eights"


def play(people, until, choose=None):
    world = people[0].world
    while not until(people[0].state):
        mover = next(each for each in people if each.seat in each.state.movers)
        position = mover.view.position
        move = choose(position) if choose else choose_move(position, "medium", rng=world.random)
        mover.act(Move, move)


def own_hand(person):
    return person.view.position.players[person.seat].hand


def review_of(person):
    person.world.run(1)
    (game,) = recent_games(person.storage)
    return Review.from_fragment(game.fragment)


@pytest.mark.not_quick
def test_a_new_stock_and_a_leaver_stop_nothing_and_the_review_shows_every_hand(world):
    ann, bea, cy = people = world.company(SLUG, 3)
    dealt = list(map(own_hand, people))
    play(people, lambda state: len(state.position.discards) > 3)
    play(people, lambda state: state.position.shuffles, lambda position: position.moves()[-1])
    assert own_hand(people[ann.state.position.mover])[-1] in ann.state.position.stock
    cy.session.leave()
    world.run()
    play([ann, bea], lambda state: state.over)

    review = review_of(ann)
    assert (review.damage, review.positions[-1].over) == (None, True)
    assert "!2" in review.moves
    assert [player.hand for player in review.positions[16].players] == dealt
    assert HIDDEN not in review.moves


def test_cards_that_were_never_opened_stay_hidden_in_the_review(world):
    ann, bea = people = world.company(SLUG, 2, clock=Clock(20, 0))
    play(people, lambda state: len(state.moves) > 20 and state.position.turn == 1)
    bea.tab.kill()
    world.run(40)
    review = review_of(ann)
    assert (review.damage, review.on_time) == (None, True)
    assert review.moves[1:14:2] == (HIDDEN,) * 7
    assert review.moves[14] in DECK


@pytest.mark.not_quick
def test_a_shuffle_of_six_fits_into_letters(world):
    ann, *_ = people = world.company(SLUG, 6)
    first = ann.state.opening
    for person in people[1:]:
        person.act(Resign)
    for person in people:
        person.tab.kill()
    for person in people * 4:
        person.reload()
        world.run(8)
        assert person.table.mail.delivery is not Delivery.TOO_LONG
        person.tab.kill()
        world.run(1)
    assert all(person.state.opening != first and own_hand(person) for person in people[:5])


@pytest.mark.not_quick
@pytest.mark.parametrize("is_seat_taken_again", [False, True])
def test_a_move_goes_by_letter_after_a_removal_has_had_the_hand_dealt_again(
    world, is_seat_taken_again
):
    ann, bea, cy = people = world.company(SLUG, 3)
    play(people, lambda state: len(state.position.discards) > 3)
    cy.tab.kill()
    for voter in ann, bea:
        voter.session.remove(cy.member, for_good=True)
        world.run(3)
    if is_seat_taken_again:  # By one who waits for the next game, and so signs nothing.
        latecomer = world.join(ann.invite)
        world.run(3)
        assert latecomer.seat == 2
        latecomer.tab.kill()
    mover, away = (ann, bea) if ann.seat in ann.state.movers else (bea, ann)
    away.tab.kill()
    mover.act(Move, choose_move(mover.view.position, "easy", rng=world.random))
    world.run(2)
    assert mover.table.mail.delivery is Delivery.KEPT
    mover.tab.kill()
    away.reload()
    world.run(2)
    assert away.state.mark == mover.state.mark
