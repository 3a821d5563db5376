"""Draws what play, review and lesson share: the top line, the board, the moves and the banner."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import create_proxy

from parlor_client.board.scene import Scene
from parlor_client.browser.dom import (
    by_id,
    focus,
    listen,
    make,
    scroll_to_current_move,
    set_items,
    set_text,
)
from parlor_client.browser.screens.early_move import EarlyMove
from parlor_client.browser.screens.notices import Notices
from parlor_client.browser.screens.prompts import PromptBox
from parlor_client.games.kit import Position
from parlor_client.games.queries import has_cards
from parlor_client.platforms.interface import Platform
from parlor_client.ui.board import Board, MoveList
from parlor_client.ui.offers import Prompt
from parlor_client.words import say

if TYPE_CHECKING:
    from parlor_client.browser.canvas.board_canvas import BoardCanvas


class BoardArea:
    def __init__(
        self,
        platform: Platform,
        notices: Notices,
        on_move: Callable[[str], bool],
        refresh: Callable[[], None],
    ) -> None:
        def catch_up() -> None:
            refresh()
            self._show_scene()  # If the table refused the move, this takes it back.

        self._notices, self._on_move = notices, on_move
        self._banner = PromptBox("banner")
        self._canvas: BoardCanvas | None = None
        self._drawn: Board | None = None
        self._mode = ""
        self.early_move = EarlyMove(platform, on_move, catch_up)
        self._list_laid_out = js.ResizeObserver.new(create_proxy(scroll_to_current_move))
        listen(js.document, "parlor:pygame", lambda _: self._show_scene())

    def draw(self, mode: str, board: Board, banner: Prompt | None) -> None:
        if not self._drawn or (mode, board.game) != (self._mode, self._drawn.game):
            self.close()
            self._open(mode, board)
        elif board.first_position != self._drawn.first_position:
            self._open(mode, board)
        before, self._drawn = self._drawn, board
        set_text(by_id("role"), board.role)
        set_text(by_id("turn"), board.turn)
        by_id("turn").className = "mine" if board.scene.my_turn else ""
        tally, standing = board.tally
        by_id("tally").className = standing
        set_text(by_id("tally"), tally)
        if standing:
            is_good = standing == "good"
            by_id("tally").dataset.after = say("in your favour") if is_good else say("against you")
        _fit_top_line(f"{board.role}   {tally}", board.turn)
        if self._banner.draw(banner) and banner:
            self._notices.read_out(banner.text)
        if not before or board.scene != before.scene:
            self._show_scene()
            set_items(by_id("position"), board.in_words)
            if before and _changes_hands(before.scene, board.scene):
                self.settle()
        if not before or board.move_list != before.move_list:
            _list_moves(board.move_list, before.move_list if before else None)
            # It then reports after the next layout. To measure now would cost one more.
            self._list_laid_out.disconnect()
            self._list_laid_out.observe(by_id("moves"))

    def settle(self) -> None:
        """Something that lay over the board has gone."""
        if self._canvas:
            self._canvas.settle()

    def close(self) -> None:
        if self._canvas:
            self._canvas.close()
        if self._drawn:
            self._banner.draw(None)
            self._notices.clear()
            for name in ("role", "turn", "tally", "moves"):
                set_text(by_id(name), "")
        self._canvas = self._drawn = None

    def keep_focus(self) -> None:
        """Gives the board the focus if what had it has gone, or was disabled."""
        holder = js.document.activeElement
        if holder.matches("body, #table, :disabled") or holder.closest("[hidden]"):
            focus(by_id("canvas"))

    def _open(self, mode: str, board: Board) -> None:
        if self._canvas:
            self._canvas.close()
        self._canvas = self._drawn = None
        self._mode = by_id("table").dataset.mode = mode
        if mode == "play" and has_cards(board.scene.position):
            js.parlorBoot.run("sodium.js")
        labels = {"review": say("Close review"), "lesson": say("Close lesson")}
        by_id("leave").setAttribute("aria-label", labels.get(mode, say("Leave")))
        set_text(by_id("table-title"), board.game.title)
        by_id("rules").dataset.opens = f"rules-{board.game.slug}"
        by_id("move").title, by_id("move").value = board.game.notation, ""
        has_text = bool(board.game.free_text)
        by_id("table").toggleAttribute("data-free-text", has_text)
        by_id("move").dir = "auto" if has_text else "ltr"
        by_id("move").placeholder = board.game.notation if has_text else say("Move")

    def _show_scene(self) -> None:
        """On a first visit pygame may still be on its way, and all else goes on without it."""
        if not (self._drawn and js.parlorBoot.hasPygame) or self.early_move.is_showing:
            return
        if not self._canvas:
            from parlor_client.browser.canvas.board_canvas import BoardCanvas

            notices = self._notices
            self._canvas = BoardCanvas(
                self._drawn.game, self._move, notices.show, notices.read_out, notices.speaker.play
            )
        self._canvas.show(self._drawn.scene)

    def _move(self, move: str) -> None:
        self.early_move.finish()
        self._notices.show("")  # Such as why the last try was refused.
        # A lesson refuses legal moves too, and a hidden page has no frames.
        can_wait = self._mode == "play" and not js.document.hidden
        if can_wait and self._canvas and self._drawn:
            self.early_move.begin(self._canvas, self._drawn.scene, move)
        else:
            self._on_move(move)


@lru_cache(maxsize=1)  # So the page is touched only when they change.
def _fit_top_line(above: str, below: str) -> None:
    for name, text in (("--above", above), ("--below", below)):
        # Japanese letters are the wider ones, and marks of direction take no room.
        letters = sum(1.6 if char >= "\u2e80" else char.isprintable() for char in text)
        by_id("status").style.setProperty(name, str(max(letters, 1)))


def _changes_hands(before: Scene[Position], after: Scene[Position]) -> bool:
    """On a shared device, the second half of a double tap would be the other player's move."""
    return before.my_turn and after.my_turn and before.position.turn != after.position.turn


def _write_moves(listing: Any, listed: MoveList, before: MoveList | None) -> None:
    """An item's text is always notation, for programs. CSS draws the words that a player reads."""
    items = list(zip(listed.moves, listed.words, strict=True))
    drawn = list(zip(before.moves, before.words, strict=True)) if before else []
    if before and before.skipped != listed.skipped:
        drawn = []  # Every item has another number.
    while listing.childElementCount > len(items):
        listing.lastElementChild.remove()
    for index, (move, words) in enumerate(items):
        if drawn[index : index + 1] == [(move, words)]:
            continue
        item = make("li", "" if words else move)
        item.dataset.number = listed.skipped + index + 1
        if words is None:
            item.className = "skipped"
            item.setAttribute("aria-hidden", "true")
        elif words:
            item.append(make("span", move, "notation"), said := make("bdi"))
            item.firstElementChild.setAttribute("aria-hidden", "true")
            said.dataset.words = words
        if index < listing.childElementCount:
            listing.children[index].replaceWith(item)
        else:
            listing.append(item)


def _list_moves(listed: MoveList, before: MoveList | None) -> None:
    listing = by_id("moves")
    listing.start = listed.skipped + 1
    _write_moves(listing, listed, before)
    for marked in listing.querySelectorAll("[aria-current], [data-after]"):
        marked.removeAttribute("aria-current")
        marked.removeAttribute("data-after")
    for number, words in listed.remarks:  # Drawn by CSS, so that the text stays plain notation.
        listing.children[number - listed.skipped - 1].dataset.after = words
    if listed.current:
        index = listed.current - listed.skipped - 1
        while index and listed.words[index] is None:
            index -= 1
        listing.children[index].setAttribute("aria-current", "step")
