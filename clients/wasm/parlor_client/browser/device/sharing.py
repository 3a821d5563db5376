"""Gets a link out of the page. Over plain http, browsers offer neither clipboard nor sharing."""

from collections.abc import Callable

import js

from parlor_client.browser.dom import js_object, make, site_title
from parlor_client.words import say


def link_to(fragment: str) -> str:
    return f"{js.location.origin}{js.location.pathname}#{fragment}"


def can_share() -> bool:
    return hasattr(js.navigator, "share")


def share(link: str) -> None:
    data = js_object(title=site_title(), url=link)
    js.navigator.share(data).catch(lambda _: None)  # Closing the sheet counts as an error.


def copy(link: str, tell: Callable[[str], None]) -> None:
    done = say("Link copied.")

    def copy_selection(_: object = None) -> None:
        focused, field = js.document.activeElement, make("textarea", link, "unseen")
        field.readOnly = True
        # Outside an open dialog, nothing can be selected.
        (js.document.querySelector("dialog[open]") or js.document.body).append(field)
        field.select()
        copied = js.document.execCommand("copy")
        field.remove()
        focused.focus()
        tell(done if copied else say("Copy this link by hand: {link}", link=link))

    if hasattr(js.navigator, "clipboard"):
        js.navigator.clipboard.writeText(link).then(lambda _: tell(done), copy_selection)
    else:
        copy_selection()
