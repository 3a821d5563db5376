from random import Random

import pytest

from benchmarks.bots.hearts import points
from benchmarks.bots.players import at_random, computer
from parlor_client.bots import LEVELS, choose_move
from parlor_client.games.hearts import GAME
from parlor_client.games.hearts.bot import _deals
from tests.games.hearts_hands import after, as_seen, random_moves

FIRST = GAME.start(length="hand")


def turns(seed, step):
    """Positions with a player to move: with all cards known, and as that player sees them."""
    moves = random_moves(FIRST, seed)
    for count in range(52, len(moves), step):
        true = after(FIRST, moves[:count])
        yield true, after(FIRST, as_seen(FIRST, moves[:count], true.turn))


@pytest.mark.parametrize("level", LEVELS)
def test_it_plays_the_same_whether_or_not_it_could_see_the_other_hands(level):
    for true, seen in turns(seed=1, step=2):
        chosen = {choose_move(each, level, rng=Random(0), slices=40) for each in (true, seen)}
        assert len(chosen) == 1
        assert chosen <= set(true.moves())


def test_its_guesses_fit_what_it_passed_and_who_failed_to_follow_suit():
    for true, seen in list(turns(seed=3, step=5))[2:]:
        me, guesses = true.turn, list(_deals(seen, Random(0)))
        assert guesses
        for hands in guesses[:5]:
            assert sorted(sum(hands, [])) == sorted(sum(true.hands, ()))  # noqa: RUF017
            assert list(map(len, hands)) == list(map(len, true.hands))
            assert set(true.passes[me]) - set(true.played) <= set(hands[true.receiver(me)])
            for trick in true.tricks:
                led = trick.cards[0][1]
                failed = [player for player, card in trick.plays if card[1] != led]
                assert not any(card[1] == led for player in failed for card in hands[player])


@pytest.mark.not_quick
def test_hard_takes_under_half_the_points_of_each_random_player():
    hands = [points(computer("hard", 60), at_random, seed) for seed in range(24)]
    own, *others = map(sum, zip(*hands, strict=True))
    assert 2 * own <= min(others)
