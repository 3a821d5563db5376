"""What an operator sees of a server: its errors, its logs and its exit."""

import json
import re
import signal
import socket
import subprocess
import sys
from unittest.mock import Mock

import ifaddr
import pytest

from parlor.main import main
from parlor.ports import urls
from parlor_protocol.closes import Close
from tests.support.processes import Process, until
from tests.support.servers import Redis, Service, running
from tests.support.wire import Clients


@pytest.fixture
def refusal(monkeypatch, capsys):
    """Runs `parlor relay`, which must fail with one line, and returns that."""
    monkeypatch.setattr("parlor.logs.configure", lambda *settings: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["parlor", "relay", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code
        assert not printed.out
        (line,) = printed.err.splitlines()
        return line

    return run


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--port", "70000"),
        ("--metrics-port", "8000"),
        ("--host", "a..b"),
        ("--log-level", "loud"),
        ("--redis-url", "redis://:hunter2@cache:port"),
        ("--redis-prefix", "a*"),
        ("--allowed-origins", "play.example"),
        ("--allowed-origins", "https://*.example"),
        ("--trusted-proxies", "proxy"),
        ("--max-sockets", "0"),
        ("--drain-seconds", "soon"),
    ],
)
def test_a_bad_setting_is_named(refusal, monkeypatch, flag, value):
    line = refusal(flag, value)
    assert flag in line
    assert "hunter2" not in line
    monkeypatch.setenv("PARLOR" + flag[1:].upper().replace("-", "_"), value)
    assert refusal() == line


def test_a_busy_port_is_named(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert re.search(f"{port} is already in use.* --port", refusal("--port", port))
        assert "--metrics-port" in refusal("--port", 0, "--metrics-port", port)


async def test_a_relay_prints_its_address_and_stops_at_once_on_ctrl_c():
    options = ("--port", 0, "--drain-seconds", 1000, "--log-format", "text")
    with Process(sys.executable, "-m", "parlor", "relay", *options) as relay:
        address = await until(lambda: re.search(r"http://(127\.0\.0\.1:\d+)\n", relay.output))
        relay.ws_url = f"ws://{address[1]}/ws"
        async with Clients() as clients:
            host, _ = await clients.pair(relay, relay)
            relay.send(signal.SIGINT)
            assert await host.closed() == Close.DRAINING
        assert await relay.exited() == 0
        assert re.search(r"\d\d:\d\d:\d\d info +draining sockets=2\n", relay.output)


async def test_a_misspelt_setting_is_named_with_the_nearest():
    env = {"PARLOR_REDIS_ULR": "redis://:hunter2@cache", "PARLOR_RUNTIME": "source"}
    async with running(Service("relay", env=env | {"parlor_max_sockets": "5"})) as relay:
        lines = [json.loads(line) for line in relay.output.splitlines() if '"warning"' in line]
    assert [line["message"] for line in lines] == [
        "PARLOR_REDIS_ULR is no setting, and is ignored. The nearest is PARLOR_REDIS_URL",
        "parlor_max_sockets is no setting, and is ignored. The nearest is PARLOR_MAX_SOCKETS",
    ]


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("127.0.0.1", ["127.0.0.1"]),
        ("0.0.0.0", ["localhost", "192.168.1.7"]),
        ("::", ["localhost", "192.168.1.7", "[2001:db8::7]"]),
    ],
)
def test_a_server_on_every_address_names_those_that_a_friend_can_open(monkeypatch, host, expected):
    own = ["127.0.0.1", "169.254.0.9", "192.168.1.7", ("fe80::1", 0, 2), ("2001:db8::7", 0, 0)]
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(ip, 8, "eth0") for ip in own])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    bound = Mock(**{"getsockname.return_value": (host, 8000)})
    assert urls(bound) == [f"http://{name}:8000" for name in expected]


async def test_logs_are_json_and_hold_no_secret():
    async with running(Redis("--requirepass", "hunter2")) as redis, Clients() as clients:
        url = redis.url.replace("//", "//:hunter2@")
        async with running(Service("relay", "--redis-url", url, "--log-level", "debug")) as relay:
            host, _ = await clients.pair(relay, relay)
            relay.send(signal.SIGINT)
            assert await relay.exited() == 0
            output = relay.output
    lines = [json.loads(line) for line in output.splitlines() if "is listening" not in line]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    for wanted in ({"message": "socket closed", "reason": "draining"}, {"message": "drained"}):
        assert any(wanted.items() <= line.items() for line in lines)
    for secret in ("hunter2", host.secret, host.create.name):
        assert secret not in output


@pytest.mark.parametrize(
    ("redis_options", "cause"),
    [
        (("--requirepass", "another"), "invalid username-password"),
        # As before Redis 6, whose error quotes the arguments of a command that it does not know.
        (("--rename-command", "HELLO", ""), "unknown command"),
    ],
)
async def test_a_failed_login_is_logged_without_the_password(redis_options, cause):
    async with running(Redis(*redis_options)) as redis:
        with Service("relay", "--redis-url", redis.url.replace("//", "//:hunter2@")) as relay:
            await until(lambda: cause in relay.output)
            assert "Redis is unavailable" in relay.output
            assert "hunter2" not in relay.output
            assert relay.running


def test_reading_every_commands_options_registers_no_metric_of_a_relay():
    script = (
        "import click, prometheus_client, parlor.main\n"
        "group, context = parlor.main.parlor, click.Context(parlor.main.parlor)\n"
        "[group.get_command(context, name) for name in group.list_commands(context)]\n"
        "print(*(each.name for each in prometheus_client.REGISTRY.collect()))"
    )
    names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "parlor_build" in names
    assert [name for name in names if name.startswith("parlor_relay")] == []
