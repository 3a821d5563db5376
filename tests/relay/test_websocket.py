"""The short cut past the websockets library's parser must never differ from that parser."""

import itertools
import struct
from unittest.mock import Mock

from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import BINARY, CONT, PING, TEXT, Frame
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from parlor_relay.transport.websocket import WebSocket, _lone_message
from tests.support.quick import fewer


class Recorder(WebSocket):
    on_open = on_close = on_gone = lambda *arguments: None

    def __init__(self):
        super().__init__(max_message=100_000)
        self.messages = []
        transport = Mock(**{"is_closing.return_value": False})
        self.connection_made(transport)

    def may_receive(self, size):
        return True

    def on_text(self, data):
        self.messages.append((TEXT, data))

    def on_binary(self, data):
        self.messages.append((BINARY, data))


def test_of_all_headers_the_short_cut_takes_only_what_the_parser_reads_alike():
    taken = []
    for size in (5, 6, 7, 131, 132, 133, 134, 1024, 1025):
        rest = (struct.pack("!H", max(0, size - 8)) + bytes(range(256)) * 4)[: size - 2]
        for first, second in itertools.product(range(256), repeat=2):
            data = bytes((first, second)) + rest
            if (message := _lone_message(data)) is not None:
                parser = ServerProtocol(state=OPEN)
                parser.receive_data(data)
                assert parser.events_received() == [Frame(BINARY, message)]
                taken.append(size)
    assert taken == [6, 7, 131, 134, 1024]


def header(opcode, size, fin=True, padded=False):
    """With a mask of zeros, so that a payload looks on the wire as it is."""
    first = fin << 7 | opcode
    if size < 126 and not padded:
        return struct.pack("!BBI", first, 0x80 | size, 0)
    return struct.pack("!BBHI", first, 0x80 | 126, size, 0)


DECOY = header(BINARY, 5) + b"decoy"
payloads = st.sampled_from([b"", b"x", DECOY, DECOY * 2, bytes(125), bytes(126), bytes(9000)])


@st.composite
def conversations(draw):
    """Messages, and their bytes cut into reads, often so that a read looks like a frame."""
    messages, pieces = [], []
    for opcode in draw(st.lists(st.sampled_from([BINARY, BINARY, TEXT]), max_size=6)):
        parts = draw(st.lists(payloads, min_size=1, max_size=3))
        messages.append((opcode, b"".join(parts)))
        for index, part in enumerate(parts):
            last, padded = index == len(parts) - 1, draw(st.integers(0, 9)) == 9
            start = header(CONT if index else opcode, len(part), last, padded)
            pieces += [start[:2], start[2:], part]
            pieces += [header(PING, len(DECOY)), DECOY] * draw(st.booleans())
    reads = [b""]
    for piece in pieces:
        reads[-1] += piece
        reads += [b""] * draw(st.booleans())
    return messages, reads


@settings(max_examples=fewer(300))
@given(conversations())
def test_messages_are_the_same_however_they_are_cut_into_reads(conversation):
    messages, reads = conversation
    socket = Recorder()
    for data in reads:
        socket.data_received(data)
    assert socket.messages == messages


async def test_a_new_message_in_the_middle_of_a_fragmented_one_is_refused():
    socket = Recorder()
    socket.data_received(header(BINARY, 1, fin=False) + b"x")
    socket.data_received(DECOY)
    assert not socket.is_open
    assert socket.messages == []
