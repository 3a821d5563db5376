"""A player who makes random moves, and keeps count of them."""

from collections.abc import Callable
from math import inf

from parlor.load.ledger import Ledger
from parlor_client.links.invites import Invite
from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play.session import Session
from parlor_client.remote.member import Member
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Choose, Move, Setup
from parlor_client.table.log.state import State
from parlor_client.table.sync.notices import Notice, Reaction


class RandomPlayer(Member):
    def __init__(
        self,
        platform: Platform,
        way_in: Invite | Ticket,
        ledger: Ledger | None,
        think_seconds: float = inf,
        on_change: Callable[[], None] = lambda: None,
        setup: Setup | None = None,
    ) -> None:
        """With no `think_seconds`, it moves only when `move` is called."""
        self._ledger, self._on_news = ledger, on_change
        self.think_seconds = think_seconds
        self.news: list[Notice | Reaction] = []
        self.close_codes: set[int] = set()
        self._alarm = Alarm(platform, self.move)
        self._reported: State | None = None
        self._had_turn = False
        super().__init__(platform, way_in, "", self._changed, setup, program=False)

    @property
    def has_turn(self) -> bool:
        return self.duty in (Duty.CHOOSE, Duty.MOVE) and bool(self.state and self.state.is_whole)

    def move(self, move: str | None = None) -> None:
        """Chooses a side or moves, if it is this player's turn."""
        session, state, seat = self.session, self.state, self.seat
        if not (session and state) or seat is None or not self.has_turn:
            return
        self._had_turn = False  # The next turn may be ours as well.
        if state.awaiting[seat] is Duty.CHOOSE:
            session.act(Choose(seat, 0, starts=True))
        else:
            own = session.table.secrets.view(state, seat)
            move = move or self.platform.random.choice(own.position.moves())
            if self._ledger:
                self._ledger.made(state, move)
            session.act(Move(seat, move))

    def stop_playing(self) -> None:
        self.think_seconds = inf
        self._alarm.set(inf)

    def resume(self) -> None:
        """Opens the saved seat in a new session. The one before is left as it is."""
        assert self.session
        self.session.on_change, self._had_turn = lambda: None, False
        self.session = Session(self.platform, self.session.ticket, self._changed)

    def _changed(self) -> None:
        session, state = self.session, self.state
        if self.close_code is not None:
            self.close_codes.add(self.close_code)
        if not session:
            return
        session.touch()
        self.news += session.table.take_news()
        if self._ledger and state and state is not self._reported and self.seat is not None:
            self._reported = state
            self._ledger.seen(self.seat, state)
        had_turn, self._had_turn = self._had_turn, self.has_turn
        if self.has_turn and not had_turn:
            pause = self.think_seconds * self.platform.random.uniform(0.5, 1.5)
            self._alarm.set(self.platform.now() + pause)
        self._on_news()
