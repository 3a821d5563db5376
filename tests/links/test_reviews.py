"""Review links, without a browser."""

import random

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.links.reviews import Review


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_review_link_holds_the_whole_game(game, seed):
    rng, moves, positions = random.Random(seed), [], [game.start()]
    while not positions[-1].over:
        moves.append(rng.choice(positions[-1].moves()))
        positions.append(positions[-1].play(moves[-1]))
    in_order = tuple(range(terms_for(game).seats))
    side = (1, 0) if seed % 2 and game.either_side_starts else in_order
    whole = Review(game, tuple(moves), tuple(positions), side, terms=terms_for(game))
    resigned = whole._replace(
        moves=whole.moves[:3], positions=whole.positions[:4], resigned_side=seed % 2
    )

    assert Review.from_fragment(whole.fragment) == whole
    assert Review.from_fragment(resigned.fragment) == resigned


@pytest.mark.parametrize(
    ("fragment", "moves"),
    [
        ("review/four-in-a-row/4453", "4 4 5 3"),
        ("review/Four-In-A-Row/4,4,%205.", "4 4 5"),
        ("review/linkage/ra1b1yc5c4", "Ra1b1 Yc4c5"),
        ("review/linkage", ""),
    ],
)
def test_review_links_as_people_write_them(fragment, moves):
    review = Review.from_fragment(fragment)

    assert (review.moves, review.damage) == (tuple(moves.split()), None)


@pytest.mark.parametrize(
    ("moves", "damage"),
    [
        ("4-8-4", "Move 2, “8”, is wrong. A move is a column, 1 to 7."),
        ("1111111", "Move 7, “1”, is wrong. Column 1 is full."),
        ("1-2-1-2-1-2-1-2", "Move 8, “2”, is wrong. The game is over."),
    ],
)
def test_a_damaged_link_says_which_move_is_wrong(moves, damage):
    assert (
        Review.from_fragment(f"review/four-in-a-row/{moves}").damage
        == f"This link is damaged. {damage}"
    )
