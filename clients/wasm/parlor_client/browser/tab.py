"""The screens' `Tab`, made of a browser's document and history."""

from collections.abc import Callable
from contextlib import suppress

import js

from parlor_client.browser.device import sharing
from parlor_client.browser.device.attention import Attention
from parlor_client.browser.device.history import History
from parlor_client.browser.device.platform import BrowserStorage, keep_storage
from parlor_client.browser.device.wake_lock import WakeLock
from parlor_client.browser.dom import by_id, show_screen
from parlor_client.browser.screens.board import BoardArea
from parlor_client.browser.screens.lobby import Lobby
from parlor_client.browser.screens.notices import Notices
from parlor_client.browser.screens.prompts import Dialog, PromptBox, button
from parlor_client.browser.screens.shared_link import draw_shared_link
from parlor_client.browser.screens.table import draw_table
from parlor_client.games.queries import Clock
from parlor_client.platforms.interface import Platform
from parlor_client.ui.lobby import LobbyScreen
from parlor_client.ui.news import News
from parlor_client.ui.offers import Offer
from parlor_client.ui.review import LessonScreen, ReviewScreen
from parlor_client.ui.tab import Address, Display, Form, Screen
from parlor_client.ui.table import TableScreen
from parlor_client.ui.waiting import WaitingScreen


class BrowserTab:
    storage = BrowserStorage("sessionStorage")

    def __init__(
        self,
        platform: Platform,
        on_move: Callable[[str], bool],
        refresh: Callable[[], None],
        on_navigation: Callable[[], None],
    ) -> None:
        self._history, self._wake_lock = History(on_navigation), WakeLock()
        self._hidden_clock = ""
        self.notices = Notices(platform)
        self.board, self._lobby = BoardArea(platform, self.notices, on_move, refresh), Lobby()
        self._waiting, self._question = PromptBox("door-prompt"), Dialog("question")
        self.notifier = Attention()
        self._onward: tuple[Offer, ...] = ()
        self._drawn: Screen | None = None

    @property
    def hidden(self) -> bool:
        return bool(js.document.hidden)

    @property
    def is_busy(self) -> bool:
        return self.board.early_move.is_showing

    @property
    def address(self) -> Address:
        return self._history.address

    def go(self, address: Address, new_step: bool = False) -> None:
        self._history.go(address, new_step)

    def back(self) -> None:
        js.history.back()

    def reload(self) -> None:
        # A plain reload at a table keeps to the release that the tab sat down with.
        with suppress(OSError):
            self.storage.remove("parlor.release-2")
        js.location.reload()

    def form(self) -> Form:
        game, level = (
            js.document.querySelector(f"[name={group}]:checked").value
            for group in ("game", "level")
        )
        names = by_id("room-name").value, by_id("player-name").value
        ticks = by_id("i-start").checked, by_id("confirm-moves").checked
        picked = {box.name: box.value for box in by_id("terms").querySelectorAll("select")}
        seats = int(picked.pop("seats")) if "seats" in picked else None
        seconds, _, increment = picked.pop("time-control").partition("+")
        clock = Clock(int(seconds), int(increment)) if increment else None
        form = Form(game, level, *names, _is_typing_name(), *ticks)
        return form._replace(seats=seats, options=tuple(picked.items()), clock=clock)

    def suggest_name(self) -> str:
        return str(js.parlorLobby.suggestName())

    def fill_room_name(self, name: str) -> None:
        by_id("room-name").value = name
        by_id("create").focus()

    def copy_link(self, fragment: str) -> None:
        sharing.copy(sharing.link_to(fragment), self.notices.show)

    def share_link(self, fragment: str) -> None:
        if sharing.can_share():
            sharing.share(sharing.link_to(fragment))
        else:
            self.copy_link(fragment)

    def copy_text(self, text: str) -> None:
        sharing.copy(text, self.notices.show)

    def draw(self, display: Display) -> None:
        self.notifier.draw(display.awaited, display.notification)
        if display.onward != self._onward:
            self._onward = display.onward
            by_id("onward").replaceChildren(*map(button, display.onward))
        self._wake_lock.draw(display.stays_awake)
        self._question.draw(display.question)
        if display.hidden_clock != self._hidden_clock:
            self._hidden_clock = by_id("behind").textContent = display.hidden_clock
        if display.screen != self._drawn:
            before, self._drawn = self._drawn, display.screen
            self._draw_screen(display.screen, before)

    def tell(self, news: News) -> None:
        self.notices.tell(news)

    def place_in_graph(self, x: float) -> int:
        from parlor_client.browser.screens.graph import place_at

        assert isinstance(self._drawn, ReviewScreen)
        assert self._drawn.graph
        return place_at(self._drawn.graph, x)

    def _draw_screen(self, screen: Screen, before: Screen | None) -> None:
        typing_name = _is_typing_name()
        if not isinstance(screen, TableScreen):
            by_id("choice").hidden = True
            by_id("more").close()
            draw_shared_link(None)
        if not isinstance(screen, TableScreen | ReviewScreen | LessonScreen):
            self.board.close()
        if not (isinstance(screen, WaitingScreen) and screen.keeps_name_box):
            by_id("door-name").hidden = not (isinstance(screen, WaitingScreen) and screen.asks_name)
        match screen:
            case LobbyScreen():
                show_screen("lobby")
                self._lobby.draw(screen)
            case WaitingScreen(prompt):
                self._waiting.draw(prompt)
                show_screen("door")
            case TableScreen():
                show_screen("table")
                self.board.draw("play", screen.board, screen.banner)
                draw_table(screen, before if isinstance(before, TableScreen) else None, self.board)
                if typing_name:
                    by_id("own-name").focus()
                self.board.keep_focus()
                if screen.board.move_list.moves:
                    keep_storage()
            case ReviewScreen(board, banner, graph):
                from parlor_client.browser.screens.graph import draw_graph

                show_screen("table")
                by_id("graph").hidden, by_id("move").disabled = not graph, not graph
                if graph:
                    draw_graph(graph)
                self.board.draw("review", board, banner)
                self.board.keep_focus()
            case LessonScreen(board, banner):
                show_screen("table")
                by_id("move").disabled = False
                self.board.draw("lesson", board, banner)
                self.board.keep_focus()


def _is_typing_name() -> bool:
    """In the box that an invite shows while the page loads."""
    return bool(js.document.activeElement == by_id("guest-name"))
