"""Which page does what no player does: playing the computer, and beginning the next game.

That page is the host. The role needs no hand-over, since every page works it out from who is here:
it is the first seat whose page answers and is in sight. If two pages disagree for a moment, both
act, and `forks` picks one entry. If the host does nothing, the next in line steps in.
"""

from math import inf

from parlor_client.games.queries import has_cards
from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.log.duties import DECISIONS
from parlor_client.table.log.occupants import PAGELESS
from parlor_client.table.log.state import State
from parlor_client.table.sync.exchange import Exchange

RESULT_SECONDS = 5.0
_SHUFFLE_SECONDS = 1.5
"""A card game begins this much sooner. Screens keep the last result up until it is dealt."""
_PATIENCE, _STEP_PATIENCE = 5.0, 1.0
"""How long a page waits for each page before it in line, at a job or at a step of a roll."""


class Hosting:
    def __init__(self, me: str, health: ConnectionHealth, exchange: Exchange) -> None:
        self._me, self._health, self._exchange = me, health, exchange
        self.hidden = False
        self.line: list[str] = [me]
        """The seated pages that answer, the host first."""
        self._moment: object = None
        self._since, self._result_seen_at = health.at, inf

    def follow(self, state: State) -> None:
        now, peers = self._health.at, self._exchange.peers
        others = [member for member in state.people.values() if member != self._me]
        here = (member for member in others if member in self._health.present)
        answering = {self._me, *(member for member in here if now < peers[member].silent_at)}
        self.line = sorted(
            (member for member in state.people.values() if member in answering), key=self._is_hidden
        )
        if (
            moment := (state.opening.after, state.progress.spent, state.duties, state.over)
        ) != self._moment:
            self._moment, self._since = moment, now
        # The result's five seconds start when all have seen it, and nobody misses a game. One who
        # is away or frozen may have seen it already, but no clock is started for them.
        seen_away = () if state.clocks else map(state.member_at, state.seen_by)
        unseen = set(others) - (set(seen_away) - answering)
        if not (state.over and all(map(self._exchange.holds_our_head, unseen))) or state.wish:
            self._result_seen_at = inf
        else:
            self._result_seen_at = min(self._result_seen_at, now)

    def seen_at(self, state: State) -> float:
        """When to say that we have seen the result, which only one who is away needs to hear."""
        is_anybody_away = any(who not in self._health.present for who in state.people.values())
        is_needed = is_anybody_away and state.seat_of(self._me) not in state.seen_by
        return (
            self._since if state.over and is_needed and not (state.clocks or self.hidden) else inf
        )

    @property
    def hosts_at(self) -> float:
        """From when on this page plays the computer's next move."""
        return self._since + _PATIENCE * self._place if self._place else -inf

    def next_game_at(self, state: State) -> float:
        if state.lacked_a_first_move:
            return inf  # Somebody never came to the board. A player says when to try again.
        shown = RESULT_SECONDS - _SHUFFLE_SECONDS * has_cards(state.position)
        return self._result_seen_at + shown + _PATIENCE / 2 * self._place

    def steps_at(self, state: State) -> float:
        """When to take our steps of a roll or an opening. All at once, they would only collide."""
        owing = (seat for seat, duty in state.duties.items() if duty not in DECISIONS)
        members = list(map(state.member_at, owing))
        host = self.line[0] if self.line else ""
        pages = [host if member in PAGELESS else member for member in members]
        queue = [page for page in dict.fromkeys(pages) if page in self.line]
        if self._me in queue:
            return self._since + _STEP_PATIENCE * queue.index(self._me)
        return self.hosts_at if PAGELESS.intersection(members) else inf

    @property
    def _place(self) -> int:
        return self.line.index(self._me) if self._me in self.line else len(self.line) + 1

    def _is_hidden(self, member: str) -> bool:
        if member == self._me:
            return self.hidden
        status = self._exchange.peers[member].status
        return bool(status and status.hidden)
