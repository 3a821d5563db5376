"""An upgrade under way: a relay of the last release and a new one share a Redis."""

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Join, Leave, Match, Reserve, Resume
from tests.release import surface
from tests.support import release
from tests.support.processes import until
from tests.support.wire import Clients, exchange, token

pytestmark = pytest.mark.slow


@pytest.fixture
async def clients():
    async with Clients() as made:
        yield made


async def get(url):
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as http:
        return await http.get(url)


async def test_a_room_is_one_on_both_from_its_name_to_its_end(clients, mixed):
    a, b = mixed
    create = Create(f"Zoë’s  Fox {token()}", "chess", token())
    host = await clients.enter(a, create)
    guest = await clients.enter(b, Join(create.name.upper()))
    await host.sees(host, guest)
    assert host.roster == guest.roster
    await exchange(host, guest)
    assert await clients.refusal(b, Create(create.name, "go", token())) == Close.NAME_TAKEN

    await host.say(Leave())
    assert await guest.closed() == Close.ROOM_CLOSED
    await clients.enter(b, Create(create.name, "go", token()))


async def test_members_change_relay_and_keep_their_places(clients, mixed):
    a, b = mixed
    host, guest = await clients.pair(a, b, capacity=2)
    seen = len(host.rosters)
    await host.say(Reserve((guest.id,)))
    await until(lambda: len(host.rosters) > seen)
    await guest.drop()
    await host.sees(host)
    assert await clients.refusal(b, Join(host.create.name)) == Close.ROOM_FULL

    guest = await clients.enter(a, Resume(host.roster.room), guest.secret, attempt=2)
    moved = await clients.enter(b, host.create, host.secret, attempt=2)
    assert await host.closed() == Close.REPLACED
    await moved.sees(moved, guest)
    await exchange(moved, guest)


async def test_strangers_meet(clients, mixed):
    game = token()
    first, second = [await clients.enter(relay, Match(game, token())) for relay in mixed]
    await first.sees(first, second)
    await exchange(first, second)


async def test_routes_answer_as_they_did(servers):
    async def status(server, route):
        port = server.metrics_port if route == "/metrics" else server.port
        return (await get(f"http://127.0.0.1:{port}{route}")).status_code

    routes = surface.promised(release.source(), "routes")
    old, new = [{route: await status(s, route) for route in routes} for s in servers]
    assert 404 not in old.values()
    assert new == old


def labels(sample):
    """Those of an info metric are facts about the process, so only their names are compared."""
    return sorted(sample.labels if sample.name.endswith("_info") else sample.labels.items())


async def test_metrics_keep_their_names_types_and_labels(servers):
    async def series(server):
        await get(server.url)
        page = await get(f"http://127.0.0.1:{server.metrics_port}/metrics")
        return {
            (family.type, sample.name, *labels(sample))
            for family in text_string_to_metric_families(page.text)
            for sample in family.samples
            if family.name.startswith("parlor_") and sample.labels.get("status", "200") == "200"
        }

    old = await series(servers.old)
    assert {name.split("_")[1] for _, name, *_ in old} >= {"relay", "web"}
    assert old - await series(servers.new) == set()
