"""What Parlor asks of a game that its author may have left out, with the defaults. Not public."""

import re
import unicodedata
from typing import NamedTuple

from parlor_client.games.kit import CHANCE, HIDDEN, Game, Position
from parlor_client.words import say

MOST_SEATS = 6
LEFT = "!"
"""Among the moves of a game, "!2" says that it went on without player 2."""
MAX_MOVE, MAX_TEXT = 16, 200
"""Characters in a move's notation, and in free text."""
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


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


def is_roll(position: Position) -> bool:
    return position.turn == CHANCE and draws_from(position) is None


def cards_shown(position: Position, move: str) -> tuple[str, ...]:
    shown = getattr(position, "cards_shown", None)
    return tuple(shown(move)) if shown else ()


def cards_go_to(position: Position) -> int | None:
    return getattr(position, "cards_go_to", None)


def is_forced(game: Game, position: Position) -> bool:
    """Whether the next move plays itself. Ask a spectator's position, lest a secret tell."""
    if not game.forced_moves or position.over or position.turn < 0:
        return False
    if callable(game.forced_moves):
        return bool(game.forced_moves(position))
    return len(position.moves()) == 1 and not longest_text(game, position)


def longest_text(game: Game, position: Position) -> int:
    """How long the next move may be if it is free text, and otherwise 0."""
    if not game.free_text or position.over or position.turn < 0:
        return 0
    return min(game.free_text(position) if callable(game.free_text) else game.free_text, MAX_TEXT)


def typed_move(game: Game, position: Position, typed: str) -> str:
    """Free text stays as it is, but for its spacing and the way that accents are encoded."""
    if not longest_text(game, position):
        return game.read_move(typed)
    text = " ".join(typed.split())
    # Normalizing takes quadratic time at worst, and so long a text will be refused anyway.
    return unicodedata.normalize("NFC", text) if len(text) <= 4 * MAX_TEXT else text


def check_spelling(move: str, longest_text: int) -> None:
    """Raises a `ValueError` for the player if a log could not hold this as their move."""
    if len(move) > (most := longest_text or MAX_MOVE):
        raise ValueError(say("That is too long. The limit is {most} characters.", most=most))
    is_reserved = move == HIDDEN or move.startswith(LEFT)
    if longest_text and is_reserved:
        raise ValueError(say("A text cannot begin with “!”, or be only “?”."))
    if not move or is_reserved or (longest_text and _CONTROL.search(move)):
        raise ValueError(say("That is no move."))


def by_player(position: Position, name: str, players: int) -> tuple[int, ...]:
    """An attribute that has a whole number for each player. Any other is the game's own affair."""
    numbers = getattr(position, name, None)
    fits = isinstance(numbers, tuple) and len(numbers) == players
    return tuple(numbers) if numbers and fits and all(type(n) is int for n in numbers) else ()


def winners(position: Position, players: int) -> tuple[int, ...]:
    """Of a game that is over. Several have drawn, and one who plays alone may have lost."""
    if position.winner is not None:
        return (position.winner,)
    return tuple(getattr(position, "winners", range(players) if players > 1 else ()))


def without(position: Position, player: int) -> Position | None:
    """None if the rules cannot go on."""
    go_on = getattr(position, "without", None)
    return go_on(player) if go_on else None


def is_in(position: Position, player: int) -> bool:
    """Whether the rules still count this player in."""
    return without(position, player) != position


def after(position: Position, move: str) -> Position:
    """As `play`, for a list of moves in which somebody may have left."""
    if not move.startswith(LEFT):
        return position.play(move)
    if position.over or (rest := without(position, int(move[1:]))) is None:
        raise ValueError("This game cannot go on without a player.")
    return rest


def moves_again(game: Game, before: Position, after: Position) -> bool:
    """Whether the mover has another turn. Hiding something or answering is no turn."""
    if has_cards(before):
        return False  # Whoever takes a trick leads the next, and that is no news.
    if after.over or not after.turn == before.turn >= 0 or secret_of(before) is not None:
        return False
    if callable(game.forced_moves) and is_forced(game, before):
        return False
    return _is_earned(game, before, after) is not None


def passers(game: Game, before: Position, after: Position) -> tuple[int, ...]:
    """The players who had to pass, between a move and the next.

    Only a game of two says so. With more, or with chance between, turns can go any way round.
    """
    has_two = len(game.sides) == 2
    if has_two and moves_again(game, before, after) and not _is_earned(game, before, after):
        return (1 - before.turn,)
    return ()


def _is_earned(game: Game, before: Position, after: Position) -> bool | None:
    earned = game.extra_turns
    return earned(before, after) if callable(earned) else earned
