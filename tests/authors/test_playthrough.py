"""What `parlor dev` and `parlor check` show each player is what a real table shows them."""

import pytest

from examples import battleship, mole, rock_paper_scissors
from parlor.check.real_table import RealTable
from parlor.check.variants import variants
from parlor_client.browser.dev.playthrough import Playthrough
from parlor_client.games import crazy_eights, hearts, liars_dice
from parlor_client.games.kit import HIDDEN

GAMES = [
    (rock_paper_scissors, ""),
    (battleship, ""),
    (liars_dice, "seats=2, dice='3'"),
    (mole, "seats=5"),
    (crazy_eights, "seats=3"),
    (hearts, "length='hand'"),
]


@pytest.mark.parametrize(("package", "terms"), GAMES, ids=[each.GAME.slug for each, _ in GAMES])
def test_before_each_choice_every_player_has_seen_the_same(package, terms):
    game = variants(package.GAME)[terms]
    table, playthrough, hidden = RealTable(game, seed=1), Playthrough.begin(game.start()), 0
    for _ in table.play():
        moves = table.true_moves
        for move in moves[len(playthrough.opened().moves) :]:
            playthrough = playthrough.plus(move).going_on()
        for player in range(len(game.sides)):
            seen = playthrough.seen_by(player).moves
            assert table.seen_by(player).moves[: len(moves)] == seen
            hidden += HIDDEN in seen
    assert hidden
