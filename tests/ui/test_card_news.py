"""What a screen reader is told in a card game."""

from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor


def test_a_draw_is_described_to_the_one_who_drew_and_only_mentioned_to_the_other(world):
    ann = Visitor(world, game="crazy-eights", room_name="Kitchen")
    ann.click("Create room")
    bea = Visitor(world, room_name="Kitchen")
    bea.click("Join room")
    world.run(3)
    assert any(words.startswith("The top card is") for words in bea.heard)
    ann.heard.clear()
    bea.heard.clear()
    ann.do(Do.MOVE, "draw")
    assert "has drawn the" in ann.heard[-1]
    assert bea.heard == ["Blue draws", "Blue now has 8 cards"]
