"""Compose's profile `cluster` as processes, each shard on a loopback address of its own."""

import os
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.deploy import files
from tests.relay.conftest import clients, stack, start
from tests.relay.test_cluster import shards_up
from tests.support.processes import Process, program, until
from tests.support.redis_cluster import NODE_TIMEOUT_MS
from tests.support.wire import exchange

__all__ = ["clients", "stack", "start"]

PROFILE = {"COMPOSE_PROFILES": "cluster"}


def join_shards(services, addresses):
    settings = services["join-shards"]
    (mount,) = settings["volumes"]
    here = {mount["target"]: mount["source"], **addresses}
    command = [here.get(word, word) for word in settings["command"]]
    return Process(*command, env=settings["environment"])


@pytest.mark.slow
async def test_the_shards_join_up_again_at_new_addresses(clients, start, stack, tmp_path):
    services = files.compose(**PROFILE, GAME_REDIS="cluster")
    url = urlsplit(services["relay"]["environment"]["PARLOR_REDIS_URL"])
    names = [name for name in services if name.startswith("shard-")]
    assert all(url.hostname in services[n]["networks"]["default"]["aliases"] for n in names)
    assert len({services[name]["volumes"][0]["source"] for name in names}) == 3

    network = f"127.{1 + os.getpid() % 250}.{os.getpid() // 250 % 250}"
    for first in (200, 210):
        addresses = {name: f"{network}.{first + n}" for n, name in enumerate(names)}
        running = []
        for name, address in addresses.items():
            (tmp_path / name).mkdir(exist_ok=True)
            server, *options = services[name]["command"]
            options += ["--bind", address, "--bind-source-addr", address, "--protected-mode", "no"]
            shard = stack.enter_context(Process(program(server), *options, cwd=tmp_path / name))
            await until(lambda shard=shard: "Ready to accept" in shard.output, name)
            running.append(shard)
        running.append(stack.enter_context(join_shards(services, addresses)))
        store = SimpleNamespace(url=f"redis://{addresses[names[0]]}:{url.port}")
        relays = await start(2, store)
        await shards_up(3, *relays)
        await exchange(*await clients.pair(*relays))
        for process in (*relays, *running):
            process.kill()


def test_the_shards_and_the_guide_have_the_timeout_that_was_measured():
    services = files.compose(**PROFILE)
    for number in (1, 2, 3):
        command = " ".join(services[f"shard-{number}"]["command"])
        assert f"--cluster-node-timeout {NODE_TIMEOUT_MS}" in command
    assert f"`cluster-node-timeout {NODE_TIMEOUT_MS}`" in files.GUIDE


async def test_the_profile_alone_says_that_the_relays_do_not_use_it():
    with join_shards(files.compose(**PROFILE), {}) as joiner:
        assert await joiner.exited() == 1
        assert "GAME_REDIS=cluster" in joiner.output
