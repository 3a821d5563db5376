"""The author's choice of seats and options. It lives in the address, and so outlives a reload."""

import js

from parlor_client.browser.dom import by_id, make
from parlor_client.games.kit import Game, Option
from parlor_client.games.queries import Terms, seat_range, terms_for


def offer(game: Game) -> Terms:
    """Shows a select for each choice. What these rules no longer offer goes back to the default."""
    counts, picked = tuple(map(str, seat_range(game))), {}
    seats = Option("seats", "Players", counts, str(terms_for(game).seats))
    asked = js.URLSearchParams.new(js.location.search)
    by_id("setup").replaceChildren()
    for option in (seats, *game.options):
        wish = asked.get(option.name)
        picked[option.name] = wish if wish in option.choices else option.default
        if len(option.choices) > 1:
            label, select = make("label", f"{option.title} "), make("select")
            for choice, text in zip(option.choices, option.labels or option.choices, strict=True):
                select.append(js.Option.new(text, choice))
            select.name, select.value = option.name, picked[option.name]
            label.append(select)
            by_id("setup").append(label)
    return terms_for(game, int(picked.pop("seats")), **picked)


def remember() -> None:
    """Puts what is selected in the address, with no moves."""
    query = js.URLSearchParams.new(js.FormData.new(by_id("setup"))).toString()
    js.history.replaceState(None, "", f"?{query}")
