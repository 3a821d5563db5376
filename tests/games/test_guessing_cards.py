"""The general computer's guesses at cards that it has not seen."""

from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import pytest

from examples.mole import rules as mole
from parlor_client.bots import choose_move
from parlor_client.bots.guessing import guesses
from parlor_client.browser.dev.playthrough import Playthrough
from parlor_client.games.cards import DECK, take, unseen
from parlor_client.games.crazy_eights import rules as eights
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL


@dataclass(frozen=True)
class Tricks:
    """Four are dealt a whole deck, pass a card to the next, and follow suit. Most tricks win."""

    hands: tuple = ((),) * 4
    dealt: tuple = ()
    passed: tuple = ()
    played: tuple = ()
    leader: int = 0
    won: tuple = (0,) * 4

    draws_from = "deck"
    over = property(lambda self: len(self.played) == 52 and HIDDEN not in self.dealt)
    winner = property(lambda self: self.won.index(max(self.won)) if self.over else None)
    is_passing = property(lambda self: len(self.dealt) == 52 and len(self.passed) < 4)
    cards_go_to = property(lambda self: (self.turn + 1) % 4 if self.is_passing else None)

    @property
    def turn(self):
        if len(self.dealt) < 52 or len(self.played) == 52:
            return REVEAL if self.played else CHANCE
        return (self.leader + len(self.passed + self.played)) % 4

    @property
    def secret_of(self):
        if self.turn == CHANCE:
            return len(self.dealt) % 4
        return (self.turn, self.cards_go_to) if self.is_passing else None

    def cards_shown(self, move):
        return (move,)

    def moves(self):
        if self.turn == CHANCE:
            return unseen(DECK, self.dealt)
        hand, lying = self.hands[self.turn], len(self.played) % 4
        if HIDDEN in hand or HIDDEN in self.dealt[self.turn :: 4]:
            return unseen(DECK, self.played)
        return [card for card in hand if lying and card[1] == self.played[-lying][1]] or list(hand)

    def play(self, move):
        if move != HIDDEN and move not in self.moves():
            raise ValueError("Follow suit with a card of yours.")
        hands = list(self.hands)
        if self.turn == CHANCE:
            hands[self.secret_of] += (move,)
            return replace(self, hands=tuple(hands), dealt=(*self.dealt, move))
        hands[self.turn] = take(hands[self.turn], move)
        if self.is_passing:
            if len(passed := (*self.passed, move)) == 4:
                hands = [(*hand, passed[n - 1]) for n, hand in enumerate(hands)]
            return replace(self, hands=tuple(hands), passed=passed)
        after = replace(self, hands=tuple(hands), played=(*self.played, move))
        if len(after.played) % 4:
            return after
        trick = after.played[-4:]
        best = max((card for card in trick if card[1] == trick[0][1]), key=DECK.index)
        taker = (self.leader + trick.index(best)) % 4
        won = tuple(count + (n == taker) for n, count in enumerate(self.won))
        return replace(after, leader=taker, won=won)


def at_random(start, rng, until):
    """The true position, and the playthrough of the way there."""
    position, playthrough = start, Playthrough.begin(start)
    while not until(position):
        move = rng.choice(position.moves())
        position, playthrough = position.play(move), playthrough.plus(move).going_on()
    return position, playthrough


def worlds_of(start, playthrough, slices):
    seen, moves = playthrough.seen_by(playthrough.public.turn)
    return seen, list(filter(None, islice(guesses((start, moves), seen, Random(0)), slices)))


@pytest.mark.parametrize("played", [0, 21, 38, 50])
@pytest.mark.parametrize("seed", range(3))
def test_guesses_fit_the_cards_played_and_passed_and_the_suits_not_followed(seed, played):
    def until(position):
        return len(position.passed) == 4 and len(position.played) == played

    true, playthrough = at_random(Tricks(), Random(seed), until)
    _, worlds = worlds_of(Tricks(), playthrough, slices=250)
    me, position, voids = true.turn, Tricks(), set()
    for step in playthrough.since:
        if (lying := len(position.played) % 4) and step.move[1] != position.played[-lying][1]:
            voids.add((position.turn, position.played[-lying][1]))
        position = position.play(step.move)
    assert len(worlds) >= 15
    for world in worlds:
        assert (world.hands[me], world.played) == (true.hands[me], true.played)
        assert (world.passed[me], world.passed[me - 1]) == (true.passed[me], true.passed[me - 1])
        assert sorted(sum(world.hands, world.played)) == sorted(DECK)
        assert not voids & {(n, card[1]) for n, hand in enumerate(world.hands) for card in hand}
    assert played > 21 or len({tuple(map(frozenset, world.hands)) for world in worlds}) > 10


@pytest.mark.parametrize("seed", range(3))
def test_guesses_fit_through_new_stocks_and_cards_played_as_they_were_drawn(seed):
    def until(position):
        return position.shuffles == 2 and position.left < 3 and position.turn != CHANCE

    true, playthrough = at_random(eights.start(6), Random(seed), until)
    _, worlds = worlds_of(eights.start(6), playthrough, slices=250)
    assert len(worlds) > 1
    for world in worlds:
        assert (world.discards, world.standing) == (true.discards, true.standing)
        assert world.players[true.turn] == true.players[true.turn]
        hands = sum((player.hand for player in world.players), ())
        assert sorted(hands + world.stock + world.discards) == sorted(DECK)


def test_of_equal_cards_it_believes_what_it_was_shown_and_not_what_it_was_told():
    moves = "agent ? ? ? ? 2 agent agent 3 ? mole".split()  # noqa: SIM905
    seen = mole.Position(5)
    for move in moves:
        seen = seen.play(move)
    worlds = filter(None, islice(guesses((mole.Position(5), moves), seen, Random(0)), 100))
    assert {world.roles.index("mole") for world in worlds} == {2, 3, 4}


def test_it_votes_for_the_mole_that_it_has_seen():
    moves = ["agent", HIDDEN, HIDDEN, "3", "mole", "mole"]
    seen = mole.Position(3)
    for move in moves:
        seen = seen.play(move)
    past = mole.Position(3), moves
    assert {
        choose_move(seen, "medium", rng=Random(n), slices=250, past=past) for n in range(5)
    } == {"3"}
