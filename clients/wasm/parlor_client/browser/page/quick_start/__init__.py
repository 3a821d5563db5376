"""Halves Python's time to start. It runs before Pyodide's own imports, as `sitecustomize`."""

import sys

from . import importer

_STDLIB = "/lib/python313.zip"


def begin(put_off: list[str]) -> None:
    """A module in `put_off` is run only when it is first used."""
    importer.PUT_OFF.update(put_off)
    with open(_STDLIB, "rb") as archive:  # noqa: PTH123
        importer.add(archive.read(), _STDLIB)
    sys.meta_path.insert(0, importer.Importer())

    from . import internals  # By the quicker importer.

    internals.stand_in()
