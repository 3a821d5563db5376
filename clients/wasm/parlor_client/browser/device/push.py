"""Notifications and the subscription to Web Push. page/sw.js shows what a push calls for."""

import json
from base64 import urlsafe_b64decode
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import to_js

from parlor_client.browser.device.sharing import link_to
from parlor_client.browser.dom import js_object
from parlor_client.links import CONTINUE_PREFIX
from parlor_client.ui.notifications import Notification
from parlor_protocol.from_client import Subscribe


def show(notification: Notification) -> None:
    """Phones let only a service worker do this."""
    options = js.JSON.parse(json.dumps(_options(notification)))
    _with_worker(lambda worker: worker.showNotification(notification.title, options))


def tell_seat(member: str) -> None:
    """So that the worker knows who is looking, and which tab a notification leads to."""
    _with_worker(lambda worker: worker.active.postMessage(js_object(seat=member)))


def withdraw(is_stale: Callable[[str], bool]) -> None:
    """Closes each notification whose tag is stale."""

    def close(shown: Any) -> None:
        for each in shown:
            if is_stale(each.tag):
                each.close()

    _with_worker(lambda worker: worker.getNotifications().then(close))


def keep_only(rooms: set[str]) -> None:
    def prune(tables: Any) -> Any:
        def delete(requests: Any) -> None:
            for request in requests:
                if request.url.rpartition("=")[2] not in rooms:
                    tables.delete(request)

        return tables.keys().then(delete)

    withdraw(lambda tag: tag not in rooms)
    _with_worker(lambda worker: _tables(worker).then(prune))


def subscribe(
    key: str, notification: Notification, done: Callable[[Subscribe | None], None]
) -> None:
    wanted = urlsafe_b64decode(key + "==")
    text = json.dumps({"title": notification.title, "options": _options(notification)})

    def begin(worker: Any) -> Any:
        def leave_text(tables: Any) -> Any:
            return tables.put(f"{worker.scope}?room={notification.tag}", js.Response.new(text))

        def drop_if_stale(old: Any) -> Any:
            """A browser refuses a second key for as long as it has a subscription."""
            is_stale = old and old.options.applicationServerKey.to_bytes() != wanted
            return old.unsubscribe() if is_stale else None

        options = js_object(userVisibleOnly=True, applicationServerKey=to_js(wanted))
        manager = worker.pushManager
        old = _tables(worker).then(leave_text).then(lambda _: manager.getSubscription())
        return old.then(drop_if_stale).then(lambda _: manager.subscribe(options))

    def finish(subscription: Any) -> None:
        fields = json.loads(js.JSON.stringify(subscription))
        done(Subscribe(fields["endpoint"], fields["keys"]["p256dh"], fields["keys"]["auth"]))

    def fail(error: object) -> None:
        js.console.info(error)
        done(None)

    _worker().then(begin).then(finish, fail)


def unsubscribe() -> None:
    """For all tables. A relay drops a subscription once its push service says that it has gone."""
    keep_only(set())
    _with_worker(
        lambda worker: worker.pushManager.getSubscription().then(
            lambda old: old.unsubscribe() if old else None
        )
    )


def _options(notification: Notification) -> dict[str, object]:
    member, root = notification.member, js.document.documentElement
    address = link_to(CONTINUE_PREFIX + member)
    return {
        "body": notification.body,
        "tag": notification.tag,
        "lang": root.lang,
        "dir": root.dir or "auto",
        "data": {"address": address, "member": member},
    }


def _tables(worker: Any) -> Any:
    return js.caches.open(f"parlor tables {worker.scope}")


def _worker() -> Any:
    # Only a promise that comes from a call becomes one of Python's.
    return js.Promise.resolve(js.navigator.serviceWorker.ready)


def _with_worker(use: Callable[[Any], Any]) -> None:
    """A browser may refuse any of this, and the game goes on without it."""
    _worker().then(use).catch(js.console.info)
