"""The manner in which a back end answers, which no socket can see."""

import asyncio
from contextlib import suppress
from unittest.mock import Mock

import pytest

from parlor_protocol.from_client import Create, Join
from parlor_relay.backends.memory import MemoryBackend
from parlor_relay.backends.redis.backend import RedisBackend
from parlor_relay.redis_url import RedisUrl
from parlor_relay.rooms import MemberRecord, ReserveRequest, RoomRequest
from tests.support.processes import until
from tests.support.wire import token


@pytest.fixture
def listener():
    return Mock(**{"own_rooms.return_value": []})


@pytest.fixture
async def backend(store, listener):
    made = RedisBackend(RedisUrl.parse(store.url), "parlor", 60) if store else MemoryBackend(60)
    task = asyncio.create_task(made.run(listener))
    await until(lambda: made.available)
    yield made
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


def ask_everything(backend, listener):
    host, guest = (MemberRecord(token(), 1, 1, backend.relay_id, serial) for serial in range(2))
    create = RoomRequest.of(Create("Blue Fox", "go", token()), host, "", 8)
    listener.reset_mock()
    backend.enter(RoomRequest.of(Join("Blue Fox"), guest, "", 8), listener.answered)
    backend.enter(create, listener.answered)
    backend.enter(RoomRequest.of(Join("Blue Fox"), guest, "", 8), listener.answered)
    backend.reserve(host, ReserveRequest((guest.id,), open_floor=False, owns=None))
    backend.depart(guest, for_good=False, note=False)
    backend.close(create.proposed.id, host)
    backend.settle(listener.settled)


async def test_answers_come_in_order_and_never_inside_the_call(backend, listener):
    ask_everything(backend, listener)
    assert listener.mock_calls == []

    await until(lambda: listener.settled.called)
    outcomes = [call.args[0] for call in listener.answered.mock_calls]
    assert outcomes == ["no_such_room", "created", "entered"]
    sizes = [len(call.args[0].members) for call in listener.room_changed.mock_calls]
    assert sizes == [1, 2, 2, 1]
    listener.room_ended.assert_called_once()


@pytest.mark.parametrize("store", ["redis"], indirect=True)
async def test_so_do_those_of_a_redis_that_is_away(backend, listener, store):
    store.kill()
    await until(lambda: not backend.available)
    ask_everything(backend, listener)
    assert listener.mock_calls == []

    await until(lambda: listener.settled.called)
    assert [call.args[0] for call in listener.answered.mock_calls] == ["unavailable"] * 3
    listener.room_ended.assert_called_once()
