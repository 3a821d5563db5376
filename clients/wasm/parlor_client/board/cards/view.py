"""A view for card games: players round a table, and a hand to pick from.

A mouse plays a card with one click. A finger hides what it touches and may slip, so its first tap
only lifts the card. A second tap plays it, and so does the button.
"""

from collections.abc import Sequence

from parlor_client.board.cards import art
from parlor_client.board.cards.layout import LIFT, Area, Layout, fan
from parlor_client.board.cards.seats import draw_seats
from parlor_client.board.motion import Motions, ease_out
from parlor_client.board.pen import Pen, Point, between
from parlor_client.board.scene import Scene
from parlor_client.board.theme import HINT
from parlor_client.board.view import ARROWS, BoardView, Bounds, Button, Outlets, P
from parlor_client.games.cards import card_name, in_order
from parlor_client.words import say, say_count

_SORTING, _PLAYING = "sorting", "playing"
"""Motions: of the hand's cards to their new places, and of a card to its trick."""
_SECONDS, _BETWEEN_CARDS = 0.25, 0.04


class CardView(BoardView[P]):
    keys = say("The left and right arrows choose a card, up and down a suit, and Enter takes it.")
    drags = False
    shows_suggestion = True
    colours: Sequence[str] = ()
    """Of the sides. Where the page lists the players in them, the felt shows only initials."""

    def __init__(self, scene: Scene[P], outlets: Outlets, motions: Motions) -> None:
        super().__init__(scene, outlets, motions)
        self._aspect = 1.0
        self._picked: list[int] = []
        self._aim: int | None = None
        self._pressed: int | None = None
        """These three are places in `hand`, since two cards may be equal."""
        self._at: Point | None = None
        self._touch = False
        self._were_at: dict[str, Point] = {}
        self._take_up_hand()

    # What a game may override.

    def hands(self) -> Sequence[Sequence[str]]:
        """Each player's cards."""
        return self.position.hands  # type: ignore[attr-defined, no-any-return]

    def sort_key(self, card: str) -> int:
        """Lower cards lie further left. Equal ones go by suit, and then by rank."""
        return 0

    def picks(self) -> int:
        """How many cards the next move takes."""
        return 1

    def playable(self, card: str) -> bool:
        return self.picks() > 1 or any(move.startswith(card) for move in self._moves)

    def choose(self, card: str) -> None:
        """The player means to play this one card. It stays picked until the hand changes."""
        if card in self._moves or not any(move.startswith(card) for move in self._moves):
            self.play(card)
        else:  # The card only begins a move, which a button or a tap has to finish.
            self.outlets.cursor(say("{card}, picked", card=card_name(card)))

    def tap(self, at: Point) -> None:
        """A click or tap that is not on the hand."""

    def badge(self, player: int) -> str | int:
        """A number or a few characters beside a player's name."""
        return ""

    def lit(self, player: int) -> bool:
        """Whether a player's name stands out."""
        return player == self.position.turn and not self.position.over

    def marked(self, card: str) -> bool:
        """Whether a card of the hand is tinted, as a new one may be."""
        return False

    def button_row(self) -> Sequence[Button]:
        ready = self.scene.my_turn and len(self.picked) == self.picks()
        label = say_count("Play this card", "Play these cards", self.picks())
        return [Button(label, "".join(self.picked))] if ready else []

    def draw(self, pen: Pen) -> None:
        self.draw_table(pen)
        self.draw_hand(pen)

    # What it may use.

    @property
    def viewer(self) -> int:
        """Who sits at the bottom."""
        if self.scene.player is not None:
            return self.scene.player
        return self.position.turn if self.scene.my_turn else 0

    @property
    def picked(self) -> tuple[str, ...]:
        return tuple(self.hand[place] for place in sorted(self._picked))

    def put_back(self) -> None:
        self._picked = []

    def came_from(self, player: int, card: str) -> Point:
        """Where a card that was just played had been."""
        plate = self.layout.seats[player].plate.at
        return self._were_at.get(card, plate) if player == self.viewer else plate

    def has_landed(self, card: str) -> bool:
        """Whether `draw_trick` has brought this card to its place."""
        return self.motions.progress((_PLAYING, card)) == 1

    def draw_table(self, pen: Pen) -> None:
        """The felt, and each player's name and cards."""
        players, layout = range(len(self.layout.seats)), self.layout
        names = self.scene.names or [str(player + 1) for player in players]
        hands = [() if n == self.viewer else tuple(hand) for n, hand in enumerate(self.hands())]
        badges, lit = [str(self.badge(n)) for n in players], list(map(self.lit, players))
        is_listed = self.colours and self.scene.lists_players
        colours = [self.colours[side] for side in self.scene.sides] if is_listed else []
        draw_seats(pen, layout.felt, layout.seats, names, colours, badges, hands, lit)

    def draw_trick(self, pen: Pen, leader: int, cards: Sequence[str]) -> None:
        """Each card in front of its player, from the leader on. A new one is seen to arrive."""
        seats = self.layout.seats
        for place, card in enumerate(cards):
            player = (leader + place) % len(seats)
            arrived = ease_out(self.motions.progress((_PLAYING, card)))
            at = between(self.came_from(player, card), seats[player].played, arrived)
            art.draw_card(pen, at, card, self.layout.card_width)

    def draw_hand(self, pen: Pen) -> None:
        width = self._width
        for place, card in enumerate(self.hand):
            arrived = ease_out(self.motions.progress((_SORTING, place)))
            if not arrived and card not in self._were_at:
                continue
            at = between(
                self._were_at.get(card, self.layout.middle), self._place_of(place), arrived
            )
            dim = self.scene.my_turn and not self.playable(card)
            art.draw_card(pen, at, card, width, dim=dim, marked=self.marked(card))
            if place == self._aim and not self._touch and self.scene.my_turn:
                art.draw_outline(pen, at, width, pen.theme.accent)
            elif place in self._picked:
                art.draw_outline(pen, at, width, art.GOLD)
            elif card in (self.scene.suggestion or ""):
                art.draw_outline(pen, at, width, HINT)

    # What every view has.

    def arrange(self, aspect: float) -> Bounds:
        self._aspect = aspect
        self._lay_out()
        return self.layout.bounds

    def show(self, scene: Scene[P]) -> None:
        hand, picks, viewer, places = self.hand, self.picks(), self.viewer, self._places
        super().show(scene)
        self._take_up_hand()
        if (hand, picks, viewer) != (self.hand, self.picks(), self.viewer):
            self._picked, self._aim = [], None
        if hand != self.hand:
            self._were_at = dict(zip(hand, places, strict=True))
            self._sort_in()

    def moved(self) -> float:
        for move in self.scene.moves[-1:]:
            self.motions.start((_PLAYING, move), _SECONDS)
        return _SECONDS

    @property
    def pointer_style(self) -> str:
        aimed = self._aim is not None and self.scene.my_turn
        return "pointer" if aimed and self.playable(self.hand[self._aim or 0]) else "default"

    def point(self, at: Point, touch: bool) -> None:
        self._at, self._touch, self._aim = at, touch, self._card_at(at)

    def press(self, at: Point) -> None:
        self._pressed = self._aim

    def release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed != self._aim:
            return
        if pressed is not None:
            self._pick(pressed, at_once=not self._touch)
        elif self._at:
            if self.picks() == 1:
                self.put_back()
            self.tap(self._at)

    def leave(self) -> None:
        self._at = self._aim = self._pressed = None

    def key(self, key: str) -> bool:
        if key == "Escape" and self._picked:
            self.put_back()
            return True
        if not self.hand or not (key in ARROWS or key in ("Enter", " ")):
            return False
        self._touch = False
        if self._aim is None:  # The first key only shows the cursor: nobody should move unseen.
            self._aim = next((n for n, card in enumerate(self.hand) if self.playable(card)), 0)
        elif key in ARROWS:
            self._aim = self._next_to(self._aim, *ARROWS[key])
        else:
            self._pick(self._aim, at_once=True)
            return True
        self._announce(self._aim)
        return True

    def _take_up_hand(self) -> None:
        self.hand = tuple(sorted(in_order(self.hands()[self.viewer]), key=self.sort_key))
        """The viewer's cards, from left to right."""
        self._moves = self.position.moves() if self.scene.my_turn and self.picks() == 1 else ()
        self._lay_out()

    def _sort_in(self) -> None:
        """New cards come one by one, which also spreads the work of drawing their faces."""
        delay = 0.0
        for place, card in enumerate(self.hand):
            self.motions.stop((_SORTING, place))
            if card not in self._were_at:
                self.motions.start((_SORTING, place), _SECONDS, delay)
                delay += _BETWEEN_CARDS
            elif self.hand.count(card) == 1:  # Equal ones cannot be told apart on their way.
                self.motions.start((_SORTING, place), _SECONDS)

    def _lay_out(self) -> None:
        self.layout = Layout(self._aspect, len(self.hands()), self.viewer)
        self._places, self._width = fan(self.layout.hand, len(self.hand))

    def _place_of(self, place: int) -> Point:
        x, y = self._places[place]
        return x, y - LIFT * (place in self._picked)

    def _card_at(self, at: Point) -> int | None:
        size = self._width, self._width * art.TALL
        for place in reversed(range(len(self.hand))):
            # A lifted card keeps its old place too, so that a second tap there finds it again.
            if any(Area(p, size).holds(at) for p in (self._places[place], self._place_of(place))):
                return place
        return None

    def _next_to(self, place: int, across: int, down: int) -> int:
        """The next card, or the lowest of the next suit. Either goes round the ends."""
        if across:
            return (place + across) % len(self.hand)
        suits = [card[-1] for card in self.hand]
        firsts = sorted({suits.index(suit) for suit in suits})
        return firsts[(firsts.index(suits.index(suits[place])) + down) % len(firsts)]

    def _pick(self, place: int, at_once: bool) -> None:
        card, picks = self.hand[place], self.picks()
        if not self.may_move():
            return
        if not self.playable(card):
            self._refuse(self._why_not(card))
        elif picks == 1 and (at_once or self._picked == [place]):
            self._picked = [place]
            self.choose(card)
        elif place in self._picked:
            self._picked.remove(place)
            self._announce(place)
        elif 1 < picks == len(self._picked):
            self._refuse(say("You have picked enough cards. Put one back first."))
        else:
            self._picked = [*self._picked, place][-picks:]
            self._announce(place)

    def _why_not(self, card: str) -> str:
        try:
            self.position.play(card)
        except ValueError as reason:
            return str(reason)
        return say("That card cannot be played now.")

    def _refuse(self, reason: str) -> None:
        self.outlets.notice(reason)
        self.outlets.sound("refuse", 0)

    def _announce(self, place: int) -> None:
        card = self.hand[place]
        words = card_name(card)
        if place in self._picked:
            words = say("{card}, picked", card=words)
        elif self.scene.my_turn and not self.playable(card):
            words = say("{card}, cannot be played", card=words)
        self.outlets.cursor(words)
