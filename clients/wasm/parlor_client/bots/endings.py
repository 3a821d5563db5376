"""What the end of a game is worth to each player, for a search."""

from parlor_client.bots.modules import game_of
from parlor_client.games.kit import Position
from parlor_client.games.queries import MOST_SEATS, winners
from parlor_client.games.results import played_out


def results(position: Position, players: int) -> tuple[int, ...]:
    """1 for a win, with partners or alone, 0 for a share of first place, and -1 for a loss."""
    if (game := game_of(position)) and game.teams:
        best, is_draw, _ = played_out(game, position, players)
    else:
        best = winners(position, players)
        is_draw = len(best) > 1
    return tuple(int(not is_draw) if each in best else -1 for each in range(MOST_SEATS))
