"""Web Push, against a mock on loopback."""

import base64
import json
import signal
import time
from dataclasses import replace

import pytest
from py_vapid import Vapid

from parlor_http.token_bucket import TokenBuckets
from parlor_protocol.from_client import Subscribe
from parlor_relay.mailboxes.formats import pack_subscription
from parlor_relay.mailboxes.push.options import parse_services, service_of
from parlor_relay.mailboxes.push.pushes import Pushes, Receiver
from parlor_relay.mailboxes.stores.sqlite import SqliteStore
from parlor_relay.settings import PUSH_SERVICES, Settings
from tests.relay.shared import fill_mailbox, post, push_key, seats, subscribe
from tests.relay.test_mailbox_stores import started
from tests.support.processes import until
from tests.support.push_service import base64url, push_service
from tests.support.servers import Service, running
from tests.support.wire import exchange, token

# The application server's pair in RFC 8291.
PRIVATE_KEY = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"
PUBLIC_KEY = (
    "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8"
)


@pytest.fixture(scope="module")
async def both():
    async with push_service() as service:
        options = ("--push-services", service.origin, "--push-contact", "mailto:me@example.org")
        async with running(Service("relay", *options, "--push-key", PRIVATE_KEY)) as relay:
            yield service, relay
            assert "Traceback" not in relay.output
            assert "/send/" not in relay.output


@pytest.fixture
def service(both):
    both[0].pushes.clear()
    return both[0]


@pytest.fixture
def relay(both):
    return both[1]


async def subscribed_pair(clients, service, *relays):
    _, ann, ben = await seats(clients, *relays)
    for member in (ann, ben):
        member.subscription = service.subscription()
        assert await subscribe(member, member.subscription)
    return ann, ben


async def pushed(service, count):
    await until(lambda: len(service.pushes) >= count, "a push")
    return [push.endpoint for push in service.pushes]


async def test_a_push_is_signed_and_tells_only_the_device_which_room(clients, service, relay):
    ann, ben = await subscribed_pair(clients, service, relay, relay)
    room = ann.roster.room
    for count, (writer, reader) in enumerate([(ann, ben), (ben, ann), (ann, ben)], start=1):
        assert await post(writer, b"a move", reader)
        assert (await pushed(service, count))[-1] == reader.subscription.endpoint
    assert [push.payload for push in service.pushes] == [{"room": room}] * 3
    first, other, again = (push.headers for push in service.pushes)
    assert first["Topic"] == again["Topic"] != other["Topic"]
    assert len(first["Topic"]) == 32
    assert room not in str(first)
    assert (first["TTL"], first["Content-Encoding"]) == ("604800", "aes128gcm")

    assert await push_key(clients, relay) == PUBLIC_KEY
    assert first["Authorization"].endswith(f",k={PUBLIC_KEY}")
    assert Vapid.verify(first["Authorization"])
    claims = json.loads(base64.urlsafe_b64decode(first["Authorization"].split(".")[1] + "=="))
    assert time.time() < claims.pop("exp") < time.time() + 24 * 3600
    assert claims == {"aud": service.origin, "sub": "mailto:me@example.org"}


async def test_pushes_go_both_ways_between_a_full_mailbox_and_its_overflow(clients, service, relay):
    rebuild, ann, ben = await seats(clients, relay, relay)
    ours = token()
    anns, bens = (replace(service.subscription(), overflow=ours) for _ in range(2))
    assert await subscribe(ann, anns)
    await fill_mailbox(clients, relay, rebuild.nonce)
    assert await subscribe(ben, bens)
    assert await post(ann, b"a move", ben, overflow=ours)
    await pushed(service, 1)
    assert await post(ben, b"a move", ann, overflow=ours)
    assert await pushed(service, 2) == [bens.endpoint, anns.endpoint]
    assert [push.payload for push in service.pushes] == [{"room": ann.roster.room}] * 2


@pytest.mark.parametrize("ending", ["unsubscribes", "deletes its letter", "is gone"])
async def test_pushes_end_when_the_member(clients, service, relay, ending):
    async def is_dropped():
        return await relay.metric("parlor_relay_pushes_total", outcome="gone")

    ann, ben = await subscribed_pair(clients, service, relay, relay)
    if ending == "unsubscribes":
        assert await subscribe(ben, Subscribe("", "", ""))
    elif ending == "deletes its letter":
        assert await post(ben, b"")
    else:
        service.statuses.append(410)
        assert await post(ann, b"a move", ben)
        await until(is_dropped)
        service.pushes.clear()
    assert await post(ann, b"a move", ben)
    assert await post(ben, b"a move", ann)
    assert await pushed(service, 1) == [ann.subscription.endpoint]


async def test_a_busy_service_is_tried_again_and_a_redirect_is_not_followed(
    clients, service, relay
):
    async def has_failed():
        return await relay.metric("parlor_relay_pushes_total", outcome="failed")

    ann, ben = await subscribed_pair(clients, service, relay, relay)
    service.statuses += [503, 307]
    assert await post(ann, b"a move", ben)
    await exchange(ann, ben)
    await until(has_failed)
    assert await pushed(service, 2) == [ben.subscription.endpoint] * 2


async def test_a_subscription_that_cannot_work_is_refused(clients, service, relay):
    _, ann = await seats(clients, relay)
    good = service.subscription()
    async with push_service() as unlisted:
        assert not await subscribe(ann, unlisted.subscription())
    off_the_curve = base64url(b"\x04" + bytes(64))
    for change in {"p256dh": off_the_curve}, {"p256dh": ""}, {"auth": "c2U"}, {"auth": "é"}:
        assert not await subscribe(ann, replace(good, **change))
    assert await subscribe(ann, good)


async def test_a_push_that_comes_too_soon_is_sent_late_and_once(service, stack):
    store = await started(stack, SqliteStore(None, Settings.max_mailbox_bytes))
    pushes = Pushes(Settings(push_services=(service.origin,)), store)
    stack.push_async_callback(pushes.close)
    pushes._by_receiver = TokenBuckets(per_second=2, burst=1)
    await store.put("room", "ben", "subscription", pack_subscription(service.subscription()))
    await pushes.public_key()
    start = time.monotonic()
    pushes.notify(Receiver("room", "ben", "room"), "an address")
    await pushed(service, 1)
    for _ in range(10):
        pushes.notify(Receiver("room", "ben", "room"), "an address")
    await pushes.tasks.finish()
    assert len(service.pushes) == 2
    assert time.monotonic() - start > 0.49


async def test_the_last_turn_of_a_quick_exchange_is_pushed_even_by_a_relay_that_stops(
    clients, service, start, redis
):
    a, b = await start(2, redis, "--push-services", service.origin, "--drain-seconds", 0)
    ann, ben = await subscribed_pair(clients, service, a, b)
    for count in range(1, 6):
        assert await post(ann, b"a move", ben)
        await pushed(service, count)
    for _ in range(10):
        assert await post(ann, b"a quick move", ben)
    before = len(service.pushes)
    assert before < 10
    a.send(signal.SIGTERM)
    assert await a.exited() == 0
    assert len(service.pushes) == before + 1
    assert service.pushes[-1].headers["Authorization"].endswith(await push_key(clients, b))


@pytest.mark.parametrize(
    ("endpoint", "is_listed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAA=", True),
        ("https://web.push.apple.com/QF8w", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=B%2b%3d", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.org/x", False),
        ("https://fcm.googleapis.com@example.org/x", False),
        ("https://example.org/.push.apple.com/x", False),
        ("https://example.org\\.push.apple.com/x", False),
        ("https://example.org#.push.apple.com/x", False),
        ("https://notpush.apple.com/x", False),
        ("https://web.push.apple.com/x\r\nHost: example.org", False),
        ("https://web.push.apple.com/" + "x" * 1000, False),
    ],
    ids=lambda value: str(value)[:50],
)
def test_which_endpoints_are_listed_by_default(endpoint, is_listed):
    """These are only compared, as text."""
    assert bool(service_of(endpoint, PUSH_SERVICES)) == is_listed


def test_the_list_of_services_is_read_strictly():
    assert parse_services(", ".join(PUSH_SERVICES)) == PUSH_SERVICES
    assert parse_services("none") == ()
    for text in ("*", "https://*", "push.example.org", "https://push.example.org/path"):
        with pytest.raises(ValueError, match="expected origins"):
            parse_services(text)
