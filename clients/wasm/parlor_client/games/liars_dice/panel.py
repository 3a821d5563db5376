"""Draws the rows beside the felt: the standing bid and the buttons, or how a call came out."""

from parlor_client.board.captions import label, names_in, shortened
from parlor_client.board.pen import Pen
from parlor_client.board.scene import Scene
from parlor_client.board.theme import HINT, WHITE, mix
from parlor_client.words import isolated, say, say_count

from . import GAME, art
from .layout import BID, FEWER, GO_ON, LOOK_BACK, MORE, DiceLayout, Rectangle
from .rules import FACES, LIAR, Bid, Position, Showdown


class Panel:
    def __init__(
        self, pen: Pen, scene: Scene[Position], layout: DiceLayout, live: list[str], aim: str | None
    ) -> None:
        """`live` are the buttons that would do something, and the pointer is on `aim`."""
        self._pen, self._scene, self._layout, self._live, self._aim = pen, scene, layout, live, aim

    def draw_standing_bid(self) -> None:
        pen, position, area = self._pen, self._scene.position, self._layout.buttons[LOOK_BACK]
        if position.bids:
            self._draw_figure(area, self._bidder(position.bids[-1]), position.bids[-1])
        elif position.showdown:
            self._label(LOOK_BACK, say("Previous round"), 0.3)
        else:
            label(pen, area.at(), say("No bid yet"), 0.3, area.width, pen.theme.quiet)

    def draw_hand(self, hand: str) -> None:
        """In the place of the standing bid, while the felt still shows the last round."""
        area = self._layout.buttons[LOOK_BACK]
        art.plate(self._pen, area, art.felt(self._pen))
        label(self._pen, area.at(0.5, 0.19), say("Your new dice"), 0.2, area.width, WHITE)
        x, y = area.at(0.5, 0.64)
        for number, face in enumerate(hand):
            art.die(self._pen, (x + (number - (len(hand) - 1) / 2) * 0.8, y), 0.7, face)

    def draw_picker(self, picked: Bid | None) -> None:
        pen, buttons = self._pen, self._layout.buttons
        self._label(LIAR, say("Liar!"), 0.38, art.ALARM)
        for face in FACES:
            live = face in self._live
            chosen = live and picked is not None and face == picked.face
            self._button(face, pen.theme.accent if chosen else None)
            art.die(pen, buttons[face].at(), 0.85, face, opacity=1 if live else 0.3)
        self._label(FEWER, "−", 0.5)
        self._label(MORE, "+", 0.5)
        colour = self._button(BID, pen.theme.accent)
        label(pen, buttons[BID].at(0.25 if picked else 0.5), say("Bid"), 0.38, 1.6, colour)
        if picked:
            opacity = 1 if BID in self._live else 0.3
            ink = colour if BID in self._live else pen.theme.text
            art.bid(pen, buttons[BID].at(0.68), 0.8, picked, ink, opacity)
        if hint := self._scene.suggestion:
            for name in [LIAR] if hint == LIAR else [BID] * bool(picked and picked.move == hint):
                art.plate(pen, buttons[name], HINT, line=0.12)

    def draw_tally(self) -> None:
        """For those who only watch, the earlier bids take the place of the buttons."""
        pen, position = self._pen, self._scene.position
        total = say_count("{count} die", "{count} dice", sum(position.dice))
        label(pen, self._layout.buttons[LIAR].at(), total, 0.3, 2.2, pen.theme.quiet)
        areas = [area for row in self._layout.rows[1:] for area in row.split(1, 1, 1, 1)]
        for area, bid in zip(areas, reversed(position.bids[:-1]), strict=False):
            self._draw_figure(area, self._name(bid.player, 7), bid, 0.5)

    def draw_verdict(self, showdown: Showdown, counted: bool) -> None:
        pen, (first, second, _) = self._pen, self._layout.rows
        claimed, found = first.split(1, 1)
        self._draw_figure(claimed, self._bidder(showdown.bid), showdown.bid)
        if counted:
            self._draw_figure(
                found, say("On the table"), showdown.bid._replace(dice=showdown.found)
            )
            name = self._name(showdown.loser, 14)
            label(pen, second.at(), verdict(showdown, name), 0.34, second.width, pen.theme.text)
        if GO_ON in self._live:
            self._label(GO_ON, say("Next round"), 0.36, pen.theme.accent)

    def _draw_figure(self, area: Rectangle, caption: str, bid: Bid, size: float = 0.65) -> None:
        pen = self._pen
        art.plate(pen, area, mix(pen.theme.page, pen.theme.quiet, 0.13))
        label(pen, area.at(0.5, 0.21), caption, 0.22, area.width * 0.92, pen.theme.text)
        art.bid(pen, area.at(0.5, 0.66), size, bid, pen.theme.text)

    def _label(self, name: str, words: str, height: float, fill: str | None = None) -> None:
        area = self._layout.buttons[name]
        label(self._pen, area.at(), words, height, area.width * 0.88, self._button(name, fill))

    def _button(self, name: str, fill: str | None) -> str:
        """Returns the colour for what it says."""
        theme, area = self._pen.theme, self._layout.buttons[name]
        if name not in self._live:
            art.plate(self._pen, area, mix(theme.page, theme.quiet, 0.18), line=0.03)
            return mix(theme.page, theme.quiet, 0.55)
        art.plate(self._pen, area, mix(fill or theme.card, theme.text, 0.12 * (name == self._aim)))
        if not fill:
            art.plate(self._pen, area, mix(theme.card, theme.quiet, 0.4), line=0.03)
            return theme.text
        return theme.page if fill == theme.accent else WHITE

    def _bidder(self, bid: Bid) -> str:
        return say("{name} bids", name=self._name(bid.player, 12))

    def _name(self, player: int, room: int) -> str:
        return isolated(shortened(names_in(self._scene, GAME)[player], room))


def verdict(showdown: Showdown, loser: str) -> str:
    if len(showdown.hands[showdown.loser]) == 1:
        return say("{name} is out.", name=loser)
    return say("{name} loses a die.", name=loser)
