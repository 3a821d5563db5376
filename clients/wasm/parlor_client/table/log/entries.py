"""What a log is made of. There is no entry for a result: results are computed.

A new entry gets its meaning in `rules.py`, and is listed in `Entry`. `wire/entries.py` reads its
fields by their names.
"""

from dataclasses import dataclass
from typing import NamedTuple

from parlor_client.games.queries import Terms

MAX_PLAYER_NAME = 24


class Setup(NamedTuple):
    """What is played: a game's slug, and its terms."""

    game: str
    terms: Terms


@dataclass(frozen=True)
class _BySeat:
    seat: int


# Playing a game.


@dataclass(frozen=True)
class Choose(_BySeat):
    side: int
    starts: bool


@dataclass(frozen=True)
class Move(_BySeat):
    move: str
    spent: int = 0
    """Milliseconds on the mover's clock."""


class Resign(_BySeat):
    pass


class Ask(_BySeat):
    """Asks to take back this seat's last move."""


class Undo(_BySeat):
    """Takes back this seat's last move within its own turn, which needs nobody's consent."""


class OfferDraw(_BySeat):
    pass


@dataclass(frozen=True)
class Answer(_BySeat):
    agreed: bool


@dataclass(frozen=True)
class Timeout(_BySeat):
    """The time of a seat has run out, be it this seat's own."""

    against: int
    left: int = 0
    """Only an imported entry may leave some milliseconds, and so merely set a clock."""


# Rolls and secrets.


@dataclass(frozen=True)
class Pledge(_BySeat):
    """Fixes this seat's share of a roll, without showing it."""

    nonce: str
    digest: str


@dataclass(frozen=True)
class Share(_BySeat):
    share: str


@dataclass(frozen=True)
class Seal(_BySeat):
    """A move that only this seat knows."""

    nonce: str
    digest: str
    spent: int = 0


@dataclass(frozen=True)
class SealText(Seal):
    """Free text cannot be found by trying each move, so its seal carries it, masked by the key."""

    masked: str = ""


@dataclass(frozen=True)
class Open(_BySeat):
    """Shows the oldest of this seat's secrets. One who leaves a card game hands them in so."""

    key: str


# Cards.


@dataclass(frozen=True)
class DeckKey(_BySeat):
    """Fixes the key from which this seat's masks and whispers come, until all is next shown."""

    nonce: str
    digest: str
    public_key: str


@dataclass(frozen=True)
class Shuffle(_BySeat):
    """This seat's pass over a pile."""

    points: bytes


@dataclass(frozen=True)
class Unlock(_BySeat):
    """Gives this seat's key for each card that is being drawn, except for its own."""

    slot_keys: bytes


@dataclass(frozen=True)
class TurnUp(_BySeat):
    """Reads a card that is drawn for all to see."""

    card: str


@dataclass(frozen=True)
class CardMove(Move):
    """A move that shows cards. It says when each was drawn, and gives the last key to it."""

    draws: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Whisper(_BySeat):
    """Tells a secret move of this seat's to the others who may see it."""

    boxes: tuple[bytes, ...]
    draws: tuple[int, ...] = ()


class Challenge(_BySeat):
    """This seat has met a false card. All is opened, and whoever is in the wrong loses."""


@dataclass(frozen=True)
class Audit(_BySeat):
    """This seat has checked every step of a hand. It tells what was hidden, or names a cheat."""

    moves: tuple[str, ...] = ()
    cheats: tuple[int, ...] = ()


# Who sits where.


@dataclass(frozen=True)
class Admit(_BySeat):
    """Gives an open seat to a member, who may also take it themselves. The computer has no key."""

    to: int
    member: str
    public_key: str
    name: str
    touched: bool = True
    """False until the member touches their page, as a program that scans links never does."""


class Touch(_BySeat):
    """Shows that there is a person in the seat."""


@dataclass(frozen=True)
class Rename(_BySeat):
    name: str


@dataclass(frozen=True)
class Swap(_BySeat):
    """Has two seats change places, which changes who is whose partner."""

    one: int
    other: int


class Leave(_BySeat):
    """Gives the seat up, and with it a game that it has played in."""


@dataclass(frozen=True)
class Remove(_BySeat):
    """A vote on taking another's seat away."""

    against: int
    agreed: bool = True
    away: tuple[int, ...] = ()
    """The seats that the voter sees to be absent. They do not count towards the majority."""
    for_good: bool = False
    """Whether the room gets a new key, so that they cannot come back."""


@dataclass(frozen=True)
class Rekey(_BySeat):
    """Gives the room a new key. Only the seats and these spectators may learn it."""

    key: str
    admitted: tuple[str, ...] = ()
    """The fingerprints of their public keys."""


@dataclass(frozen=True)
class HandOver(_BySeat):
    """Lets the holder of this key take the seat to another device. No key withdraws that."""

    public_key: str


@dataclass(frozen=True)
class TakeOver(_BySeat):
    """Moves the seat to a device. It is signed with the key that `HandOver` has named."""

    member: str
    public_key: str


# From one game to the next.


class Start(_BySeat):
    """The game is for those who are seated, though seats are empty."""


class Seen(_BySeat):
    """This seat has seen the result, so the next game may begin while it is away."""


@dataclass(frozen=True)
class Next(_BySeat):
    """Begins the next game."""

    imported_as: str = ""
    """Only an imported entry has this: its digest in the log that it came from."""


@dataclass(frozen=True)
class Switch(_BySeat):
    """Proposes another game, or agrees to it. With no `setup`, it declines or withdraws."""

    setup: Setup | None


DeckStep = DeckKey | Shuffle | Unlock | TurnUp | Whisper | Challenge | Audit
FairStep = Pledge | Share | Open | DeckStep
"""The steps of a roll, a deal or an opening, which a page takes for its seat without being told."""
Play = Choose | Move | Seal | FairStep
"""What the game itself can wait for."""
Request = Ask | OfferDraw | Swap
"""What the other players allow or decline with an `Answer`."""
Entry = (
    Play
    | SealText
    | CardMove
    | Resign
    | Request
    | Undo
    | Answer
    | Timeout
    | Admit
    | Touch
    | Rename
    | Leave
    | Remove
    | Rekey
    | HandOver
    | TakeOver
    | Start
    | Seen
    | Next
    | Switch
)


class Signed(NamedTuple):
    """An entry as the log holds it."""

    entry: Entry
    by: int
    """The seat whose page made it. It differs from the entry's own if that seat has no page."""
    signature: str = ""
    """It may be left out if the same key has signed a later entry."""
