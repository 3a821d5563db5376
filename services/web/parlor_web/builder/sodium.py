"""sodium.js: the page's module of that name, in one script with libsodium."""

from parlor_web.cache import Cache, Files
from parlor_web.runtime import pins
from parlor_web.runtime.npm import package_files

SODIUM = "sodium.js"

_IMPORT = b'import loadSodium from "libsodium-sumo";\n'
_EXPORT = b"export default A;"
"""How the library's module ends, which its pin holds still."""


def libsodium(cache: Cache, way: str) -> Files:
    """Its module and its licence."""
    return package_files(cache, way, f"libsodium-sumo@{pins.LIBSODIUM}", pins.SODIUM)


def sodium_script(parts: Files, library: Files) -> bytes:
    module = library[pins.SODIUM_MODULE].replace(_EXPORT, b"const loadSodium = A;")
    head = b"// With libsodium: ISC licence, copyright Frank Denis and others.\n"
    return head + parts[SODIUM].replace(_IMPORT, module)
