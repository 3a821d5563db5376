"""Two small card games, which between them use all that a deck can do."""

from dataclasses import dataclass, replace

from parlor_client.games.cards import take, unseen
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Game
from parlor_client.games.queries import terms_for
from parlor_client.links.invites import Invite
from parlor_client.table.log.entries import Move
from parlor_client.table.log.time_left import put
from tests.table.world import Person

CARDS = tuple(rank + suit for suit in "CH" for rank in "234567")
TILES = tuple("aaabbbcccddddeeee")


@dataclass(frozen=True)
class Tricks:
    """Two hands of three tricks. Each passes a card, and follows suit. It needs every player."""

    hands: tuple[tuple[str, ...], ...]
    won: tuple[int, ...]
    dealt: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    hands_played: int = 0

    @property
    def count(self):
        return len(self.hands)

    @property
    def draws_from(self):
        return "deck" if len(self.dealt) < 3 * self.count else None

    @property
    def turn(self):
        if self.draws_from:
            return CHANCE
        if len(self.played) == len(self.dealt):
            return REVEAL
        return len(self.passed + self.played) % self.count

    @property
    def cards_go_to(self):
        is_passing = not self.draws_from and len(self.passed) < self.count
        return (self.turn + 1) % self.count if is_passing else None

    @property
    def secret_of(self):
        if self.draws_from:
            return len(self.dealt) % self.count
        return None if self.cards_go_to is None else (self.turn, self.cards_go_to)

    @property
    def over(self):
        return self.hands_played == 2

    @property
    def winner(self):
        is_clear = self.over and self.won.count(max(self.won)) == 1
        return self.won.index(max(self.won)) if is_clear else None

    def cards_shown(self, move):
        return (move,)

    def moves(self):
        if self.over or self.turn == REVEAL:
            return []
        if self.draws_from:
            return unseen(CARDS, self.dealt)
        hand, trick = self.hands[self.turn], len(self.played) % self.count
        if HIDDEN in hand:
            return unseen(CARDS, self.played)
        return [card for card in hand if trick and card[1] == self.played[-trick][1]] or list(hand)

    def play(self, move):
        if move not in self.moves() and not (move == HIDDEN and self.secret_of is not None):
            raise ValueError("Follow suit with a card of yours.")
        if self.draws_from:
            hands = put(self.hands, self.secret_of, (*self.hands[self.secret_of], move))
            return replace(self, hands=hands, dealt=(*self.dealt, move))
        hands = put(self.hands, self.turn, take(self.hands[self.turn], move))
        if self.cards_go_to is not None:
            passed = *self.passed, move
            if len(passed) == self.count:
                hands = tuple((*hand, passed[n - 1]) for n, hand in enumerate(hands))
            return replace(self, hands=hands, passed=passed)
        played, won = (*self.played, move), self.won
        if len(played) % self.count == 0:
            trick = played[-self.count :]
            best = trick.index(max(card for card in trick if card[1] == trick[0][1]))
            won = put(won, best, won[best] + 1)
        if len(played) == len(self.dealt) and HIDDEN not in self.dealt:
            return Tricks(hands, won, hands_played=self.hands_played + 1)
        return replace(self, hands=hands, played=played, won=won)

    def describe(self, names):
        return [f"{name} has {tricks}." for name, tricks in zip(names, self.won, strict=True)]


@dataclass(frozen=True)
class Shed:
    """Lay tiles until you have none. One may be drawn, drawn for the next to see, or turned up."""

    hands: tuple[tuple[str, ...], ...]
    due: tuple[object, ...]
    """Who sees each of the next draws."""
    stock: tuple[str, ...] = TILES
    drawn: tuple[str, ...] = ()
    laid: tuple[str, ...] = ()
    shuffles: int = 0
    player: int = 0
    out: tuple[int, ...] = ()

    @property
    def draws_from(self):
        return f"stock {self.shuffles}"

    @property
    def turn(self):
        return CHANCE if self.due else self.player

    @property
    def secret_of(self):
        return self.due[0] if self.due else None

    @property
    def over(self):
        return self.winner is not None

    @property
    def winner(self):
        rest = [n for n in range(len(self.hands)) if n not in self.out]
        done = (n for n in rest if not (self.due or (self.hands[n] and rest[1:])))
        return next(done, None)

    def cards_shown(self, move):
        return (move,) if move in TILES else ()

    def moves(self):
        if self.over:
            return []
        if self.due:
            return unseen(self.stock, self.drawn)
        hand = self.hands[self.player]
        draws = ["draw", "share", "turn"] if len(self.drawn) < len(self.stock) else []
        mixes = ["mix"] if self.laid and self.shuffles < 2 else []
        return sorted(set(TILES if HIDDEN in hand else hand)) + draws + mixes

    def play(self, move):
        if move not in self.moves() and not (move == HIDDEN and self.secret_of is not None):
            raise ValueError("Lay a tile of yours, or draw.")
        if self.due:
            after = replace(self, due=self.due[1:], drawn=(*self.drawn, move))
            if (to := self.due[0]) is None:
                return replace(after, laid=(*self.laid, move))
            to = to if isinstance(to, int) else to[0]
            return replace(after, hands=put(self.hands, to, (*self.hands[to], move)))
        after, me = replace(self, player=self._next(self.player)), self.player
        if move == "mix":
            return replace(after, stock=self.laid, drawn=(), laid=(), shuffles=self.shuffles + 1)
        if move in TILES:
            hands = put(self.hands, me, take(self.hands[me], move))
            return replace(after, hands=hands, laid=(*self.laid, move))
        return replace(after, due=({"draw": me, "share": (me, after.player), "turn": None}[move],))

    def without(self, player):
        rest = replace(self, out=tuple(sorted({*self.out, player})))
        return replace(rest, player=rest._next(player)) if player == self.player else rest

    def describe(self, names):
        return [f"{name} has {len(hand)}." for name, hand in zip(names, self.hands, strict=True)]

    def _next(self, player):
        count = len(self.hands)
        others = ((player + step) % count for step in range(1, count + 1))
        return next((each for each in others if each not in self.out), player)


def _game(slug, most, start):
    sides = tuple("ABCDEF"[:most])
    return Game(__name__, slug, slug, sides, start, "", (), "", revision="1", fewest=2)


TRICKS = _game("tricks", 4, lambda seats=2: Tricks(((),) * seats, (0,) * seats))
SHED = _game("shed", 6, lambda seats=2: Shed(((),) * seats, (*range(seats), *range(seats), None)))
CARD_GAMES = {game.slug: game for game in (TRICKS, SHED)}


def arriving(world, game, seats):
    """Each person as soon as they have a table, so that the last has yet to be dealt a card."""
    yield world.create(game, terms=terms_for(CARD_GAMES[game], seats))
    for _ in range(seats - 1):
        world.run()
        person = Person(world, Invite("den"), name="Guest")
        while not person.table:
            world.run(0.001)
        yield person


def hand_of(person):
    return person.view.position.hands[person.state.player_of(person.seat)]


def play_cards(people, count=None):
    """So many moves, or to the end of the game. Returns the state then."""
    world, game, made = people[0].world, people[0].state.opening, 0
    for _ in range(500):
        state = people[0].state
        if made == count or state.over:
            return state
        assert state.opening == game
        if mover := next((each for each in people if each.seat in each.state.movers), None):
            mover.act(Move, world.random.choice(mover.view.position.moves()))
            made += 1
        else:
            world.run()
    raise AssertionError(f"The table waits for {people[0].state.awaiting}.")
