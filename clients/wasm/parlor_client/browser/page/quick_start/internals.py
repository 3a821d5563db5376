"""All that leans on the private parts of Pyodide's Python, and of its `dataclasses`.

Both are pinned by hash, so they hold still. tests/web/test_quick_start.py tries each part.

As it comes, Pyodide imports `asyncio`, `inspect`, `ast`, `tempfile`, `zipfile` and some seventy
more, for a console, a package manager and an event loop. The client uses none of those.
"""

import sys
from functools import cached_property
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from .importer import STAND_INS
from .promise import Promise

_ON_LOAN: dict[str, Any] = {
    "asyncio": SimpleNamespace(get_event_loop=lambda: SimpleNamespace(create_future=Promise)),
    "importlib.abc": SimpleNamespace(Loader=object, MetaPathFinder=object),
    "inspect": SimpleNamespace(iscoroutinefunction=lambda _: False),  # There is no event loop.
}
_uncompiled: list[Any] = []
"""The methods of dataclasses."""


def compile_dataclasses() -> None:
    """For a snapshot, which is made once and has time for it."""
    while _uncompiled:
        _ = _uncompiled.pop().function


def stand_in() -> None:
    """Leaves only as much around Pyodide's core as its C and JavaScript ask for."""
    STAND_INS.update(
        {
            "_pyodide._base": {"eval_code": _eval_code, "pyimport_impl": import_module},
            "_pyodide.docstring": {"get_cmeth_docstring": lambda _: ""},
            "_pyodide.jsbind": {"__getattr__": _jsbind, "no_default": object()},
            "pyodide._package_loader": {
                "SITE_PACKAGES": _Folder("/lib/python3.13/site-packages"),
                "DSO_DIR": _Folder("/usr/lib"),
                "init_loaded_packages": lambda: None,
            },
            "pyodide.code": {"eval_code": _eval_code},
            "pyodide.webloop": {"_initialize_event_loop": _hand_back},
        }
    )
    sys.modules.update(_ON_LOAN)


def _hand_back() -> None:
    """Pyodide has what it wanted. Whoever imports these from now on gets the real ones."""
    for name in _ON_LOAN:
        del sys.modules[name]
    _define_dataclasses_lazily()


class _Folder:
    """JavaScript calls `__str__` on it, which a `str` would not have there."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __str__(self) -> str:
        return self._path


def _eval_code(source: str, globals: dict[str, Any] | None = None, **_: object) -> object:
    """Runs it, and gives the value of its last statement if that is an expression."""
    import _ast

    names = {} if globals is None else globals
    tree: Any = compile(source, "<exec>", "exec", _ast.PyCF_ONLY_AST)
    last = tree.body.pop().value if tree.body and isinstance(tree.body[-1], _ast.Expr) else None
    exec(compile(tree, "<exec>", "exec"), names)
    return last and eval(compile(_ast.Expression(last), "<exec>", "eval"), names)


def _jsbind(name: str) -> object:
    """How a call into JavaScript converts its arguments and result: all in the default way."""
    if name != "default_signature":
        raise AttributeError(name)
    core = sys.modules["_pyodide_core"]
    positional, named = (0, (), (), core.py2js_default), ((), (), (), core.py2js_default)
    return core.JsFuncSignature(_jsbind, False, *positional, *named, core.js2py_default_call_result)


def _define_dataclasses_lazily() -> None:
    """A dataclass compiles six methods, of which most are never called. Each now waits for that."""
    dataclasses: Any = import_module("dataclasses")
    builder, add_now = dataclasses._FuncBuilder, dataclasses._FuncBuilder.add_fns_to_class

    class Method:
        def __init__(self, cls: type, name: str, alone: object) -> None:
            self._cls, self._name, self._alone = cls, name, alone
            _uncompiled.append(self)

        @cached_property
        def function(self) -> Any:
            scratch = type(self._cls.__qualname__, (), {})
            add_now(self._alone, scratch)
            return vars(scratch)[self._name]

        def __get__(self, instance: object, kind: type) -> object:
            for owner in kind.__mro__:  # With slots, the class has been made anew.
                if vars(owner).get(self._name) is self:
                    setattr(owner, self._name, self.function)
            return self.function.__get__(instance, kind)

    def add_later(whole: Any, cls: type) -> None:
        for name, source in zip(whole.names, whole.src, strict=True):
            alone = builder(whole.globals)
            vars(alone).update(vars(whole), names=[name], src=[source])
            if name in whole.unconditional_adds or name not in vars(cls):
                setattr(cls, name, Method(cls, name, alone))
            else:
                add_now(alone, cls)  # It knows whether that is an error.

    builder.add_fns_to_class = add_later
    # All that it wants of `inspect`. The signature is only for a docstring.
    dataclasses.inspect = SimpleNamespace(
        get_annotations=lambda cls: vars(cls).get("__annotations__", {}), signature=lambda _: ""
    )
