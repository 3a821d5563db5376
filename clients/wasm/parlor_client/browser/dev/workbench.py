"""Ties the page together: the author's code, a line of play, and a pane for each who sees it.

An exception goes uncaught up to dev.js, wherever it comes from, and is brought back to `failed`.
"""

import sys
from random import Random
from typing import Any

import js

from parlor_client.bots import choose_move
from parlor_client.browser.dev import code, setup
from parlor_client.browser.dev.line import LineOfPlay
from parlor_client.browser.dev.pane import Pane
from parlor_client.browser.dom import (
    by_id,
    listen,
    make,
    scroll_to_current_move,
    set_items,
    set_text,
)
from parlor_client.games.kit import CHANCE, Game
from parlor_client.games.narration import narration
from parlor_client.games.queries import LEFT


class Workbench:
    def __init__(self) -> None:
        self._line: LineOfPlay | None = None
        self._panes: list[Pane] = []
        self._name = self._folder = self._error = ""
        self._loaded = False
        listen(js.document, "click", self._click)
        listen(by_id("move"), "keydown", self._typed)
        listen(by_id("setup"), "change", self._set_up)

    def load(self, name: str, folder: str, archive: Any) -> None:
        """If the new code fails before it has a position, the last that worked stays up."""
        self._name, self._folder, self._loaded, self._error = name, folder, False, ""
        self._begin(code.import_anew(name, archive.to_bytes()))

    def failed(self) -> str:
        error: BaseException = sys.last_value  # type: ignore[assignment]
        if self._loaded or not self._error:  # Not what the old code has to say meanwhile.
            self._error = code.explain(error, self._name, self._folder)
        return self._error

    def _begin(self, game: Game) -> None:
        # The address has the line, so that it also outlives a reload of the page.
        written, _, at = js.location.hash[1:].partition("@")
        words = filter(None, js.decodeURIComponent(written).split(" "))
        moves = [word.replace("\t", " ") for word in words]
        shown = int(at) if at.isdecimal() else sys.maxsize
        line = self._line = LineOfPlay(game, setup.offer(game), moves, shown)
        if not line.moves:
            line.roll(Random())
        js.document.title = f"{game.title} · parlor dev"
        set_text(by_id("title"), game.title)
        set_text(by_id("summary"), game.summary)
        set_items(by_id("rules"), [*game.rules, game.notation])
        while self._panes:
            self._panes.pop().close()
        self._panes = [Pane(game, each, self._play) for each in (*range(len(line.sides)), None)]
        self._loaded = True
        self._show(line.dropped)

    def _set_up(self, event: Any) -> None:
        if self._line:
            setup.remember()
            self._begin(self._line.game)

    def _play(self, move: str) -> None:
        assert self._line
        self._line.play(move)
        self._line.roll(Random())
        self._show()

    def _typed(self, event: Any) -> None:
        line, field = self._line, event.target
        if line and getattr(event, "key", "") == "Enter":
            typed, refusal = " ".join(field.value.split()), ""
            try:
                while typed:
                    typed = line.type(typed)
                line.roll(Random())
            except ValueError as reason:
                refusal = f"{typed.split()[0]}: {reason}" if typed else str(reason)
            field.value = typed
            self._show(refusal)

    def _click(self, event: Any) -> None:
        line, button = self._line, event.target.closest("button[data-do]")
        if not (line and button):
            return
        remark = ""
        try:
            remark = self._do(line, button.dataset.do)
        finally:  # With the moves that led up to an exception.
            self._show(remark)

    def _do(self, line: LineOfPlay, action: str) -> str:
        steps = {"previous": line.at - 1, "next": line.at + 1, "last": len(line.moves)}
        if action == "finish":
            return line.play_to_the_end(Random())
        if action == "random":
            line.play_at_random(Random())
        elif action == "computer":
            if line.mover is not None:
                seen, moves = line.seen_by(line.mover)
                line.play(choose_move(seen, "medium", past=(line.positions[0], moves)))
            line.roll(Random())
        elif action.startswith(LEFT):
            line.play(action)
            line.roll(Random())
        else:
            line.go_to(steps[action] if action in steps else int(action))
        return ""

    def _show(self, remark: str = "") -> None:
        line = self._line
        assert line
        # Spaces part the moves, so free text has tabs in their place.
        address = js.encodeURIComponent(" ".join(move.replace(" ", "\t") for move in line.moves))
        js.history.replaceState(None, "", f"#{address}@{line.at}")
        set_text(by_id("remark"), remark)
        if self._loaded:  # What one position raised says nothing of the next.
            by_id("error").hidden = True
        self._list_moves(line)
        for button in js.document.querySelectorAll("[data-needs]"):
            met = {"past": line.at, "future": len(line.moves) - line.at}
            button.disabled = not met.get(button.dataset.needs, not line.position.over)
        set_text(by_id("legal"), " ".join(dict.fromkeys(line.position.moves())) or "None")
        set_items(by_id("position"), line.seen_by(line.mover).position.describe(line.sides))
        for pane in self._panes:
            pane.show(line)
        scroll_to_current_move()

    def _list_moves(self, line: LineOfPlay) -> None:
        listing = by_id("moves")
        listing.replaceChildren()
        told = narration(line.game, line.moves, line.positions, line.sides, range(len(line.moves)))
        for number, (move, words) in enumerate(zip(line.moves, told, strict=True), 1):
            item, button = make("li"), make("button", move)
            item.dataset.number = number
            button.dataset.words = f" {words}" if words else ""
            button.dataset.do = str(number)
            turn = int(move[1:]) if move.startswith(LEFT) else line.positions[number - 1].turn
            button.title = "Chance" if turn == CHANCE else line.sides[turn]
            if number == line.at:
                button.setAttribute("aria-current", "step")
            item.append(button)
            listing.append(item)
