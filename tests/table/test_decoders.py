"""Round trips, and a seeded fuzz of everything that the client reads from outside."""

import json
import zlib
from base64 import b32encode
from contextlib import suppress
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given, settings

from parlor_client.games.queries import Clock, Terms
from parlor_client.links import hand_over
from parlor_client.links.invites import Invite
from parlor_client.links.reviews import Review
from parlor_client.storage.recent import recent_games
from parlor_client.storage.saves import Saves
from parlor_client.table.log.entries import Choose
from parlor_client.table.sync.outbox import with_excerpt
from parlor_client.table.wire.messages import NOTHING, Excerpt, Status, decode, encode
from parlor_protocol.fields import MalformedError
from tests.support.quick import fewer
from tests.table.logs import ANN, logs
from tests.table.modified import listen_in
from tests.table.signed_samples import SAMPLES, storage_with
from tests.table.world import Person, World, play

_ODD = [None, True, -1, 0, 1, 2, 2**46 - 1, 10**30, 1.0, float("nan"), "", "\ud800", "x" * 2000]
_ODD += [[], {}, [[]], "c" * 32, ANN, 2 * ANN, "next", "leave", "resign", "linkage", "Ra1b1"]
_SCRAPS = ["[" * 5000, "9" * 5000, "\\u0000", "%", "%ED%A0%80", "/", "-", "４", "²", "İ", "\ud800"]


def mutated(text, random):
    """Mostly sound JSON with a wrong part, since that gets furthest."""
    if random.random() < 0.2:
        return scrambled(text, random)
    root = [json.loads(text)]
    for _ in range(random.choice([1, 1, 3])):
        parent, key = random.choice(list(_slots(root)))
        if parent is root or random.random() < 0.7:
            parent[key] = json.loads(json.dumps(random.choice(_ODD)))
        elif isinstance(parent, list) and random.random() < 0.5:
            parent.insert(key, random.choice(parent))
        else:
            del parent[key]
    return json.dumps(root[0])


def scrambled(text, random):
    start = random.randrange(len(text) + 1)
    scrap = random.choice(["", chr(random.randrange(0x250)), random.choice(_SCRAPS)])
    return text[:start] + scrap + text[start + random.choice([0, 1, 5, len(text)]) :]


def _slots(parent):
    for key in list(parent) if isinstance(parent, dict) else range(len(parent)):
        yield parent, key
        if isinstance(parent[key], dict | list):
            yield from _slots(parent[key])


def as_payload(text):
    return text.encode(errors="surrogatepass")


@settings(max_examples=fewer(40))
@given(logs())
def test_any_log_survives_the_wire_and_its_game_survives_a_link(log):
    status = Status(log.head, excerpt=Excerpt(log.base, tuple(log.entries)))
    assert decode(encode(status)) == status
    review = Review.of(log.state)
    assert Review.from_fragment(review.fragment) == review


def table_with_messages(world):
    """A table's real messages, with its marks and signatures, get further than samples."""
    host = world.create(terms=Terms(clock=Clock(600, 0)))
    heard = listen_in(host)
    guest, third = world.join(), world.join(host.invite)
    host.act(Choose, 0, True)
    play("12", host, guest)
    guest.hand_over_link()
    guest.session.react("nice")
    world.run(3)
    heard.append(with_excerpt(Status(host.state.mark, fetch=NOTHING), host.table.log, NOTHING))
    return host, guest, third, [encode(status).decode() for status in heard]


def test_a_message_is_malformed_or_can_be_written_again(world):
    random, understood, (*_, texts) = Random(1), 0, table_with_messages(world)
    for _ in range(4000):
        with suppress(MalformedError):
            status = decode(as_payload(mutated(random.choice(texts), random)))
            understood += 1
            assert decode(encode(status)) == status
    assert understood > 100


@pytest.mark.parametrize("seed", range(fewer(10)))
def test_no_message_or_letter_crashes_a_session_or_changes_what_has_been_played(seed):
    world, random = World(seed), Random(seed)
    host, guest, third, texts = table_with_messages(world)
    texts += texts[-1:] * 10
    log = host.table.log
    for receiver, sender in (host, third), (host, guest), (guest, host), (third, host):
        table = sender.table
        for _ in range(60):
            payload = as_payload(mutated(random.choice(texts), random))
            receiver.session.link.listener.message(
                sender.member, table.exchange.channel.to_one(receiver.member, payload)
            )
            letter = table.mail.letters._sealed(
                log, zlib.compress(payload), table.replica.public_key
            )
            receiver.table.read({sender.member: letter, ANN: letter[: random.randrange(99)]})
    world.run(2)
    play("3", host, guest)
    assert [(each.moves, each.table.log.has(log.head)) for each in (host, guest)] == [
        ("123", True)
    ] * 2


def test_no_saved_game_crashes_the_lobby_or_a_session(world):
    random, opened, tries = Random(2), 0, fewer(600)
    for _ in range(tries):
        storage = storage_with(random.choice(list(SAMPLES["saves"].values())))
        key = random.choice(list(storage.items))
        storage.items[key] = mutated(storage.items[key], random)
        for game in recent_games(storage):
            with suppress(ValueError):
                Review.from_fragment(game.fragment)
        Saves(storage).prune()
        for ticket in Saves(storage).tickets():
            person = Person(world, ticket, storage)
            world.run()
            person.tab.kill()
            opened += 1
    assert tries / 3 < opened < tries


def test_a_hand_over_link_is_refused_in_words_or_opens(world):
    random, opened = Random(4), 0
    text = hand_over._unpack(SAMPLES["hand-over links"]["in a room"]).decode()
    for _ in range(fewer(600)):
        packed = zlib.compress(as_payload(mutated(text, random)))
        try:
            world.open_link("seat/" + b32encode(packed).decode().rstrip("=")).tab.kill()
            opened += 1
        except ValueError as error:
            assert "link" in str(error)  # noqa: PT017
    assert opened


def test_an_invite_is_refused_in_words_or_can_be_written_again():
    random = Random(5)
    for _ in range(4000):
        try:
            invite = Invite.from_fragment(
                scrambled(scrambled(SAMPLES["invite link"], random), random)
            )
        except ValueError as error:
            assert "link" in str(error) or "room name" in str(error)  # noqa: PT017
            continue
        assert Invite.from_fragment(invite.fragment) == invite


def test_a_link_is_refused_in_words_or_shows_legal_moves_and_names_the_first_wrong_one():
    random, damaged = Random(3), 0
    links = ["review/four-in-a-row/4-4-5-3/red-starts/red-resigns", "review/four-in-a-row/1212121"]
    links += ["review/linkage/Ra1b1-Yc4c5-Wg6g7/more-resigns", quote("review/linkage/red a1 b1")]
    for _ in range(4000):
        try:
            review = Review.from_fragment(
                scrambled(scrambled(random.choice(links), random), random)
            )
        except ValueError as error:
            assert str(error).startswith("This link")  # noqa: PT017
            continue
        assert Review.from_fragment(review.fragment).positions == review.positions
        if review.damage and not review.cut:
            damaged += 1
            assert review.damage.startswith(f"This link is damaged. Move {len(review.moves) + 1},")
    assert damaged > 100
