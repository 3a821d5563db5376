"""Crazy Eights on the canvas: the stock, the discards, and what each player did last."""

from collections.abc import Sequence

from parlor_client.board.captions import label
from parlor_client.board.cards import CardView, art
from parlor_client.board.cards.layout import Area
from parlor_client.board.motion import ease_out
from parlor_client.board.pen import Pen, Point, between
from parlor_client.board.scene import Scene
from parlor_client.board.theme import BLACK, HINT, WHITE, mix
from parlor_client.board.view import Button
from parlor_client.games.cards import SUITS, card_name
from parlor_client.games.kit import HIDDEN
from parlor_client.words import numeral, say

from . import COLOURS
from .rules import DRAW, EIGHT, PASS, Position

_PLAYING, _DRAWING, _SHUFFLING = "discarding", "drawing", "shuffling"
_SECONDS = 0.3


class View(CardView[Position]):
    keys = say(
        "The arrows choose a card, and Enter plays it. D draws, and P passes. "
        "After an eight, C, D, H or S names the suit."
    )
    colours = COLOURS

    _actor = 0
    """Whose card is on its way."""
    _over: str | None = None
    _pressed_move: str | None = None
    """The moves of what lies on the felt under the pointer: now, and when the press began."""

    def hands(self) -> Sequence[Sequence[str]]:
        return [() if player.is_out else player.hand for player in self.position.players]

    def badge(self, player: int) -> str:
        """How many cards they hold, unless the page says so."""
        if self.position.players[player].is_out:
            return "–"
        return "" if self.scene.lists_players else numeral(self.position.standing[player])

    def choose(self, card: str) -> None:
        if card[0] != EIGHT:
            self.play(card)
        elif len(self.hand) == 1:  # It wins, so nobody follows.
            self.play(card + card[1])
        else:
            self.outlets.cursor(say("Which suit is to follow?"))

    def play(self, move: str) -> bool:
        self.put_back()  # If the move is not taken, as in a lesson, the suits must not stay up.
        return super().play(move)

    def button_row(self) -> Sequence[Button]:
        if eight := self._eight:
            names = say("Clubs"), say("Diamonds"), say("Hearts"), say("Spades")
            return [Button(name, eight + suit) for name, suit in zip(names, SUITS, strict=True)]
        if self.scene.player is None and not self.scene.my_turn:
            return []
        if move := self._lifted_move:
            return [Button(say("Play this card"), move), Button(say("Put back"), self.put_back)]
        return [Button(say("Draw"), DRAW), Button(say("Pass"), PASS)]

    def show(self, scene: Scene[Position]) -> None:
        before, is_next = self.position, len(scene.moves) > len(self.scene.moves)
        super().show(scene)
        if before != scene.position:
            self.put_back()
        if is_next:
            self._animate(before, scene.position)

    def point(self, at: Point, touch: bool) -> None:
        super().point(at, touch)
        self._over = next((move for move, area in self._targets() if area.holds(at)), None)

    def press(self, at: Point) -> None:
        super().press(at)
        self._pressed_move = self._over

    def release(self) -> None:
        move, self._pressed_move = self._pressed_move, None
        if move and move == self._over:
            self._over = None
            self.play(move)
        else:
            super().release()

    def leave(self) -> None:
        super().leave()
        self._over = self._pressed_move = None

    @property
    def pointer_style(self) -> str:
        return "pointer" if self._over and self.scene.my_turn else super().pointer_style

    def key(self, key: str) -> bool:
        if eight := self._eight:
            moves = {suit: eight + suit for suit in SUITS}
        else:
            moves = {"D": DRAW, "P": PASS}
        if move := moves.get(key.upper()):
            self.play(move)
        return bool(move) or super().key(key)

    def draw(self, pen: Pen) -> None:
        self.draw_table(pen)
        for player in range(len(self.position.players)):
            self._draw_last_turn(pen, player)
        self._draw_stock(pen)
        self.draw_hand(pen)
        self._draw_discards(pen)
        if self._eight:
            self._draw_suits(pen)

    @property
    def _eight(self) -> str | None:
        """The one that is lifted, and waits for its suit."""
        card = "".join(self.picked)
        return card if card[:1] == EIGHT and len(self.hand) > 1 and self.scene.my_turn else None

    @property
    def _lifted_move(self) -> str:
        card = "".join(self.picked) if self.scene.my_turn else ""
        return card + card[1] if card[:1] == EIGHT else card

    def _pile(self, side: int) -> Area:
        """-1 is the stock, and 1 the discards."""
        (x, y), width = self.layout.middle, self.layout.card_width
        return Area((x + side * (width / 2 + 0.12), y), (width, width * art.TALL))

    def _targets(self) -> list[tuple[str, Area]]:
        """What a tap on the felt can play. While a card is lifted, a tap on the stock drops it."""
        if eight := self._eight:
            (x, y), step = self.layout.middle, 1.5
            below = y + self.layout.card_width * art.TALL / 2 - 0.4
            places = ((x + (n - 1.5) * step, below) for n in range(len(SUITS)))
            return [
                (eight + s, Area(at, (step, step))) for s, at in zip(SUITS, places, strict=True)
            ]
        move = self._lifted_move
        return [(move, self._pile(1))] if move else [(DRAW, self._pile(-1))]

    def _animate(self, before: Position, now: Position) -> None:
        player = self._actor = before.mover
        if now.shuffles > before.shuffles:
            self.motions.start(_SHUFFLING, 0.45)
        if now.shuffles > before.shuffles or (now.discards and not before.discards):
            self.outlets.sound("roll", 0)
        if not before.discards:
            return
        if now.discards[-1] != before.discards[-1]:
            self.motions.start(_PLAYING, _SECONDS)
            if now.standing[player] == 1:
                self.outlets.sound("score", _SECONDS)
        elif now.standing[player] > before.standing[player] and player != self.viewer:
            self.motions.start(_DRAWING, _SECONDS)
        elif now.has_drawn and (card := now.players[now.mover].hand[-1]) != HIDDEN:
            self.outlets.cursor(
                say("You drew the {card}. You may play it.", card=card_name(card))
                if now.fits(card)
                else say("You drew the {card}. It does not fit, so pass.", card=card_name(card))
            )

    def _draw_stock(self, pen: Pen) -> None:
        position, (at, (width, height)) = self.position, self._pile(-1)
        shuffled = ease_out(self.motions.progress(_SHUFFLING))
        art.draw_pile(pen, between(self._pile(1).at, at, shuffled), position.left, width=width)
        pen.text((at[0], at[1] + height / 2 + 0.36), numeral(position.left), 0.24, WHITE)
        if self.scene.my_turn and position.can_draw and not position.playable():
            art.draw_outline(pen, at, width, art.GOLD)
        if (drawn := ease_out(self.motions.progress(_DRAWING))) < 1:
            place = between(at, self.layout.seats[self._actor].cards.at, drawn)
            art.draw_card(pen, place, HIDDEN, width + (0.4 - width) * round(drawn * 4) / 4)

    def _draw_discards(self, pen: Pen) -> None:
        position, (at, (width, _)) = self.position, self._pile(1)
        discards, arrived = position.discards, ease_out(self.motions.progress(_PLAYING))
        lying = discards if arrived == 1 else discards[:-1]
        art.draw_pile(pen, at, len(lying), "".join(lying[-1:]), width)
        if arrived < 1:
            start = self.came_from(self._actor, discards[-1])
            art.draw_card(pen, between(start, at, arrived), discards[-1], width)
        elif discards and discards[-1][0] == EIGHT and not position.over:
            _draw_named(pen, (at[0] + 0.14 * width, at[1] + 0.31 * width), position.suit, width)

    def _draw_last_turn(self, pen: Pen, player: int) -> None:
        """The card that they played, or that they drew. An open hand needs the room."""
        last, seat = self.position.players[player].last, self.layout.seats[player]
        if not last or (player != self.viewer and HIDDEN not in self.hands()[player]):
            return
        (x, y), (width, height) = seat.plate
        left = x - width / 2
        at = (left - 0.35, y - 0.04) if player == self.viewer else (left + 0.25, y + height + 0.08)
        if last in (DRAW, PASS):
            pen.disc(at, 0.27, mix(art.felt(pen), BLACK, 0.35))
            pen.text(at, "+1" if last == DRAW else "–", 0.22, WHITE)
        else:
            art.draw_small_card(pen, at, last, 0.46)

    def _draw_suits(self, pen: Pen) -> None:
        targets = self._targets()
        x, y = self.layout.middle[0], targets[0][1].at[1]
        pen.box((x, y - 0.35), (6.4, 2.5), mix(art.felt(pen), BLACK, 0.6), radius=0.3)
        label(pen, (x, y - 1.1), say("Which suit is to follow?"), 0.3, 6, WHITE)
        for move, (at, _) in targets:
            pen.disc(at, 0.62, art.PAPER)
            art.draw_suit(pen, at, move[-1], 0.7)
            if move in (self._over, self.scene.suggestion):
                pen.disc(at, 0.68, art.GOLD if move == self._over else HINT, line=0.1)


def _draw_named(pen: Pen, at: Point, suit: str, width: float) -> None:
    """Over the eight's own suit, the one that it asks for, or all four if any will do."""
    pen.disc(at, 0.46 * width, art.GOLD)
    pen.disc(at, 0.39 * width, art.PAPER)
    if suit:
        art.draw_suit(pen, at, suit, 0.5 * width)
        return
    for each, (x, y) in zip(SUITS, ((-1, -1), (1, -1), (-1, 1), (1, 1)), strict=True):
        art.draw_suit(pen, (at[0] + x * 0.14 * width, at[1] + y * 0.14 * width), each, 0.24 * width)
