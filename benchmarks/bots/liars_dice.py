"""Hard against players that go by plain probability, and level against level."""

from collections.abc import Iterator
from dataclasses import replace
from math import comb
from random import Random

from benchmarks.bots.players import Player, computer
from benchmarks.bots.rows import Figure, share
from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.games.liars_dice.rules import LIAR, Position, start


def _chance(position: Position, move: str) -> float:
    """That a bid is true or a call right, by the mover's own dice."""
    if move == LIAR:
        return 1 - _chance(position, position.bids[-1].move)
    count, face = move.split("x")
    hand = position.hands[position.turn]
    wanted, unseen = max(int(count) - hand.count(face), 0), sum(position.dice) - len(hand)
    return sum(comb(unseen, n) * 5 ** (unseen - n) for n in range(wanted, unseen + 1)) / 6**unseen


def _likeliest(position: Position, moves: list[str], rng: Random) -> str:
    return max(rng.sample(moves, len(moves)), key=lambda move: _chance(position, move))


def likeliest(position: Position, rng: Random) -> str:
    """The bid or the call that is most likely to be right."""
    return _likeliest(position, list(position.moves()), rng)


def doubter(position: Position, rng: Random) -> str:
    """Calls a bid that is more likely false than true, and otherwise makes the likeliest."""
    bids = [move for move in position.moves() if move != LIAR]
    if not bids or (position.bids and _chance(position, LIAR) > 0.5):
        return LIAR
    return _likeliest(position, bids, rng)


def wins(player: Player, opponent: Player, seed: int, seats: int = 2, dice: str = "5") -> bool:
    """Each sees only their own hand."""
    position, rng, seat = start(seats, dice), Random(seed), seed % seats
    while not position.over:
        if (turn := position.turn) == CHANCE:
            move = rng.choice(position.moves())
        else:
            hands = [hand and HIDDEN for hand in position.hands]
            hands[turn] = position.hands[turn]
            move = (player if turn == seat else opponent)(
                replace(position, hands=tuple(hands)), rng
            )
        position = position.play(move)
    return position.winner == seat


def measure(slices: int) -> Iterator[Figure]:
    easy, medium, hard = (computer(level, slices) for level in ("easy", "medium", "hard"))
    for dice in "53":
        for opponent in likeliest, doubter:
            won = [wins(hard, opponent, seed, dice=dice) for seed in range(200)]
            yield share(f"{dice} dice: hard beats {opponent.__name__}", won, 0.6)
    yield share("medium beats easy", [wins(medium, easy, seed) for seed in range(200)])
    yield share("hard beats medium", [wins(hard, medium, seed) for seed in range(200)])
    won = [wins(hard, likeliest, seed, seats=4) for seed in range(60)]
    yield share("hard beats three of likeliest", won)
