"""Keys that are kept back once a hand has been played. That costs nobody else their result."""

from dataclasses import replace

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import Clock, terms_for
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Audit, Leave, Move, Open, Remove, Resign, Shuffle
from parlor_client.table.sync.notices import Fault
from tests.table.card_games import SHED, hand_of, play_cards
from tests.table.modified import fault, hijack, tell, withhold
from tests.table.test_card_cheats import table_with_cheat, with_points
from tests.table.world import World

pytestmark = pytest.mark.usefixtures("party")


def is_removed(world, person, others):
    for each in others:
        each.session.remove(person.member)
        world.run(1)


def leaves(world, person, others):
    hijack(person)
    tell(person, Leave(person.seat), after=others[0].table.log)


def runs_out_of_time(world, person, others):
    person.tab.kill()
    world.run(40)


_OPTIONS = {"hearts": {"length": "hand"}, "crazy-eights": {}}
WAYS = is_removed, leaves, runs_out_of_time


def company(world, game, seats, goes):
    clock = {"clock": Clock(20, 0)} if goes is runs_out_of_time else {}
    return world.company(game, seats, **clock)


def outcomes(world, people, at):
    world.run(3)
    game = at.table.log.finished_game
    assert (game.counts, fault(at)) == (True, None)
    return [game.outcome(person.member) for person in people]


def shed_until_the_first_is_out(people):
    while not (state := people[0].state).progress.ended:
        people[state.to_move].act(Move, hand_of(people[state.to_move])[0])
    assert state.position.winner == 0


def tricks_with_one_winner(seats, goes=None):
    """Played up to the last opening, which every page holds back. With each one's tricks."""
    for world in map(World, range(20)):
        people = company(world, "tricks", seats, goes)
        play_cards(people, 4 * seats + 1)
        for person in people:
            withhold(person, Open)
        won = play_cards(people, 4 * seats - 1).position.won
        if won.count(max(won)) == 1:
            return world, people, won
    raise AssertionError("Every game was drawn.")


def open_up(world, *people):
    for person in people:
        del person.table.secrets.step_due
        person.session.look()
    world.run(5)


def outcomes_once_only_the_others_open(world, people, loser, goes):
    others = [each for each in people if each is not loser]
    open_up(world, *others)
    goes(world, loser, others)
    return outcomes(world, people, at=others[0])


@pytest.mark.parametrize("goes", WAYS)
@pytest.mark.parametrize("seats", [2, 3])
def test_a_loser_takes_no_win_away(world, seats, goes):
    *others, loser = people = company(world, "shed", seats, goes)
    withhold(loser, Open)
    shed_until_the_first_is_out(people)
    goes(world, loser, others)
    assert outcomes(world, people, at=others[0]) == ["won", "lost", "lost"][:seats]
    assert others[0].state.score(others[0].member).wins == 1


@pytest.mark.parametrize("goes", WAYS)
@pytest.mark.parametrize("seats", [2, 3])
def test_nor_where_the_last_hand_counts_only_once_it_is_shown(seats, goes):
    world, people, won = tricks_with_one_winner(seats, goes)
    loser = people[won.index(min(won))]
    assert outcomes_once_only_the_others_open(world, people, loser, goes) == [
        "won" if tricks == max(won) else "lost" for tricks in won
    ]


@pytest.mark.not_quick
def test_nor_by_making_no_audit(world):
    *others, loser = people = world.company("shed", 3)
    withhold(loser, Audit)
    shed_until_the_first_is_out(people)
    is_removed(world, loser, others)
    assert outcomes(world, people, at=others[0]) == ["won", "lost", "lost"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["hearts", "crazy-eights"])
def test_nor_in_our_own_games(world, game):
    ann = world.create(game, terms=terms_for(GAMES[game], 4, **_OPTIONS[game]))
    people = [ann, *(world.join() for _ in range(3))]
    world.run(3)
    for person in people:
        withhold(person, Open)
    while not ann.state.progress.opening:
        mover = people[ann.state.to_move]
        mover.act(Move, mover.view.position.moves()[0])
    standing = ann.state.position.standing
    loser = people[standing.index(max(standing))]
    assert outcomes_once_only_the_others_open(world, people, loser, is_removed) == [
        "won" if each == min(standing) else "lost" for each in standing
    ]


@pytest.mark.not_quick
def test_nor_by_a_false_key_to_the_passed_card():
    world, people, won = tricks_with_one_winner(3)
    loser = people[won.index(min(won))]
    loser.act(Open, loser.table.secrets.next_opening(loser.state, loser.seat).key)
    loser.act(Open, "0" * 32)
    open_up(world, *people)
    assert outcomes(world, people, at=people[0]) == [
        "won" if tricks == max(won) else "lost" for tricks in won
    ]


@pytest.mark.not_quick
def test_a_hand_in_the_middle_of_a_game_stands_too(world):
    ann, bea, cy = people = world.company("tricks", 3)
    withhold(cy, Open)
    play_cards(people, 12)
    won = ann.state.position.won
    is_removed(world, cy, [ann, bea])
    world.run(3)
    assert (sum(won), ann.state.position.won, ann.state.position.hands_played) == (3, won, 1)
    assert play_cards([ann, bea]).outcome(cy.member) == "lost"


@pytest.mark.parametrize(
    ("goes", "expected"), [(is_removed, [None] * 3), (leaves, ["lost", "draw", "draw"])]
)
def test_nobody_wins_unchecked_and_nobody_gains_by_removing_the_winner(world, goes, expected):
    winner, *others = people = world.company("shed", 3)
    withhold(winner, Open)
    shed_until_the_first_is_out(people)
    goes(world, winner, others)
    assert outcomes(world, people, at=others[0]) == expected


@pytest.mark.not_quick
def test_nor_does_a_partner_win_by_what_nobody_can_check(world, monkeypatch):
    monkeypatch.setitem(GAMES, "shed", replace(SHED, teams=((0, 2), (1, 3))))
    _, bea, cy, _ = people = world.company("shed", 4)
    withhold(cy, Open)
    shed_until_the_first_is_out(people)
    leaves(world, cy, [bea])
    assert outcomes(world, people, at=bea) == ["lost", "won", "lost", "won"]


def _swapping_the_last_two(points):
    return [*points[:-2], points[-1], points[-2]]


def _won_by_a_false_shuffle(world):
    """The last two slots are never drawn, so only the audit can tell."""
    people = table_with_cheat(world, "shed", 0, Shuffle, with_points(_swapping_the_last_two), 1)
    withhold(people[2], Open)
    world.relay.delays = lambda sent: [0]
    shed_until_the_first_is_out(people)
    return people


def test_a_friend_who_keeps_their_keys_back_spares_no_winner_the_audit(world):
    _, bea, cy = people = _won_by_a_false_shuffle(world)
    leaves(world, cy, [bea])
    assert outcomes(world, people, at=bea) == ["lost", "won", "lost"]


def test_nor_does_removing_those_who_would_make_it(world):
    ann, bea, cy = _won_by_a_false_shuffle(world)
    for person in ann, bea:
        withhold(person, Audit)
    leaves(world, cy, [bea])
    world.run(3)
    assert bea.state.duties == {0: Duty.AUDIT, 1: Duty.AUDIT}
    hijack(ann)
    unshown = (draw for draw in bea.state.progress.deck.draws if not draw.card)
    moves = tuple(bea.view.moves[draw.place] for draw in unshown)
    tell(ann, Remove(0, 1), Audit(0, moves), after=bea.table.log)
    assert (bea.state.over, bea.table.exchange.peers[ann.member].fault) == (False, Fault.ILLEGAL)


@pytest.mark.parametrize("goes", [is_removed, leaves])
@pytest.mark.not_quick
def test_a_friend_does_not_undo_a_resignation(world, goes):
    ann, bea, cy, di = people = world.company("tricks", 4)
    withhold(di, Open)
    ann.act(Resign)
    world.run(5)
    goes(world, di, [bea, cy])
    assert outcomes(world, people, at=bea) == ["lost", "draw", "draw", "lost"]
