"""Draws the felt: each player's name, dice and last bid, in the round or at its showdown."""

import math

from parlor_client.board.captions import initial, label, names_in, shortened
from parlor_client.board.motion import Motions, ease_out
from parlor_client.board.pen import Pen, Point
from parlor_client.board.scene import Scene
from parlor_client.board.theme import BLACK, WHITE, mix
from parlor_client.games.kit import HIDDEN
from parlor_client.words import say

from . import COLOURS, GAME, art
from .layout import Rectangle, places
from .rules import FACES, Bid, Position, Showdown

ROLLING, COUNTING, SPEAKING = "rolling", "counting", "speaking"
"""Motions."""


class Felt:
    def __init__(self, pen: Pen, scene: Scene[Position], motions: Motions, area: Rectangle) -> None:
        self._pen, self._scene, self._motions = pen, scene, motions
        self._places = places(area, len(scene.position.dice), scene.player)
        pen.box(area.at(), area.size, art.felt(pen), radius=0.38)

    def draw_round(self) -> None:
        position = self._scene.position
        said = {bid.player: bid for bid in position.bids}
        for player, dice in enumerate(position.dice):
            lit = player == position.speaker and not position.called
            tag = self._draw_place(player, bool(dice), WHITE if lit else None)
            if position.called and player == position.speaker:
                self._draw_word(tag, say("Liar!"))
            elif player in said:
                self._draw_bid(tag, said[player], standing=said[player] == position.bids[-1])
            hand, rolled = position.hands[player], self._motions.progress(ROLLING)
            for number, ((x, y), size) in enumerate(self._spots(player, dice)):
                bounce = abs(math.sin(rolled * (7 + number))) * (1 - rolled) * size * 0.3
                if hand in ("", HIDDEN):
                    art.die(self._pen, (x, y - bounce), size, "", self._colour(player))
                else:
                    tumbling = FACES[(int(rolled * 9) * 5 + number * 2) % len(FACES)]
                    face = tumbling if rolled < 0.7 else hand[number]
                    art.die(self._pen, (x, y - bounce), size, face)

    def draw_showdown(self, showdown: Showdown) -> None:
        """The dice that count light up one by one."""
        progress = self._motions.progress(COUNTING)
        unlit = math.floor(progress * (showdown.found + 1))
        for player in self._places:
            hand, lost = showdown.hands[player], player == showdown.loser and progress == 1
            tag = self._draw_place(player, bool(hand), "#ff8177" if lost else None)
            if player == showdown.caller:
                self._draw_word(tag, say("Liar!"))
            elif player == showdown.bid.player:
                self._draw_bid(tag, showdown.bid, standing=True)
            for face, (at, size) in zip(hand, self._spots(player, len(hand)), strict=True):
                if face == showdown.bid.face:
                    art.die(self._pen, at, size, face, art.GOLD if unlit > 0 else art.IVORY)
                    unlit -= 1
                else:
                    art.die(self._pen, at, size, face, opacity=0.5)

    def _draw_place(self, player: int, playing: bool, ring: str | None) -> Rectangle:
        """Returns where the player's words go."""
        pen, place = self._pen, self._places[player]
        ground = mix(art.felt(pen), BLACK, 0.2 if playing else 0.08)
        art.plate(pen, place, ground)
        if ring:
            art.plate(pen, place, ring, line=0.055)
        height = self._heading(place)
        name, width = names_in(self._scene, GAME)[player], min(place.width * 0.54, 3.6)
        if self._scene.lists_players:  # The page has the whole name, beside the same colour.
            name, width = initial(name), 1.3 * height
        badge = Rectangle(place.left + 0.14, place.top + 0.14, width, height)
        tint = mix(self._colour(player), WHITE, 0.5)
        art.plate(pen, badge, tint if playing else mix(tint, ground, 0.5))
        name = shortened(name, width / height * 3.1)
        label(pen, badge.at(), name, height * 0.44, width * 0.88, art.INK)
        if not playing:
            label(pen, place.at(0.5, 0.66), say("Out"), 0.26, place.width, mix(ground, WHITE, 0.6))
        return badge._replace(left=place.at(1)[0] - 0.14 - height * 2.4, width=height * 2.4)

    def _draw_bid(self, tag: Rectangle, bid: Bid, standing: bool) -> None:
        pen, (x, y) = self._pen, tag.at()
        if standing:
            y += 0.25 * (1 - ease_out(self._motions.progress(SPEAKING)))
            art.plate(pen, tag._replace(top=y - tag.height / 2), WHITE)
        colour, opacity = (art.INK, 1) if standing else (WHITE, 0.7)
        art.bid(pen, (x, y), tag.height * 0.8, bid, colour, opacity)

    def _draw_word(self, tag: Rectangle, word: str) -> None:
        art.plate(self._pen, tag, art.ALARM)
        label(self._pen, tag.at(), word, tag.height * 0.44, tag.width * 0.85, WHITE)

    def _spots(self, player: int, dice: int) -> list[tuple[Point, float]]:
        """The middle and the size of each die."""
        place = self._places[player]
        top = self._heading(place) + 0.14
        size = min((place.width - 0.3) / 5.6, place.height - top - 0.26, 1.25)
        x, y = place.at()[0], place.top + (top + place.height) / 2
        return [((x + (n - (dice - 1) / 2) * size * 1.1, y), size) for n in range(dice)]

    def _heading(self, place: Rectangle) -> float:
        return 0.68 if min(place.size) > 2 and place.width > 4 else 0.54

    def _colour(self, player: int) -> str:
        return COLOURS[self._scene.sides[player]]
