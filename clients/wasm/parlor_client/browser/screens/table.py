"""Draws what only play has around the board: players, invite, choice of side and tools."""

from typing import Any

import js

from parlor_client.browser.device import sharing
from parlor_client.browser.dom import by_id, focus, set_text
from parlor_client.browser.screens.board import BoardArea
from parlor_client.browser.screens.prompts import button
from parlor_client.browser.screens.shared_link import draw_shared_link
from parlor_client.links.invites import Invite
from parlor_client.play.identity import player_name
from parlor_client.ui.offers import Do, Offer
from parlor_client.ui.table import Choice, PlayerBadge, Players, TableScreen
from parlor_client.words import say


def draw_table(screen: TableScreen, before: TableScreen | None, board: BoardArea) -> None:
    """Touches only what differs from `before`, since every call into the page costs."""
    if not before or screen.players != before.players:
        _players(screen.players)
    if not before or (screen.name_box is None) != (before.name_box is None):
        _name_box(screen.name_box)
    if not before or screen.invite != before.invite:
        _invite(screen.invite)
    if not before or screen.choice != before.choice:
        _choice(screen.choice)
        board.settle()
    if not before or (screen.tools, screen.invite) != (before.tools, before.invite):
        _tools(screen.tools - {Do.SHOW_INVITE} if screen.invite else screen.tools)
    if not before or screen.delivery != before.delivery:
        set_text(by_id("delivery"), screen.delivery)
    if not before or screen.shared_link != before.shared_link:
        draw_shared_link(screen.shared_link)
    if not before or bool(screen.running_clock) != bool(before.running_clock):
        by_id("table").toggleAttribute("data-clock-runs", bool(screen.running_clock))
    if not before or screen.for_one_player != before.for_one_player:
        by_id("table").toggleAttribute("data-for-one-player", screen.for_one_player)


def _tools(working: frozenset[Do]) -> None:
    for tool in js.document.querySelectorAll("#tools [data-do], #more [data-do]"):
        tool.disabled = Do[tool.dataset.do] not in working
    by_id("table-languages").hidden = Do.RELOAD not in working
    by_id("move").disabled = Do.TYPE_MOVE not in working


def _name_box(name: str | None) -> None:
    box = by_id("own-name")
    box.hidden = name is None
    if name is not None and player_name(box.value) != name:
        box.value = name


def _players(players: Players) -> None:
    row, count = by_id("players"), len(players.seats)
    by_id("table").dataset.seats = count
    by_id("table").classList.toggle("clocked", any(each.clock for each in players.seats))
    chips = list(row.querySelectorAll(".player"))
    while len(chips) < count:
        chips.append(row.appendChild(by_id("far").cloneNode(True)))
        chips[-1].removeAttribute("id")
        if box := chips[-1].querySelector("input"):
            box.remove()
    for seat, element in enumerate(chips):
        element.hidden = seat >= count
    for element, player in zip(chips, players.seats, strict=False):
        set_text(element.querySelector("bdi"), player.name)
        set_text(note := element.querySelector("small"), player.note)
        note.className = "wins" if player.note.isdecimal() else ""
        set_text(element.querySelector("data"), player.points)
        _clock(element.querySelector("[role=timer]"), player)
        _dot(element, player.colour)
        element.classList.toggle("to-move", player.to_move)
        element.classList.toggle("away", player.away)
        if player.is_being_named and not element.contains(by_id("own-name")):
            element.prepend(by_id("own-name"))
    set_text(by_id("score"), players.score)
    set_text(by_id("audience"), players.audience)


def _clock(timer: Any, player: PlayerBadge) -> None:
    timer.hidden = not player.clock
    set_text(timer, player.clock)
    timer.setAttribute("aria-label", say("Clock: {name}", name=player.name))
    timer.classList.toggle("low", player.low)


def _invite(invite: Invite | None) -> None:
    by_id("invite").hidden = not invite
    if invite:
        set_text(by_id("invite-name"), invite.name)
        by_id("invite-link").value = sharing.link_to(invite.fragment)
        by_id("invite-share").hidden = not sharing.can_share()


def _choice(choice: Choice | None) -> None:
    by_id("choice").hidden = not choice
    if not choice:
        return
    by_id("starter").hidden, by_id("i-start").checked = bool(choice.hint), True
    by_id("choice-hint").hidden = not choice.hint
    set_text(by_id("choice-hint"), choice.hint or "")
    by_id("sides").replaceChildren()
    for side, (name, colour) in enumerate(choice.sides):
        element = button(Offer(name, Do.CHOOSE, str(side)))
        element.id = f"side-{side}"
        _dot(element, colour)
        by_id("sides").append(element)
    focus(by_id("choice"))


def _dot(element: Any, colour: str) -> None:
    element.classList.toggle("dotted", bool(colour))
    element.style.setProperty("--dot", colour)
