"""The dialog with a link and its QR code."""

import sys

import js

from parlor_client.browser.device import sharing
from parlor_client.browser.dom import by_id, set_text
from parlor_client.ui.sharing import SharedLink
from parlor_client.words import say


def draw_shared_link(shared: SharedLink | None) -> None:
    dialog = by_id("shared")
    if not shared:
        dialog.close()
        by_id("shared-link").value = ""
        return
    set_text(by_id("shared-title"), shared.title)
    set_text(by_id("shared-text"), shared.text)
    set_text(by_id("shared-note"), "")
    by_id("shared-withdraw").hidden = not shared.may_withdraw
    by_id("shared-link").setAttribute("aria-label", shared.label)
    by_id("shared-link").value = sharing.link_to(shared.fragment)
    if not dialog.open:
        by_id("qr").firstElementChild.removeAttribute("d")
        dialog.showModal()
    js.parlorBoot.load("sharing.apk").then(_draw_code, _do_without)


def _draw_code(_: object) -> None:
    sys.path_importer_cache.clear()  # It remembers the folders as they were.
    from parlor_client.browser.screens.qr import draw_code

    draw_code(by_id("qr"), by_id("shared-link").value)


def _do_without(_: object) -> None:
    set_text(by_id("shared-note"), say("The code could not be downloaded. The link still works."))
