"""Draws a view's buttons under its board, as HTML, and passes their clicks to the stage."""

from collections.abc import Callable
from typing import Any

import js

from parlor_client.board.stage import ShownButton, Stage
from parlor_client.browser.canvas.board_input import SETTLE_MS, Handler
from parlor_client.browser.dom import focus, js_object, make
from parlor_client.words import listed


class ButtonRow:
    def __init__(self, canvas: Any, stage: Stage, redraw: Callable[[], None]) -> None:
        """The row follows the canvas's parent. It keeps its room while it is empty."""
        self._canvas, self._stage, self._redraw = canvas, stage, redraw
        self._row = canvas.parentElement.nextElementSibling
        self._row.hidden = not stage.has_button_row
        self._shown: tuple[ShownButton, ...] = ()
        self._elements: dict[str, Any] = {}

    @property
    def handlers(self) -> list[Handler]:
        return [(self._row, "click", self._click)]

    def draw(self) -> None:
        if (buttons := self._stage.buttons()) == self._shown:
            return
        had_focus = self._row.contains(js.document.activeElement)
        for label in self._elements.keys() - {button.label for button in buttons}:
            self._elements.pop(label).remove()
        if new := [
            each.label for each in buttons if each.works and each.label not in self._elements
        ]:
            self._stage.view.outlets.cursor(listed(new))
        for index, button in enumerate(buttons):
            self._draw_button(index, button)
        self._shown = buttons
        if had_focus and not self._row.contains(js.document.activeElement):
            focus(self._canvas)

    def settle(self) -> None:
        """As the board, they take no press for a moment."""
        for element in self._elements.values():
            element.animate(js_object(pointerEvents=["none", "none"]), SETTLE_MS)

    def close(self) -> None:
        self._row.replaceChildren()
        self._row.hidden = True

    def _draw_button(self, index: int, button: ShownButton) -> None:
        """One that stays keeps its element, and so the focus."""
        if not (element := self._elements.get(button.label)):
            element = self._elements[button.label] = make("button", button.label)
        if (there := self._row.children.item(index)) != element:
            self._row.insertBefore(element, there or None)
        # Unlike `disabled`, this lets a press be answered with the reason.
        element.setAttribute("aria-disabled", str(not button.works).lower())
        element.classList.toggle("suggested", button.is_suggested)

    def _click(self, event: Any) -> None:
        if element := event.target.closest("button"):
            self._stage.press_button(element.textContent)
            self._redraw()
