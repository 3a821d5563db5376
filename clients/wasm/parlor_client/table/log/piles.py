"""A pile of cards as the log has it: masked, shuffled, and drawn from slot by slot."""

from typing import NamedTuple

from parlor_client.table.log.commitments import digest

MAX_PILE = 150
"""So that a pass over it fits into one message."""
POINT_BYTES = 32


class Pass(NamedTuple):
    """What one player has made of a pile.

    Each first *mixes* it: one mask goes on all cards, which are then sorted. When all have, each
    *locks* it: that mask is swapped for one with a key for each slot.
    """

    player: int
    locks: bool
    salt: str
    """Stands for what the pass began with. So no mask serves twice, whatever a cheat hands us."""
    points: tuple[bytes, ...] = ()

    def mask_key(self, deck_key: str) -> str:
        return digest("mask", deck_key, self.salt)

    def slot_key(self, deck_key: str, slot: int) -> str:
        return digest("slot", deck_key, self.salt, slot)[:32]


class Pile(NamedTuple):
    name: str
    cards: tuple[str, ...]
    passes: tuple[Pass, ...] = ()
    is_shuffled: bool = False

    def pass_of(self, player: int, locks: bool) -> Pass | None:
        return next((each for each in self.passes if each[:2] == (player, locks)), None)

    def begin_pass(self, player: int, locks: bool) -> Pass:
        last = b"".join(self.passes[-1].points) if self.passes else b""
        return Pass(player, locks, digest("salt", self.name, last.hex()))


class Draw(NamedTuple):
    """A slot that has left its pile."""

    place: int
    """Among the game's moves."""
    pile: int
    slot: int
    owner: int | None
    """Who was dealt it, and keeps their key to it back. None if it is dealt face up."""
    holder: int | None
    """Who may show it now."""
    keys: tuple[tuple[int, str], ...] = ()
    """Those that players have given for the slot."""
    card: str = ""
    """Once all can see it."""


def split(data: bytes, size: int) -> tuple[bytes, ...]:
    return tuple(data[at : at + size] for at in range(0, len(data), size))
