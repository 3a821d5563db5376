"""Pyodide's interpreter, without what this site cannot use. That is a third of its download.

It is built to link with any extension, so it exports all of its C and C++ libraries, and a browser
spends a fifth of the start on entering those 9,700 names. Here the only extension is pygame.
"""

import re
from functools import lru_cache

from parlor_web.builder import wasm
from parlor_web.cache import Files

WASM, GLUE, LOADER = "pyodide.asm.wasm", "pyodide.asm.js", "pyodide.mjs"

TABLES_OF = "54309a5a2cfd757b1f0fdbc9093c92503f7b341500110329d932487183912718"
"""The SHA-256 of the interpreter in which the tables lie as below. For another, find them anew:
each starts at an address that only the functions of its module hold."""
_DATA = 5_174_466
_TABLES = [
    # What shows that Python code needs it, and where it lies in the data.
    (rb"_multibytecodec|_codecs_", 604_600, 1_193_000),  # Chinese, Japanese and Korean codecs.
    (  # The names of characters.
        rb"unicodedata(\.name|\.lookup| import| as)|\\N\{|[\"']namereplace",
        1_374_368,
        1_633_424,
    ),
    (rb"\biconv\b", 2_468_720, 2_587_680),  # The C library's codecs.
]
_SYMBOL = re.compile(rb'var ([\w$]+)=Module\["\1"\]=(?:wasmExports\["[\w$]+"\]|\d+);')
_WORD = re.compile(rb"[\w$]+")


def trimmed_interpreter(runtime: Files, extensions: list[bytes], sources: list[bytes]) -> Files:
    """`sources` is the Python that might want a table, or look up a C function by its name."""
    text = b"\n".join(sources)
    unused = tuple((start, end) for sign, start, end in _TABLES if not re.search(sign, text))
    files = runtime[WASM], runtime[GLUE], runtime[LOADER]
    return _trimmed(*files, tuple(extensions), unused, keeps_exports=b"ctypes" in text).copy()


@lru_cache(maxsize=1)  # `parlor dev` asks after every edit.
def _trimmed(
    original: bytes,
    glue: bytes,
    loader: bytes,
    extensions: tuple[bytes, ...],
    unused: tuple[tuple[int, int], ...],
    keeps_exports: bool,
) -> Files:
    module = bytearray(original)
    for start, end in unused:
        module[_DATA + start : _DATA + end] = bytes(end - start)
    if keeps_exports:
        return {WASM: bytes(module), GLUE: glue, LOADER: loader}

    # An extension may carry JavaScript too, as text.
    words = set(_WORD.findall(b" ".join([_SYMBOL.sub(b"", glue), loader, *extensions])))
    wanted = {name.decode() for word in words for name in (word, word.removeprefix(b"_"))}
    wanted |= {symbol.name for each in (original, *extensions) for symbol in wasm.imports(each)}
    return {
        WASM: wasm.with_only(bytes(module), wanted),
        GLUE: _SYMBOL.sub(lambda symbol: symbol[0] if symbol[1] in words else b"", glue),
        LOADER: loader,
    }
