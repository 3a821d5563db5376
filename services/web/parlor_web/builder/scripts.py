"""Joins JavaScript modules into one script, which can go inside the page."""

import re

from parlor_web.cache import Files

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_COMMENT = re.compile(r"^ *//.*\n", re.MULTILINE)


def joined(parts: Files, entry: str) -> bytes:
    """The module at `entry`, after those that it imports from its own folder."""
    folder = entry.rpartition("/")[0]
    texts: dict[str, str] = {}

    def add(path: str) -> None:
        text = parts[path].decode().replace("\r\n", "\n")
        for name in _IMPORT.findall(text):
            add(f"{folder}/{name}")
        texts[path] = _COMMENT.sub("", _IMPORT.sub("", text))

    add(entry)
    return "".join(texts.values()).encode()
