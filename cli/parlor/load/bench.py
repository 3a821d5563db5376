"""One run of `parlor bench`, and what it prints."""

import asyncio
import time
from contextlib import suppress

import click

from parlor.load.crowd import Crowd, wait_until
from parlor.load.room import setup_for
from parlor.open_files import allow_open_files
from parlor_client.games import GAMES
from parlor_client.platforms.asyncio import AsyncioPlatform, Network
from parlor_client.platforms.interface import NO_ANSWER
from parlor_protocol.closes import Close

_FIRST_ROOM_SECONDS = 10
_PROGRESS_SECONDS = 5
_BUSY = 0.8
_SPARE_FILES = 100

_LIMITS: dict[int, str] = {
    Close.TOO_MANY_SOCKETS: "the relay's limit on sockets from one address. A room takes two, "
    "all from this machine: raise the relay's --max-sockets-per-address",
    Close.TOO_MANY_ROOMS: "the relay's limit on new rooms from one address. All of them come "
    "from this machine: raise the relay's --max-rooms-per-minute",
    Close.TOO_MANY_FAILED_JOINS: "the relay's limit on failed joins from one address: "
    "wait a minute, or raise the relay's --max-failed-joins-per-minute",
    Close.TOO_FAST: "the relay's limit on messages: "
    "raise --move-seconds here, or the relay's --max-messages-per-second",
    Close.RELAY_FULL: "the relay's limit on sockets: add relays, or raise their --max-sockets",
}


def allow_sockets(count: int) -> None:
    """Raises this process's limit on open files, or refuses before any load is sent."""
    if not allow_open_files(count + _SPARE_FILES):
        raise click.ClickException(
            f"this shell may not open {count:,} sockets: ask for fewer rooms, or see ulimit -Hn"
        )


class Bench:
    def __init__(self, url: str, rooms: int, seconds: float, move_seconds: float) -> None:
        self._url, self._rooms, self._seconds = url, rooms, seconds
        self._network = Network()
        self._crowd = Crowd(
            lambda: AsyncioPlatform(self._network, lambda: url), move_seconds, map(setup_for, GAMES)
        )

    async def run(self) -> bool:
        """Returns whether every room played and every move arrived once."""
        async with self._network:
            try:
                await self._try_one_room()
                click.echo(f"Playing in {self._rooms:,} rooms at {self._url}", err=True)
                began, cpu = time.monotonic(), time.process_time()
                with suppress(asyncio.CancelledError):  # Ctrl+C ends the run, with its summary.
                    await self._play(began)
                seconds, cpu = time.monotonic() - began, time.process_time() - cpu
                await self._crowd.settle()
                return self._summarise(seconds, cpu / seconds)
            finally:
                self._crowd.leave()

    async def _try_one_room(self) -> None:
        crowd = self._crowd
        await crowd.grow_to(1)
        await wait_until(lambda: crowd.totals.seated or crowd.close_codes, _FIRST_ROOM_SECONDS)
        if not crowd.totals.seated:
            code = next(iter(crowd.close_codes), NO_ANSWER)
            raise click.ClickException(f"cannot open a room at {self._url}: {self._cause(code)}")

    async def _play(self, began: float) -> None:
        growing = asyncio.create_task(self._crowd.grow_to(self._rooms))
        try:
            while (left := began + self._seconds - time.monotonic()) > 0:
                await asyncio.sleep(min(left, _PROGRESS_SECONDS))
                totals = self._crowd.totals
                click.echo(
                    f"{time.monotonic() - began:5.0f} s  {totals.seated:,} rooms  "
                    f"{totals.moves:,} moves  {totals.games:,} games",
                    err=True,
                )
        finally:
            growing.cancel()

    def _summarise(self, seconds: float, cpu: float) -> bool:
        crowd, totals = self._crowd, self._crowd.totals
        p50, p99, most = (f"{crowd.delay(share) * 1000:,.1f} ms" for share in (0.5, 0.99, 1))
        rows = {
            "rooms playing": f"{totals.seated:,} of {self._rooms:,}",
            "games finished": f"{totals.games:,}",
            "moves": f"{totals.moves:,} in {seconds:.0f} s, {totals.moves / seconds:,.1f} a second",
            "until both see it": f"p50 {p50}, p99 {p99}, most {most}" if totals.moves else "-",
            "moves lost": f"{totals.lost:,}",
            "moves repeated": f"{totals.repeated:,}",
            "moves unanswered": f"{totals.pending:,}",
        }
        for name, value in rows.items():
            click.echo(f"{name:<19}{value}")
        for code, count in crowd.close_codes.most_common():
            click.echo(f"{count:,} of the players met {self._cause(code)}.")
        if len(crowd.rooms) < self._rooms:
            click.echo("The run ended before every room was open: raise --seconds.")
        if cpu > _BUSY:
            click.echo(f"This tool used {cpu:.0%} of a core, so the delays are partly its own.")
        return totals.seated == self._rooms and not (totals.lost + totals.repeated + totals.pending)

    def _cause(self, code: int) -> str:
        if code in _LIMITS:
            return _LIMITS[code]
        if code in list(Close):
            return f"a close with {Close(code).name}"
        failure = self._network.last_failure
        return f"a failed connection ({failure})" if failure else "a broken or silent connection"
