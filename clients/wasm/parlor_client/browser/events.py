"""Starts the client, and passes the page's events to the app."""

from collections.abc import Callable
from functools import partial
from typing import Any

import js

from parlor_client.browser.device import sharing
from parlor_client.browser.device.language import speak_the_pages_language
from parlor_client.browser.device.platform import BrowserPlatform
from parlor_client.browser.dom import by_id, is_enter, listen, on_click, set_text
from parlor_client.browser.tab import BrowserTab
from parlor_client.ui.flow.app import App
from parlor_client.ui.offers import Do

_REVIEW_KEYS = {
    "ArrowLeft": "step-back",
    "ArrowRight": "step-on",
    "Home": "step-first",
    "End": "step-last",
}


def start() -> None:
    speak_the_pages_language()
    listen(js.document, "keydown", _review_key)  # Ahead of the board, which the app may open.
    platform = BrowserPlatform()
    tab = BrowserTab(
        platform,
        on_move=lambda move: app.do(Do.MOVE, move),
        refresh=lambda: app.refresh(),
        on_navigation=lambda: app.navigated(),
    )
    app: App = App(platform, tab)

    for kind in ("pointerdown", "keydown"):
        listen(js.document, kind, lambda _: app.touch())
    listen(js.document, "click", lambda event: _click(app, event))
    listen(
        by_id("graph"),
        "click",
        lambda event: app.do(Do.GO_TO_GAME, str(tab.place_in_graph(event.clientX))),
    )
    listen(by_id("move"), "keydown", lambda event: _typed_move(app, event))
    for dialog in js.document.querySelectorAll("dialog"):
        listen(dialog, "close", lambda _: tab.board.settle())
    for name in ("question", "shared"):  # Escape closes them behind the app's back.
        listen(by_id(name), "cancel", lambda _: app.do(Do.DISMISS))
    listen(js.window, "storage", lambda event: app.storage_changed(str(event.key)))
    changes = "visibilitychange resume parlor:alerts"
    for target, kinds in ((js.document, changes), (js.window, "online pageshow")):
        for kind in kinds.split():
            listen(target, kind, lambda _: app.probe())

    _listen_to_name_box(app, tab)
    _listen_to_link("invite", tab.notices.show)
    _listen_to_link("shared", partial(set_text, by_id("shared-note")))
    on_click("invite-share", lambda: sharing.share(by_id("invite-link").value))

    js.document.documentElement.dataset.ready = "true"
    js.parlorLobby.release()


def _listen_to_name_box(app: App, tab: BrowserTab) -> None:
    box = by_id("own-name")

    def done(_: Any) -> None:
        if js.matchMedia("(pointer: coarse)").matches:
            tab.board.settle()  # A tap on the board that puts the keyboard away is no move.
        if not js.document.querySelector("dialog[open]"):  # Any action would close that.
            app.do(Do.KEEP_NAME)

    listen(by_id("guest-name"), "input", lambda event: app.do(Do.RENAME, event.target.value))
    listen(box, "input", lambda _: app.do(Do.RENAME, box.value))
    listen(box, "keydown", lambda event: is_enter(event) and box.blur())
    listen(box, "blur", done)


def _listen_to_link(name: str, tell: Callable[[str], None]) -> None:
    box = by_id(f"{name}-link")
    listen(box, "click", lambda _: box.select())
    on_click(f"{name}-copy", lambda: sharing.copy(box.value, tell))


def _click(app: App, event: Any) -> None:
    if (button := event.target.closest("button[data-do]")) and button.isConnected:
        app.do(Do[button.dataset.do], button.getAttribute("data-detail") or "")
        if button.dataset.do == Do.CHANGE_NAME.name:
            by_id("own-name").focus()
            by_id("own-name").select()
    elif item := event.target.closest("#moves li"):
        listing = by_id("moves")
        app.do(Do.GO_TO, str(listing.start + list(listing.children).index(item)))


def _typed_move(app: App, event: Any) -> None:
    field = event.target
    if not is_enter(event) or not field.value.strip():
        return
    if app.do(Do.TYPE_MOVE, field.value):
        field.value = ""
    else:
        field.select()


def _review_key(event: Any) -> None:
    name = _REVIEW_KEYS.get(getattr(event, "key", ""))  # Autofill sends key events with no key.
    typing = event.target == by_id("move")
    if name and by_id(name).offsetWidth and not (event.altKey or event.metaKey or typing):
        event.preventDefault()
        by_id(name).click()
