"""What parlor_http and parlor_relay.transport assume of libraries beyond their documentation.

If one of these fails after an upgrade, read the library's change before you mend the test.
"""

import asyncio
import inspect
import tomllib
from importlib.metadata import version
from unittest.mock import Mock

import httptools
import pytest
import uvicorn
from redis.asyncio.connection import Connection, SSLConnection
from redis.exceptions import RedisError
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState
from websockets.frames import apply_mask
from websockets.protocol import SERVER, Protocol

from parlor_http.bounded_http import BoundedHttp
from parlor_http.server import Server
from parlor_relay.transport.redis_node import NodeConnection
from tests.support.processes import ROOT

HEAD = b"GET /a?b HTTP/1.1\r\nName: value \r\n\r\n"
UPGRADE = b"GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"
OVERRIDDEN = {
    HttpToolsProtocol: {
        "__init__": "self config server_state app_state _loop",
        "connection_made": "self transport",
        "connection_lost": "self exc",
        "data_received": "self data",
        "resume_writing": "self",
        "on_url": "self url",
        "on_header": "self name value",
        "on_headers_complete": "self",
        "on_response_complete": "self",
        "send_400_response": "self msg",
        "_should_upgrade_to_ws": "self",
        "handle_websocket_upgrade": "self",
    },
    uvicorn.Server: {"__init__": "self config", "capture_signals": "self"},
}


@pytest.mark.parametrize("requirement", ["redis[hiredis]", "uvicorn", "websockets"])
def test_only_the_minor_version_that_is_tested_can_be_installed(requirement):
    major, minor = map(int, version(requirement.partition("[")[0]).split(".")[:2])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert f"{requirement}>={major}.{minor},<{major}.{minor + 1}" in project["dependencies"]


@pytest.mark.parametrize("ours", [BoundedHttp, Server])
def test_we_override_these_methods_of_uvicorn_and_no_other(ours):
    (theirs,) = ours.__bases__
    shared = {name for name in vars(ours) if inspect.isfunction(getattr(theirs, name, None))}
    found = {name: " ".join(inspect.signature(getattr(theirs, name)).parameters) for name in shared}
    assert found == OVERRIDDEN[theirs]


def plain_uvicorn(app, **overrides):
    config = uvicorn.Config(app, log_config=None, ws="none", lifespan="off", proxy_headers=False)
    http = type("Http", (HttpToolsProtocol,), overrides)(config, ServerState(), {})
    http.connection_made(
        Mock(**{"get_extra_info.return_value": None, "is_closing.return_value": False})
    )
    return http


async def answer(scope, receive, send):
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


async def test_uvicorn_keeps_a_request_where_we_look_and_tells_when_it_is_answered():
    http = plain_uvicorn(answer, on_response_complete=Mock())
    http.data_received(HEAD)
    assert (http.url, http.headers, http.scope["method"]) == (b"/a?b", [(b"name", b"value")], "GET")
    assert http in http.connections
    assert not http.cycle.waiting_for_100_continue
    http.cycle.keep_alive = False
    await asyncio.gather(*http.tasks)
    http.on_response_complete.assert_called_once()
    http.transport.close.assert_called_once()
    # Reading is ours to pause, as long as uvicorn sees one request at a time.
    http.transport.resume_reading.assert_not_called()
    http.pause_writing()
    assert http.flow.write_paused


async def test_uvicorn_writes_nothing_for_a_request_that_is_marked_disconnected():
    http = plain_uvicorn(answer)
    http.data_received(HEAD)
    http.cycle.disconnected = True
    await asyncio.gather(*http.tasks)
    http.transport.write.assert_not_called()


async def test_uvicorn_calls_us_for_an_upgrade_and_for_an_error_in_a_callback():
    http = plain_uvicorn(answer, _should_upgrade_to_ws=Mock(), handle_websocket_upgrade=Mock())
    http.data_received(UPGRADE)
    http.handle_websocket_upgrade.assert_called_once()
    assert http.cycle is None
    http = plain_uvicorn(answer, on_url=Mock(side_effect=ValueError), send_400_response=Mock())
    http.data_received(HEAD)
    http.send_400_response.assert_called_once()


@pytest.mark.parametrize("end", [b"\n\n", b"\r\n\n", b"\n\r\n", b"\r\r"])
def test_only_an_empty_line_with_both_its_characters_ends_a_head(end):
    with pytest.raises(httptools.HttpParserError):
        httptools.HttpRequestParser(object()).feed_data(HEAD[:-4] + end)


def test_websockets_has_a_parser_that_can_be_closed_and_writes_that_can_be_dropped():
    protocol = Protocol(SERVER)
    protocol.receive_data(b"\x89\x80\0\0\0\0")
    assert protocol.writes == [b"\x8a\0"]
    assert inspect.isgenerator(protocol.parser)
    assert apply_mask(b"\1\2\3\4\5", b"\1\2\3\4") == b"\0\0\0\0\4"


async def test_redis_py_opens_a_socket_with_the_arguments_that_we_give_it(monkeypatch):
    dial = Mock(side_effect=ConnectionRefusedError)
    monkeypatch.setattr(asyncio, "open_connection", dial)
    assert inspect.iscoroutinefunction(SSLConnection._connect)
    with pytest.raises(RedisError):
        await NodeConnection("cache.example", host="127.0.0.1", port=1).connect()
    given = dial.call_args.kwargs
    assert (given["host"], given["server_hostname"]) == ("127.0.0.1", "cache.example")
    assert given["ssl"].check_hostname


async def test_redis_py_leaves_a_transport_that_can_be_taken_over(redis):
    connection = Connection(host="127.0.0.1", port=redis.port, protocol=3)
    await connection.connect()
    transport, listener = connection._writer.transport, Mock(asyncio.Protocol)
    heard = asyncio.get_running_loop().create_future()
    listener.data_received = heard.set_result
    transport.set_protocol(listener)
    transport.write(b"PING\r\n")
    assert await heard == b"+PONG\r\n"
    await connection.disconnect(nowait=True)
    assert transport.is_closing()
