"""A game and its terms: in words, in a button's detail, and as choices for switching to it."""

from collections.abc import Iterator

from parlor_client.games import GAMES
from parlor_client.games.kit import Game, Option
from parlor_client.games.queries import CLOCKS, Clock, Terms, seat_range, terms_for
from parlor_client.table.log.entries import Setup
from parlor_client.table.log.state import State
from parlor_client.table.wire.entries import read_setup, write_setup
from parlor_client.ui.offers import Do, Line, Offer
from parlor_client.words import numeral, say
from parlor_protocol.fields import Fields, dump


def nearest_setup(state: State, game: Game) -> Setup:
    """With as many seats as the table has, empty ones too, and its clock."""
    counts, terms = seat_range(game), state.opening.setup.terms
    if game.slug == state.game.slug:
        return state.opening.setup
    seats = min(max(terms.seats, terms_for(game).seats), counts[-1])
    return Setup(game.slug, terms_for(game, seats)._replace(clock=terms.clock))


def choices(setup: Setup, people: int) -> Iterator[Line]:
    """Each of its terms, with an offer for every value that the term can have."""
    game, terms = GAMES[setup.game], setup.terms

    def line(title: str, values: dict[str, Terms]) -> Line:
        offers = {
            changed: Offer(
                _term(title, words), Do.ASK_FOR_OPTIONS, to_detail(Setup(game.slug, changed)), words
            )
            for words, changed in values.items()
        }
        return Line(title, offers=tuple(offers.values()), chosen=offers.get(terms))

    if len(counts := [count for count in seat_range(game) if count >= people]) > 1:
        yield line(say("Players"), {numeral(n): terms._replace(seats=n) for n in counts})
    for option in game.options:
        picked = {each: dict(terms.options) | {option.name: each} for each in option.choices}
        yield line(
            option.title,
            {_label(option, c): terms._replace(options=(*o.items(),)) for c, o in picked.items()},
        )
    yield line(say("Clock"), {_spell_clock(c): terms._replace(clock=c) for c in (None, *CLOCKS)})


def what_ends(state: State) -> str:
    """What a switch would cost, if anything."""
    has_score = any(any(state.score(member)[1:]) for member in state.members)
    if state.moved and not state.over:
        return say("That ends this game, and starts a new score.")
    return say("That starts a new score.") if has_score else ""


def spell_setup(setup: Setup) -> str:
    """It is another page's word, so it may name a game or a choice that we lack."""
    if not (game := GAMES.get(setup.game)):
        return setup.game
    terms, chosen = setup.terms, dict(setup.terms.options)
    parts = [_term(say("Players"), numeral(terms.seats))] if game.fewest else []
    parts += (_term(each.title, _label(each, chosen.get(each.name, ""))) for each in game.options)
    parts += [_term(say("Clock"), _spell_clock(terms.clock))] if terms.clock else []
    return f"{game.title} ({', '.join(parts)})" if parts else game.title


def to_detail(setup: Setup) -> str:
    return dump({"setup": write_setup(setup)})


def from_detail(detail: str) -> Setup:
    return read_setup(Fields.parse(detail), "setup")


def _spell_clock(clock: Clock | None) -> str:
    if not clock:
        return say("None")
    minutes = numeral(clock.seconds // 60) if clock.seconds % 60 == 0 else f"{clock.seconds / 60:g}"
    return f"{minutes} + {numeral(clock.increment)}"


def _label(option: Option, choice: str) -> str:
    return dict(zip(option.choices, option.labels, strict=False)).get(choice, choice)


def _term(title: str, value: str) -> str:
    return say("{name}: {phrase}", name=title, phrase=value)
