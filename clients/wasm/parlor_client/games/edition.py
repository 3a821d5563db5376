"""What two pages must have in common to play a game from outside Parlor together."""

from hashlib import sha256

from parlor_client.games.kit import Game
from parlor_client.words import untranslated


def edition(game: Game) -> str | None:
    """The revision covers the code of the rules. This adds how `GAME` seats and sets up a table.

    The two are apart because a game's revision has to stay what it was in earlier releases.
    """
    if not game.revision:
        return None
    sides = [untranslated(side) for side in game.sides]
    options = [(option.name, list(option.choices), option.default) for option in game.options]
    switches = game.fewest, game.either_side_starts, game.draw_offers, game.undo_in_turn
    # Of a function, the code is in the revision.
    kit = [callable(each) or each for each in (game.teams, game.forced_moves, game.free_text)]
    setup = ascii([sides, options, switches, kit])
    return f"{game.revision}-{sha256(setup.encode()).hexdigest()[:8]}"
