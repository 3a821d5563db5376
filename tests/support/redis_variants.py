"""Redis as operators run it, and a network that can be made to fail in front of it."""

import asyncio
import functools
import socket
import subprocess
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

from redis.asyncio import Connection, SSLConnection

from tests.support.processes import Process, free_port, program, until
from tests.support.servers import Redis, running

PASSWORD = "s3cret/with#odd@marks"
LOGIN = f"relay:{quote(PASSWORD, safe='')}"
ACL_RULES = (
    "~parlor:* &parlor:* +select +ping +info +time +subscribe +publish +evalsha +script|load "
    "+get +mget +set +del +expire +scan +zadd +zrem +zscore +zrange +zremrangebyscore "
    "+ttl +hget +hgetall +hkeys +hstrlen +hset +hdel"
)
"""All that a relay and `parlor rooms` need."""
CLOCK_ACL_RULES = "+pexpiretime +pttl"
"""What it needs besides, where scripts may not ask the time."""


async def command(server, *words):
    """Runs one command on a server that asks for no password."""
    connection = Connection(host="127.0.0.1", port=server.port, protocol=2, decode_responses=True)
    try:
        await connection.send_command(*words)
        return await connection.read_response()
    finally:
        await connection.disconnect()


@contextmanager
def dead_port():
    """A port that refuses connections, and that nothing else can take meanwhile."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def certificate_in(folder, name=None):
    """One certificate that is its own authority, and serves servers and clients alike.

    It is for this name alone, or else for 127.0.0.1.
    """
    key, certificate = Path(folder, "key.pem"), Path(folder, "certificate.pem")
    request = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    certified = f"DNS:{name}" if name else "IP:127.0.0.1"
    names = f"-subj /CN=redis -addext subjectAltName={certified}"
    files = ["-keyout", key, "-out", certificate]
    openssl = [program("openssl"), *request.split(), *names.split(), *files]
    subprocess.run(openssl, check=True, capture_output=True)
    client = {"ssl_ca_certs": certificate, "ssl_certfile": certificate, "ssl_keyfile": key}
    return SimpleNamespace(
        host=name or "127.0.0.1",
        as_authority=("-CA", certificate, "-CAkey", key),
        server_options=(
            *("--tls-ca-cert-file", certificate),
            *("--tls-cert-file", certificate, "--tls-key-file", key),
        ),
        query="&".join(f"{option}={path}" for option, path in client.items()),
        connection=functools.partial(SSLConnection, **client),
    )


@asynccontextmanager
async def secure_redis():
    """Speaks only mutual TLS, to one user with the least rights. `url` picks database 3."""
    with tempfile.TemporaryDirectory() as folder:
        tls = certificate_in(folder)
        with Redis(
            *tls.server_options,
            *("--user", "default", "off"),
            *("--user", "relay", "on", f">{PASSWORD}", *ACL_RULES.split()),
            tls=True,
        ) as redis:
            redis.url = f"rediss://{LOGIN}@127.0.0.1:{redis.port}/3?{tls.query}"
            await redis.ready()
            yield redis


@asynccontextmanager
async def sentinel_group(silent_seconds=1):
    """A `primary`, its `replica`, and a `sentinel` that fails over after so long a silence."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        options = ("--dir", folder, "--repl-diskless-sync-delay", 0)
        primary = await stack.enter_async_context(running(Redis(*options)))
        following = ("--replicaof", "127.0.0.1", primary.port, "--dbfilename", "replica.rdb")
        replica = await stack.enter_async_context(running(Redis(*options, *following)))

        async def in_step():
            return "state=online" in await command(primary, "INFO", "replication")

        # A sentinel looks for replicas as it starts, and then only every ten seconds.
        await until(in_step, "the replica")
        port, settings = free_port(), Path(folder, "sentinel.conf")
        settings.write_text(
            f"bind 127.0.0.1\nport {port}\ndir {folder}\n"
            f"sentinel monitor games 127.0.0.1 {primary.port} 1\n"
            f"sentinel down-after-milliseconds games {silent_seconds * 1000}\n"
            "sentinel failover-timeout games 3000\n"
            "user asker on >secret +sentinel|get-master-addr-by-name\n"
        )
        sentinel = stack.enter_context(Process(program("redis-server"), settings, "--sentinel"))
        sentinel.port = port
        await sentinel.listening(port)

        async def knows_replica():
            return "master-link-status ok" in " ".join(
                " ".join(fields)
                for fields in await command(sentinel, "SENTINEL", "REPLICAS", "games")
            )

        await until(knows_replica, "the sentinel to find the replica")
        # The first sentinel in the URL is down.
        hosts = f"127.0.0.1:{stack.enter_context(dead_port())},127.0.0.1:{port}"
        url = f"redis+sentinel://{hosts}/games?sentinel_username=asker&sentinel_password=secret"
        yield SimpleNamespace(url=url, primary=primary, replica=replica, sentinel=sentinel)


class Proxy:
    """Passes TCP on to a loopback port. `async with Proxy(redis.port) as proxy:`"""

    def __init__(self, target_port, bytes_per_second=None, rewrite=None):
        """The last two apply to what goes to the target."""
        self._bytes_per_second, self._rewrite = bytes_per_second, rewrite
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self._target_port = target_port
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._connections = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *error):
        self._server.close()
        await self.cut()

    def stall(self):
        """Holds everything back, hang-ups included, until `resume`."""
        self._flowing.clear()

    def resume(self):
        self._flowing.set()

    async def cut(self):
        """Breaks the present connections, losing what was held back."""
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader, writer):
        connection = asyncio.create_task(self._join(reader, writer))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: writer.transport.abort())

    async def _join(self, reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        except OSError:
            return
        try:
            await self._both_ways(reader, writer, far_reader, far_writer)
        finally:
            far_writer.transport.abort()

    async def _both_ways(self, reader, writer, far_reader, far_writer):
        await asyncio.gather(
            self._pass(reader, far_writer, self._bytes_per_second, self._rewrite),
            self._pass(far_reader, writer),
        )

    async def _pass(self, reader, writer, bytes_per_second=None, rewrite=None):
        try:
            while data := await reader.read(2048 if bytes_per_second else 65536):
                await self._flowing.wait()
                if bytes_per_second:
                    await asyncio.sleep(len(data) / bytes_per_second)
                writer.write(rewrite(data) if rewrite else data)
                await writer.drain()
        except OSError:
            pass
        await self._flowing.wait()
        writer.close()
