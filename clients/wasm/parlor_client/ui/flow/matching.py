"""Waiting for a stranger."""

from contextlib import suppress
from math import inf

from parlor_client.platforms.interface import Alarm
from parlor_client.play.identity import new_token
from parlor_client.play.quick_match import QuickMatch
from parlor_client.storage import values
from parlor_client.ui import waiting
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.news import News
from parlor_client.ui.offers import Prompt
from parlor_client.words import say

LONELY_SECONDS = 10.0
"""How long a quick match waits before it offers the computer."""
_SEEKING = "parlor.seeking."
"""With a game: the one tab that waits for it. Two would be matched with each other."""


class Matching(Activity):
    def __init__(self, app: Navigator, game: str) -> None:
        super().__init__(app)
        self._key, self._token = f"{_SEEKING}{game}", new_token(app.platform.random)
        with suppress(OSError):
            app.platform.storage.set(self._key, self._token)
        self._match = QuickMatch(app.platform, game, self._changed)
        self._lonely = False
        self._alarm = Alarm(app.platform, self._grow_lonely)
        self._alarm.set(app.platform.now() + LONELY_SECONDS)

    def screen(self) -> waiting.WaitingScreen:
        return waiting.matching(self._match.link.close_code, self._lonely)

    def probe(self) -> None:
        self._match.link.probe()

    def storage_changed(self, key: str) -> None:
        if key == self._key:
            self._changed()

    def close(self) -> None:
        self._alarm.set(inf)
        if not self._match.matched:
            self._match.cancel()
        if self._seeker == self._token:
            values.remove(self.app.platform.storage, self._key)

    @property
    def _seeker(self) -> str | None:
        with suppress(OSError):
            return self.app.platform.storage.get(self._key)
        return None

    def _grow_lonely(self) -> None:
        self._lonely = True
        self.app.refresh()

    def _changed(self) -> None:
        if self._match.matched and self._match.session:
            self.app.to_table(self._match.session)
            if self.app.tab.hidden:
                self.app.tab.tell(News(sound="notify"))
        elif self._seeker not in (None, self._token):
            self.app.to_lobby(Prompt(say("You are now looking for a stranger in another tab.")))
        else:
            self.app.refresh()
