"""What the screens need of a browser's tab. `browser/` provides it, and so do the tests."""

from typing import NamedTuple, Protocol

from parlor_client.games import GAMES
from parlor_client.games.queries import Clock, Terms, terms_for
from parlor_client.platforms.interface import Storage
from parlor_client.ui.lobby import LobbyScreen
from parlor_client.ui.news import News
from parlor_client.ui.notifications import Notification, Notifier
from parlor_client.ui.offers import Offer, Prompt
from parlor_client.ui.review import LessonScreen, ReviewScreen
from parlor_client.ui.table import TableScreen
from parlor_client.ui.waiting import WaitingScreen

Screen = LobbyScreen | WaitingScreen | TableScreen | ReviewScreen | LessonScreen

LESSON = "parlor.lesson"
"""In a tab's storage while a lesson is open: a line with its game, and one for each step done."""


class Display(NamedTuple):
    """All that the page shows."""

    screen: Screen
    question: Prompt | None
    awaited: bool
    """Whether a table waits for this player, which the tab then says."""
    stays_awake: bool = False
    hidden_clock: str = ""
    """The player's clock, while a review or a lesson lies over its table."""
    notification: Notification | None = None
    """What to say of this table to a player who is looking elsewhere."""
    onward: tuple[Offer, ...] = ()
    """What a player can do who has moved, and has to wait."""


class Form(NamedTuple):
    """What the player has filled in."""

    game: str
    level: str
    room_name: str
    player: str
    typing_name: bool
    wants_to_start: bool
    confirms_moves: bool
    seats: int | None = None
    options: tuple[tuple[str, str], ...] = ()
    clock: Clock | None = None

    @property
    def terms(self) -> Terms:
        return terms_for(GAMES[self.game], self.seats, **dict(self.options))._replace(
            clock=self.clock
        )


class Address(NamedTuple):
    """One step of the tab's history."""

    fragment: str = ""
    step: str | None = None
    """Marks the steps that we have added."""


class Tab(Protocol):
    @property
    def storage(self) -> Storage: ...

    @property
    def notifier(self) -> Notifier: ...

    @property
    def hidden(self) -> bool: ...

    @property
    def is_busy(self) -> bool:
        """Whether drawing would make the player's move stutter. It asks for a refresh later."""

    @property
    def address(self) -> Address: ...

    def go(self, address: Address, new_step: bool = False) -> None:
        """Changes the address, and does not call the app back."""

    def back(self) -> None: ...

    def reload(self) -> None:
        """With the newest release."""

    def form(self) -> Form: ...

    def suggest_name(self) -> str: ...

    def fill_room_name(self, name: str) -> None: ...

    def copy_link(self, fragment: str) -> None: ...

    def share_link(self, fragment: str) -> None:
        """Or copies it, where a browser cannot share."""

    def copy_text(self, text: str) -> None: ...

    def draw(self, display: Display) -> None: ...

    def tell(self, news: News) -> None: ...
