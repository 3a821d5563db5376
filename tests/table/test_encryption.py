"""What a relay carries says nothing, and what it makes up changes nothing."""

import base64
import zlib
from contextlib import suppress
from unittest.mock import Mock

import pytest

from parlor_client.play.quick_match import QuickMatch
from parlor_client.table.log.entries import Choose, Move
from parlor_client.table.privacy.channel import Channel
from parlor_client.table.sync.notices import Reaction
from parlor_client.table.wire.messages import Status, encode
from tests.table.results import in_step
from tests.table.world import play


@pytest.fixture
def carried(world):
    """Every frame that any page sends to the relay, and each letter as it is stored."""
    frames, hear = [], world.relay.hear

    def record(wire, frame):
        frames.append(frame if isinstance(frame, bytes) else frame.encode())
        hear(wire, frame)
        frames.extend(each.letter for each in world.relay.letters(wire.room or "0" * 32))

    world.relay.hear = record
    return frames


def assert_hides(frames, words, keys):
    needles = [word.encode() for word in (*words, *keys)] + [bytes.fromhex(key) for key in keys]
    needles += [base64.b64encode(bytes.fromhex(key))[:20] for key in keys]
    everything = b"\n".join(dict.fromkeys(frames))
    for start in (at for at in range(len(everything)) if everything[at : at + 2] == b"x\xda"):
        with suppress(zlib.error):
            everything += zlib.decompressobj().decompress(everything[start:])
    assert [needle for needle in needles if needle in everything] == []


def keys_of(session):
    ticket = session.ticket
    return [
        key for key in (ticket.private_key, ticket.heir_key, ticket.room.key, *ticket.seeds) if key
    ]


@pytest.mark.not_quick
def test_no_name_move_or_key_is_in_anything_that_the_relay_carries(world, carried):
    people = ann, bea, _ = world.company("dots-and-boxes", 3, size="3")
    spectator, visitor = world.join(ann.invite), world.join()
    names = ["Annabel", "Beatrix", "Cyrille", "Spectre", "Visitor"]
    for person, name in zip((*people, spectator, visitor), names, strict=True):
        person.session.rename(name)
    world.run(3)
    keys = keys_of(ann.session)
    ann.session.remove(spectator.member, for_good=True)
    bea.hand_over_link()
    world.run(3)
    while not ann.state.over:
        play([world.random.choice(ann.state.position.moves())], *people)
    keys += [key for person in people for key in keys_of(person.session)]
    assert world.relay.letters(ann.invite.room)
    assert_hides(carried, [*names, '"move"', *(f'"{move}"' for move in ann.state.moves)], keys)


def test_nor_in_a_quick_match(world, carried):
    matches = [QuickMatch(world.tab(), "linkage", lambda: None) for _ in range(2)]
    world.run(3)
    first, second = (match.session for match in matches)
    first.act(Choose(0, 0, True), Move(0, "Ra1b1"))
    world.run()
    assert second.table.state.moves == ("Ra1b1",)
    assert_hides(carried, ["Ra1b1", '"move"'], keys_of(first) + keys_of(second))


@pytest.fixture
def reaction(world):
    """Two players, and a frame of the first that the second has yet to get."""
    host, guest = world.pair("12")
    world.run(3)
    world.lose(lambda sent: True)
    host.session.react("nice")
    world.run(2)
    world.mend()
    return host, guest, world.relay.sent[-1].payload


def test_a_replayed_frame_counts_once(world, reaction):
    host, guest, frame = reaction
    for _ in range(3):
        guest.session.link.listener.message(host.member, frame)
        world.run(2)
    assert guest.news == [Reaction(0, "nice")]


def test_a_frame_from_before_its_senders_reload_is_not_taken(world, reaction):
    host, guest, frame = reaction
    host.reload()
    world.run(2)
    guest.session.link.listener.message(host.member, frame)
    assert guest.news == []


def test_a_frame_cannot_be_put_in_another_members_name(world, reaction):
    host, guest, frame = reaction
    host.session.link.listener.message(guest.member, frame)
    assert host.news == [Reaction(0, "nice")]


def test_a_frame_that_is_changed_or_cut_anywhere_is_dropped(world, reaction):
    host, guest, frame = reaction
    for at in range(len(frame)):
        guest.session.link.listener.message(host.member, frame[:at])
        guest.session.link.listener.message(
            host.member, frame[:at] + bytes([frame[at] ^ 1]) + frame[at + 1 :]
        )
    assert guest.news == []
    guest.session.link.listener.message(host.member, frame)
    play("34", host, guest)
    assert (guest.news, in_step(host, guest)) == ([Reaction(0, "nice")], True)


def test_a_relay_cannot_speak_for_a_seat_with_a_key_of_its_own(world):
    host, guest = world.pair("12")
    relay = Channel(host.tab.crypto, host.member, "7" * 64, 2**50, world.random)
    relay.public_keys[guest.member] = guest.table.replica.public_key
    guest.session.link.listener.message(
        host.member, relay.to_one(guest.member, encode(Status(guest.state.mark, says="oops")))
    )
    play("34", host, guest)
    assert (guest.news, guest.moves) == ([], "1234")


@pytest.mark.parametrize("kind", [b"H", b"1", b"A", b"?"])
@pytest.mark.parametrize("sender_is", ["a seat", "a visitor"])
def test_a_flood_of_junk_costs_one_key_and_no_signature_or_save(world, kind, sender_is):
    host, guest = world.pair("12")
    sender = guest if sender_is == "a seat" else world.join()
    world.run(3)
    crypto = host.table.exchange.channel._crypto = host.table.replica._crypto = Mock(
        wraps=host.tab.crypto
    )
    host.storage.set = Mock(wraps=host.storage.set)
    for _ in range(500):
        host.session.link.listener.message(sender.member, kind + world.random.randbytes(200))
    assert crypto.shared_secret.call_count <= 1
    assert (crypto.verify.call_count, host.storage.set.call_count) == (0, 0)


def test_strangers_make_a_page_work_out_twenty_keys_a_second(world):
    crypto = Mock(wraps=world.tab().crypto)
    channel = Channel(crypto, "me", "7" * 64, 1, world.random)
    for number in range(2000):
        channel.open(str(number), b"1" + world.random.randbytes(100), "", now=number / 200)
    assert crypto.shared_secret.call_count == pytest.approx(80 + 20 * 10, abs=2)
