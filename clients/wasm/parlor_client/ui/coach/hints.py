"""Finds a good move for a player who asks."""

from collections.abc import Iterator

from parlor_client.bots.analysis.hint import hint
from parlor_client.games.kit import Game, Position
from parlor_client.ui.activity import Navigator
from parlor_client.ui.coach.advice import advice
from parlor_client.ui.coach.background import Background
from parlor_client.ui.news import News
from parlor_client.words import say


class Hint:
    def __init__(
        self, app: Navigator, game: Game, position: Position, names: tuple[str, ...]
    ) -> None:
        self.position, self._app, self._game, self._names = position, app, game, names
        self.move: str | None = None
        self._background = Background(app.platform, app.refresh)
        self._background.start(self._think())

    def tell(self) -> None:
        words = say("Thinking…")
        if self.move:
            words = advice(self._game, self.position, self.move, self._names)
        self._app.tab.tell(News((words,)))

    def stop(self) -> None:
        self._background.stop()

    def _think(self) -> Iterator[None]:
        self.move = yield from hint(self.position, self._app.platform.random)
        self.tell()
