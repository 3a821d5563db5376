"""A tuple that is cheap to extend, so that a late move costs no more than an early one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar, overload

T = TypeVar("T")

_CHUNK = 64


class PersistentList(Sequence[T]):
    """Immutable. A longer list shares its full chunks with the one that it was made from."""

    __slots__ = ("_chunks", "_tail")

    def __init__(self, items: Iterable[T] = ()) -> None:
        whole = tuple(items)
        cut = len(whole) - len(whole) % _CHUNK
        self._chunks = tuple(whole[at : at + _CHUNK] for at in range(0, cut, _CHUNK))
        self._tail = whole[cut:]

    def plus(self, item: T) -> "PersistentList[T]":
        longer: PersistentList[T] = PersistentList.__new__(PersistentList)
        longer._chunks, longer._tail = self._chunks, (*self._tail, item)
        if len(longer._tail) == _CHUNK:
            longer._chunks, longer._tail = (*self._chunks, longer._tail), ()
        return longer

    def __len__(self) -> int:
        return len(self._chunks) * _CHUNK + len(self._tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._chunks, self._tail)

    def __reversed__(self) -> Iterator[T]:
        return chain(reversed(self._tail), *map(reversed, reversed(self._chunks)))

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...

    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if not self._chunks:
            return self._tail[index]
        if isinstance(index, int):
            chunk, offset = divmod(range(len(self))[index], _CHUNK)
            return (self._chunks[chunk] if chunk < len(self._chunks) else self._tail)[offset]
        start, stop, step = index.indices(len(self))
        chunk, offset = divmod(start, _CHUNK)
        rest = chain(*self._chunks[chunk:], self._tail)
        return tuple(islice(rest, offset, offset + max(stop - start, 0), step))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PersistentList):
            return self._tail == other._tail and self._chunks == other._chunks
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"PersistentList({tuple(self)})"
