"""What the table can wait for a seat to do."""

from enum import Enum, auto


class Duty(Enum):
    # A player decides these.
    CHOOSE = auto()
    MOVE = auto()
    ANSWER = auto()
    # A page takes these steps by itself.
    FORCED_MOVE = auto()
    PLEDGE = auto()
    SHARE = auto()
    OPEN = auto()
    # And these for cards.
    DECK_KEY = auto()
    SHUFFLE = auto()
    UNLOCK = auto()
    TURN_UP = auto()
    WHISPER = auto()
    AUDIT = auto()


DECISIONS = Duty.CHOOSE, Duty.MOVE, Duty.ANSWER
