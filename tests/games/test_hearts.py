from random import Random

import pyspiel
import pytest

from parlor_client.games.cards import DECK, RANKS, SUITS
from parlor_client.games.hearts import GAME
from parlor_client.games.hearts.rules import NOT_MINE, Position, cards_in
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL
from parlor_client.games.narration import narration
from parlor_client.games.queries import seen_by
from tests.games.hearts_hands import NO_PASS, after, as_seen, deal, random_moves

ACTIONS = [rank + suit for rank in RANKS for suit in SUITS]
"""As OpenSpiel numbers the cards."""
NAMES = "Ann", "Bea", "Cy", "Di"
BY_SUIT = deal(*(" ".join(rank + suit for rank in RANKS) for suit in "DCHS"))
"""Player 1 has all clubs, and so takes every trick."""


def to_the_lead(position):
    while position.seeks_lead and position.moves() == [NOT_MINE]:
        position = position.play(NOT_MINE)
    return position


@pytest.mark.parametrize(
    ("hands_played", "direction"), [(0, "Left"), (1, "Right"), (2, "Across"), (3, "No")]
)
@pytest.mark.not_quick
def test_random_hands_agree_with_open_spiel(hands_played, direction):
    reference, rng, moons = pyspiel.load_game("hearts"), Random(direction), 0
    for number in range(60):
        position, state = Position(1, hands_played=hands_played), reference.new_initial_state()
        ways = {state.action_to_string(a).split()[0]: a for a in state.legal_actions()}
        state.apply_action(ways[direction])
        # Every other deal is hardly shuffled, which gives the long suits that the rare rules need.
        mixed = sorted(DECK, key=lambda c: DECK.index(c) + rng.gauss(0, 99 if number % 2 else 3))
        hands = [" ".join(mixed[at : at + 13]) for at in rng.sample(range(0, 52, 13), 4)]
        for card in deal(*hands):
            position = position.play(card)
            state.apply_action(ACTIONS.index(card))
        while not state.is_terminal():
            position = to_the_lead(position)
            assert (position.over, position.turn) == (False, state.current_player())
            cards = {card for move in position.moves() for card in cards_in(move)}
            assert cards == {ACTIONS[action] for action in state.legal_actions()}
            position = position.play(move := rng.choice(position.moves()))
            for card in cards_in(move):
                state.apply_action(ACTIONS.index(card))
        assert (position.over, position.moves()) == (True, [])
        assert [26 - score for score in position.scores] == state.returns()
        moons += sum(position.scores) == 78
    assert moons


@pytest.mark.parametrize(("length", "goal"), [("hand", 1), ("50", 50), ("100", 100)])
def test_the_game_ends_with_the_hand_that_reaches_its_length(length, goal):
    moves = random_moves(first := GAME.start(length=length), seed=1)
    before, last = after(first, moves[:-1]), after(first, moves)
    assert max(before.scores) < goal <= max(last.scores)
    assert (before.winners, last.scores[last.winners[0]]) == ((), min(last.scores))


def test_the_moon_costs_the_others_and_a_tie_is_shared():
    dealt = after(Position(50, (30, 20, 0, 24), hands_played=3), BY_SUIT)
    assert after(dealt, random_moves(dealt, 0)).standing == (56, 20, 26, 50)
    dealt = after(Position(50, (30, 26, 0, 24), hands_played=3), BY_SUIT)
    last = after(dealt, random_moves(dealt, 0))
    assert (last.winner, last.winners) == (None, (1, 2))


@pytest.mark.parametrize("player", [0, 1, 2, 3, None])
def test_every_screen_follows_the_game_and_sees_only_its_own_cards(player):
    true = seen = GAME.start(length="100")
    for move in random_moves(true, seed=2):
        assert (seen.turn, seen.secret_of, seen.taken) == (true.turn, true.secret_of, true.taken)
        assert move in seen.moves()
        if seen.turn == player:
            assert sorted(seen.moves()) == sorted(true.moves())
        for other, hand in enumerate(seen.hands):
            given = seen.passes[player] if player is not None and seen.received(other) else ()
            assert other == player or set(hand) <= {HIDDEN, *given}
        seen = seen.play(move if player in (seen_by(true) or [player]) else HIDDEN)
        true = true.play(move)
        if not true.dealt:
            assert (seen.turn, seen.over, seen.scores) == (REVEAL, False, true.scores)
            seen = true
    assert true.hands_played > 4


def test_cards_are_received_only_when_all_have_passed():
    position = after(GAME.start(), [*BY_SUIT, "2D3D4D", "2C3C4C", "2H3H4H"])
    assert (position.secret_of, position.cards_go_to) == ((3, 0), 0)
    assert [len(hand) for hand in position.hands] == [10, 10, 10, 13]
    assert position.play("QSKSAS").hands[0][-3:] == ("QS", "KS", "AS")


def test_a_revoke_passes_on_other_screens_and_fails_once_the_cards_are_shown():
    """Even on the screen that passed the club, which has to stay in step with the table."""
    moves = [*BY_SUIT, "2D3D4D", "3C4C5C", "2H3H4H", "2S3S4S", NOT_MINE, "2C"]
    assert after(GAME.start(), as_seen(GAME.start(), moves, 1)).play("5H").turn == 3
    with pytest.raises(ValueError, match="follow suit: clubs"):
        after(GAME.start(), moves).play("5H")


def test_if_nobody_owns_up_to_the_two_of_clubs_the_cards_are_shown():
    denied = [NOT_MINE] * 4
    assert after(NO_PASS, [HIDDEN] * 52 + denied).turn == REVEAL
    with pytest.raises(ValueError, match="two of clubs leads"):
        after(NO_PASS, BY_SUIT + denied[:2])


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "2D", "three cards"),
        ("", "2D2D3D", "three cards"),
        ("", "2D3DAS", "do not hold"),
        ("2D3D4D 3C4C5C 2H3H4H 2S3S4S no 2C", "AS", "do not hold the ace of spades"),
        ("2D3D4D 3C4C5C 2H3H4H 2S3S4S no 2C", "3C4C", "one card"),
        ("2D3D4D 3C4C5C 2H3H4H 2S3S4S no 2C 3C", "QS", "first trick"),
        ("2D3D4D 3C4C5C 2H3H4H 2S3S4S no 2C 3C 5S 5D", "AH", "cannot be led"),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    with pytest.raises(ValueError, match=reason):
        after(GAME.start(), BY_SUIT + moves.split()).play(move)


def test_a_pass_may_be_typed_in_any_order():
    assert GAME.read_move("A♥, 2c q♠") == "2CQSAH"


def test_the_record_tells_a_deal_once_and_leaves_out_the_search_for_the_lead():
    moves = [*BY_SUIT, "2D3D4D", "3C4C5C", "2H3H4H", "2S3S4S", "no", "2C", "3C", "5S", "5D"]
    public = as_seen(GAME.start(), moves, None)
    positions = [after(GAME.start(), public[:count]) for count in range(len(moves) + 1)]
    told = narration(GAME, as_seen(GAME.start(), moves, 0), positions, NAMES, range(len(moves)))
    assert [words for words in told if words is not None] == [
        "Hand 1 is dealt.",
        "Ann passes Bea the 2 of diamonds, 3 of diamonds, 4 of diamonds.",
        "Bea passes three cards to Cy.",
        "Cy passes three cards to Di.",
        "Di passes Ann the 2 of spades, 3 of spades, 4 of spades.",
        "Bea plays the 2 of clubs.",
        "Cy plays the 3 of clubs.",
        "Di plays the 5 of spades.",
        "Ann plays the 5 of diamonds. Cy takes the trick.",
    ]


def test_a_screen_reader_hears_one_hand_the_trick_and_the_result():
    moves = BY_SUIT + random_moves(after(NO_PASS, BY_SUIT), 0, lambda now: now.turn == CHANCE)
    held, _, trick, *_ = after(NO_PASS, as_seen(NO_PASS, moves[:54], 3)).describe(NAMES)
    assert held.startswith("Di holds: 2 of spades, 3 of spades")
    assert trick == "On the table: 2 of clubs from Bea."
    assert after(NO_PASS, moves).describe(NAMES) == [
        "Bea shoots the moon! The others get 26 points each.",
        "Score: 26 for Ann, 0 for Bea, 26 for Cy, 26 for Di.",
    ]
