"""Finds a good move for a player who asks."""

from collections.abc import Iterator

from parlor_client.bots.analysis.hint import hint
from parlor_client.games.kit import Position
from parlor_client.ui.activity import Navigator
from parlor_client.ui.coach.background import Background
from parlor_client.ui.news import News
from parlor_client.words import say


class Hint:
    def __init__(self, app: Navigator, position: Position) -> None:
        self.position, self._app = position, app
        self.move: str | None = None
        self._background = Background(app.platform, app.refresh)
        self._background.start(self._think())

    def tell(self) -> None:
        words = say("Try {move}.", move=self.move) if self.move else say("Thinking…")
        self._app.tab.tell(News((words,)))

    def stop(self) -> None:
        self._background.stop()

    def _think(self) -> Iterator[None]:
        self.move = yield from hint(self.position, self._app.platform.random)
        self.tell()
