"""What the rest of Parlor relies on, for every game in the registry."""

import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor_client.games import GAMES
from parlor_client.games.kit import CHANCE
from parlor_client.games.queries import passers, seat_range, terms_for, winners
from parlor_client.outside.declaration import declaration_faults
from tests.games.playing import random_game, rolled

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_a_game_introduces_itself(game):
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", game.slug)
    assert sys.modules[game.package].GAME is game
    assert list(declaration_faults(game)) == []
    assert all([game.title, game.summary, game.notation, game.rules, *game.rules])
    assert game.start().turn in (0, CHANCE)


@every_game
@pytest.mark.parametrize("seed", range(5))
def test_positions_keep_the_kits_promises(game, seed):
    seats = seat_range(game)[seed % len(seat_range(game))]
    terms = {option.name: option.choices[seed % len(option.choices)] for option in game.options}
    terms |= {"seats": seats} if game.fewest else {}
    *history, end = random_game(game.slug, seed, **terms)
    for position, again in zip(history, random_game(game.slug, seed, **terms), strict=False):
        # Only chance may list a move more than once, and it may have hundreds.
        moves = sorted(set(position.moves()))[::12] if position.turn == CHANCE else position.moves()
        assert position.turn in (*range(seats), CHANCE)
        assert position.winner is None
        assert len({position.play(move) for move in moves}) == len(moves) > 0
        assert (position, hash(position)) == (again, hash(again))  # Playing changed nothing.
        for move in moves:
            assert re.fullmatch(r"[A-Za-z0-9]{1,16}", move)
            assert game.read_move(move) == game.read_move(f" {move.swapcase()} ") == move

    assert set() < set(winners(end, seats)) <= set(range(seats))
    assert not end.moves()
    with pytest.raises(ValueError, match=r"\w"):
        end.play(history[-1].moves()[0])
    if game.tally and end.winner is not None:
        assert game.tally(end).favours == end.winner


@every_game
def test_every_move_changes_the_description(game):
    history, names = random_game(game.slug, 0), game.sides[: terms_for(game).seats]
    descriptions = {tuple(position.describe(names)) for position in history}
    assert len(descriptions) == len(set(history))


@every_game
@pytest.mark.parametrize("junk", ["", " ", "\0", "9" * 10_000, None, 4, True, 1.5, b"4", [], {}])
def test_junk_is_refused_in_words(game, junk):
    with pytest.raises(ValueError, match=r"^[A-Z].{,100}\.$"):
        rolled(game.slug)[1].play(junk)


@every_game
@given(typed=st.text())
@pytest.mark.not_quick
def test_any_typing_is_a_legal_move_or_a_refusal(game, typed):
    move, accepted, (_, position) = game.read_move(typed), False, rolled(game.slug)
    with suppress(ValueError):
        accepted = position.play(move) != position
    assert accepted == (move in position.moves())


@pytest.mark.parametrize(
    ("extra_turns", "before", "after", "passed"),
    [
        (False, 0, 1, ()),
        (False, 0, 0, (1,)),
        (False, 1, 1, (0,)),
        (True, 1, 1, ()),
        (lambda before, after: after.turn == 1, 1, 1, ()),
        (lambda before, after: after.turn == 1, 0, 0, (1,)),
    ],
)
def test_a_game_says_whether_a_second_move_follows_a_pass(extra_turns, before, after, passed):
    game = replace(GAMES["linkage"], extra_turns=extra_turns)
    before, after = (SimpleNamespace(turn=turn, over=False) for turn in (before, after))
    assert passers(game, before, after) == passed
    after.over = True
    assert passers(game, before, after) == ()


def test_rules_and_bots_need_neither_pygame_nor_a_browser():
    program = """
import sys
from parlor_client.bots import choose_move
from parlor_client.games import GAMES
print([name for name in sys.modules if name.endswith(".bot")])
for game in GAMES.values():
    position = game.start()
    while position.turn < 0:
        position = position.play(position.moves()[0])
    choose_move(position, "easy")
print([name for name in ("pygame", "js") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n[]\n"
