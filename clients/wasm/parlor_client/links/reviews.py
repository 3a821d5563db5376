"""A whole game as a link: `#review/<game>/<moves>`. Terms follow the game: `,3-players,size-5`."""

import re
from collections import deque
from typing import NamedTuple
from urllib.parse import quote, unquote

from parlor_client.games import GAMES, queries
from parlor_client.games.kit import HIDDEN, Game, Position, squeeze
from parlor_client.games.queries import Terms
from parlor_client.table.log.state import State
from parlor_client.words import say, untranslated

PREFIX = "review/"
MAX_FRAGMENT = 8000
_DRAWN = "drawn"


class Review(NamedTuple):
    game: Game
    moves: tuple[str, ...]
    positions: tuple[Position, ...]
    sides: tuple[int, ...]
    """The side of each player."""
    resigned_side: int | None = None
    damage: str | None = None
    """What is wrong with the link. The moves up to there are good."""
    cut: bool = False
    """The link has lost its end, which may have said who started or resigned."""
    terms: Terms = Terms()
    on_time: bool = False
    """The side that resigned did so by running out of time."""
    people: tuple[str, ...] = ()
    """What each player was called at the table. A link does not say."""
    draw_agreed: bool = False

    @classmethod
    def of(cls, state: State) -> "Review":
        resigned = None if state.resigned is None else state.side_of(state.resigned)
        moves, positions = tuple(state.moves), tuple(state.positions)
        review = cls(state.game, moves, positions, state.player_sides, resigned)
        terms, drawn = state.terms._replace(clock=None), state.progress.draw_agreed
        return review._replace(terms=terms, on_time=state.on_time, draw_agreed=drawn)

    @classmethod
    def from_fragment(cls, fragment: str) -> "Review":
        """Raises a `ValueError` for the player if there is no game to show at all."""
        if len(fragment) > MAX_FRAGMENT:
            raise ValueError(say("This link is too long to be a game."))
        return cls.from_own_fragment(fragment)

    @classmethod
    def from_own_fragment(cls, fragment: str) -> "Review":
        """For one that this browser has written, which may have any length."""
        head, *parts = unquote(fragment).removeprefix(PREFIX).split("/")
        slug, *picked = head.split(",")
        text, *notes = parts or [""]
        game = GAMES.get(slug.lower())
        incomplete = say("This link is incomplete. Ask for all of it.")
        if not game and not parts and any(known.startswith(slug.lower()) for known in GAMES):
            raise ValueError(incomplete)
        if not game:
            raise ValueError(say("This link is for a game that this site does not have."))
        try:
            terms = _read_terms(game, picked)
        except ValueError:
            unknown = say("This link is for a game that this site does not have.")
            raise ValueError(unknown if parts else incomplete) from None
        noted, names = {squeeze(note) for note in notes}, _side_names(game)[: terms.seats]
        sides = deque(range(terms.seats))
        if game.either_side_starts:
            sides.rotate(-(_side_that("starts", names, noted) or 0))
        moves, positions, damage = _replay(game, terms, text)
        review = cls(game, tuple(moves), tuple(positions), tuple(sides), terms=terms)
        whole = {side + does for side in names for does in ("starts", "resigns", "outoftime")}
        if noted - whole - {_DRAWN} or (text.endswith("-") and not notes):
            return review._replace(damage=incomplete, cut=True)
        late = _side_that("outoftime", names, noted)
        resigned = _side_that("resigns", names, noted) if late is None else late
        if damage or positions[-1].over:
            return review._replace(damage=damage)
        if _DRAWN in noted:
            return review._replace(draw_agreed=True)
        return review._replace(resigned_side=resigned, on_time=late is not None)

    @property
    def names(self) -> tuple[str, ...]:
        return self.people or tuple(self.game.sides[side] for side in self.sides)

    @property
    def fragment(self) -> str:
        picked = [f"{self.terms.seats}-players"] if self.game.fewest else []
        picked += (f"{name}-{choice}" for name, choice in self.terms.options)
        moves = map(self._spelt, self.moves, self.positions)
        parts = [",".join([self.game.slug, *picked]), "-".join(moves)]
        if self.sides[0]:
            parts.append(f"{_side_names(self.game)[self.sides[0]]}-starts")
        if self.resigned_side is not None:
            ending = "out-of-time" if self.on_time else "resigns"
            parts.append(f"{_side_names(self.game)[self.resigned_side]}-{ending}")
        parts += [_DRAWN] * self.draw_agreed
        return PREFIX + "/".join(parts).rstrip("/")

    def _spelt(self, move: str, before: Position) -> str:
        is_mark = move == HIDDEN or move.startswith(queries.LEFT)
        if queries.longest_text(self.game, before) and not is_mark:
            # With "%", a browser or a chat might undo it, and the text be taken for separators.
            return re.sub(r"[^A-Za-z0-9]+", lambda odd: "~" + odd[0].encode().hex("~"), move)
        # Chats take "?" and "!" for the end of a sentence.
        return move if move.isalnum() else quote(move)


def game_of(fragment: str) -> Game | None:
    return GAMES.get(fragment.removeprefix(PREFIX).partition("/")[0].partition(",")[0])


def _read_terms(game: Game, picked: list[str]) -> Terms:
    pairs = dict(word.lower().rpartition("-")[::2] for word in picked)
    seats = [int(number) for number, what in pairs.items() if what == "players"]
    options = {name: choice for name, choice in pairs.items() if choice != "players"}
    return queries.terms_for(game, seats[0] if seats else None, **options)


def _side_names(game: Game) -> tuple[str, ...]:
    """As a link has them, in every language."""
    return tuple(squeeze(untranslated(side)) for side in game.sides)


def _side_that(does: str, names: tuple[str, ...], noted: set[str]) -> int | None:
    return next((n for n, side in enumerate(names) if side + does in noted), None)


def _replay(game: Game, terms: Terms, text: str) -> tuple[list[str], list[Position], str | None]:
    moves: list[str] = []
    positions = [queries.first_position(game, terms)]
    marks = {HIDDEN, *(f"{queries.LEFT}{player}" for player in range(terms.seats))}

    def read(word: str) -> str:
        """Nobody types what chance does, so the game's reader need not know it."""
        if word not in marks and queries.longest_text(game, positions[-1]):
            return unquote(word.replace("~", "%"))
        return word if word in marks or word in positions[-1].moves() else game.read_move(word)

    words = deque(re.findall(r"[^-,.;_+\s]+", text))
    # As in "4453".
    is_lone = len(words) == 1 and not game.free_text
    run_together = is_lone and read(words[0]) not in (*marks, *positions[0].moves())
    while words:
        word = words.popleft()
        if run_together:
            size = len((positions[-1].moves() or [word])[0])
            word, words = word[:size], deque([word[size:]] if word[size:] else [])
        move = read(word)
        try:
            last = positions[-1]
            if move not in marks and (longest := queries.longest_text(game, last)):
                queries.check_spelling(move, longest)
            positions.append(queries.after(last, move) if move in marks else last.play(move))
        except ValueError as error:
            damage = say(
                "This link is damaged. Move {number}, “{move}”, is wrong. {reason}",
                number=len(moves) + 1,
                move=word[:20],
                reason=str(error),
            )
            return moves, positions, damage
        moves.append(move)
    return moves, positions, None
