"""Who has a shared device in hand. Only they see their secrets, and only on their turn."""

from typing import NamedTuple

from parlor_client.table.log.state import State


class Holder(NamedTuple):
    """A player who has said that nobody else is looking, and the game as it was last seen."""

    seat: int
    state: State

    def in_next(self, state: State) -> "Holder | None":
        """None once the board has to be covered again.

        That is for another player's turn, and when secrets are shown, since then everybody looks.
        A player who only draws a card, or is dealt one, keeps the device.
        """
        if state is self.state:
            return self
        is_ours = state.to_move in (None, self.seat) and state.opening == self.state.opening
        pairs = zip(self.state.moves, state.moves, strict=False)
        return Holder(self.seat, state) if is_ours and all(a == b for a, b in pairs) else None
