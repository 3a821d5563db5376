"""A hand-over link has been opened. It is used only on a press, which no link preview makes."""

from parlor_client.ui import waiting
from parlor_client.ui.activity import Activity, Navigator


class Offering(Activity):
    def __init__(self, app: Navigator, fragment: str) -> None:
        """Raises a `ValueError` for the player if the link is damaged."""
        from parlor_client.links.hand_over import seat_in

        super().__init__(app)
        seat_in(fragment)
        self._screen = waiting.offered_seat(fragment)

    def screen(self) -> waiting.WaitingScreen:
        return self._screen
