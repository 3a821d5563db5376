"""The lobby. The ways out of it are the app's, as other screens offer them too."""

from parlor_client.play.session import Session
from parlor_client.storage.saves import Saves
from parlor_client.ui import questions
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.lobby import LobbyScreen, Row, recent_rows
from parlor_client.ui.offers import Do, Prompt


class InLobby(Activity):
    def __init__(self, app: Navigator, problem: Prompt | None = None) -> None:
        super().__init__(app)
        self._problem, self._recent = problem, recent_rows(app.platform.storage)
        self._games: tuple[Row, ...] = ()
        self._is_watching = False
        self._look()

    def screen(self) -> LobbyScreen:
        minute = self.app.platform.epoch_ms() // 60_000
        return LobbyScreen(self._games, self._recent, self._problem, minute)

    def do(self, action: Do, detail: str) -> None:
        app = self.app
        match action:
            case Do.SUGGEST_NAME:
                app.tab.fill_room_name(app.tab.suggest_name())
                app.to_lobby()
            case Do.ASK_TO_FORGET:
                app.ask(questions.forget(detail))
            case Do.FORGET:
                if ticket := Saves(app.platform.storage).ticket(detail):
                    Session(app.platform, ticket).leave()
                app.to_lobby()

    def probe(self) -> None:
        if not self.app.tab.hidden:
            self._look()
            self.app.refresh()

    def close(self) -> None:
        if self._is_watching:
            self.app.overview.stop()

    def _look(self) -> None:
        tickets = Saves(self.app.platform.storage).tickets()
        self.app.tab.notifier.keep_only({each.room.id for each in tickets if each.room})
        # A first visit has no games, and does without the code for them.
        if self._is_watching or any(ticket.holds_seat for ticket in tickets):
            self._is_watching = True
            self.app.overview.watch(self._changed)
            self._list_games()

    def _changed(self) -> None:
        overview = self.app.overview
        if overview.is_fresh:
            idle = (each.ticket.room for each in overview.standings if not each.waits)
            self.app.tab.notifier.withdraw({room.id for room in idle if room})
        if self.app.tab.hidden:
            overview.stop()
        self._list_games()
        self.app.refresh()

    def _list_games(self) -> None:
        from parlor_client.ui import your_games

        self._games = your_games.rows(self.app.overview.standings)
