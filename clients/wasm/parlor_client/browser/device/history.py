"""The tab's history. An open dialog is a step of its own in it, so that Back closes the dialog.

When a dialog closes in another way its step stays, since going back takes a moment in which the
app may change the address. Back then passes over that step.
"""

from collections.abc import Callable

import js
from pyodide.ffi import create_proxy

from parlor_client.browser.dom import js_object, listen
from parlor_client.ui.tab import Address

_DIALOG, _BENEATH = "+dialog", "+beneath"
"""After the app's own mark: the step of a dialog, and the step that it was opened from."""


class History:
    def __init__(self, on_navigation: Callable[[], None]) -> None:
        self._on_navigation, self._shown = on_navigation, self.address
        listen(js.window, "popstate", lambda _: self._arrive())
        observer = js.MutationObserver.new(create_proxy(lambda *_: self._cover()))
        watched = js_object(subtree=True, attributeFilter=["open"])
        observer.observe(js.document.body, watched)

    @property
    def address(self) -> Address:
        return Address(js.location.hash.removeprefix("#"), _state().partition("+")[0] or None)

    def go(self, address: Address, new_step: bool = False) -> None:
        self._write(address, _DIALOG * (_state().endswith(_DIALOG) and not new_step), new_step)

    def _cover(self) -> None:
        if js.document.querySelector("dialog[open]") and not _state().endswith(_DIALOG):
            self._write(self.address, _BENEATH)
            self._write(self.address, _DIALOG, new_step=True)

    def _arrive(self) -> None:
        dialog, was_covered = js.document.querySelector("dialog[open]"), _state().endswith(_BENEATH)
        if was_covered:
            self._write(self._shown)
        if dialog:
            dialog.dispatchEvent(js.Event.new("cancel"))  # As Escape does.
            dialog.close()
        if not was_covered:
            self._shown = self.address
            self._on_navigation()
        elif not dialog:
            js.history.back()

    def _write(self, address: Address, mark: str = "", new_step: bool = False) -> None:
        url, self._shown = js.location.pathname + js.location.search, address
        url += f"#{address.fragment}" if address.fragment else ""
        change = js.history.pushState if new_step else js.history.replaceState
        change(f"{address.step or ''}{mark}" or None, "", url)


def _state() -> str:
    return state if isinstance(state := js.history.state, str) else ""
