"""Hearts on the canvas.

The table goes on at once after a trick or a hand. So each screen keeps the trick up by itself, and
then the score sheet, until there has been time to read them or its player moves on.
"""

from collections.abc import Sequence

from parlor_client.board.captions import names_in, shortened
from parlor_client.board.cards import CardView, draw_card, draw_pile
from parlor_client.board.cards.art import GOLD, draw_outline
from parlor_client.board.motion import ease_out
from parlor_client.board.pen import Pen, Point, between
from parlor_client.board.scene import Scene
from parlor_client.board.view import Button
from parlor_client.games.cards import DECK
from parlor_client.games.kit import HIDDEN
from parlor_client.words import numeral, say

from . import COLOURS, GAME, felt
from .phrases import last_trick, named
from .rules import PASSED, Position
from .tricks import Trick

TRICK_SECONDS, SCORES_SECONDS = 1.5, 4.5
_TRICK, _SCORES = "trick", "scores"
"""Waits."""
_SWEEPING, _SHUFFLING = "sweeping", "shuffling"
"""Motions."""


class View(CardView[Position]):
    colours = COLOURS
    _looking_back = False

    def hands(self) -> Sequence[Sequence[str]]:
        """Cards that we have passed lie face down like the rest of their new hand."""
        position = self.position
        hands = enumerate(position.hands)
        return [hand if position.sees(n) else (HIDDEN,) * len(hand) for n, hand in hands]

    def picks(self) -> int:
        return PASSED if self.position.is_passing else 1

    def marked(self, card: str) -> bool:
        return not self.position.tricks and card in self.position.received(self.viewer)

    def badge(self, player: int) -> str:
        points = self.position.taken[player]
        return f"+{numeral(points)}" if points else ""

    def lit(self, player: int) -> bool:
        if trick := self.finished_trick:
            return player == trick.taker
        if self.position.is_passing:
            return player == self.viewer and self.scene.my_turn
        return not self.position.seeks_lead and super().lit(player)

    def button_row(self) -> Sequence[Button]:
        position, buttons = self.position, list(super().button_row())
        if position.is_passing and self.scene.my_turn:
            buttons = [Button(say("Pass three cards"), "".join(self.picked))]
        if self._looking_back:
            return [Button(say("Back to the game"), self._look_back)]
        if position.tricks:
            return [Button(say("Last trick"), self._look_back), *buttons]
        if position.result and position.dealt:
            return [Button(say("Last hand"), self._look_back), *buttons]
        return buttons

    @property
    def finished_trick(self) -> Trick | None:
        """The one that is up now. It also stays for as long as nobody leads."""
        position, is_fresh = self.position, self.motions.progress(_TRICK) < 1
        if position.tricks and (is_fresh or self._looking_back or not position.trick.cards):
            return position.tricks[-1]
        return position.result.last_trick if position.result and is_fresh else None

    @property
    def shows_scores(self) -> bool:
        position = self.position
        if not position.result or position.tricks or self.finished_trick:
            return False
        return self._looking_back or self.motions.progress(_SCORES) < 1 or not position.dealt

    def show(self, scene: Scene[Position]) -> None:
        before, old, new = self.scene, self.position, scene.position
        super().show(scene)
        if (old.hands_played, len(old.tricks)) != (new.hands_played, len(new.tricks)):
            self._looking_back = False
        if len(scene.moves) > len(before.moves):
            self._follow(old, new, has_moved=before.my_turn and not old.seeks_lead)
        # The reader of a review sets the pace, and a player on the clock must see the lead.
        is_review = scene.player is None and new.dealt and HIDDEN not in new.dealt
        if (is_review or scene.hurried) and (new.trick.cards or not new.tricks):
            self._move_on()
        cards = new.received(self.viewer)
        if scene.player is not None and cards != old.received(self.viewer) and not new.tricks:
            self._tell_received(cards)

    def tap(self, at: Point) -> None:
        self._looking_back = False
        self.motions.stop(_TRICK if self.finished_trick else _SCORES)

    def draw(self, pen: Pen) -> None:
        position, layout = self.position, self.layout
        if self.shows_scores and position.result:
            felt.draw_scores(pen, layout.felt, position.result, position.scores, self._names)
        else:
            self.draw_table(pen)
            self._draw_middle(pen)
        if position.result and not (position.dealt or position.is_decided):
            felt.draw_shuffle(pen, layout.hand, self.motions.progress(_SHUFFLING))
        self.draw_hand(pen)

    @property
    def _awaits_cards(self) -> bool:
        """The last player may pass before the others have."""
        return self.position.sees(self.viewer) and HIDDEN in self.hand

    @property
    def _names(self) -> tuple[str, ...]:
        return names_in(self.scene, GAME)

    def _draw_middle(self, pen: Pen) -> None:
        position, layout = self.position, self.layout
        if trick := self.finished_trick:
            self.draw_trick(pen, *trick)
            if self.has_landed(trick.cards[-1]):
                draw_outline(pen, layout.seats[trick.taker].played, layout.card_width, GOLD)
        elif not position.is_dealt:
            draw_pile(pen, layout.middle, len(DECK) - len(position.dealt), width=layout.card_width)
        elif position.is_passing or (position.seeks_lead and self._awaits_cards):
            felt.draw_pass(pen, layout, position.receiver(self.viewer), self._pass_words())
        else:
            self._draw_sweep(pen)
            self.draw_trick(pen, *position.trick)

    def _draw_sweep(self, pen: Pen) -> None:
        progress, seats = self.motions.progress(_SWEEPING), self.layout.seats
        if progress < 1 and self.position.tricks:
            trick = self.position.tricks[-1]
            for player, card in trick.plays:
                at = between(seats[player].played, seats[trick.taker].plate.at, ease_out(progress))
                draw_card(pen, at, card, self.layout.card_width, opacity=1 - progress)

    def _pass_words(self) -> str:
        if self.scene.my_turn:
            name = shortened(self._names[self.position.receiver(self.viewer)], 14)
            return say("Pick three cards for {name}.", name=name)
        return say("The cards are being passed.")

    def _follow(self, old: Position, new: Position, has_moved: bool) -> None:
        """Starts what the moves from one position to the other call for."""
        if new.hands_played > old.hands_played:
            self.motions.wait(_TRICK, TRICK_SECONDS)
            self.motions.wait(_SCORES, TRICK_SECONDS + SCORES_SECONDS)
            self.motions.start(_SHUFFLING, 3)
            self.outlets.sound("score", 0.3)
        elif len(new.tricks) > len(old.tricks):
            self.motions.wait(_TRICK, TRICK_SECONDS)
            if new.tricks[-1].cost:
                self.outlets.sound("score", 0.3)
        elif new.is_dealt and not old.is_dealt:
            self.outlets.sound("roll", 0)
        else:
            if has_moved:
                self._move_on()
            if new.trick.cards and not old.trick.cards:
                left = (1 - self.motions.progress(_TRICK)) * TRICK_SECONDS
                self.motions.start(_SWEEPING, 0.35, left)

    def _move_on(self) -> None:
        self._looking_back = False
        self.motions.stop(_TRICK)
        self.motions.stop(_SCORES)

    def _look_back(self) -> None:
        self._looking_back = not self._looking_back
        if self._looking_back and self.position.tricks:
            self.outlets.cursor(last_trick(self.position.tricks[-1], self._names))

    def _tell_received(self, cards: Sequence[str]) -> None:
        if cards and HIDDEN not in cards:
            name = self._names[self.position.giver(self.viewer)]
            self.outlets.notice(say("From {name}: {cards}.", name=name, cards=named(cards)))
