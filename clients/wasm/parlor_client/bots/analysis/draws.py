"""Whether the computer takes a draw."""

from collections.abc import Generator
from random import Random

from parlor_client.bots import allow
from parlor_client.bots.analysis import outlooks
from parlor_client.games.kit import Position
from parlor_client.games.queries import has_secrets

_CLEARLY_WORSE = -0.2


def accepts_draw(
    position: Position, player: int, players: int, rng: Random
) -> Generator[None, None, bool]:
    """If the game is a proven draw, or it stands clearly worse. With secrets, it cannot tell."""
    if has_secrets(position):
        return False
    latest, allowance = None, allow(None)
    for outlook in outlooks(position, players, rng, {}):
        latest = outlook or latest
        if latest and (latest.proven(player) or next(allowance, None) is None):
            break
        yield
    return bool(latest and (latest.values[player] == 0 or latest.values[player] < _CLEARLY_WORSE))
