"""Teams, points, agreed draws and the choice of partners."""

from dataclasses import dataclass, replace

import pytest

from parlor_client.games import GAMES, results
from parlor_client.games.queries import terms_for
from parlor_client.table.log.entries import Answer, Choose, Leave, Move, OfferDraw, Resign, Swap
from tests.table.kit_games import PARTNERS, STAKES, Claim
from tests.table.results import in_step, outcomes, wins
from tests.table.world import play

pytestmark = pytest.mark.usefixtures("kit_games")


@pytest.fixture
def four(world):
    return world.company("partners", 4)


@pytest.fixture
def two(world):
    people = world.company("stakes", 2)
    people[0].act(Choose, 0, True)
    return people


def results_of(people):
    return [people[0].state.outcome(person.member) for person in people]


def test_partners_win_together(four):
    play(["pass", "win"], *four)
    assert (wins(*four), [outcomes(each) for each in four]) == (
        (0, 1, 0, 1),
        [["lost"], ["won"]] * 2,
    )


def test_a_level_game_is_a_draw_for_both_teams(four):
    play(["level"], *four)
    assert (results_of(four), wins(*four)) == (["draw"] * 4, (0,) * 4)


@pytest.mark.parametrize("going", [Resign, Leave])
def test_one_who_gives_up_loses_for_their_partner_too(four, going):
    play(["pass"] * 3, *four)
    four[2].act(going)
    assert (results_of(four), wins(*four)) == (["lost", "won"] * 2, (0, 1, 0, 1))


@pytest.mark.parametrize(("teams", "starter"), [(((0, 2), (1, 3)), 1), (((0, 1), (2, 3)), 2)])
def test_partners_stay_together_in_the_next_game(world, monkeypatch, teams, starter):
    monkeypatch.setitem(GAMES, "partners", replace(PARTNERS, teams=teams))
    people = world.company("partners", 4)
    play(["win"], *people)
    world.run(8)
    state = people[0].state
    assert (state.to_move, {*map(frozenset, state.partnerships)}) == (
        starter,
        {*map(frozenset, teams)},
    )


def test_teams_can_form_during_a_game():
    game = replace(PARTNERS, teams=lambda position: ((0, position.count),))
    end = Claim().play("again").play("again").play("win")
    assert results.played_out(game, end, 4) == ((0, 3), False, (1, 0, 0, 1))


@pytest.mark.parametrize(("move", "winners"), [("win", (0, 1, 2, 3)), ("level", ())])
def test_one_team_of_all_wins_or_loses(move, winners):
    result = results.played_out(replace(PARTNERS, teams=((0, 1, 2, 3),)), Claim().play(move), 4)
    assert (result.winners, result.is_draw) == (winners, False)


def test_the_score_adds_points_and_keeps_them_through_a_reload(world, two):
    play(["win"], *two)
    world.run(8)
    two[1].act(Move, "again")
    two[1].act(Resign)
    for _ in range(2):
        world.run(8)
        play(["level"], *two)
    two[1].reload()
    world.run(3)
    assert (wins(*two, at=two[1]), in_step(*two)) == ((5, -5), True)


@pytest.mark.parametrize("theirs", [(0,) * 24, 7, ("a", "b"), (0.5, 0.5), (True, False), len])
def test_points_that_mean_something_else_count_for_nothing(theirs):
    @dataclass(frozen=True)
    class Older(Claim):
        points: object = theirs

    assert results.played_out(STAKES, Older(2).play("win"), 2).points == (1, 0)


def test_a_draw_needs_everybody(four):
    four[0].act(OfferDraw)
    four[1].act(Answer, True)
    four[2].act(Answer, True)
    assert not four[0].state.over
    four[3].act(Answer, True)
    assert (results_of(four), four[0].state.resigned) == (["draw"] * 4, None)


def test_an_offer_outlasts_its_makers_move_but_not_the_others(two):
    ann, bea = two
    ann.act(OfferDraw)
    ann.act(Move, "pass")
    assert bea.state.asked == [1]
    bea.act(Move, "pass")
    assert not bea.table.allows(Answer(1, True))


def test_two_offers_that_cross_are_a_draw(world, two):
    for person in two:
        person.session.act(OfferDraw(person.seat))
    world.run(3)
    assert (results_of(two), wins(*two), in_step(*two)) == (["draw"] * 2, (0, 0), True)


@pytest.mark.parametrize(("move", "outcome"), [("pass", "draw"), ("win", "lost")])
def test_a_consent_that_crosses_the_offerers_move_holds_if_it_can(world, two, move, outcome):
    ann, bea = two
    ann.act(OfferDraw)
    ann.session.act(Move(0, move))
    bea.session.act(Answer(1, True))
    assert outcomes(bea) == []
    world.run(3)
    assert (outcomes(bea), bea.moves, in_step(*two)) == ([outcome], move, True)


def test_only_a_game_that_allows_it_can_be_drawn_or_reseated(world):
    ann, _ = world.pair("4")
    assert not any(map(ann.table.allows, (OfferDraw(0), Swap(0, 1, 2))))


def test_a_draw_is_agreed_with_the_secrets_shown(world):
    ann, bea = world.company("secret-word", 2)
    play(["tea", "rum"], ann, bea)
    bea.act(OfferDraw)
    ann.act(Answer, True)
    world.run(2)
    assert (results_of([ann, bea]), bea.moves) == (["draw"] * 2, "tearum")


def test_seats_are_changed_at_once_while_the_table_gathers(world):
    ann, bea = world.create("partners", terms=terms_for(PARTNERS)), world.join()
    assert not bea.table.allows(Swap(1, 0, 1))
    bea.act(Swap, 1, 2)
    bea.reload()
    people = [ann, world.join(), bea, world.join()]
    world.run(3)
    play(["pass", "pass", "win"], *people)
    assert ([each.seat for each in people], wins(*people)) == ([0, 1, 2, 3], (1, 0, 1, 0))


def test_later_all_must_allow_it_and_a_new_game_begins(world, four):
    play(["win"], *four)
    world.run(8)
    play(["pass"], *four)
    four[1].act(Swap, 1, 2)
    for seat in 0, 2, 3:
        assert four[1].seat == 1
        four[seat].act(Answer, True)
    assert ([each.seat for each in four], four[0].moves) == ([0, 2, 1, 3], "")
    play(["win"], *four)
    assert (wins(*four), in_step(*four)) == ((1, 0, 2, 1), True)
