"""All that a player can do. The page sends one of these back for every click."""

from enum import Enum, auto
from typing import NamedTuple


class Do(Enum):
    """A button in index.html names its own in `data-do`. A comment says what the detail is."""

    # Anywhere.
    LOBBY = auto()
    CONTINUE = auto()  # a saved seat's member
    OPEN_LINK = auto()  # a fragment
    PLAY_COMPUTER = auto()  # a game's slug, or else the chosen one
    LEARN = auto()  # a game's slug
    JOIN = auto()  # a room name, or else the typed one
    CREATE = auto()  # likewise
    MOVE_ALL_GAMES = auto()
    RELOAD = auto()
    DISMISS = auto()  # Closes a dialog, as every action does.
    # In the lobby, and on the way from it.
    MATCH = auto()
    SHARE_DEVICE = auto()
    SUGGEST_NAME = auto()
    ASK_TO_FORGET = auto()  # a member
    FORGET = auto()  # a member
    JOIN_AS_NEW = auto()
    TAKE_OVER = auto()  # a hand-over link's fragment
    COPY_GAMES = auto()
    TAKE_GAMES = auto()
    # At a table.
    MOVE = auto()  # notation
    CONFIRM_MOVE = auto()
    CANCEL_MOVE = auto()
    TYPE_MOVE = auto()  # what was typed
    CHOOSE = auto()  # a side's number
    HINT = auto()
    TAKE_BACK = auto()
    OFFER_DRAW = auto()
    AGREE_ON_DRAW = auto()  # on a shared device, the digest at the start of the game
    ASK_FOR_PARTNER = auto()
    SWAP = auto()  # the member who is to become a partner, or to stop being one
    ALLOW = auto()
    DECLINE = auto()
    ASK_TO_RESIGN = auto()
    RESIGN = auto()  # the digest at the start of the game
    ASK_FOR_REACTION = auto()
    REACT = auto()  # one of `REACTIONS`
    CHANGE_NAME = auto()  # on a shared device a seat, or else that of the mover
    RENAME = auto()  # what is typed so far
    KEEP_NAME = auto()
    ASK_FOR_GAME = auto()
    ASK_FOR_OPTIONS = auto()  # a game's slug, or a setup
    WISH = auto()  # likewise
    AGREE_TO_WISH = auto()
    DECLINE_WISH = auto()
    SHOW_INVITE = auto()
    SHOW_HAND_OVER = auto()
    WITHDRAW_LINK = auto()
    NOTIFY_ME = auto()
    REMIND = auto()
    UNCOVER = auto()
    TAKE_SEAT = auto()
    LET_WATCH = auto()
    ASK_FOR_WAY_ON = auto()  # members with spaces between
    FREE_SEAT = auto()  # likewise
    KEEP_SEAT = auto()  # likewise
    SHOW_PEOPLE = auto()
    REMOVE = auto()  # a member
    LET_IN = auto()  # a member
    KEEP_OUT = auto()  # a member
    START = auto()
    NEXT_GAME = auto()
    ASK_FOR_LEVEL = auto()
    SEAT_COMPUTER = auto()  # a level
    START_OVER = auto()
    NEXT_STRANGER = auto()
    PLAY_HERE = auto()
    REVIEW = auto()
    LEAVE = auto()
    LEAVE_FOR_GOOD = auto()
    # In a review.
    STEP = auto()  # a number of moves, forwards or backwards
    GO_TO = auto()  # a move's number
    GO_TO_GAME = auto()  # likewise, and drops the moves that were tried
    NEXT_TURNING_POINT = auto()
    COPY_REVIEW = auto()


class Offer(NamedTuple):
    label: str
    do: Do
    detail: str = ""
    short: str = ""
    """Shown in place of the label, on a line that says the rest."""


class Line(NamedTuple):
    """One person or thing in a dialog's list, with buttons of its own."""

    label: str
    note: str = ""
    offers: tuple[Offer, ...] = ()
    chosen: Offer | None = None
    """If the offers are choices, the one that holds now."""


class Prompt(NamedTuple):
    """A few words and the ways on, the likeliest first."""

    text: str
    offers: tuple[Offer, ...] = ()
    lines: tuple[Line, ...] = ()
    calm: bool = False
    """It needs no answer, and should not look as if it did."""


def prompt(text: str, *offers: Offer) -> Prompt:
    return Prompt(text, offers)
