"""Tells a player who is looking elsewhere that a table waits for them. It is the `Notifier`."""

from collections.abc import Callable

import js

from parlor_client.browser.dom import by_id, listen, site_title
from parlor_client.ui.notifications import Notification, Push
from parlor_client.words import say
from parlor_protocol.from_client import Subscribe

_ALERT_ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'%3E"
    "%3Ccircle cx='1' cy='1' r='1' fill='%23e2483d'/%3E%3C/svg%3E"
)
_BUZZ_MS = 150


class Attention:
    def __init__(self) -> None:
        self._icon = js.document.querySelector("link[rel=icon]")
        self._usual_icon = self._icon.href
        self._awaited, self._is_alert, self._seat = False, False, ""
        self._drawn: object = None
        self.push = _push_state()
        listen(by_id("alerts"), "change", lambda _: self._setting_changed())
        listen(js.document, "visibilitychange", lambda _: self._read_setting())

    def draw(self, awaited: bool, notification: Notification | None) -> None:
        is_new = awaited and not self._awaited
        if awaited != self._awaited:
            self._awaited = awaited
            js.document.title = f"{say('Your turn')} · {site_title()}" if awaited else site_title()
        # A new icon costs a page more than a frame does, so one that is in sight keeps its own.
        if (is_alert := awaited and js.document.hidden) != self._is_alert:
            self._is_alert = is_alert
            self._icon.href = _ALERT_ICON if is_alert else self._usual_icon
        if is_new and by_id("alerts").checked and hasattr(js.navigator, "vibrate"):
            js.navigator.vibrate(_BUZZ_MS)
        drawn = awaited, notification, js.document.hidden, self.push
        if drawn == self._drawn:
            return
        self._drawn = drawn
        if (seat := notification.member if notification and _is_on() else "") != self._seat:
            from parlor_client.browser.device import push

            self._seat = seat
            push.tell_seat(seat)
        if notification and not (awaited and js.document.hidden):
            self.withdraw({notification.tag})
        elif notification and is_new and _is_on():
            from parlor_client.browser.device import push

            push.show(notification)

    def turn_on(self) -> None:
        by_id("alerts").checked = True
        by_id("alerts").dispatchEvent(js.Event.new("change"))

    def subscribe(
        self, key: str, notification: Notification, done: Callable[[Subscribe | None], None]
    ) -> None:
        from parlor_client.browser.device import push

        push.subscribe(key, notification, done)

    def withdraw(self, tags: set[str]) -> None:
        if _is_on():
            from parlor_client.browser.device import push

            push.withdraw(tags.__contains__)

    def keep_only(self, rooms: set[str]) -> None:
        if _is_on():
            from parlor_client.browser.device import push

            push.keep_only(rooms)

    def _read_setting(self) -> None:
        self.push = _push_state()

    def _setting_changed(self) -> None:
        is_wanted = by_id("alerts").checked

        def show_outcome(_: object = None) -> None:
            by_id("alerts-blocked").hidden = not is_wanted or _permission() == "granted"
            self._read_setting()
            js.document.dispatchEvent(js.Event.new("parlor:alerts"))

        if not is_wanted and _permission() == "granted":
            from parlor_client.browser.device import push

            push.unsubscribe()
        if is_wanted and _permission() == "default":
            js.Notification.requestPermission().then(show_outcome)
        else:
            show_outcome()


def _permission() -> str:
    """Over plain http, and in an iPhone's browser tab, there are no notifications."""
    possible = all(hasattr(js, name) for name in ("Notification", "PushManager", "caches"))
    possible = possible and hasattr(js.navigator, "serviceWorker")
    return str(js.Notification.permission) if possible else "denied"


def _is_on() -> bool:
    return bool(by_id("alerts").checked) and _permission() == "granted"


def _push_state() -> Push:
    if _permission() != "denied":
        return Push.ON if _is_on() else Push.OFF
    # Only Apple's browsers have `standalone`, and of those only a Mac's has no touch screen.
    is_apple_tab = getattr(js.navigator, "standalone", None) is False
    could_work = is_apple_tab and js.navigator.maxTouchPoints and js.isSecureContext
    return Push.NEEDS_HOME_SCREEN if could_work else Push.IMPOSSIBLE
