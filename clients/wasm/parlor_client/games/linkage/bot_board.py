"""How the bot sees Linkage: not as cells, but as the 80 places where a plate can lie.

A set of places is an int. A region is the set of places that touch it, so laying a plate and
counting regions take a few operations on ints, and no flood fill.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from parlor_client.words import say

from . import rules
from .rules import COLOURS, MORE, Position, around, split

_NAMES = [name for name, cells in rules.PLACES.items() if not cells & rules.HOLE]
_CELLS = [rules.PLACES[name] for name in _NAMES]


def _places_on(cells: int) -> int:
    return sum(1 << place for place, covered in enumerate(_CELLS) if covered & cells)


_EVERYWHERE = _places_on(rules.BOARD)
OVERLAPS = [_places_on(cells) for cells in _CELLS]
_TOUCHES = [_places_on(around(cells)) for cells in _CELLS]

Move = tuple[int, int]
"""A colour and a place, by their numbers."""
Colour = tuple[int, int, int, tuple[int, ...]]
"""Its plates left, the places that touch a region of it, those that touch two, its regions."""


class Bitboard(NamedTuple):
    turn: int
    regions: int
    free: int
    """Where a plate fits, crosses aside."""
    legal: int
    colours: tuple[Colour, ...]


def board_of(position: Position) -> Bitboard:
    free = _EVERYWHERE & ~_places_on(sum(position.covered))
    colours = []
    for letter, covered in zip(COLOURS, position.covered, strict=True):
        regions = tuple(_places_on(around(cells)) for cells in split(covered))
        once = twice = 0
        for region in regions:
            twice |= once & region
            once |= region
        colours.append((position.left(letter), once, twice, regions))
    legal = free & ~_places_on(position.crosses)
    return Bitboard(position.turn, position.regions, free, legal, tuple(colours))


def lay(board: Bitboard, colour: int, place: int) -> Bitboard:
    turn, count, free, _, colours = board
    left, _, _, regions = colours[colour]
    free &= ~OVERLAPS[place]
    joined = _TOUCHES[place]
    once = twice = 0
    apart = []
    for region in regions:
        if region >> place & 1:
            joined |= region
            count -= 1
        elif region & free:  # A region that is walled in can be forgotten.
            apart.append(region)
            twice |= once & region
            once |= region
    changed = list(colours)
    changed[colour] = left - 1, once | joined, twice | once & joined, (*apart, joined)
    if legal := free & ~_TOUCHES[place]:
        return Bitboard(1 - turn, count + 1, free, legal, tuple(changed))
    return Bitboard(turn, count + 1, free, free, tuple(changed))


def moves(board: Bitboard) -> Iterator[Move]:
    """Every move, beginning with those that do most for the mover's count of regions."""
    for tier in range(3):
        for colour in range(len(COLOURS)):
            places = _tier(board, colour, tier)
            while places:
                place = places.bit_length() - 1
                places ^= 1 << place
                yield colour, place


def greedy_move(board: Bitboard, rng: Random) -> Move:
    """One of the moves that do most for the count, roughly at random."""
    luck = rng.getrandbits(16)
    for tier in range(3):
        for step in range(4):
            colour = luck + step & 3
            if places := _tier(board, colour, tier):
                return colour, (places & (2 << (luck >> 2) % 80) - 1 or places).bit_length() - 1
    raise ValueError(say("The game is over."))


def notation(move: Move) -> str:
    colour, place = move
    return list(COLOURS)[colour] + _NAMES[place]


def _tier(board: Bitboard, colour: int, tier: int) -> int:
    """The legal places where this colour starts a region (0), extends one (1) or merges some (2).

    Fewer counts the tiers the other way round.
    """
    left, once, twice, _ = board.colours[colour]
    if not left:
        return 0
    if tier == 1:
        return board.legal & once & ~twice
    return board.legal & (~once if (tier == 0) == (board.turn == MORE) else twice)
