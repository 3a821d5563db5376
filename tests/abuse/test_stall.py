"""A relay that is held up while one address has hundreds of hellos waiting."""

import asyncio
import signal

import pytest
from websockets.frames import TEXT, Frame

from parlor_protocol import from_client
from parlor_protocol.from_client import Hello, Match, Resume
from parlor_protocol.from_relay import Roster
from tests.abuse import abusers
from tests.abuse.rig import UPGRADE, address, assert_unharmed, at, stream
from tests.support.wire import exchange, token

STRANGER = address(0)


async def use_up_hellos(relay):
    async def is_too_fast():
        hello = from_client.encode(Hello(token(), 1, 1, Resume(token())))
        async with stream(relay.port, STRANGER) as (reader, writer):
            writer.write(UPGRADE + Frame(TEXT, hello.encode()).serialize(mask=True))
            await reader.readuntil(b"\r\n\r\n")
            _, size = await reader.readexactly(2)
            return b"too_fast" in await reader.readexactly(size)

    for _ in range(200):
        if any(await asyncio.gather(*(is_too_fast() for _ in range(80)))):
            return
    raise AssertionError("the address still has hellos")


@pytest.mark.slow
async def test_a_long_line_of_hellos_is_served_after_a_stall(clients, start, store):
    (relay,) = await start(1, store, *abusers.PATIENT)
    host, guest = await clients.pair(relay, relay)
    crowd = [await clients.connect(relay, **at(STRANGER)) for _ in range(900)]
    await use_up_hellos(relay)
    for client in crowd:
        await client.hello(Match("go", token()))
    await crowd[-1].heard()
    assert not crowd[-1].rosters

    relay.send(signal.SIGSTOP)
    await asyncio.sleep(1.5)  # The address earns 300 hellos, which are then let in at once.
    relay.send(signal.SIGCONT)

    answers = [await client.answer() for client in crowd]
    assert_unharmed(relay)
    assert all(isinstance(answer, Roster) for answer in answers)
    await exchange(host, guest)
