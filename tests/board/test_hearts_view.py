from dataclasses import replace

from parlor_client.games.hearts import GAME
from parlor_client.games.hearts.view import SCORES_SECONDS, TRICK_SECONDS
from parlor_client.games.kit import HIDDEN
from tests.board.desk import Desk
from tests.games.hearts_hands import as_seen, random_moves

MOVES = random_moves(GAME.start(), seed=3)
LEAD = MOVES.index("2C", 52)
HAND_ENDS = LEAD + 52


def seen(count, player=0, moves=MOVES):
    return as_seen(GAME.start(), moves[:count], player)


def sit(count, player=0):
    moves = " ".join(seen(count, player))
    return Desk("hearts", moves, room=(304, 330), player=player)


def go_on(desk, count, seconds=0.0, **changes):
    desk.stage.show(replace(desk._scene(seen(count, desk.view.viewer)), **changes))
    desk.wait(seconds)


def labels(desk):
    return [button.label for button in desk.stage.buttons()]


def mover(count):
    return sit(count).view.position.turn


def test_three_cards_are_picked_and_passed_with_the_button():
    desk = sit(52)
    for place in 10, 0:
        desk.click(desk.view._places[place], touch=True)
    desk.stage.press_button("Pass three cards")
    assert (len(desk.moves), desk.notices) == (52, ["Pick three cards to pass."])
    desk.click(desk.view._places[6], touch=True)
    hand = desk.view.hand
    desk.stage.press_button("Pass three cards")
    assert desk.moves[52:] == [hand[0] + hand[6] + hand[10]]


def test_picked_cards_stay_picked_while_the_others_pass():
    desk = sit(54, player=2)
    desk.type("Enter", "Enter")
    go_on(desk, 54, names=tuple("ABCD"))
    assert desk.view.picked == desk.view.hand[:1]


def test_one_who_passes_before_the_others_keeps_seeing_their_hand():
    desk = sit(52, player=3)
    desk.show([*desk.moves, HIDDEN, HIDDEN, HIDDEN, MOVES[55]])
    assert (desk.view.hand.count(HIDDEN), len(desk.view.hand), desk.notices) == (3, 13, [])
    go_on(desk, 56)
    assert [notice.split(":")[0] for notice in desk.notices] == ["From North"]
    assert "".join(filter(desk.view.marked, desk.view.hand)) == MOVES[54]


def test_a_finished_trick_outlasts_the_next_lead_and_can_be_looked_at_again():
    desk = sit(LEAD + 3, player=(mover(LEAD + 4) + 3) % 4)
    go_on(desk, LEAD + 4, 0.6)
    trick = desk.view.finished_trick
    go_on(desk, LEAD + 5, 0.6)
    assert desk.view.finished_trick.cards == tuple(MOVES[LEAD : LEAD + 4])
    desk.wait()
    now = desk.picture()
    assert desk.view.finished_trick is None
    desk.stage.press_button("Last trick")
    assert (desk.view.finished_trick, desk.picture() != now) == (trick, True)
    assert desk.spoken[-1].startswith("Last trick: 2 of clubs from ")
    desk.stage.press_button("Back to the game")
    assert desk.picture() == now


def test_it_stays_under_reduced_motion_but_holds_nobody_up_whose_clock_runs():
    desk = sit(LEAD + 3, player=mover(LEAD + 5))
    desk.motions.enabled = False
    go_on(desk, LEAD + 5)
    assert desk.view.finished_trick
    go_on(desk, LEAD + 5, hurried=True)
    assert desk.view.finished_trick is None


def test_a_hand_ends_with_its_last_trick_and_then_the_scores_until_the_next_is_dealt():
    desk = sit(HAND_ENDS - 1)
    go_on(desk, HAND_ENDS, 0.5)
    assert desk.view.finished_trick.cards[-1] == MOVES[HAND_ENDS - 1]
    desk.wait(60)
    assert desk.view.shows_scores
    go_on(desk, HAND_ENDS + 52)
    assert (desk.view.shows_scores, labels(desk)) == (False, ["Last hand", "Pass three cards"])
    desk.stage.press_button("Last hand")
    assert desk.view.shows_scores


def test_a_quick_deal_does_not_cut_the_scores_short():
    desk = sit(HAND_ENDS - 1)
    go_on(desk, HAND_ENDS)
    go_on(desk, HAND_ENDS + 52, TRICK_SECONDS + SCORES_SECONDS - 0.1)
    assert desk.view.shows_scores
    desk.click(desk.view.layout.middle, touch=True)
    assert not desk.view.shows_scores


def test_a_spectator_sees_no_hand_and_a_review_all_of_them():
    def picture(swapped, shown):
        """Two players have been dealt each other's first card."""
        moves = MOVES[:52]
        moves[swapped[0]], moves[swapped[1]] = moves[swapped[1]], moves[swapped[0]]
        desk = sit(0)
        scene = desk._scene(moves if shown else seen(52, None, moves))
        desk.stage.show(replace(scene, player=None, my_turn=False))
        desk.wait()
        return desk.picture()

    swaps = (0, 0), (0, 1), (1, 2), (2, 3)
    assert len({picture(swapped, shown=False) for swapped in swaps}) == 1
    assert len({picture(swapped, shown=True) for swapped in swaps}) == len(swaps)


def test_the_felt_does_not_repeat_the_names_that_the_page_lists():
    def picture(last_name, lists_players):
        desk = sit(LEAD + 1)
        go_on(desk, LEAD + 1, 5, names=("Ann", "Bea", "Cy", last_name), lists_players=lists_players)
        return desk.picture()

    assert picture("Di", True) == picture("Dora", True) != picture("Ed", True)
    assert picture("Di", False) != picture("Dora", False)
