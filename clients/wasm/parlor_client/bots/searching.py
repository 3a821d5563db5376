"""What a search is given, and what it is."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from parlor_client.games.kit import Position

Past = tuple[Position, Sequence[str]]
"""The first position, and the moves since as one player saw them."""

Search = Callable[[Position, str, Random], Iterator[str | None]]
"""Yields after about a millisecond of work: a move that replaces any earlier one, or None.

It may be stopped at any time after its first move, and never before.
"""
