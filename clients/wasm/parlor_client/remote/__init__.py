"""Takes a seat from ordinary Python, with the page's table, checks and reconnection.

docs/bots.md is the manual. Only the names in `__all__` are public.
"""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from parlor_client.games import GAMES
from parlor_client.games.kit import Game
from parlor_client.games.queries import terms_for
from parlor_client.links.invites import Invite
from parlor_client.outside import Source, gather, load
from parlor_client.outside.package import GameError
from parlor_client.platforms.asyncio import AsyncioPlatform, Network
from parlor_client.remote.addresses import find_relay, read_invite, read_site
from parlor_client.remote.errors import (
    NameTakenError,
    NoSeatError,
    NoSuchRoomError,
    RemoteError,
    UnknownGameError,
    UnreachableError,
)
from parlor_client.remote.seat import Seat
from parlor_client.table.log.entries import Setup
from parlor_protocol.names import room_name

__all__ = [
    "NameTakenError",
    "NoSeatError",
    "NoSuchRoomError",
    "RemoteError",
    "Seat",
    "UnknownGameError",
    "UnreachableError",
    "create",
    "join",
]


def join(
    invite_link: str, *, name: str = "", games: Iterable[Source] = ()
) -> AbstractAsyncContextManager[Seat]:
    """Takes the free seat in a room, for the length of an `async with`.

    It knows the built-in games, the installed ones, and `games`: each a `Game` or its folder.
    """
    site, invite = read_invite(invite_link)
    _learn(games)
    return _seated(site, invite, name, starts=True)


def create(
    site: str,
    game: Game | str,
    room: str,
    *,
    name: str = "",
    games: Iterable[Source] = (),
    starts: bool = True,
    seats: int | None = None,
    options: Mapping[str, str] | None = None,
) -> AbstractAsyncContextManager[Seat]:
    """Creates a room, for an `async with`. `game` is a `Game`, or a slug as `join` knows.

    `starts` says who has the first move of the first game of two. `seats` and `options` are as in
    the lobby, and raise a `ValueError` if the game does not offer them.
    """
    _learn(games if isinstance(game, str) else [*games, game])
    slug = game if isinstance(game, str) else game.slug
    if slug not in GAMES:
        raise UnknownGameError(
            f"This program knows no game {slug!r}, only {', '.join(GAMES)}. "
            "Install it, or give its folder: games=[…]."
        )
    setup = Setup(slug, terms_for(GAMES[slug], seats, **options or {}))
    return _seated(read_site(site), Invite(room_name(room)), name, starts, setup)


def _learn(games: Iterable[Source]) -> None:
    """One that is named here takes the place of any other with its slug, as it may on a site."""
    try:
        GAMES.update(gather((), built_in=False) | {game.slug: game for game in map(load, games)})
    except GameError as error:
        raise UnknownGameError(str(error)) from error


@asynccontextmanager
async def _seated(
    site: str, invite: Invite, name: str, starts: bool, setup: Setup | None = None
) -> AsyncIterator[Seat]:
    relay = await find_relay(site)
    async with Network() as network:
        seat = Seat(AsyncioPlatform(network, lambda: relay), site, invite, name, starts, setup)
        try:
            await seat._sit_down(lambda: f"{relay} ({network.last_failure or 'no answer'})")
            yield seat
        finally:
            await seat._leave()
