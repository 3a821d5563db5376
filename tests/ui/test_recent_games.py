"""The lobby's list of finished games."""

import pytest

from parlor_client.links.reviews import MAX_FRAGMENT
from parlor_client.storage import recent
from parlor_client.storage.recent import RecentGame
from parlor_client.ui.offers import Do
from tests.table.kit_games import kit_games  # noqa: F401
from tests.table.virtual import FickleStorage
from tests.ui.visitors import Visitor, company, play


@pytest.mark.slow
@pytest.mark.usefixtures("kit_games")
def test_a_game_that_is_too_long_for_a_link_can_be_reviewed(world):
    moves = ("again",) * (MAX_FRAGMENT // 6) + ("win",)
    ann = Visitor(world, game="stakes")
    ann.click("Play on this device", "Odd")
    play(moves, ann)
    ann.click("Leave", "Review")
    ann.open()
    assert ann.screen.board.scene.moves == moves
    assert not ann.do(Do.COPY_REVIEW)
    assert Visitor(world, ann.address.fragment).text == "This game is too long for a link."


def test_older_games_make_room_for_a_long_one():
    storage, half = FickleStorage(), "x" * (recent.MAX_TOTAL // 2)
    games = [RecentGame(letter * 32, half, "won", 1) for letter in "abc"]
    for game in games:
        recent.remember(storage, game)
    assert recent.recent_games(storage) == [games[2], games[1]]


def test_a_deal_in_which_nobody_has_moved_is_no_game(world):
    ann, _ = company(world, "crazy-eights", 2)
    assert ann.screen.board.scene.moves
    ann.click("Leave", "Keep it for later")
    assert ann.screen.recent == ()
