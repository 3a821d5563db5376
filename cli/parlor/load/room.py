"""Two headless players who meet by name and play game after game."""

import secrets
from collections.abc import Callable
from math import inf

from parlor.load.ledger import Ledger
from parlor.load.player import RandomPlayer
from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.links.invites import Invite
from parlor_client.platforms.interface import Platform
from parlor_client.table.log.entries import Setup


def setup_for(game: str, seats: int | None = None) -> Setup:
    return Setup(game, terms_for(GAMES[game], seats))


class Room:
    def __init__(
        self,
        creators: Platform,
        guests: Platform,
        setup: Setup,
        think_seconds: float = inf,
        on_confirmed: Callable[[float], None] = lambda seconds: None,
    ) -> None:
        """The computer gets any seats beyond the first two."""
        self.name = f"bench {secrets.token_hex(8)}"
        self.ledger = Ledger(on_confirmed)
        self._guests = guests
        invite = Invite(self.name)
        self.players = [
            RandomPlayer(creators, invite, self.ledger, think_seconds, self._fill, setup)
        ]
        """The creator, and the guest once there is a room to join."""

    @property
    def seated(self) -> bool:
        return len(self.players) == 2 and all(player.seat is not None for player in self.players)

    def move(self) -> bool:
        """Has whoever's turn it is play now. Returns False if it is nobody's."""
        mover = next((player for player in self.players if player.has_turn), None)
        if mover:
            mover.move()
        return mover is not None

    def stop_playing(self) -> None:
        for player in self.players:
            player.stop_playing()

    def leave(self) -> None:
        self.stop_playing()
        for player in self.players:
            player.leave()

    def _fill(self) -> None:
        creator = self.players[0]
        session, state = creator.session, creator.state
        if len(self.players) == 1 and creator.online:
            invite = Invite(self.name)
            self.players.append(
                RandomPlayer(self._guests, invite, self.ledger, creator.think_seconds)
            )
        elif session and state and creator.seat == 0 and all(state.seats[:2]) and state.vacancy:
            session.seat_computers("easy")
