"""A short name for a game's rules, which changes when they do.

It is a digest of the module that `start` comes from, of the game's modules that this imports, and
of the libraries and data files that they use. Layout, comments and words for the player do not
count.
"""

import ast
import hashlib
from collections.abc import Iterator

from parlor_client.games.kit import Game
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import folder_of, shipped_files

_RULES_IN_GAME = ("start", "teams", "forced_moves", "free_text")
"""The fields that may be functions on which a table goes."""
_NOT_RULES = ("view", "bot")
_PICTURES = (".svg", ".png", ".bmp")


def revision_of(game: Game) -> str:
    files = shipped_files(folder_of(game))
    functions = filter(callable, (getattr(game, field) for field in _RULES_IN_GAME))
    origins = [getattr(function, "__module__", "") for function in functions]
    # Of a lambda or a partial, the arguments are in __init__.py, and they are rules too.
    inside = f"{game.package}."
    pending = [each.removeprefix(inside) if each.startswith(inside) else "" for each in origins]
    parts: dict[str, bytes] = {}
    while pending:
        module = pending.pop().replace(".", "/")
        for path in (f"{module}.py", f"{module}/__init__.py".lstrip("/")):
            if path in files and path not in parts and module.partition("/")[0] not in _NOT_RULES:
                tree = ast.parse(files[path])
                parts[path] = " ".join(_meaning(tree)).encode()
                pending += _imports(tree, path, game.package, files)
    libraries = Libraries(folder_of(game), {path: files[path] for path in parts}).files
    code = b" ".join(parts.values())
    for path, content in files.items():
        named = any(ascii(part)[1:-1].encode() in code for part in path.split("/"))
        if named and not path.endswith((".py", *_PICTURES)):
            parts[path] = content.replace(b"\r\n", b"\n")
    parts |= {f"/{path}": data.replace(b"\r\n", b"\n") for path, data in libraries.items()}
    return hashlib.sha256(repr(sorted(parts.items())).encode()).hexdigest()[:8]


def _imports(tree: ast.AST, path: str, package: str, files: dict[str, bytes]) -> Iterator[str]:
    """By their names within the game, where "" is its __init__.py."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            inside = (alias.name for alias in node.names if alias.name.startswith(f"{package}."))
            yield from (name.removeprefix(f"{package}.") for name in inside)
        elif isinstance(node, ast.ImportFrom):
            above = [package, *path.split("/")][: -node.level] if node.level else []
            source = ".".join(filter(None, [*above, node.module]))
            if f"{source}.".startswith(f"{package}."):
                for alias in node.names:
                    name = f"{source}.{alias.name}".removeprefix(f"{package}.")
                    is_module = f"{name.replace('.', '/')}.py" in files
                    yield from [name] if is_module else [name, name.rpartition(".")[0]]


def _meaning(node: object) -> Iterator[str]:
    """As `ast.dump`, but the same on every version of Python."""
    match node:
        case ast.Expr(ast.Constant()) | ast.FunctionDef(name="describe") | None:
            pass
        case ast.ImportFrom("parlor_client.words") | ast.Call(ast.Name("say" | "say_count")):
            pass
        case ast.Raise():
            yield "Raise"
        case ast.Call(ast.Name("Game"), keywords=keywords):
            yield from _meaning([each for each in keywords if each.arg in _RULES_IN_GAME])
        case ast.JoinedStr(values):  # Some versions pad these with empty text.
            yield from _meaning([each for each in values if getattr(each, "value", None) != ""])
        case ast.Constant(value):
            yield ascii(value)
        case ast.AST():
            yield f"{type(node).__name__}("
            for name, value in ast.iter_fields(node):
                if inner := list(_meaning(value)):
                    yield from (name, *inner)
            yield ")"
        case list():
            for item in node:
                yield from _meaning(item)
        case _:
            yield ascii(node)
