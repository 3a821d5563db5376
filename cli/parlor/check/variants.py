"""The ways to set a game up, each as a game of its own with nothing left to pick."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from parlor_client.games.kit import Game, Position, Teams
from parlor_client.games.queries import Terms, first_position, seat_range, terms_for


def variants(game: Game) -> dict[str, Game]:
    """By the arguments of `start`, spelt out. The first has the defaults."""
    return {
        _spell(game, terms): replace(
            game,
            start=partial(first_position, game, terms),
            sides=game.sides[: terms.seats],
            teams=_teams(game, terms.seats),
            fewest=None,
            options=(),
        )
        for terms in _terms(game)
    }


def _teams(game: Game, seats: int) -> Teams | Callable[[Position], Teams]:
    if callable(game.teams):
        return game.teams
    return tuple(filter(None, (tuple(p for p in team if p < seats) for team in game.teams)))


def _terms(game: Game) -> Iterator[Terms]:
    """Every number of seats, and every choice with the usual number and with the most."""
    yield terms_for(game)
    yield from (terms_for(game, seats) for seats in seat_range(game))
    for seats in (None, len(game.sides)):
        for option in game.options:
            yield from (terms_for(game, seats, **{option.name: each}) for each in option.choices)


def _spell(game: Game, terms: Terms) -> str:
    seats = [f"seats={terms.seats}"] if game.fewest else []
    return ", ".join([*seats, *(f"{name}={choice!r}" for name, choice in terms.options)])
