"""On one device, nobody's secrets show but those of the player who has it in hand."""

from dataclasses import dataclass, replace

from parlor_client.games import GAMES
from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor


@dataclass(frozen=True)
class Whispers:
    """For three. A player may peek at a secret number, and then whispers a word to the next."""

    said: tuple[str, ...] = ()
    player: int = 0
    over, winner = False, None

    @property
    def turn(self):
        return CHANCE if self.said[-1:] == ("peek",) else self.player

    @property
    def secret_of(self):
        if self.turn == CHANCE:
            return self.player
        return (self.player, (self.player + 1) % 3) if self.said[-1:] == ("lean",) else None

    def moves(self):
        if self.turn == CHANCE:
            return ["7"]
        return ["psst"] if self.secret_of else ["peek", "lean"]

    def play(self, move):
        step = move in ("psst", HIDDEN) and self.turn != CHANCE
        return Whispers((*self.said, move), (self.player + step) % 3)

    def describe(self, names):
        return list(self.said)


def all_that_shows(device):
    board = device.screen.board
    record = *board.move_list.moves, *filter(None, board.move_list.words)
    return " ".join([*board.scene.moves, *record, *board.in_words, *device.heard, *device.told])


def test_a_secret_of_two_shows_to_each_in_turn_and_a_players_own_draw_covers_nothing(
    world, monkeypatch
):
    game = replace(GAMES["liars-dice"], start=lambda **_: Whispers(), narrate=None)
    monkeypatch.setitem(GAMES, game.slug, game)
    device = Visitor(world, game=game.slug, seats=3)
    device.click("Play on this device", "I am Player 1")
    device.do(Do.MOVE, "peek")
    assert (device.text, device.screen.board.scene.moves) == ("", ("peek", "7"))
    for number, sees in (2, ("?", "psst")), (3, ("?", "?")), (1, ("7", "psst")):
        device.do(Do.MOVE, "lean")
        device.do(Do.MOVE, "psst")
        assert not {"7", "psst"} & set(all_that_shows(device).replace(".", "").split())
        device.click(f"I am Player {number}")
        assert device.screen.board.scene.moves[1:4:2] == sees


def test_a_hand_of_hearts_shows_only_the_holders_cards(world):
    device = Visitor(world, game="hearts", seats=4, options=(("length", "hand"),))
    device.click("Play on this device")
    world.run(2)
    while len(device.screen.board.scene.position.tricks) < 3:
        scene = device.screen.board.scene
        if not scene.my_turn:
            assert {card for hand in scene.position.hands for card in hand} == {HIDDEN}
            device.click(*device.labels)
            scene = device.screen.board.scene
        assert [scene.position.sees(n) for n in range(4)] == [n == scene.player for n in range(4)]
        assert device.do(Do.MOVE, scene.position.moves()[0])
        world.run(2)
