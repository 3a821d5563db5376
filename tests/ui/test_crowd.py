"""Tables of one to six, with options, dice and secrets, as their people see them."""

import pytest

from parlor_client.games.kit import HIDDEN
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company, play

pytestmark = pytest.mark.usefixtures("party")


def scene(visitor):
    return visitor.screen.board.scene


def notes(visitor):
    return [player.note for player in visitor.screen.players.seats]


def hand(visitor):
    return scene(visitor).position.hands[scene(visitor).player]


def play_on(world, people, moves=1000):
    """Calls every bid, or else makes the first move that there is."""
    for _ in range(moves):
        if not (mover := next((p for p in people if scene(p).my_turn), None)):
            return
        legal = scene(mover).position.moves()
        assert mover.do(Do.MOVE, "liar" if "liar" in legal else legal[0])
        world.run(1)


def test_the_table_fills_and_then_begins_by_itself(world):
    ann, bea = company(world, "dots-and-boxes", 3, come=2, size="3")
    assert (ann.screen.invite.name, ann.text) == ("den", "Seats taken: 2 of 3.")
    assert ann.screen.board.turn == bea.screen.board.turn == "Waiting for players"
    assert not ann.do(Do.TYPE_MOVE, "a1b1")
    cy = Visitor(world, "den", player="Cy")
    assert (ann.screen.invite, ann.text, ann.screen.board.turn) == (None, "", "Your turn")
    assert len(scene(cy).position.moves()) == 24
    assert [player.to_move for player in cy.screen.players.seats] == [False, True, False]


@pytest.mark.not_quick
def test_it_can_start_with_fewer_and_a_latecomer_plays_the_next_game(world):
    ann, bea = company(world, "dots-and-boxes", 4, come=2, size="3")
    ann.click("Start now")
    play(["a1b1"], ann)
    cy = Visitor(world, ann.invite, player="Cy")
    assert cy.screen.board.role == "You play in the next game"
    play_on(world, [ann, bea])
    world.run(6)
    assert len(scene(cy).sides) == 3
    assert scene(bea).my_turn


def test_empty_seats_can_go_to_the_computer(world):
    ann, bea = company(world, "liars-dice", 4, come=2, dice="3")
    ann.click("Let the computer play", "Easy")
    world.run(2)
    assert ann.names[2:] == ["Computer 1", "Computer 2"]
    assert scene(ann).position.hands[1:] == (HIDDEN,) * 3
    play(["1x1", "1x2"], ann, bea)
    world.run(3)
    assert len(scene(bea).moves) > 7


@pytest.mark.slow
def test_six_play_to_the_end_and_each_sees_only_their_own_dice(world):
    people = company(world, "liars-dice", 6, dice="3")
    watcher = Visitor(world, people[0].invite)
    world.run(2)
    for player, person in enumerate(people):
        shown = [hand != HIDDEN for hand in scene(person).position.hands]
        assert shown == [each == player for each in range(6)]
        assert [move != HIDDEN for move in person.screen.board.move_list.moves] == shown
    assert scene(watcher).position.hands == (HIDDEN,) * 6
    play_on(world, people)
    assert sorted(person.screen.board.turn for person in people) == [*["You lose"] * 5, "You win"]
    watcher.click("Review")
    watcher.do(Do.COPY_REVIEW)
    reader = Visitor(world, watcher.copied)
    winner = watcher.screen.board.scene.position.winner
    for board in (reader.screen.board, watcher.screen.board):
        assert board.turn == f"{board.scene.names[winner]} wins"
    assert (reader.screen.board.scene.names[0], watcher.screen.board.scene.names[0]) == (
        "Blue",
        "Ann",
    )
    assert (reader.text, scene(reader).moves) == ("", scene(watcher).moves)
    assert HIDDEN not in scene(reader).moves


@pytest.mark.not_quick
def test_dice_survive_a_reload_a_lost_save_and_another_device(world):
    people = company(world, "liars-dice", 6)
    hands = list(map(hand, people))
    for person in people[:2]:
        person.open()
        person.device.lose_logs()
        person.open()
        world.run(3)
    for index in (0, 3):
        people[index].click("Move to another device")
        people[index] = Visitor(world, people[index].screen.shared_link.fragment)
        people[index].click("Play here")
        world.run(3)
    world.relay.restart()
    world.run(5)
    assert list(map(hand, people)) == hands
    play_on(world, people, 2)
    assert scene(people[5]).position.showdown.hands == tuple(hands)


def test_an_absent_player_shows_as_away_and_holds_up_only_their_own_turn(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    cy.close()
    world.run(15)
    assert (notes(ann), ann.text) == (["", "", "away"], "")
    play(["a1b1", "a2b2"], ann, bea)
    world.run(11)
    assert ann.text == bea.text
    assert bea.text.startswith("Waiting for Cy.")
    bea.click("Stop waiting…", "Go on without them")
    ann.click("Allow")
    assert ann.screen.board.turn == "Your turn"
    assert any("Cy" in told and "has left" in told for told in bea.told)


def test_somebody_who_only_sits_there_can_be_left_behind_too(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    play(["a1b1", "a2b2", "a3b3", "a4b4"], ann, bea, cy)
    world.run(61)
    assert ann.text == cy.text == "Waiting for Bea."
    ann.click("Stop waiting…", "Go on without them")
    cy.click("Allow")
    assert (cy.screen.board.turn, bea.screen.board.role) == ("Your turn", "You are watching")


def test_a_move_needs_nobody_but_its_player(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    cy.close()
    play(["a1b1", "a2b2"], ann, bea)
    bea.close()
    cy.open()
    play(["a3b3"], cy)
    assert (ann.moves, ann.screen.board.turn) == ("a1b1a2b2a3b3", "Your turn")


def test_a_resignation_waits_for_the_winners_dice_to_be_checked(world):
    ann, bea = company(world, "liars-dice", 2)
    bea.close()
    ann.click("Resign", "Yes, resign")
    world.run(11)
    assert (ann.text.startswith("Waiting for Bea."), ann.labels) == (True, ["Stop waiting…"])
    bea.open()
    world.run(2)
    assert (ann.screen.board.turn, ann.screen.players.score) == ("You lose", "0 – 1")


def test_what_was_confirmed_stays_so_after_a_reload(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    play(["a1b1", "a2b2"], ann, bea)
    bea.close()
    cy.open()
    play(["a3b3"], cy)
    assert ann.moves == "a1b1a2b2a3b3"


@pytest.mark.parametrize("how", [("Resign", "Yes, resign"), ("Leave", "Leave for good")])
def test_the_rest_play_on_when_one_goes(world, how):
    ann, bea, cy = company(world, "liars-dice", 3, dice="3")
    hands = hand(ann), hand(cy)
    play(["1x2"], ann)
    bea.click(*how)
    assert (hand(ann), hand(cy)) == hands
    play_on(world, [ann, cy])
    assert {ann.screen.board.turn, cy.screen.board.turn} == {"You win", "You lose"}
    ann.click("Review")
    ann.do(Do.COPY_REVIEW)
    assert scene(Visitor(world, ann.copied)).position == scene(ann).position


def test_where_the_rules_cannot_go_on_a_resignation_is_a_draw_for_the_rest(world):
    ann, bea, cy = company(world, "race", 3)
    bea.click("Resign", "Yes, resign")
    assert [p.screen.board.turn for p in (ann, bea, cy)] == ["Draw", "You lose", "Draw"]


def test_but_a_seat_that_nobody_has_played_from_can_be_taken_over(world):
    ann, bea, cy = company(world, "race", 3)
    play(["walk"], ann)
    bea.click("Leave", "Leave for good")
    assert (ann.screen.invite.name, cy.screen.board.turn) == ("den", "Waiting for a player")
    play(["roll"], Visitor(world, "den", player="Di"))
    world.run(1)
    assert cy.screen.board.turn == "Your turn"


@pytest.mark.not_quick
def test_a_newcomer_inherits_no_score_and_the_rest_keep_theirs(world):
    ann, bea, cy = company(world, "race", 3)
    play_on(world, [ann, bea, cy])
    world.run(6)
    assert notes(ann) == ["1", "0", "0"]
    cy.click("Leave", "Leave for good")
    assert (notes(Visitor(world, ann.invite)), notes(ann)) == (["0", "1", "0"], ["1", "0", "0"])


@pytest.mark.not_quick
def test_when_the_host_leaves_the_rest_keep_their_room_name_seats_and_dice(world):
    ann, *rest = company(world, "liars-dice", 6)
    watcher = Visitor(world, invite := ann.invite)
    hands = list(map(hand, rest))
    play(["1x2", "1x3"], ann, *rest)
    rest[-1].close()
    ann.click("Leave", "Leave for good")
    world.run(5)
    rest[-1].open()
    world.run(5)
    assert list(map(hand, rest)) == hands
    assert {person.address.fragment for person in rest} == {invite}
    assert [person.text for person in rest] == [""] * 5
    play_on(world, rest, 2)
    assert scene(watcher).position.showdown.hands[1:] == tuple(hands)


def test_so_they_do_when_the_host_just_vanishes(world):
    ann, bea, cy = company(world, "liars-dice", 3)
    hands, invite = (hand(bea), hand(cy)), bea.invite
    ann.close()
    world.run(11)
    assert bea.text == cy.text
    assert bea.text.startswith("Waiting for Ann.")
    bea.click("Stop waiting…", "Go on without them")
    assert bea.text == "You have asked to go on without Ann. Waiting for Cy."
    assert cy.text == "Go on without Ann?"
    cy.click("Allow")
    world.run(3)
    assert (hand(bea), hand(cy), bea.screen.board.turn) == (*hands, "Your turn")
    assert bea.invite == cy.invite == invite


def test_a_vote_that_somebody_never_answers_is_no_dead_end(world):
    ann, bea, _ = company(world, "liars-dice", 3)
    ann.close()
    world.run(11)
    bea.click("Stop waiting…", "Go on without them")
    bea.click("Stop waiting…")
    assert bea.text == "Go on without Cy?"
    bea.click("Go on without them", "Ask again")
    assert bea.app._playing.session.table.others == []


def test_a_roll_among_slow_phones_blames_nobody(world):
    world.relay.delays = lambda sent: [0.6]
    people, said = company(world, "liars-dice", 3), set()
    world.run(20)
    assert people[0].do(Do.MOVE, "1x6")
    world.run(5)
    assert people[1].do(Do.MOVE, "liar")
    for _ in range(100):
        world.run(0.2)
        said |= {person.text for person in people}
    assert (said, scene(people[0]).position.showdown is not None) == ({""}, True)


def test_the_computer_plays_on_when_the_host_leaves(world):
    ann, bea, cy = company(world, "dots-and-boxes", 4, come=3)
    ann.click("Let the computer play", "Easy")
    play(["a1b1", "a2b2"], ann, bea)
    ann.click("Leave", "Leave for good")
    play(["a3b3"], cy)
    world.run(5)
    assert (bea.names[2], bea.screen.board.turn) == ("Computer", "Your turn")


def test_a_take_back_needs_everybody_and_whoever_is_to_move_allows_it_last(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    play(["a1b1"], ann)
    ann.click("Take back")
    assert bea.text == "Ann asks to take a move back. Waiting for Cy."
    assert "Allow" not in [offer.label for offer in bea.offers]
    cy.click("Allow")
    bea.click("Decline")
    assert (ann.moves, ann.told[-1]) == ("a1b1", "Your take-back was declined.")
    ann.click("Take back")
    cy.click("Allow")
    assert ann.moves == "a1b1"
    bea.click("Allow")
    assert cy.moves == ""


def test_so_does_another_game_and_it_must_have_seats_for_all(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    bea.click("Switch game")
    assert "Linkage" not in [offer.label for offer in bea.offers]
    bea.click("Liar's Dice")
    assert cy.text == "Bea would like to switch to Liar's Dice (Players: 3, Dice each: 5)."
    ann.click("Allow")
    world.run(1)
    assert ann.text == bea.text
    assert ann.text.startswith("Waiting for Cy to agree to Liar's Dice")
    cy.click("Decline")
    world.run(2)
    assert [person.text for person in (ann, bea, cy)] == [""] * 3
    cy.click("Switch game", "Liar's Dice")
    for person in (ann, bea):
        person.click("Allow")
    world.run(5)
    assert [len(hand(person)) for person in (ann, bea, cy)] == [5] * 3


@pytest.mark.parametrize("first", [0, 1])
def test_simultaneous_moves_come_in_either_order(world, first):
    people = company(world, "rock-paper-scissors", 2)
    assert [person.screen.board.turn for person in people] == ["Your turn"] * 2
    people[first].do(Do.MOVE, "paper")
    people[first].open()
    assert (scene(people[first]).moves[-1], scene(people[first]).my_turn) == ("paper", False)
    assert "paper" not in scene(people[1 - first]).moves
    people[1 - first].do(Do.MOVE, "rock")
    world.run(1)
    assert scene(people[0]).position.score[first] == 1


def test_a_shared_device_is_covered_between_turns(world):
    both = Visitor(world, game="liars-dice", seats=3)
    both.click("Play on this device")
    for player, move in enumerate(("1x2", "liar")):
        assert scene(both).position.hands == (HIDDEN,) * 3
        assert both.screen.board.move_list.moves[:3] == (HIDDEN,) * 3
        assert not both.do(Do.TYPE_MOVE, move)
        both.click(f"I am Player {player + 1}")
        assert [each != HIDDEN for each in scene(both).position.hands].index(True) == player
        play([move], both)
    assert scene(both).position.showdown
    assert scene(both).position.hands == (HIDDEN,) * 3
    both.click(both.prompt.offers[0].label)
    both.open()
    assert scene(both).position.hands == (HIDDEN,) * 3


def test_one_can_play_alone(world):
    alone = Visitor(world, game="race", seats=1)
    alone.click("Play the computer")
    play(["walk"], alone)
    alone.click("Take back")
    assert alone.moves == ""
    play(["roll"] * 2, alone)
    play_on(world, [alone])
    assert alone.screen.board.turn == "You win"


@pytest.mark.parametrize("terms", [",9-players", ",size-7", ",colour-red", ",x-players"])
def test_a_review_link_with_terms_that_the_game_lacks_says_so(world, terms):
    assert "does not have" in Visitor(world, f"review/dots-and-boxes{terms}/a1b1").text


def test_a_page_with_no_connection_calls_nobody_else_away(world):
    ann, *_ = company(world, "dots-and-boxes", 3)
    world.relay.kill([ann.platform], 60)
    world.run(5)
    assert ann.text == "No connection. Reconnecting…"
    assert not any(player.away for player in ann.screen.players.seats)
