"""What Parlor asks of a game that its author may have left out, with the defaults. Not public."""

from typing import NamedTuple

from parlor_client.games.kit import CHANCE, Game, Position

MOST_SEATS = 6
LEFT = "!"
"""Among the moves of a game, "!2" says that it went on without player 2."""


class Clock(NamedTuple):
    """In seconds: each player's time for a game, and what each move adds to it."""

    seconds: int
    increment: int


CLOCKS = Clock(60, 2), Clock(180, 5), Clock(600, 10)
"""Those that the page offers."""


class Terms(NamedTuple):
    """What a table's creator has picked."""

    seats: int = 2
    options: tuple[tuple[str, str], ...] = ()
    """Names and choices, in the game's order."""
    clock: Clock | None = None


class PrivateView(NamedTuple):
    """A game as one player sees it: the secrets of others are `HIDDEN`."""

    position: Position
    moves: tuple[str, ...]


def seat_range(game: Game) -> range:
    return range(game.fewest or len(game.sides), len(game.sides) + 1)


def terms_for(game: Game, seats: int | None = None, /, **picked: str) -> Terms:
    """Fills in the defaults. Raises a `ValueError` for what the game does not offer."""
    counts = seat_range(game)
    # A game that one can play alone is still offered for company.
    seats = min(max(counts[0], 2), counts[-1]) if seats is None else seats
    if seats not in counts:
        raise ValueError(f"{game.title} cannot be played by {seats}.")
    options = []
    for option in game.options:
        choice = picked.pop(option.name, option.default)
        if choice not in option.choices:
            raise ValueError(f"{option.name} is one of {', '.join(option.choices)}.")
        options.append((option.name, choice))
    if picked:
        raise ValueError(f"{game.title} has no option {min(picked)!r}.")
    return Terms(seats, tuple(options))


def first_position(game: Game, terms: Terms) -> Position:
    seats = {"seats": terms.seats} if game.fewest else {}
    return game.start(**seats, **dict(terms.options))


def has_secrets(position: Position) -> bool:
    """Whether anything in its game can be hidden."""
    return hasattr(position, "secret_of")


def seen_by(position: Position) -> tuple[int, ...]:
    """Who sees the next move if it is secret, and otherwise nobody. The mover comes first."""
    owners = None if position.over else getattr(position, "secret_of", None)
    if isinstance(owners, int):
        return (owners,)
    return tuple(sorted(owners, key=lambda player: player != position.turn)) if owners else ()


def secret_of(position: Position) -> int | None:
    """Who makes or is dealt the next move, if it is secret."""
    return next(iter(seen_by(position)), None)


def has_cards(position: Position) -> bool:
    return hasattr(position, "draws_from")


def draws_from(position: Position) -> str | None:
    """The pile, if the next move is a draw and not a roll or a player's own."""
    is_chance = not position.over and position.turn == CHANCE
    return getattr(position, "draws_from", None) if is_chance else None


def cards_shown(position: Position, move: str) -> tuple[str, ...]:
    shown = getattr(position, "cards_shown", None)
    return tuple(shown(move)) if shown else ()


def cards_go_to(position: Position) -> int | None:
    return getattr(position, "cards_go_to", None)


def winners(position: Position, players: int) -> tuple[int, ...]:
    """Of a game that is over. Several have drawn, and one who plays alone may have lost."""
    if position.winner is not None:
        return (position.winner,)
    return tuple(getattr(position, "winners", range(players) if players > 1 else ()))


def without(position: Position, player: int) -> Position | None:
    """None if the rules cannot go on."""
    go_on = getattr(position, "without", None)
    return go_on(player) if go_on else None


def after(position: Position, move: str) -> Position:
    """As `play`, for a list of moves in which somebody may have left."""
    if not move.startswith(LEFT):
        return position.play(move)
    if position.over or (rest := without(position, int(move[1:]))) is None:
        raise ValueError("This game cannot go on without a player.")
    return rest


def passers(game: Game, before: Position, after: Position) -> tuple[int, ...]:
    """The players who had to pass, between a move and the next.

    Only a game of two says so. With more, or with chance between, turns can go any way round.
    """
    if after.over or len(game.sides) != 2 or min(before.turn, after.turn) < 0:
        return ()
    if after.turn == before.turn:
        earned = game.extra_turns
        if not (earned(before, after) if callable(earned) else earned):
            return tuple(player for player in range(2) if player != before.turn)
    return ()
