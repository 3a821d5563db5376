"""Just enough of WebAssembly's binary format to take things out of a module."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

_HEADER = 8
TYPES, IMPORTS, FUNCTIONS = 1, 2, 3
GLOBALS, EXPORTS, START, ELEMENTS, CODE, DATA, DATA_COUNT = range(6, 13)
FUNCTION, TABLE, MEMORY = 0, 1, 2
TRAP = b"\0\0\x0b"
"""A function's body: no locals, `unreachable`, `end`."""
# `call`, `return_call` or `ref.func`, and an index. Other bytes may look the same, which keeps a
# function too many and never one too few, so the instructions need no decoding.
_REFERENCE = re.compile(rb"[\x10\x12\xd2](?=([\x80-\xff]{0,4}[\0-\x7f]))")


class Symbol(NamedTuple):
    name: str
    kind: int
    number: int


class Reader:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def number(self) -> int:
        value = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            value, shift = value | (byte & 0x7F) << shift, shift + 7
            if byte < 0x80:
                return value

    def sized(self) -> bytes:
        size = self.number()
        self.at += size
        return self.data[self.at - size : self.at]


def imports(module: bytes) -> Iterator[Symbol]:
    reader = Reader(dict(sections(module))[IMPORTS])
    for number in range(reader.number()):
        reader.sized()
        name, kind = reader.sized().decode(), reader.number()
        if kind == TABLE:
            reader.number()
        first = reader.number()
        if kind != FUNCTION:
            reader.number()
        if kind in (TABLE, MEMORY) and first & 1:  # It has a greatest size too.
            reader.number()
        yield Symbol(name, kind, number)


def exports(module: bytes) -> list[Symbol]:
    reader = Reader(dict(sections(module))[EXPORTS])
    count = reader.number()
    return [Symbol(reader.sized().decode(), reader.number(), reader.number()) for _ in range(count)]


def bodies(module: bytes) -> dict[int, bytes]:
    """By the function's number. The imported ones, which have none, are counted first."""
    reader = Reader(dict(sections(module))[CODE])
    first = sum(symbol.kind == FUNCTION for symbol in imports(module))
    return {first + index: reader.sized() for index in range(reader.number())}


def with_only(module: bytes, wanted: set[str]) -> bytes:
    """With only these exports. A function that nothing can call any more becomes a trap."""
    parts, code = dict(sections(module)), bodies(module)
    kept = [symbol for symbol in exports(module) if symbol.name in wanted]
    pending = [symbol.number for symbol in kept if symbol.kind == FUNCTION]
    pending += numbers(parts.get(START, b"")) + numbers(parts.get(ELEMENTS, b""))
    live = set()
    while pending:
        if (function := pending.pop()) in code and function not in live:
            live.add(function)
            pending += numbers(b"".join(set(_REFERENCE.findall(code[function]))))

    changes = {
        EXPORTS: vector(sized(s.name.encode()) + leb(s.kind) + leb(s.number) for s in kept),
        CODE: vector(sized(body if index in live else TRAP) for index, body in code.items()),
    }
    return rewritten(module, changes)


def rewritten(module: bytes, changes: Mapping[int, bytes | None]) -> bytes:
    """With other contents for these sections. None drops one."""
    parts = ((kind, changes.get(kind, data)) for kind, data in sections(module))
    kept = (bytes([kind]) + sized(data) for kind, data in parts if data is not None)
    return module[:_HEADER] + b"".join(kept)


def sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    reader = Reader(module, _HEADER)
    while reader.at < len(module):
        yield reader.number(), reader.sized()


def numbers(data: bytes) -> list[int]:
    reader, found = Reader(data), []
    while reader.at < len(data):
        found.append(reader.number())
    return found


def leb(value: int) -> bytes:
    """A number as the format writes it, in LEB128."""
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + leb(value >> 7)


def sized(data: bytes) -> bytes:
    return leb(len(data)) + data


def vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return leb(len(listed)) + b"".join(listed)
