"""The computer. Medium follows rules of thumb, and easy forgets them half of the time.

Hard deals the unseen cards in ways that fit the play so far. In each deal it tries all its cards,
and plays the hand out by those rules. No level reads a hand but its own.
"""

from collections.abc import Iterator, Sequence
from random import Random

from parlor_client.games.cards import DECK, in_order, unseen

from .rules import PASSED, Position
from .tricks import COST, PLAYERS, QUEEN, RANK, allowed, cost, highest, scored

_DEALS = 60
_ABOVE_QUEEN = "KS", "AS"
_GUARDS = 4
"""With so many low spades, the high ones can wait for a safe moment."""


def search(position: Position, level: str, rng: Random) -> Iterator[str | None]:
    moves, hand = position.moves(), position.hands[position.turn]
    if len(moves) == 1 or (level == "easy" and rng.random() < 0.5):
        yield rng.choice(moves)
    elif position.is_passing:
        worst = sorted(in_order(hand), key=lambda card: _danger(card, hand))[-PASSED:]
        yield "".join(in_order(worst))
    else:
        yield _by_thumb(moves, hand, position.trick.cards, QUEEN not in position.played)
        if level == "hard":
            yield from _try_deals(position, rng)


def _danger(card: str, hand: Sequence[str]) -> float:
    """High cards take tricks, unless low ones of their suit can be played in their place."""
    suit = [other for other in hand if other[1] == card[1]]
    if card[1] == "S":
        is_guarded = sum(RANK[other] < RANK[QUEEN] for other in suit) >= _GUARDS
        return 0 if is_guarded or RANK[card] < RANK[QUEEN] else 20 + COST[card]
    lowest = min(RANK[other] for other in suit)
    return RANK[card] + lowest / 2 - len(suit) + 2 * COST[card]


def _by_thumb(
    cards: Sequence[str], hand: Sequence[str], trick: Sequence[str], queen_is_out: bool
) -> str:
    """One of `cards`: lead low, stay under the best card so far, and throw away what is worst."""
    if len(cards) == 1:
        return cards[0]
    if not trick:
        fears_spades = queen_is_out and any(card in hand for card in (QUEEN, *_ABOVE_QUEEN))
        spades = 8 if fears_spades else -3 * queen_is_out  # Low spades flush the queen out.
        return min(cards, key=lambda card: RANK[card] + COST[card] + spades * (card[1] == "S"))
    if cards[0][1] != trick[0][1]:
        risky = _ABOVE_QUEEN if queen_is_out else ()
        return max(cards, key=lambda card: RANK[card] + 2 * COST[card] + 9 * (card in risky))
    best, is_last = RANK[highest(trick)], len(trick) == PLAYERS - 1
    under = [card for card in cards if RANK[card] < best]
    if QUEEN in under:
        return QUEEN
    if under and not (is_last and not cost(trick)):
        return max(under, key=RANK.__getitem__)
    others = [card for card in cards if card != QUEEN]
    return (max if is_last else min)(others, key=RANK.__getitem__)


def _try_deals(position: Position, rng: Random) -> Iterator[str | None]:
    me, taken = position.turn, position.taken
    losses = dict.fromkeys(position.moves(), 0)
    for hands in _deals(position, rng):
        for card in losses:
            points = _play_out(position, [list(hand) for hand in hands], list(taken), card)
            losses[card] += PLAYERS * points[me] - sum(points)
            yield None
        yield min(losses, key=losses.__getitem__)


def _deals(position: Position, rng: Random) -> Iterator[list[list[str]]]:
    """The mover knows their hand, what they passed, and who has failed to follow which suit."""
    me, played = position.turn, position.played
    known: list[list[str]] = [[] for _ in range(PLAYERS)]
    known[me] = list(position.hands[me])
    if position.passes:
        known[position.receiver(me)] = unseen(position.passes[me], played)
    voids = {
        (player, trick.cards[0][1])
        for trick in (*position.tricks, position.trick)
        for player, card in trick.plays
        if card[1] != trick.cards[0][1]
    }
    holders = {
        card: [n for n in range(PLAYERS) if n != me and (n, card[1]) not in voids]
        for card in unseen(DECK, played + [card for hand in known for card in hand])
    }
    cards, sizes = list(holders), [len(hand) for hand in position.hands]
    for _ in range(_DEALS):
        hands = [list(hand) for hand in known]
        rng.shuffle(cards)
        for card in sorted(cards, key=lambda card: len(holders[card])):
            room = [sizes[n] - len(hands[n]) for n in holders[card]]
            if not any(room):
                break  # The cards before it have gone to the wrong hands.
            hands[rng.choices(holders[card], room)[0]].append(card)
        else:
            yield hands


def _play_out(
    position: Position, hands: list[list[str]], taken: list[int], card: str
) -> tuple[int, ...]:
    """What the hand costs each player after this card. Lists are quicker than positions."""
    player, trick, is_first = position.turn, list(position.trick.cards), not position.tricks
    queen_is_out = any(QUEEN in hand for hand in hands)
    while True:
        hands[player].remove(card)
        trick.append(card)
        queen_is_out &= card != QUEEN
        player = (player + 1) % PLAYERS
        if len(trick) == PLAYERS:
            player = (player + trick.index(highest(trick))) % PLAYERS
            taken[player] += cost(trick)
            trick, is_first = [], False
        if not (hand := hands[player]):
            return scored(taken)
        card = _by_thumb(allowed(hand, trick, is_first, any(taken)), hand, trick, queen_is_out)
