"""What a tab is doing: it has a screen, and takes the actions that belong to that screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from parlor_client.platforms.interface import Platform
from parlor_client.play.session import Session
from parlor_client.storage.tickets import Ticket
from parlor_client.ui.offers import Do, Prompt
from parlor_client.ui.tab import Screen, Tab

if TYPE_CHECKING:
    from parlor_client.play.overview import Overview

Question = Prompt | Callable[[], Prompt | None]
"""A function keeps its dialog up to date, and closes it by returning None."""


class Navigator(Protocol):
    """The app, as its activities see it."""

    platform: Platform
    tab: Tab

    @property
    def overview(self) -> "Overview": ...

    def refresh(self) -> None: ...

    def ask(self, question: Question) -> None: ...

    def go_to(self, activity: Callable[[], "Activity"]) -> None:
        """It is made only once what went before is closed, since it may use the same things."""

    def to_lobby(self, problem: Prompt | None = None) -> None: ...

    def to_table(self, session: Session, other_seat: str | None = None) -> None: ...

    def resume(self, ticket: Ticket | None) -> None: ...

    def find_stranger(self, game: str) -> None: ...


class Activity(ABC):
    def __init__(self, app: Navigator) -> None:
        self.app = app

    @abstractmethod
    def screen(self) -> Screen: ...

    def do(self, action: Do, detail: str) -> None:  # noqa: B027
        """Ignores what is not its own. May raise a `ValueError` whose text is for the player."""

    def probe(self) -> None:  # noqa: B027
        """The page is shown or hidden, or the network is back."""

    def storage_changed(self, key: str) -> None:  # noqa: B027
        """Another tab of this browser has written."""

    def close(self) -> None:  # noqa: B027
        """Gives up whatever is under way."""
