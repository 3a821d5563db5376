"""Knocking, the list of people, and putting somebody out."""

import pytest

from parlor_client.table.log.marks import Mark
from parlor_client.table.wire.messages import Status, encode
from parlor_client.ui.offers import Do
from tests.table.virtual import RestlessClock
from tests.table.world import World
from tests.ui.visitors import Visitor, company, friends, play

REMOVED = "You have been removed from this room."


def knock(world, name=""):
    visitor = Visitor(world, "den", player=name)
    world.run(2)
    return visitor


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_a_visitor_is_told_what_they_wait_for_and_can_give_a_name_meanwhile(world, seat):
    people = friends(world, "12")
    visitor = knock(world)
    assert visitor.text.startswith("Waiting for a player in “den” to let you in.")
    assert visitor.screen.asks_name
    assert [each.text for each in people] == ["Visitor 1 asks to come in."] * 2
    visitor.do(Do.RENAME, "Cy")
    world.run(1)
    assert people[seat].text == "Cy asks to come in."
    people[seat].click("Allow")
    world.run(3)
    assert (visitor.moves, [each.text for each in people]) == ("12", ["", ""])


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_one_player_declines_for_all(world, seat):
    people = friends(world, "12")
    visitor = knock(world)
    people[seat].click("Decline")
    world.run(3)
    assert visitor.text == "The players in “den” have not let you in."
    assert [each.text for each in people] == ["", ""]


def test_a_visitor_who_is_sent_the_invite_while_knocking_is_let_in(world):
    host, _ = friends(world, "12")
    visitor = knock(world)
    visitor.follow(host.invite)
    world.run(3)
    assert (visitor.moves, host.text) == ("12", "")


def test_a_knock_holds_up_no_move_and_calls_nobody_to_the_tab(world):
    host, guest = friends(world, "1", confirms_moves=True)
    play("2", guest)
    knock(world)
    assert (guest.display.awaited, guest.display.question) == (False, None)
    play("3", host)
    guest.do(Do.MOVE, "4")
    assert guest.labels == ["Confirm", "Cancel"]


def test_knocks_after_a_declined_one_wait_in_the_list_of_people(world):
    host, _ = friends(world, "12")
    knock(world)
    host.click("Decline")
    visitors = [knock(world, name) for name in ("Cy", "Di")]
    assert host.text == ""
    host.click("People", "Allow Di")
    world.run(3)
    assert [visitor.at_table for visitor in visitors] == [False, True]


def test_people_lists_everybody_and_keeps_up_while_it_is_open(world):
    host, guest = friends(world, "12", player="Ben")
    host.click("People")
    watcher = Visitor(world, host.invite, player="Ben")
    Visitor(world, host.invite)
    guest.close()
    world.run(2)
    assert [line[:2] for line in host.prompt.lines] == [
        ("Ann (you)", "playing"),
        ("Ben", "away"),
        ("Ben #3", "watching"),
        ("Visitor 2", "watching"),
    ]
    removals = ["Remove Ben", "Remove Ben #3", "Remove Visitor 2"]
    assert [offer.label for offer in host.offers] == ["Close", *removals]
    watcher.click("People")
    assert (len(watcher.prompt.lines), len(watcher.offers)) == (4, 1)


@pytest.mark.parametrize("who", ["Ben", "Cy"], ids=["player", "spectator"])
def test_a_removed_page_says_so_and_takes_no_moves(world, who):
    host, guest = friends(world, "123", player="Ben")
    pages = {"Ben": guest, "Cy": Visitor(world, old_invite := host.invite, player="Cy")}
    world.run(1)
    host.click("People", f"Remove {who}")
    world.run(4)
    removed = pages.pop(who)
    (other,) = pages.values()
    assert (removed.text, other.text == REMOVED) == (REMOVED, False)
    assert host.invite == other.invite != old_invite
    assert (who in dict(host.people), removed.screen.invite) == (False, None)
    for visitor in (host, other):
        visitor.close()
    world.run(20)
    assert (removed.text, removed.screen.board.scene.my_turn) == (REMOVED, False)
    assert (removed.do(Do.MOVE, "4"), removed.display.awaited) == (False, False)
    assert removed.screen.tools <= {Do.REVIEW, Do.RELOAD}


@pytest.mark.not_quick
def test_it_says_so_even_if_that_becomes_certain_while_it_draws():
    for seed in range(12):
        world = World(seed, RestlessClock(seed))
        host, guest = friends(world, player="Ben")
        host.click("People", "Remove Ben")
        world.run(4)
        guest_was_told = guest.text
        host.close()
        world.run(1)
        assert guest_was_told == guest.text == REMOVED


def test_a_removed_player_can_only_knock(world):
    host, guest = friends(world, "12", player="Ben")
    host.click("People", "Remove Ben")
    world.run(4)
    guest.click("Ask to come back")
    world.run(3)
    assert (guest.at_table, host.text) == (False, "Ben asks to come in.")
    host.click("Allow")
    world.run(3)
    assert (guest.text, guest.names) == ("", ["Ben (you)", "Ann"])


@pytest.fixture
def after_removal(world):
    """It was Ben's turn when Ann removed him."""
    host, guest = friends(world, "1", player="Ben")
    old_invite = host.invite
    host.click("People", "Remove Ben")
    world.run(4)
    assert guest.text == REMOVED
    return host, guest, old_invite


def rows(world, device):
    lobby = Visitor(world, device=device)
    world.run(2)
    return [(row.facts[0], row.waits) for row in lobby.screen.unfinished]


def test_nobody_is_said_to_have_left_who_was_removed(world, after_removal):
    host, guest, _ = after_removal
    assert (host.text, host.told[-1]) == ("Ben has been removed.",) * 2
    guest.follow(host.invite)
    world.run(3)
    guest.click("Leave", "Leave for good")
    assert "Ben has left." in host.told


def test_a_removed_player_still_knows_it_with_nobody_there_to_say_so(world, after_removal):
    host, guest, old_invite = after_removal
    host.close()
    guest.open()
    assert (guest.text, guest.screen.board.scene.my_turn) == (REMOVED, False)
    guest.close()
    assert rows(world, guest.device) == [("No longer your seat", False)]
    for way_in in "den", old_invite:
        assert Visitor(world, way_in, guest.device).text == REMOVED


@pytest.mark.parametrize("tab", ["same", "new"])
@pytest.mark.parametrize("was_declined", [False, True])
def test_the_new_link_lets_a_removed_player_in_at_once(world, after_removal, tab, was_declined):
    host, guest, _ = after_removal
    if was_declined:
        guest.click("Ask to come back")
        world.run(3)
        host.click("Decline")
    if tab == "same":
        guest.follow(host.invite)
    else:
        guest.close()
        guest = Visitor(world, host.invite, guest.device, player="Ben")
    world.run(3)
    assert (guest.text, guest.names, host.text) == ("", ["Ben (you)", "Ann"], "")
    assert len(rows(world, guest.device)) == 1


def test_asking_to_come_back_to_an_empty_room_waits_and_begins_no_game(world, after_removal):
    host, guest, _ = after_removal
    host.close()
    guest.click("Ask to come back")
    world.run(20)
    assert guest.text.startswith("Nobody at this table is here just now.")
    assert rows(world, guest.device) == [("No longer your seat", False)]
    host.open()
    world.run(3)
    host.click("Allow")
    world.run(3)
    assert (guest.text, guest.names) == ("", ["Ben (you)", "Ann"])


def test_a_seat_that_was_lost_does_not_hide_another_in_the_same_browser(world):
    host = Visitor(world, player="Ann")
    host.click("Create room", "Yellow")
    guest = Visitor(world, "den", host.device, player="Ben")
    guest.click("Play as a second player")
    host.click("People", "Remove Ben")
    world.run(4)
    assert guest.text == REMOVED
    for tab in host, guest:
        tab.close()
    again = Visitor(world, "den", host.device)
    again.click("Continue")
    assert again.names[0] == "Ann (you)"


@pytest.mark.parametrize("has_asked", [False, True])
def test_a_removal_that_loses_a_race_leaves_its_player_the_seat(world, has_asked):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    play(["a1b1"], ann)
    invite = cy.invite
    bea.close()
    world.run(3)
    ann.click("People", "Remove Cy")
    world.run(4)
    cy.click("Ask to come back" if has_asked else "Back to the lobby")
    for page in ann, cy:
        page.close()
    world.run(3)
    world.relay.lose_mailboxes()
    bea.open()
    world.run(4)
    play(["a2b2"], bea)
    ann.open()
    world.run(10)
    for page in ann, bea:
        page.close()
    # Asking has cost Cy the key, so only the link opens the letters.
    row = ("No longer your seat", False) if has_asked else ("Your turn", True)
    assert rows(world, cy.device) == [row]
    cy = Visitor(world, invite, cy.device)
    world.run(10)
    assert (cy.text, cy.screen.board.turn) == ("", "Your turn")


def test_a_false_word_of_a_removal_lasts_only_until_another_player_is_back(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    play(["a1b1", "a2b2"], ann, bea, cy)
    ann.close()
    liar, victim = (each.app._playing.session for each in (bea, cy))
    lie = encode(Status(Mark(99, "0" * 64), door="full"))
    liar.link.send(victim.table.me, liar.table.exchange.channel.to_one(victim.table.me, lie))
    bea.platform.freeze()
    world.run(2)
    bea.close()
    cy.open()
    assert cy.text == REMOVED
    ann.open()
    world.run(1)
    play(["a3b3"], cy)
    assert ann.moves == cy.moves == "a1b1a2b2a3b3"


def test_removing_one_of_three_needs_the_other(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3)
    play(["a1b1", "a2b2", "a3b3"], ann, bea, cy)
    ann.click("People", "Remove Cy")
    assert (bea.text, cy.text) == ("Go on without Cy? Ann wants them out of this room.", "")
    bea.click("Allow")
    world.run(4)
    assert (ann.text, bea.text, cy.text) == ("", "", REMOVED)
    assert "Cy has been removed." in bea.told


def test_a_program_that_scans_the_invite_does_not_cost_the_friend_their_seat(world):
    host = Visitor(world)
    host.click("Create room", "Yellow")
    scanner = Visitor(world, host.invite, touches=False)
    world.run(2)
    scanner.close()
    world.run(6)
    assert host.screen.invite
    friend = Visitor(world, host.invite, player="Ben")
    world.run(2)
    play("12", host, friend)
    assert (host.names[1], host.screen.invite) == ("Ben", None)


def test_a_latecomer_is_told_that_they_watch_while_the_guest_has_touched_nothing(world):
    host, guest = friends(world, "1", touches=False)
    late = Visitor(world, host.invite)
    world.run(2)
    board, audience = late.screen.board, late.screen.players.audience
    assert (board.role, board.scene.why_not) == ("You are watching", "You are watching.")
    assert audience == host.screen.players.audience == "1 watching"
    guest.close()
    world.run(6)
    assert (late.screen.board.role, late.screen.players.audience) == ("You are Red", "")
