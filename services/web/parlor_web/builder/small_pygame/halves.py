"""Rewrites an extension so that its functions ask the page, in boot/pyodide.js, before they run.

A new import of a function would renumber all the others. So the module imports a table of two:
it calls the first entry with a function's number, and then finds that function in the second.
"""

from parlor_web.builder import wasm
from parlor_web.builder.wasm import Reader, leb, sized, vector

_I32, _FUNCREF, _FUNCTION_TYPE = b"\x7f", b"\x70", b"\x60"
_LOCAL_GET, _I32_CONST, _CALL_INDIRECT, _END = b"\x20", b"\x41", b"\x11", b"\x0b"
_OUR_TABLE = leb(1)
"""Table 0 is the one that Emscripten's modules share."""
_TABLE_IMPORT = sized(b"parlor") + sized(b"rest") + leb(wasm.TABLE) + _FUNCREF + b"\0" + leb(2)


def reporting_calls(module: bytes) -> bytes:
    """Every function asks, and then runs as it would have."""
    new_type, bodies = len(_parameter_counts(module)), wasm.bodies(module)
    for number, body in bodies.items():
        reader = Reader(body)
        for _ in range(2 * reader.number()):  # Its local variables: how many, and of what type.
            reader.number()
        bodies[number] = body[: reader.at] + _ask(number, new_type) + body[reader.at :]
    return _with_our_table(module, bodies)


def split(module: bytes, wanted: set[int]) -> tuple[bytes, bytes]:
    """The module with stubs for all functions but these, and a module that exports the others.

    The second has no data and does nothing as it starts. Given the same imports as the first, it
    works on the same memory.
    """
    counts, bodies = _parameter_counts(module), wasm.bodies(module)
    types = wasm.numbers(dict(wasm.sections(module))[wasm.FUNCTIONS])[1:]
    if _has_variables(module):
        raise ValueError("it has global variables that its halves could not share")
    for number, kind in zip(list(bodies), types, strict=True):
        if number not in wanted:
            arguments = b"".join(_LOCAL_GET + leb(index) for index in range(counts[kind]))
            bodies[number] = b"\0" + _ask(number, len(counts)) + arguments + _call(1, kind) + _END
    first = wasm.with_only(
        _with_our_table(module, bodies), {symbol.name for symbol in wasm.exports(module)}
    )
    stubs = [n for n, body in wasm.bodies(first).items() if n not in wanted and body != wasm.TRAP]
    exports = vector(sized(str(n).encode()) + leb(wasm.FUNCTION) + leb(n) for n in stubs)
    dropped = dict.fromkeys([wasm.START, wasm.ELEMENTS, wasm.DATA, wasm.DATA_COUNT])
    rest = wasm.rewritten(module, dropped | {wasm.EXPORTS: exports})
    return first, wasm.with_only(rest, set(map(str, stubs)))


def _ask(number: int, new_type: int) -> bytes:
    return _constant(number) + _call(0, new_type)


def _call(entry: int, kind: int) -> bytes:
    return _constant(entry) + _CALL_INDIRECT + leb(kind) + _OUR_TABLE


def _constant(value: int) -> bytes:
    """It is read as signed, so a last byte with its sign bit set needs one more."""
    *head, last = leb(value)
    return _I32_CONST + bytes([*head, last | 0x80, 0] if last & 0x40 else [*head, last])


def _with_our_table(module: bytes, bodies: dict[int, bytes]) -> bytes:
    """With one more type too, for the function that is asked."""
    sections = dict(wasm.sections(module))

    def appended(section: int, item: bytes) -> bytes:
        reader = Reader(sections[section])
        return leb(reader.number() + 1) + reader.data[reader.at :] + item

    changes = {
        wasm.TYPES: appended(wasm.TYPES, _FUNCTION_TYPE + sized(_I32) + sized(b"")),
        wasm.IMPORTS: appended(wasm.IMPORTS, _TABLE_IMPORT),
        wasm.CODE: vector(map(sized, bodies.values())),
    }
    return wasm.rewritten(module, changes)


def _parameter_counts(module: bytes) -> list[int]:
    """For each type of function."""
    reader, counts = Reader(dict(wasm.sections(module))[wasm.TYPES]), []
    for _ in range(reader.number()):
        _, parameters, _ = reader.number(), reader.sized(), reader.sized()
        counts.append(len(parameters))
    return counts


def _has_variables(module: bytes) -> bool:
    # A constant is five numbers: its type, 0 for "immutable", `i32.const`, its value and `end`.
    return any(wasm.numbers(dict(wasm.sections(module)).get(wasm.GLOBALS, b""))[2::5])
