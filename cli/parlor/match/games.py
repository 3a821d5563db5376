"""The games of a match. Each bot sees only what its player would, and all take turns to start."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from parlor.match.bots import Bot
from parlor_client.browser.dev.playthrough import Playthrough
from parlor_client.games import results
from parlor_client.games.kit import CHANCE, Game, Position, Teams
from parlor_client.games.queries import Terms, first_position
from parlor_client.outside.package import GameError, folder_of, place
from parlor_client.table.log.progress import MAX_MOVES


class Entrant(NamedTuple):
    name: str
    bot: Bot


class Outcome(NamedTuple):
    """Of one game, for one entrant."""

    share: float
    """Of the first place: 1 for a win, and a half for a draw between two."""
    points: int


class BotMatch:
    def __init__(self, game: Game, terms: Terms, entrants: Sequence[Entrant], seed: int) -> None:
        """An entrant plays for a whole team. The last one named fills the places that are left."""
        self._game, self._seats, self._seed = game, terms.seats, seed
        self._first = first_position(game, terms)
        # Teams that form during the game cannot be given to one entrant beforehand.
        alone = tuple((player,) for player in range(terms.seats))
        fixed = () if callable(game.teams) else results.teams_of(game, self._first, terms.seats)
        self._places: Teams = fixed or alone
        if len(entrants) > len(self._places):
            raise GameError(
                f"{len(entrants)} bots are too many: {game.title} with {terms.seats} seats "
                f"has room for {len(self._places)}"
            )
        self.entrants = [*entrants, *[entrants[-1]] * (len(self._places) - len(entrants))]

    def play(self, number: int) -> list[Outcome]:
        """The game of this number, with an outcome for each entrant."""
        count = len(self._places)
        places = [self._places[(each + number) % count] for each in range(count)]
        seated = {player: self.entrants[at] for at, team in enumerate(places) for player in team}
        end, game, players = self._play_out(seated, number), self._game, tuple(range(self._seats))
        if end.over:
            result = results.played_out(game, end, self._seats)
        else:  # A table stops so long a game too. Here it counts as a draw.
            result = results.shared(game, end, self._seats, players)
        firsts = results.teams_among(results.teams_of(game, end, self._seats), result.winners)
        return [
            Outcome(1 / len(firsts) if player in result.winners else 0, result.points[player])
            for player, *_ in places
        ]

    def _play_out(self, seated: dict[int, Entrant], number: int) -> Position:
        # Apart, so that a bot cannot learn the dice, or change them by thinking longer.
        dice, rng = (Random(f"{purpose} {self._seed} {number}") for purpose in ("dice", "bots"))
        position, playthrough, moves = self._first, Playthrough.begin(self._first), list[str]()
        mover = None
        try:
            while not position.over and len(moves) < MAX_MOVES:
                if position.turn == CHANCE:
                    mover, move = None, dice.choice(position.moves())
                else:
                    mover, (seen, past) = seated[position.turn], playthrough.seen_by(position.turn)
                    move = mover.bot(seen, (self._first, past), rng)
                moves.append(move)
                position, playthrough = position.play(move), playthrough.plus(move).going_on()
        except Exception as error:
            turn = f"the turn of {mover.name}" if mover else "chance's turn"
            raise GameError(
                f"game {number + 1} failed at {turn}: {place(error, folder_of(self._game))}\n"
                f"Moves: {' '.join(moves) or 'none'}"
            ) from error
        return position
