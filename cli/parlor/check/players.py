"""Probes that do to a view what a page and a player would, and ask the bot for moves."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import isfinite
from random import Random
from typing import Any

from parlor.check.findings import FaultError, require
from parlor.check.hunt import Moves, legal, replay
from parlor.check.monitor import Monitor
from parlor.check.secrets_and_leaving import Playthroughs
from parlor_client.board.motion import Motions
from parlor_client.board.pen import Point
from parlor_client.board.scene import Scene
from parlor_client.board.sounds import SOUNDS
from parlor_client.board.stage import ShownButton, Stage
from parlor_client.board.theme import DARK, LIGHT
from parlor_client.board.view import ARROWS, Button, Outlets
from parlor_client.bots import LEVELS, choose_move
from parlor_client.bots.modules import evaluate_of
from parlor_client.browser.dev.playthrough import Playthrough
from parlor_client.games.kit import Game, Position
from parlor_client.games.queries import check_spelling, is_forced, longest_text, seen_by

_SCREENS = [((150, 210), LIGHT), ((240, 150), DARK)]
"""Upright and sideways. Small, since it is the view's code that is on trial, not the pixels."""
_KEYS = [*ARROWS, "Enter", " ", "Escape", "Tab", "Shift", "1", "9", "a", "R"]
_MOST_GESTURES = 10_000
_SLICES = 4
_MOST_BUTTONS = 6
_LEAKS_UNTIL = 60


class Viewer:
    def __init__(self, game: Game, monitor: Monitor) -> None:
        self._game, self._monitor, self._now = game, monitor, 0.0
        self._stages: dict[int, Stage] = {}
        self._playthroughs = Playthroughs(game)
        self._made: list[str] = []
        self._gestures: list[str] = []
        self._told: Counter[str] = Counter()

    def draws(self, position: Position, path: Moves) -> None:
        random = Random(str(path))
        screen = len(path) and random.randrange(len(_SCREENS))
        players = tuple(range(len(self._game.sides)))
        sides = (*players[1:], 0) if screen and self._game.either_side_starts else players
        earlier, playthrough = (
            self._playthroughs.of(path[:-1]).going_on(),
            self._playthroughs.of(path),
        )
        before = self._scene(earlier, sides, _mover(earlier.public))
        waiting = replace(
            self._scene(playthrough, sides, random.choice([*players, None])), my_turn=False
        )
        now = self._scene(playthrough.going_on(), sides, _mover(position))

        # Taken out while in use, so that one which has failed is not used again.
        stage = self._stages.pop(screen, None)
        if not stage or random.random() < 0.03:
            stage = self._open(now, screen)  # As after a reload.
        stage.show(before)
        for scene in (waiting, now):
            stage.show(scene)
            self._paint(stage, 0.1)
        with self._noting_gestures():
            self._fumble(stage, random)
            self._paint(stage, 10)
        is_text = longest_text(self._game, position)
        if not is_text and (illegal := [m for m in self._made if m not in legal(position)]):
            raise FaultError(f"the view makes the illegal move {illegal[0]!r}; use self.play()")
        stage.show(before)  # A take-back.
        self._paint(stage, 0.1)
        self._stages[screen] = stage
        if seen_by(earlier.public) and not seen_by(playthrough.public) and len(path) < _LEAKS_UNTIL:
            self._forgets(playthrough, sides, seen_by(earlier.public)[-1])

    def _forgets(self, playthrough: Playthrough, sides: tuple[int, ...], player: int) -> None:
        """Players who share a device share one view, which must keep nothing of the last one's."""
        covered, pictures = self._scene(playthrough, sides, None), set()
        own = replace(self._scene(playthrough, sides, player), my_turn=False)
        for first in own, replace(covered, player=player):
            stage = self._open(first, 0)
            self._paint(stage, 0.1)
            stage.show(covered)
            self._paint(stage, 60)
            pictures.add(stage.surface.get_buffer().raw)
        require(
            len(pictures) == 1,
            f"the view leaks: it still shows a secret of player {player} after the device is "
            "passed on. Draw secrets from self.position alone, or drop them in show(scene)",
        )

    def make_a_move(self, path: Moves) -> None:
        """Clicks and drags all over the position after these moves, until that makes one more."""
        position, random = replay(self._game, path), Random(0)
        if position.over or longest_text(self._game, position):  # Text goes in the Move box.
            return
        sides = tuple(range(len(self._game.sides)))
        stage = self._open(
            self._scene(self._playthroughs.of(path).going_on(), sides, position.turn), 0
        )
        self._made.clear()
        for _ in range(_MOST_GESTURES):
            self._monitor.alive()
            with self._noting_gestures():
                self._gesture(stage, random)
            if self._made:
                return
        told = f", and was told {self._told.most_common(1)[0][0]!r}" if self._told else ""
        raise FaultError(
            f"the view makes no move. A player clicked and dragged {_MOST_GESTURES:,} times"
            f"{told}. It has to give self.play() a whole move, such as {legal(position)[0]!r}"
        )

    def _scene(
        self, playthrough: Playthrough, sides: tuple[int, ...], player: int | None
    ) -> Scene[Position]:
        position, moves = playthrough.seen_by(player)
        is_choice = not is_forced(self._game, playthrough.public)
        my_turn = player is not None and player == _mover(position) and is_choice
        names = tuple(self._game.sides[side] for side in sides)
        return Scene(position, moves, sides, my_turn, player=player, names=names)

    def _open(self, scene: Scene[Any], screen: int) -> Stage:
        outlets = Outlets(
            self._made.append, lambda words: self._told.update([words]), lambda _: None, _sound
        )
        stage = Stage(self._game, scene, outlets, Motions(lambda: self._now))
        room, theme = _SCREENS[screen]
        stage.fit(*room, theme)
        has_other_way = stage.has_button_row or self._game.free_text
        if not isinstance(stage.view.keys, str) or not (stage.view.keys or has_other_way):
            raise FaultError("the View needs `keys`: a sentence on how to play by keyboard")
        return stage

    def _fumble(self, stage: Stage, random: Random) -> None:
        self._made.clear()
        self._gesture(stage, random, paints=True)
        self._paint(stage, 0.02)
        for key in random.choices(_KEYS, k=3):
            self._gestures.append(f"the key {key!r}")
            stage.view.key(key)

    def _gesture(self, stage: Stage, random: Random, paints: bool = False) -> None:
        touch, drags = random.random() < 0.5, random.random() < 0.3
        start, end = ((random.random(), random.random()) for _ in range(2))
        self._gestures.append(
            f"a drag from {_spell(stage, start)} to {_spell(stage, end)}"
            if drags
            else f"a click at {_spell(stage, start)}"
        )
        stage.point(start, touch)
        stage.press(start, touch)
        if drags:
            stage.point(end, touch)
            if paints:
                self._paint(stage, 0.02)
        stage.release(end if drags else start, touch)
        if (buttons := self._buttons(stage)) and random.random() < 0.5:
            label = random.choice(buttons).label
            self._gestures.append(f"the button {label!r}")
            stage.press_button(label)

    def _buttons(self, stage: Stage) -> tuple[ShownButton, ...]:
        row = stage.view.button_row()
        is_row = isinstance(row, list | tuple) and all(isinstance(each, Button) for each in row)
        require(is_row, "the View's button_row() must return a list of Button(label, move)")
        require(len(row) <= _MOST_BUTTONS, f"a phone has room for only {_MOST_BUTTONS} buttons")
        for label, move in row:
            require(isinstance(label, str) and label.strip(), "a button needs words as its label")
            require(isinstance(move, str) or callable(move), f"the button {label!r} needs a move")
        require(len(dict(row)) == len(row), "two buttons have the same label")
        shown = stage.buttons()
        for (label, move), button in zip(row, shown, strict=True):
            if stage.view.scene.my_turn and isinstance(move, str) and not button.works:
                meant = self._game.read_move(move)
                cause = f"the button {label!r} has the move {move!r}, which is spelt {meant!r}"
                require(meant not in legal(stage.view.position), cause)
        return shown

    @contextmanager
    def _noting_gestures(self) -> Iterator[None]:
        self._gestures.clear()
        try:
            yield
        except Exception as error:
            error.add_note(f"It came after {', then '.join(self._gestures)}")
            raise

    def _paint(self, stage: Stage, seconds: float) -> None:
        self._now += seconds
        stage.paint()
        self._buttons(stage)
        if not isinstance(stage.view.pointer_style, str):
            raise FaultError("the View's pointer_style must be a property that gives a CSS cursor")


def _mover(position: Position) -> int | None:
    return None if position.over or position.turn < 0 else position.turn


def _spell(stage: Stage, place: Point) -> str:
    return "({:.1f}, {:.1f})".format(*stage.in_cells(place))


def _sound(name: str, delay: float) -> None:
    if name not in SOUNDS:
        raise ValueError(f"there is no sound {name!r}, only {', '.join(SOUNDS)}")
    if not isinstance(delay, int | float):
        raise TypeError(f"the View's moved() must return seconds, such as 0, not {delay!r}")


class ComputerCheck:
    def __init__(self, game: Game) -> None:
        self._game, self._playthroughs = game, Playthroughs(game)

    def moves(self, position: Position, path: Moves) -> None:
        if _mover(position) is None:
            return
        seen, moves = self._playthroughs.of(path).going_on().seen_by(position.turn)
        random, past = Random(str(path)), (self._game.start(), moves)
        if evaluate := evaluate_of(position):
            for view in (position, seen):
                _check_scores(evaluate(view), len(self._game.sides))
        for level in LEVELS:
            move = choose_move(seen, level, rng=random, slices=_SLICES, past=past)
            if longest := longest_text(self._game, position):
                check_spelling(move, longest)
                position.play(move)
            elif move not in position.moves():
                raise FaultError(f"at level {level}, the bot chooses the illegal move {move!r}")


def _check_scores(scores: object, players: int) -> None:
    require(
        isinstance(scores, list | tuple)
        and len(scores) == players
        and all(isinstance(score, int | float) and isfinite(score) for score in scores),
        f"evaluate must return a finite score for each of the {players} players, not {scores!r}",
    )
