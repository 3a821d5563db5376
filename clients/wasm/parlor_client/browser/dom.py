"""Small helpers over the DOM. Text only ever goes in as text, never as markup."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js


@cache
def by_id(name: str) -> Any:
    """Whatever has an id stays for the life of the page."""
    return js.document.getElementById(name)


def js_object(**members: object) -> Any:
    return to_js(members, dict_converter=js.Object.fromEntries)


def listen(target: Any, kind: str, handle: Callable[[Any], object]) -> None:
    """For the life of the page."""
    target.addEventListener(kind, create_proxy(handle))


def on_click(name: str, handle: Callable[[], object]) -> None:
    listen(by_id(name), "click", lambda _: handle())


def set_text(element: Any, text: str) -> None:
    # Writing the same text again would have a screen reader say it again.
    if element.textContent != text:
        element.textContent = text


def make(tag: str, text: str = "", class_name: str = "") -> Any:
    element = js.document.createElement(tag)
    element.textContent = text
    if class_name:
        element.className = class_name
    return element


def set_items(parent: Any, texts: Sequence[str]) -> None:
    while parent.childElementCount > len(texts):
        parent.lastElementChild.remove()
    while parent.childElementCount < len(texts):
        parent.append(make("li"))
    for item, text in zip(parent.children, texts, strict=True):
        set_text(item, text)


def show_screen(name: str) -> None:
    if not by_id(name).hidden:
        return
    for screen in js.document.querySelectorAll("main"):
        screen.hidden = screen.id != name
    js.scrollTo(0, 0)
    focus(by_id(name))  # Whatever had the focus is hidden now.


def is_enter(event: Any) -> bool:
    """Not the Enter that confirms composed text. Safari marks that one only by its code."""
    return getattr(event, "key", "") == "Enter" and not event.isComposing and event.keyCode != 229


def focus(element: Any) -> None:
    """With no ring around it until a key is pressed."""
    element.focus(js_object(preventScroll=True, focusVisible=False))


def site_title() -> str:
    return str(js.document.querySelector("h1").textContent)


def scroll_to_current_move(*_: object) -> None:
    listing = by_id("moves")
    if item := listing.querySelector("[aria-current]"):
        # `scrollIntoView` would move the whole page where it does not fit.
        left = item.offsetLeft + item.offsetWidth - listing.clientWidth
        lowest = item.offsetTop + item.offsetHeight - listing.clientHeight  # To show all of it.
        listing.scrollTo(left, max(item.offsetTop - 0.6 * listing.clientHeight, lowest))
