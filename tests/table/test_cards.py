"""Honest pages with a shared deck: dealing, showing, and people who come and go."""

from collections import Counter

import pytest

from parlor_client.games.kit import HIDDEN
from parlor_client.games.queries import Clock, terms_for
from parlor_client.storage.recent import recent_games
from parlor_client.table.log.entries import (
    Ask,
    Audit,
    DeckKey,
    Move,
    Open,
    Resign,
    Shuffle,
    Unlock,
    Whisper,
)
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.wire.entries import write_entry
from parlor_protocol.fields import dump
from tests.table.card_games import CARDS, TILES, TRICKS, arriving, hand_of, play_cards
from tests.table.modified import entries_of, fault
from tests.table.world import Person, World, against_computer

pytestmark = pytest.mark.usefixtures("party")


def test_each_sees_only_their_own_hand_and_no_card_is_dealt_twice(world):
    people = world.company("tricks", 4)
    watcher = world.join(people[0].invite)
    assert sorted(card for person in people for card in hand_of(person)) == sorted(CARDS)
    for person in people:
        seen = [place for place, card in enumerate(person.view.moves) if card != HIDDEN]
        assert seen == [*range(person.seat, len(CARDS), 4)]
    assert set(watcher.view.moves) == {HIDDEN}


@pytest.mark.slow
def test_every_card_is_as_likely_as_another():
    firsts = Counter()
    for world in map(World, range(120)):
        ann = Person(world, against_computer(world, "tricks"))
        world.run()
        firsts[hand_of(ann)[0]] += 1
    assert set(firsts) == set(CARDS)
    assert max(firsts.values()) <= 22  # Ten are expected.


def test_a_passed_card_reaches_its_receiver_alone_and_only_when_all_have_passed(world):
    ann, bea, cy = world.company("tricks", 3)
    card = hand_of(ann)[0]
    ann.act(Move, card)
    cy.act(Move, hand_of(cy)[0])
    assert not entries_of(bea, Whisper)
    bea.act(Move, hand_of(bea)[0])
    assert card in hand_of(bea)
    assert card not in (*hand_of(ann), *cy.view.moves, *cy.state.moves)
    with pytest.raises(ValueError, match="card of yours"):
        ann.act(Move, card)


def test_a_played_card_is_shown_without_the_rest_and_cannot_be_taken_back(world):
    ann, bea = people = world.company("tricks", 2)
    play_cards(people, 2)
    card = hand_of(ann)[0]
    ann.act(Move, card)
    assert bea.view.position.played == (card,)
    assert hand_of(ann)[0] not in bea.view.moves
    with pytest.raises(ValueError, match="taken back"):
        ann.act(Ask)


@pytest.mark.parametrize(
    ("game", "seats"), [("tricks", 2), ("tricks", 4), ("shed", 2), ("shed", 6)]
)
def test_a_whole_game_ends_with_every_card_shown(world, game, seats):
    people = world.company(game, seats)
    watcher = world.join(people[0].invite)
    end = play_cards(people)
    assert end.winners
    assert HIDDEN not in end.moves
    assert {person.table.log.finished_game.mark for person in (*people, watcher)} == {end.mark}


def test_a_card_is_drawn_for_all_for_one_or_for_two(world):
    ann, bea, cy = people = world.company("shed", 3)

    def last_seen_by():
        return [person.view.moves[-1] in TILES for person in people]

    assert last_seen_by() == [True, True, True]
    ann.act(Move, "draw")
    assert last_seen_by() == [True, False, False]
    bea.act(Move, "share")
    assert last_seen_by() == [False, True, True]
    assert bea.view.moves[-1] == cy.view.moves[-1]


@pytest.mark.not_quick
def test_a_draw_takes_one_round_trip_however_many_play(world):
    ann, *_ = world.company("shed", 6)
    world.relay.delays = lambda sent: [0.05]
    ann.session.act(Move(0, "draw"))
    world.run(0.1)
    assert len(hand_of(ann)) == 2
    world.run(0.06)  # There and back, with the 0.02 s that the relay adds each way.
    card = hand_of(ann)[2]
    assert len(ann.state.duties) > 1
    world.run(1)
    assert (ann.state.moves[-1], hand_of(ann)[2]) == (HIDDEN, card)


def test_known_cards_are_shuffled_into_a_new_pile(world):
    ann, bea = world.company("shed", 2)
    ann.act(Move, hand_of(ann)[0])
    laid = sorted(ann.state.position.laid)
    bea.act(Move, "mix")
    ann.act(Move, "draw")
    bea.act(Move, "turn")
    assert sorted([hand_of(ann)[-1], ann.state.moves[-1]]) == laid


def test_the_log_never_holds_a_hidden_cards_last_key(world):
    _, bea = world.company("tricks", 2)
    text = dump([write_entry(each) for each in bea.table.log.entries])
    for draw in bea.state.progress.deck.draws:
        assert [player for player, _ in draw.keys] == [1 - draw.owner]
    assert not any(f'"{card}"' in text for card in CARDS)


def test_alone_with_the_computer_only_one_page_shuffles(world):
    ann = Person(world, against_computer(world, "tricks", terms_for(TRICKS, 4)))
    world.run()
    assert len(entries_of(ann, Shuffle)) == 2
    assert play_cards([ann]).winners


STEPS = [
    (DeckKey, 2),
    (Shuffle, 1),
    (Shuffle, 3),
    (Shuffle, 4),
    (Unlock, 2),
    (Whisper, 1),
    (Open, 1),
    (Audit, 1),
]


def _stopped_at(world, kind, count):
    """Three at a table whose messages take a while, just after that step."""
    world.relay.delays = lambda sent: [0.02]
    people = list(arriving(world, "tricks", 3))
    while len(entries_of(people[0], kind)) < count or people[2].seat is None:
        for person in people:
            if person.state and person.seat in person.state.movers:
                person.session.act(Move(person.seat, person.view.position.moves()[0]))
        world.run(0.005)
    return people


def _reload_all(world, people):
    for person in people:
        person.reload()


def _restart_servers(world, people):
    world.relay.lose_mailboxes()
    world.relay.restart()


def _change_device(world, people):
    link = people[1].hand_over_link()
    world.run(0.05)
    people[1] = world.open_link(link, wait=0)


def _hide_host(world, people):
    people[0].session.look(hidden=True)


@pytest.mark.slow
@pytest.mark.parametrize("event", [_reload_all, _restart_servers, _change_device, _hide_host])
@pytest.mark.parametrize(("kind", "count"), STEPS)
def test_nothing_is_lost_at_any_step(world, kind, count, event):
    people = _stopped_at(world, kind, count)
    before = people[0].view.moves
    event(world, people)
    world.run(15)
    end = play_cards(people)
    assert end.winners
    assert not end.progress.gone
    assert all(seen in (HIDDEN, true) for seen, true in zip(before, end.moves, strict=False))


@pytest.mark.parametrize(("kind", "count"), STEPS[:2])
def test_one_who_leaves_before_they_can_see_a_card_has_not_played(world, kind, count):
    ann, bea, cy = _stopped_at(world, kind, count)
    cy.session.leave()
    world.run(5)
    assert (ann.state.members, recent_games(cy.storage)) == ([ann.member, bea.member], [])
    assert play_cards([ann, bea]).winners


@pytest.mark.not_quick
def test_the_last_to_lock_has_had_the_keys_and_loses_by_leaving(world):
    ann, bea, cy = arriving(world, "tricks", 3)
    secrets, honest = bea.table.secrets, bea.table.secrets.step_due
    secrets.step_due = lambda *at: None if len(entries_of(bea, Shuffle)) == 5 else honest(*at)
    world.run(1)
    bea.session.leave()
    world.run(5)
    assert play_cards([ann, cy]).outcome(bea.member) == "lost"


@pytest.mark.parametrize(("kind", "count"), STEPS[2:])
@pytest.mark.not_quick
def test_the_computer_takes_the_seat_of_one_who_leaves_at_any_later_step(world, kind, count):
    """The shuffle goes on while the word is on its way."""
    ann, bea, cy = _stopped_at(world, kind, count)
    cy.session.leave()
    world.run(5)
    assert ann.state.member_at(2) in COMPUTERS
    end = play_cards([ann, bea])
    assert (end.outcome(cy.member), end.called_off, fault(ann)) == ("lost", False, None)


def test_a_leaver_hands_in_their_keys_so_the_hand_goes_on(world):
    ann, bea, cy = people = world.company("tricks", 3)
    play_cards(people, 4)
    hands, played = list(map(hand_of, people)), ann.state.position.played
    cy.session.leave()
    world.run()
    assert [hand_of(ann), hand_of(bea)] == hands[:2]
    assert ann.table.secrets.view(ann.state, 2).position.hands[2] == hands[2]
    assert ann.state.position.played == played
    assert [game.outcome for game in recent_games(cy.storage)] == ["lost"]


@pytest.mark.parametrize("goes", ["leaves", "resigns"])
def test_the_rest_play_on_where_the_rules_allow(world, goes):
    ann, bea, cy = world.company("shed", 3)
    hand = hand_of(ann)
    cy.session.leave() if goes == "leaves" else cy.act(Resign)
    world.run()
    ann.act(Move, "draw")
    assert hand_of(ann)[:-1] == hand
    end = play_cards([ann, bea])
    assert end.outcome(cy.member) == "lost"
    assert HIDDEN not in end.moves


@pytest.mark.parametrize("game", ["tricks", "shed"])
@pytest.mark.not_quick
def test_the_hand_is_dealt_again_without_one_who_has_vanished(world, game):
    ann, bea, cy = people = world.company(game, 3)
    play_cards(people, 1)
    piles = ann.state.progress.deck.piles
    cy.tab.kill()
    world.run(20)
    for person in ann, bea:
        person.session.remove(cy.member)
        world.run(3)
    assert ann.state.progress.deck.piles[0].passes[0] != piles[0].passes[0]
    end = play_cards([ann, bea])
    assert (end.outcome(cy.member), end.counts) == ("lost", True)


@pytest.mark.not_quick
def test_an_earlier_hand_stands_when_the_next_is_dealt_again(world):
    ann, bea, cy = people = world.company("tricks", 3)
    play_cards(people, 3 + 9 + 1)
    won = ann.state.position.won
    cy.tab.kill()
    world.run(20)
    for person in ann, bea:
        person.session.remove(cy.member)
        world.run(3)
    assert (sum(won), ann.state.position.won, ann.state.position.passed) == (3, won, ())


@pytest.mark.not_quick
def test_nobody_scores_by_removing_the_only_other_person_for_a_new_hand(world):
    ann, bea = world.create("tricks", terms=terms_for(TRICKS, 3)), world.join()
    ann.session.seat_computers("easy")
    world.run(3)
    play_cards([ann, bea], 2)
    ann.session.remove(bea.member)
    assert not play_cards([ann]).counts


def test_a_clock_that_runs_out_ends_a_game_whose_cards_stay_unopened(world):
    ann, bea = people = world.company("tricks", 2, clock=Clock(20, 0))
    play_cards(people, 3)
    bea.tab.kill()
    world.run(40)
    assert ann.table.log.finished_game.outcome(ann.member) == "won"


@pytest.mark.parametrize(
    ("game", "seats"), [("tricks", 3), pytest.param("shed", 6, marks=pytest.mark.slow)]
)
@pytest.mark.not_quick
def test_a_deal_goes_by_post_while_no_two_are_there_together(world, game, seats):
    people = world.company(game, seats)
    people[0].act(Resign) if seats == 3 else play_cards(people)
    for person in people:
        person.tab.kill()
    first = people[0].state.opening
    for person in people * 2 * seats:
        person.reload()
        world.run(20)
        person.tab.kill()
        world.run(1)
    assert all(person.state.opening != first and hand_of(person) for person in people)
