"""Draws the lobby's lists. page/lobby.js runs its form."""

from functools import cache
from typing import Any

import js

from parlor_client.browser.dom import by_id, js_object, make, set_text
from parlor_client.browser.screens.prompts import PromptBox, button
from parlor_client.ui.lobby import LobbyScreen, Row

_UNITS = ("day", 86_400), ("hour", 3600), ("minute", 60)


class Lobby:
    def __init__(self) -> None:
        self._problem = PromptBox("lobby-problem")
        self._listed: dict[str, list[tuple[Row, Any]]] = {}

    def draw(self, screen: LobbyScreen) -> None:
        for section, rows in (("unfinished", screen.unfinished), ("recent", screen.recent)):
            self._list(section, rows)
        if self._problem.draw(screen.problem) and screen.problem:
            self._problem.element.scrollIntoView(False)

    def _list(self, section: str, rows: tuple[Row, ...]) -> None:
        """A row that is as it was keeps its element, and so the focus."""
        parent, now = by_id(f"{section}-list"), js.Date.now()
        if section not in self._listed:
            parent.replaceChildren()  # These only kept the room free.
        listed = self._listed.setdefault(section, [])
        while len(listed) > len(rows):
            listed.pop()[1].remove()
        for place, row in enumerate(rows):
            if place == len(listed):
                listed.append((row, parent.appendChild(_item(row))))
            elif listed[place][0] != row:
                listed[place][1].replaceWith(item := _item(row))
                listed[place] = row, item
            set_text(listed[place][1].querySelector("time"), _ago((now - row.epoch_ms) / 1000))
        by_id(section).hidden = not rows


def _item(row: Row) -> Any:
    words, item = make("p"), make("li", class_name="waits" if row.waits else "")
    # Each fact by itself, as a name or a game's title may run the other way.
    standing, *details = (make("bdi", fact) for fact in row.facts)
    first, second = make("small"), make("small")
    first.append(standing, " ", make("time"))
    for detail in details:
        second.append(" ", detail)
    words.append(make("bdi", row.title), " ", first, second)
    *others, main = row.offers
    buttons = make("div", class_name="line")
    buttons.append(*(button(offer, "link") for offer in others))
    buttons.append(button(main, "primary" if row.waits else ""))
    item.append(words, buttons)
    return item


def _ago(seconds: float) -> str:
    unit, size = next((each for each in _UNITS if seconds >= each[1]), ("second", 60))
    return str(_relative_time().format(-int(max(seconds, 0) // size), unit))


@cache
def _relative_time() -> Any:
    return js.Intl.RelativeTimeFormat.new(js.parlorWords.locale, js_object(numeric="auto"))
