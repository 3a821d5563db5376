"""Tells the news: in a line that fades, to a screen reader, and by sound."""

from contextlib import suppress

from parlor_client.browser.device.speaker import Speaker
from parlor_client.browser.dom import by_id, make, on_click, set_text
from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.ui.news import News

NOTICE_SECONDS = 4.0
_MUTED = "parlor.muted"


class Notices:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._fade = Alarm(platform, lambda: set_text(by_id("notice"), ""))
        self.speaker = Speaker()
        with suppress(OSError):
            self.speaker.muted = platform.storage.get(_MUTED) == "true"
        self._show_mute()
        on_click("mute", self._toggle_mute)

    def tell(self, news: News) -> None:
        if news.read_out:  # As one, or the end of a long one would push its beginning out.
            self.read_out(" ".join(news.read_out))
        if text := " ".join(each for each in news.shown if each not in _prompted()):
            self.show(text)
        if news.sound:
            self.speaker.play(news.sound)

    def show(self, text: str) -> None:
        by_id("notice").textContent = text
        self._fade.set(self._platform.now() + NOTICE_SECONDS + len(text) / 40)

    def read_out(self, text: str) -> None:
        announcer = by_id("announcer")
        announcer.append(make("span", f"{text} "))
        if announcer.childElementCount > 5:
            announcer.firstElementChild.remove()

    def clear(self) -> None:
        for name in ("notice", "announcer"):
            set_text(by_id(name), "")

    def _toggle_mute(self) -> None:
        self.speaker.muted = not self.speaker.muted
        with suppress(OSError):
            self._platform.storage.set(_MUTED, str(self.speaker.muted).lower())
        self._show_mute()

    def _show_mute(self) -> None:
        by_id("mute").setAttribute("aria-pressed", str(self.speaker.muted).lower())


def _prompted() -> str:
    """What the prompt says needs no notice as well."""
    banner = by_id("banner")
    return "" if banner.hidden else str(banner.textContent)
