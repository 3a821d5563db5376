"""The lobby's list of games that are played over days, and the ways from one to the next."""

import pytest

from parlor_client.play import overview
from parlor_client.ui.offers import Do
from parlor_protocol.limits import MAX_COLLECTED
from tests.table.relay import Relay
from tests.table.virtual import Tab
from tests.ui.visitors import Visitor, play


def begin_games(world, *names):
    """Ann has moved in each and is in her lobby. Each friend is at the table, and to move."""
    ann, friends = Visitor(world, player="Ann"), []
    for name in names:
        ann.fill(room_name=f"{name}'s")
        ann.click("Create room", "Yellow")
        friends.append(Visitor(world, ann.invite, player=name))
        play("4", ann)
        world.run(3)
        ann.click("Leave", "Keep it for later")
    return ann, *friends


def listed(visitor):
    return [(row.title, row.facts[0]) for row in visitor.screen.unfinished]


def test_the_lobby_learns_of_moves_by_itself_and_saves_nothing(world):
    ann, bea, cy, _ = begin_games(world, "Bea", "Cy", "Di")
    saved = dict(ann.device.items)
    play("1", cy)
    moved_at = cy.platform.epoch_ms()
    world.run(10)
    play("1", bea)
    world.run(30)
    assert listed(ann) == [
        ("Cy's", "Your turn"),
        ("Bea's", "Your turn"),
        ("Di's", "Di to move"),
    ]
    first = ann.screen.unfinished[0]
    assert first.facts[1:] == ("Four in a Row", "With Cy")
    assert first.epoch_ms == pytest.approx(moved_at, abs=2000)
    assert ann.device.items == saved


def test_a_hidden_lobby_asks_nothing_until_it_is_back(world):
    ann, bea = begin_games(world, "Bea")
    ann.hide()
    world.run(31)
    play("1", bea)
    world.run(300)
    assert listed(ann) == [("Bea's", "Bea to move")]
    ann.hide(False)
    assert listed(ann) == [("Bea's", "Your turn")]


def test_one_socket_serves_all_games_and_a_first_visit_opens_none(world, monkeypatch):
    ann, *_ = begin_games(world, "Bea", "Cy")
    sockets, connect = [], Relay.connect
    monkeypatch.setattr(Relay, "connect", lambda *given: sockets.append(1) or connect(*given))
    Visitor(world)
    assert not sockets
    ann.open()
    assert len(sockets) == 1


def test_a_slow_device_judges_one_game_at_a_time_and_none_twice(world, monkeypatch):
    ann, *friends = begin_games(world, "Bea", "Cy", "Di")
    for friend in friends:
        friend.close()
    judged, judge = [], overview.Overview._judge

    def slowly(*given):
        judged.append(world.clock.now)
        return judge(*given)

    monkeypatch.setattr(overview.Overview, "_judge", slowly)
    monkeypatch.setattr(Tab, "now", lambda _: world.clock.now + 0.1 * len(judged))
    ann.open()
    world.run(100)
    assert len(judged) == 6, "each save, and then each mailbox"
    assert len(set(judged)) == 6, "the page had no pause between two of them"


def open_tables(visitor, count):
    for number in range(count):
        visitor.fill(room_name=f"table {number}")
        visitor.click("Create room", "Leave", "Keep it for later")


@pytest.mark.not_quick
def test_a_game_under_way_outlasts_any_number_of_newer_tables(world):
    ann, bea = begin_games(world, "Bea")
    open_tables(ann, MAX_COLLECTED + 1)
    play("1", bea)
    ann.open()
    world.run(5)
    assert (listed(ann)[0], len(listed(ann))) == (("Bea's", "Your turn"), MAX_COLLECTED + 2)
    ann.click("Continue")
    assert ann.moves == "41"


def test_only_old_tables_with_no_game_are_forgotten_and_only_among_many(world, monkeypatch):
    monkeypatch.setattr(overview, "ALWAYS_KEPT", 1)
    ann, bea = begin_games(world, "Bea")
    bea.close()
    open_tables(ann, 3)
    world.run(31)
    assert len(listed(ann)) == 4
    ann.close()
    world.clock.now += overview.IDLE_DAYS * 86_400
    ann.open()
    world.run(31)
    assert {title for title, _ in listed(ann)} == {"Bea's", "table 2"}


def test_a_result_that_has_not_been_seen_waits(world):
    ann, bea = begin_games(world, "Bea")
    play("1", bea)
    bea.click("Resign", "Yes, resign")
    world.run(31)
    assert listed(ann) == [("Bea's", "You win")]
    assert ann.screen.unfinished[0].waits


def moved_with_bea_away(world):
    """In the other game, Cy was there to hear Ann's move."""
    ann, bea, _ = begin_games(world, "Bea", "Cy")
    play("1", bea)
    world.run(31)
    bea.close()
    ann.click("Continue")
    play("2", ann)
    world.run(3)
    return ann, bea


def moves_found_by(world, bea, ann):
    ann.close()
    bea.open()
    world.run(5)
    return bea.moves


@pytest.mark.parametrize("room", ["is there", "is forgotten"])
def test_the_lobby_posts_a_lost_letter_again(world, room):
    ann, bea = moved_with_bea_away(world)
    ann.click("Leave", "Keep it for later")
    if room == "is forgotten":
        world.relay.restart()
    world.relay.lose_mailboxes()
    world.run(35)
    assert listed(ann) == [("Bea's", "Bea to move"), ("Cy's", "Cy to move")]
    assert moves_found_by(world, bea, ann) == "412"


def test_the_lobby_sends_a_move_that_was_made_offline_and_has_it_pushed(world):
    ann, bea = begin_games(world, "Bea")
    play("1", bea)
    world.run(3)
    bea.click("Notify me")
    bea.close()
    ann.click("Continue")
    world.run(3)
    ann.platform.wire.go_silent()
    play("2", ann)
    ann.click("Leave", "Keep it for later")
    world.run(60)
    assert (listed(ann), len(world.relay.pushes)) == ([("Bea's", "Bea to move")], 1)
    assert moves_found_by(world, bea, ann) == "412"


def test_a_lobby_leaves_a_lost_letter_to_the_tab_that_has_its_table_open(world):
    ann, _ = moved_with_bea_away(world)
    world.relay.lose_mailboxes()
    lobby = Visitor(world, device=ann.device)
    world.run(35)
    assert listed(lobby) == [("Bea's", "Not sent. Continue to send it."), ("Cy's", "Cy to move")]
    session = ann.app._playing.session
    assert (session.online, session.link.interrupted) == (True, False)


def test_after_a_move_one_tap_leads_to_the_next_game_that_waits(world):
    ann, bea, cy, _ = begin_games(world, "Bea", "Cy", "Di")
    for friend, move in ((bea, "1"), (cy, "2")):
        play(move, friend)
        world.run(3)
        friend.close()
    world.run(31)
    ann.click("Continue")
    assert (ann.moves, ann.display.onward) == ("41", ())
    play("3", ann)
    world.run(3)
    ann.click("Next game")
    assert ann.moves == "42"
    play("3", ann)
    world.run(3)
    assert Do.CONTINUE not in [offer.do for offer in ann.display.onward]


def test_one_text_takes_all_games_along_and_works_once(world):
    ann, bea, cy = begin_games(world, "Bea", "Cy")
    cy.close()
    ann.click("Play the computer", "Yellow")
    play("7", ann)
    ann.click("Leave", "Keep it for later")
    ann.do(Do.MOVE_ALL_GAMES)
    ann.click("Make the text")
    world.run(20)
    assert "3 of 3" in ann.text
    ann.click("Copy the text")

    def paste(text):
        app = Visitor(world, room_name=text)
        app.click("Join room")
        return app

    assert "incomplete" in paste(ann.copied[:-20]).text
    app = paste(f"Here: {ann.copied[:99]}\n{ann.copied[99:]}")
    app.click("Play here")
    world.run(20)
    assert "3 of 3" in app.text
    play("1", bea)
    app.click("Back to the lobby")
    assert listed(app)[0] == ("Bea's", "Your turn")
    assert len(listed(app)) == 3

    ann.click("Back to the lobby")
    assert ("Cy's", "No longer your seat") in listed(ann)
    thief = paste(ann.copied)
    thief.click("Play here")
    world.run(30)
    assert "1 of 3" in thief.text, "only the copy of the game against the computer"
