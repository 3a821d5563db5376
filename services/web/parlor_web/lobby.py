"""The lobby's game cards, built with the site, so that they show before any Python has loaded.

The page translates them: what is marked `data-game` by that game's catalogue, the rest by Parlor's.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from parlor_client.games.kit import Game, Option
from parlor_client.games.lessons import lesson_of
from parlor_client.games.queries import CLOCKS, seat_range, terms_for
from parlor_client.words import say

_NAMESPACE = b'xmlns="http://www.w3.org/2000/svg"'
# The page's policy would strip styles, and ids, a size or a prologue would upset the page.
_NOT_PLAIN = re.compile(rb"style|script|\bid=|<[?!]|<svg[^<>]*\s(width|height)=|[^\0-\x7f]")
# Seconds and increment. No game's option can have this name, which is no identifier.
_CLOCK = Option(
    "time-control",
    say("Clock"),
    ("none", *(f"{seconds}+{increment}" for seconds, increment in CLOCKS)),
    "none",
    (say("None"), "1 + 2", "3 + 5", "10 + 10"),
)


def game_cards(games: Iterable[Game]) -> str:
    return "".join(_card(game, chosen=not index) for index, game in enumerate(games))


def picture_markup(svg: bytes) -> str:
    """A plain picture goes into the page as it is. One from a drawing program becomes an image."""
    if not _NOT_PLAIN.search(svg):
        return svg.decode()
    data = b64encode(with_namespace(svg)).decode()
    return f'<img alt="" width="100%" src="data:image/svg+xml;base64,{data}">'


def with_namespace(svg: bytes) -> bytes:
    """Without one, a browser shows it only as a part of a page."""
    return svg if b"xmlns=" in svg else svg.replace(b"<svg", b"<svg " + _NAMESPACE, 1)


def _card(game: Game, chosen: bool) -> str:
    slug, title = escape(game.slug), escape(game.title)
    own = f'data-game="{slug}"'
    heading = say("How to play {game}", game=f'<bdi data-place="game" {own}>{title}</bdi>')
    picture = picture_markup(files(game.package).joinpath("picture.svg").read_bytes())
    rules = "".join(f"<p {own}>{escape(paragraph)}</p>" for paragraph in game.rules)
    learn = f"""<button type="button" data-do="LEARN" data-detail="{slug}"
        data-closes>{say("Learn by playing")}</button>"""
    return f"""
<div class="game">
  <label>
    <input type="radio" name="game" value="{slug}" aria-labelledby="title-{slug}"
      aria-describedby="summary-{slug}"{" checked" if chosen else ""}>
    <span class="picture" aria-hidden="true" translate="no" dir="ltr">{picture}</span>
    <strong id="title-{slug}" {own}>{title}</strong>
    <span id="summary-{slug}" class="quiet" {own}>{escape(game.summary)}</span>
  </label>
  <button type="button" class="link" data-opens="rules-{slug}"
    aria-describedby="title-{slug}">{say("Rules")}</button>
  <template id="terms-{slug}">{_selects(game)}</template>
  <dialog id="rules-{slug}" aria-labelledby="heading-{slug}">
    <h2 id="heading-{slug}" tabindex="-1" autofocus>{heading}</h2>
    {rules}
    <div class="buttons">
      {learn if lesson_of(game) else ""}
      <button type="button" class="primary" data-closes>{say("Close")}</button>
    </div>
  </dialog>
</div>"""


def _selects(game: Game) -> str:
    """What the game lets a creator pick. The page shows those of the chosen game."""
    counts = tuple(map(str, seat_range(game)))
    players = Option("seats", say("Players"), counts, str(terms_for(game).seats))
    options = "".join(_select(option, game.slug) for option in game.options)
    return (_select(players) if len(counts) > 1 else "") + options + _select(_CLOCK)


def _select(option: Option, slug: str = "") -> str:
    name, labels = escape(option.name), option.labels or option.choices
    choices = "".join(
        f'<option value="{escape(choice)}"{" selected" * (choice == option.default)}>'
        f"{escape(label)}</option>"
        for choice, label in zip(option.choices, labels, strict=True)
    )
    label = f'<label for="pick-{name}">{escape(option.title)}</label>'
    select = f'<select id="pick-{name}" name="{name}">{choices}</select>'
    return f'<div data-game="{escape(slug)}">{label}{select}</div>'
