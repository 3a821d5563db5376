from collections import Counter
from random import Random

import pytest

from benchmarks.bots.players import computer, greedy_linkage, match, perfect_linkage_winner
from parlor_client.bots import choose_move
from parlor_client.games.linkage.bot_board import board_of, lay, moves, notation
from parlor_client.games.linkage.bot_endgame import may_end_within
from parlor_client.games.linkage.rules import Position
from tests.games.playing import random_game
from tests.support.quick import assert_reaches, fewer


@pytest.mark.parametrize("seed", range(20))
def test_the_bots_board_follows_the_rules(seed):
    rng, position = Random(seed), Position()
    board = board_of(position)
    while not position.over:
        assert sorted(map(notation, moves(board))) == sorted(position.moves())
        assert list(moves(board)) == list(moves(board_of(position)))
        move = rng.choice(list(moves(board)))
        board, position = lay(board, *move), position.play(notation(move))
        assert (board.turn, board.regions) == (position.turn, position.regions)
    assert not board.free


def test_the_end_is_seen_coming():
    for seed in range(50):
        history = random_game("linkage", seed)
        for plates in range(5):
            assert may_end_within(plates, board_of(history[-1 - plates]).free)
        assert not may_end_within(0, board_of(history[-2]).free)
        assert not may_end_within(4, board_of(history[8]).free)


def test_hard_plays_the_last_four_plates_perfectly_however_short_the_time():
    met = Counter()
    for seed in range(80, 80 + fewer(120)):
        for position in random_game("linkage", seed)[-5:-1]:
            mover = position.turn
            winners = {m: perfect_linkage_winner(position.play(m)) for m in position.moves()}
            if len(set(winners.values())) == 2:
                move = choose_move(position, "hard", rng=Random(seed), slices=1)
                assert winners[move] == mover
                met["spoilable"] += 1
                following = map(position.play, winners)
                met["pass"] += any(p.turn == mover and not p.over for p in following)
    assert_reaches(met, ["spoilable"], least=41)
    assert_reaches(met, ["pass"])


@pytest.mark.parametrize(("level", "wins"), [("easy", range(3)), ("hard", range(8, 11))])
def test_easy_loses_to_a_greedy_player_and_hard_beats_it(level, wins):
    games = match(Position(), computer(level, 60), greedy_linkage, 10)
    assert sum(history[-1].winner == seat for seat, history in games) in wins
