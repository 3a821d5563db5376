"""Rewrites a zip file with bytecode in place of its sources: `compile_zip.py SOURCE TARGET`.

This is a script for the browser's version of Python, which the builder's own need not be. It is
run without debug ranges: tracebacks keep their lines and lose their columns, for a smaller file.
"""

import marshal
import re
import sys
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

# PEP 552: "hash-based, unchecked", and no hash, since no source is shipped to check against.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
AS_WRITTEN = re.compile(
    r"assets/(?!parlor_client/(?!games/)|parlor_protocol/|(main|qrcodegen)\.py)"
)
"""A game and its libraries keep their docstrings and assertions."""


def main(source_path: str, target_path: str) -> None:
    with ZipFile(source_path) as source, ZipFile(target_path, "w") as target:
        for path in source.namelist():
            content = source.read(path)
            if path.endswith(".py"):
                level = 0 if AS_WRITTEN.match(path) else 2
                code = compile(content, path, "exec", dont_inherit=True, optimize=level)
                path, content = f"{path}c", HEADER + marshal.dumps(code)
            target.writestr(path, content)


if __name__ == "__main__":
    main(*sys.argv[1:])
