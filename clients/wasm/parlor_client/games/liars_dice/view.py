"""Liar's Dice on the canvas: a bid is put together from a face and a number, and then made.

The next round is rolled the instant that a call is settled. So each screen keeps the showdown up
by itself, until its player goes on or has had the time to count. A player whose clock runs has
their new dice and the buttons beside it.
"""

from parlor_client.board.captions import names_in
from parlor_client.board.pen import Pen, Point
from parlor_client.board.scene import Scene
from parlor_client.board.view import ARROWS, BoardView, Bounds
from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.words import listed, say

from . import GAME
from .felt import COUNTING, ROLLING, SPEAKING, Felt
from .layout import BID, FEWER, GO_ON, LOOK_BACK, MORE, DiceLayout
from .panel import Panel, verdict
from .rules import FACES, LIAR, Bid, Position, Showdown

SHOWING, SETTLING = "showing", "settling"
"""Waits: for the showdown, and then a moment more, as Bid comes where Next round was."""
ROLL_SECONDS = 0.55
_KEYS = {"ArrowUp": MORE, "+": MORE, "ArrowDown": FEWER, "-": FEWER, "l": LIAR, "r": LOOK_BACK}


def seconds_to_count(showdown: Showdown) -> float:
    return 4.5 + 0.2 * len("".join(showdown.hands))


class View(BoardView[Position]):
    keys = say(
        "Keys 1 to 6 choose a face, the up and down arrows how many, and Enter bids. "
        "L calls the last bid a lie. R shows the last round."
    )
    shows_suggestion = True
    drags = False

    _layout = DiceLayout(1)
    _face, _wanted = "", 0
    """What the player has chosen so far."""
    _at: Point | None = None
    _pressed: str | None = None
    _looking_back = False

    @property
    def picked(self) -> Bid | None:
        """What Bid would say. The face is the player's best until they choose one."""
        position, faces = self.position, self._faces()
        if not faces:
            return None
        face = self._face if self._face in faces else max(reversed(faces), key=self._hand.count)
        return Bid(max(self._wanted, self._fewest(face)), face, position.speaker)

    @property
    def showdown(self) -> Showdown | None:
        """The one that is up now."""
        up = self._looking_back or self.motions.progress(SHOWING) < 1
        return self.position.showdown if up or not self._rolled else None

    @property
    def _verdict(self) -> Showdown | None:
        """The showdown, if it has taken the place of the buttons too."""
        return None if self.scene.hurried and not self._looking_back else self.showdown

    @property
    def pointer_style(self) -> str:
        return "pointer" if self._aim() in self._live() else "default"

    def arrange(self, aspect: float) -> Bounds:
        self._layout = DiceLayout(aspect)
        return self._layout.bounds

    def show(self, scene: Scene[Position]) -> None:
        before = self.scene
        super().show(scene)
        old, new = before.position, scene.position
        onward = len(scene.moves) >= len(before.moves)
        if (old.bids, old.dice, before.player) != (new.bids, new.dice, scene.player):
            self._face, self._wanted, self._looking_back = "", 0, False
        if onward and new.showdown and new.showdown != old.showdown:
            self._begin_showdown(new.showdown)
        elif onward and new.bids != old.bids:
            self.motions.start(SPEAKING, 0.2)
            if before.my_turn:  # They have typed a move, so they have done with the showdown.
                self._end_showdown()
        elif old.turn == CHANCE != new.turn and not self.showdown:
            self._roll()
        reviewed = self._rolled and HIDDEN not in new.hands  # Its reader sets the pace.
        if reviewed or (old.showdown and not new.showdown):
            self._end_showdown()
        if scene.hurried and self.motions.progress(SHOWING) < 1 and new.showdown:
            self.motions.stop(SETTLING)
            self.outlets.notice(self._outcome(new.showdown))
            self._say_hand()
            if new.bids:  # They have a bid to answer, and no room for both.
                self._end_showdown()
        if (hint := scene.suggestion) and hint != before.suggestion:
            self._end_showdown()
            if hint != LIAR:
                self._face, self._wanted = hint[-1], int(hint[:-2])

    def point(self, at: Point, touch: bool) -> None:
        self._at = at

    def press(self, at: Point) -> None:
        self._pressed = self._aim()

    def release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed == self._aim():
            self._use(pressed)

    def leave(self) -> None:
        self._at = self._pressed = None

    def key(self, key: str) -> bool:
        name = BID if key in ("Enter", " ") else _KEYS.get(key.lower(), _KEYS.get(key))
        if key in tuple(FACES):
            name = key
        elif key in ("ArrowLeft", "ArrowRight"):
            now = int(self.picked.face) if self.picked else 1
            name = FACES[(now - 1 + ARROWS[key][0]) % len(FACES)]
        if name:
            self._use(GO_ON if self._verdict else name)
        return bool(name)

    def draw(self, pen: Pen) -> None:
        felt = Felt(pen, self.scene, self.motions, self._layout.felt)
        panel = Panel(pen, self.scene, self._layout, self._live(), self._aim())
        if showdown := self.showdown:
            felt.draw_showdown(showdown)
            if self._verdict:
                panel.draw_verdict(showdown, counted=self.motions.progress(COUNTING) == 1)
                return
            panel.draw_hand(self._hand)
        else:
            felt.draw_round()
            panel.draw_standing_bid()
        if self._plays:
            panel.draw_picker(self.picked)
        else:
            panel.draw_tally()

    def _use(self, name: str) -> None:
        if name == GO_ON:
            if self._rolled:
                self._go_on()
        elif name == LOOK_BACK:
            self._looking_back = self.position.showdown is not None
        elif self.may_move():
            if name in (LIAR, BID) and self.motions.progress(SETTLING) < 1:
                return
            if name == LIAR:
                self.play(LIAR)
            elif not (picked := self.picked):
                self.outlets.notice(say("No bid is higher. You can only call."))
            elif name == BID:
                self.play(picked.move)
            else:
                self._pick(name, picked)

    def _pick(self, name: str, picked: Bid) -> None:
        if name not in self._live():
            self.outlets.sound("refuse", 0)
        elif name in (FEWER, MORE):
            self._face, self._wanted = picked.face, picked.dice + (1 if name == MORE else -1)
        else:
            self._face = name
        self.outlets.cursor(say("Bid {bid}?", bid=(self.picked or picked).words))

    def _begin_showdown(self, showdown: Showdown) -> None:
        seconds = seconds_to_count(showdown)
        self.motions.start(COUNTING, 0.4 + min(0.2 * showdown.found, 1.2))
        if not self.position.over:
            self.motions.wait(SHOWING, seconds)
            self.motions.wait(SETTLING, seconds + ROLL_SECONDS)
            self.motions.start(ROLLING, ROLL_SECONDS, seconds)
        self.outlets.cursor(self._outcome(showdown))

    def _outcome(self, showdown: Showdown) -> str:
        found = say("On the table: {bid}.", bid=showdown.bid._replace(dice=showdown.found).words)
        return f"{found} {verdict(showdown, names_in(self.scene, GAME)[showdown.loser])}"

    def _end_showdown(self) -> None:
        self._looking_back = False
        for key in (SHOWING, SETTLING, ROLLING):
            self.motions.stop(key)

    def _go_on(self) -> None:
        fresh = not self._looking_back
        self._end_showdown()
        self.motions.wait(SETTLING, ROLL_SECONDS)
        if fresh:
            self._roll()

    def _roll(self) -> None:
        self.motions.start(ROLLING, ROLL_SECONDS)
        self.outlets.sound("roll", 0)
        self._say_hand()

    def _say_hand(self) -> None:
        if self._hand:
            self.outlets.cursor(say("You have {hand}.", hand=listed(self._hand)))

    @property
    def _rolled(self) -> bool:
        return not self.position.over and self.position.turn != CHANCE

    @property
    def _plays(self) -> bool:
        player = self.scene.player
        return self.scene.my_turn or (player is not None and self.position.dice[player] > 0)

    @property
    def _hand(self) -> str:
        player = self.scene.player
        return "" if player is None else self.position.hands[player].strip(HIDDEN)

    def _fewest(self, face: str) -> int:
        last = self.position.bids[-1] if self.position.bids else None
        return last.dice + (face <= last.face) if last else 1

    def _faces(self) -> list[str]:
        return [face for face in FACES if self._fewest(face) <= sum(self.position.dice)]

    def _live(self) -> list[str]:
        """The buttons that would do something."""
        position, picked = self.position, self.picked
        if self._verdict:
            return [GO_ON] * self._rolled
        live = [LOOK_BACK] if position.showdown and not (position.bids or self.showdown) else []
        if self.scene.my_turn:
            live += [LIAR] * bool(position.bids)
            if picked:
                live += [BID, *self._faces()]
                live += [FEWER] * (picked.dice > self._fewest(picked.face))
                live += [MORE] * (picked.dice < sum(position.dice))
        return live

    def _aim(self) -> str | None:
        if self._at is None:
            return None
        under = (name for name, area in self._layout.buttons.items() if area.holds(self._at))
        if self._verdict:
            return GO_ON if GO_ON in under else None
        name = next(under, None)
        return name if name != LOOK_BACK or name in self._live() else None
