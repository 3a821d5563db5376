"""Redis and the `parlor` services as processes."""

import sys
import tempfile
from contextlib import asynccontextmanager

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support import quick
from tests.support.processes import Process, free_port, program, until

BUILD_PATIENCE = 500
"""The first server of a run may have to compile the runtime."""


class Redis(Process):
    def __init__(self, *options, server="redis-server", tls=False):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        port = ("--port", 0, "--tls-port", self.port) if tls else ("--port", self.port)
        super().__init__(program(server), "--bind", "127.0.0.1", *port, "--save", "", *options)

    async def ready(self):
        await self.listening(self.port)


class Service(Process):
    """`parlor relay`, `parlor web` or `parlor serve`."""

    python, module = sys.executable, "parlor"

    def __init__(self, command, *options, env=None):
        quick.stop_here()
        self.port, self.metrics_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        ports = ("--port", self.port, "--metrics-port", self.metrics_port)
        # Its own, so mailboxes survive `kill` and `start`. No real push service is ever listed.
        self._data = tempfile.TemporaryDirectory(prefix="parlor-data-")
        env = {"PARLOR_DATA_DIR": self._data.name, "PARLOR_PUSH_SERVICES": "none"} | (env or {})
        super().__init__(self.python, "-m", self.module, command, *ports, *options, env=env)

    def __exit__(self, *error):
        super().__exit__(*error)
        self._data.cleanup()

    async def ready(self):
        await self.listening(self.port, BUILD_PATIENCE)
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as http:

            async def answers():
                return (await http.get(f"{self.url}/readyz")).status_code == 200

            await until(answers, f"{self.url} to be ready")

    async def metric(self, name, **labels):
        """The sum of the samples with this name and these labels."""
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as http:
            page = await http.get(f"http://127.0.0.1:{self.metrics_port}/metrics")
        return sum(
            sample.value
            for family in text_string_to_metric_families(page.text)
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )


@asynccontextmanager
async def running(server):
    """`async with running(Redis()) as redis:`"""
    with server:
        await server.ready()
        yield server
