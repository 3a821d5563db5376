"""What a module imports, read from its text, and what a browser's Python comes with."""

import ast
import sys
from collections.abc import Iterable, Iterator

# In some Python's standard library, but not in the browser's.
_ABSENT = """
    aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt curses dbm
    distutils ensurepip fcntl grp idlelib imghdr imp lib2to3 lzma mailcap msilib msvcrt nis nntplib
    nt ossaudiodev pipes pty pwd pydoc_data readline resource smtpd sndhdr spwd sqlite3 ssl sunau
    syslog telnetlib termios tkinter tty turtle turtledemo uu venv winreg winsound xdrlib
"""
STANDARD = sys.stdlib_module_names - set(_ABSENT.split())


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imported(path: str, nodes: Iterable[ast.AST]) -> Iterator[str]:
    """`from a import b` gives `a.b`, which may be a module or merely a name in `a`."""
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                package = path.split("/")[:-level] if level else []
                yield from (".".join(filter(None, [*package, module, a.name])) for a in names)
            case ast.Call(
                ast.Name("import_module") | ast.Attribute(_, "import_module"),
                [ast.Constant(str(name))],
            ):
                yield name
