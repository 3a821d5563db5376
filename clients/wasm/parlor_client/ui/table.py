"""The screen on which a game is played or watched."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from parlor_client.board.scene import Scene
from parlor_client.games.kit import CHANCE, Position
from parlor_client.games.queries import by_player, has_secrets
from parlor_client.links.invites import Invite
from parlor_client.table.log import rules
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Ask, OfferDraw, Resign, Undo
from parlor_client.table.log.occupants import PAGELESS
from parlor_client.table.log.state import State
from parlor_client.ui import clocks, delivery, partners
from parlor_client.ui.banner import banner
from parlor_client.ui.board import Board, move_list
from parlor_client.ui.offers import Do, Prompt
from parlor_client.ui.sharing import SharedLink
from parlor_client.ui.situation import BLIP_SECONDS, Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import listed, numeral, say, say_count
from parlor_protocol.closes import Close


class PlayerBadge(NamedTuple):
    name: str
    colour: str
    to_move: bool
    away: bool
    note: str = ""
    """In a crowd: their wins, or that they are away or out."""
    clock: str = ""
    low: bool = False
    is_being_named: bool = False
    points: str = ""
    """In this game, if it counts any."""


class Players(NamedTuple):
    seats: tuple[PlayerBadge, ...]
    """Going round from our own."""
    score: str
    audience: str


class Choice(NamedTuple):
    sides: tuple[tuple[str, str], ...]
    """The name and colour of each."""
    hint: str | None
    """Says who starts. Without it, that is the player's to choose too."""


class TableScreen(NamedTuple):
    board: Board
    players: Players
    banner: Prompt | None
    invite: Invite | None
    """While a friend is wanted."""
    choice: Choice | None
    tools: frozenset[Do]
    """Those of the screen's own buttons that work now."""
    awaited: bool
    """Whether the table waits for this player."""
    name_box: str | None = None
    """A player's name, while it can be typed."""
    shared_link: SharedLink | None = None
    for_one_player: bool = False
    """Whether the board may show secrets on a device that is passed round."""
    delivery: str = ""
    is_live: bool = False
    """Whether something may happen at any moment, so that the screen should stay on."""
    running_clock: str = ""
    """This player's own, for whatever lies over the table."""


def table_screen(now: Situation) -> TableScreen:
    state, seat, view = now.state, now.seat, Viewpoint.of(now)
    duty = state.awaiting.get(seat) if seat is not None and now.may_act else None
    board = _board(now, view)
    votes = seat is not None and now.may_act and (state.votes_due_from(seat) or state.wish)
    asked = duty in (Duty.CHOOSE, Duty.ANSWER) or (votes and seat not in state.in_favour)
    return TableScreen(
        board,
        _players(now, view),
        banner(now),
        _invite(now),
        _choice(state) if duty is Duty.CHOOSE else None,
        _tools(now),
        awaited=bool(board.scene.my_turn or now.unconfirmed_move or asked)
        and not now.shared_device,
        name_box=now.name if now.naming is not None and _has_name(now) else None,
        shared_link=now.shared_link,
        for_one_player=now.shared_device and has_secrets(state.position),
        delivery=delivery.status(now),
        is_live=now.is_live,
        running_clock=clocks.reminder(now),
    )


def _board(now: Situation, view: Viewpoint) -> Board:
    state, seat = now.state, now.seat
    stopped = now.is_cut_off or state.at_limit
    my_turn = seat in state.movers and not (stopped or now.is_covered or now.is_taking_over)
    # On a shared device, only the player who has it in hand sees their secrets.
    viewer = seat if has_secrets(state.position) and my_turn else view.seat
    position, played = seen = now.public_view if viewer is None else now.own_view
    if move := now.unconfirmed_move:
        position, played, my_turn = position.play(move), (*played, move), False
    player = state.player_of(viewer) if viewer is not None and state.sides else None
    why_not, hint = _why_not(now, stopped), now.hint if my_turn else None
    scene = Scene(position, played, state.player_sides, my_turn, why_not, player, hint)
    names = view.names_on_board
    scene = replace(scene, names=names, lists_players=True, hurried=my_turn and now.is_on_the_clock)
    moves = move_list(state.game, seen.moves, state.positions, len(state.moves), names)
    role = state.game.title if now.is_cut_off or now.is_sitting_down else view.role
    return Board(state.game, scene, moves, role, _turn(now, view), state.positions[0])


def _why_not(now: Situation, stopped: bool) -> str:
    state, seat = now.state, now.seat
    if now.unconfirmed_move:
        return say("Confirm or cancel your move first.")
    if state.over:
        return say("The game is over.")
    if stopped:
        return say("This game has stopped.")
    if now.is_taking_over or now.is_sitting_down:
        return say("The game is not back yet.")
    if now.is_covered:
        return say("Pass the device on first.")
    if seat is not None and state.awaiting.get(seat) is Duty.CHOOSE:
        return say("Choose your side first.")
    if state.short_handed:
        return say("The game begins when everybody is here.")
    return say("You are watching.") if seat is None else say("It is not your turn.")


def _turn(now: Situation, view: Viewpoint) -> str:
    if now.is_removed:
        return say("Removed")
    if now.has_moved:
        return say("Seat moved")
    if now.is_cut_off and not now.state.over:
        return say("Table closed") if now.close_code == Close.ROOM_CLOSED else say("Not connected")
    if now.is_taking_over or not (now.is_certain or now.state.outcome(now.me) == "lost"):
        return say("Sending…")
    return view.turn


def _players(now: Situation, view: Viewpoint) -> Players:
    state, crowded = now.state, now.is_crowd
    here = now.present | PAGELESS | {now.me}
    # With no connection of our own, we cannot tell who is there.
    absence_shows = now.online and (now.troubled or view.seat is None or crowded)
    # A roll takes a moment, in which it would only flicker.
    lagging = now.waited_for if now.idle_seconds >= BLIP_SECONDS and not state.over else []
    wins = [state.score(state.member_at(seat)).wins for seat in range(len(state.seats))]

    standing = by_player(state.position, "standing", len(state.order))

    def player(seat: int) -> PlayerBadge:
        occupant = state.seats[seat]
        away = not occupant or (occupant.member not in here and absence_shows)
        is_out = crowded and seat not in state.in_play and not state.over
        score = numeral(wins[seat]) if any(wins) and crowded else ""
        note = say("away") if away else say("out") if is_out else score
        awaited = seat in state.movers or (occupant and occupant.member in lagging)
        colour = _colour(state, state.side_of(seat))
        shown = PlayerBadge(view.label(seat), colour, bool(awaited), away, note if occupant else "")
        place = state.player_of(seat) if state.sides else None
        counted = numeral(standing[place]) if standing and place is not None else ""
        shown = shown._replace(is_being_named=seat == now.naming, points=counted)
        if not (now.clocks and occupant) or is_out:
            return shown
        seconds = now.clocks[seat][0]
        return shown._replace(clock=clocks.spell(seconds), low=seconds < clocks.LOW_SECONDS)

    near = view.seat or 0
    seats = near, *state.others(near)
    watching, draws = now.audience, state.score(state.member_at(near)).draws
    drawn = say_count("{count} draw", "{count} draws", draws)
    counts = [drawn] if draws and len(seats) > 1 else []
    counts += [say_count("{count} watching", "{count} watching", watching)] if watching else []
    score = "" if crowded else " – ".join(numeral(wins[seat]) for seat in seats)
    return Players(tuple(map(player, seats)), score, listed(counts))


def _invite(now: Situation) -> Invite | None:
    state = now.state
    # A game that goes on without a player is not to be covered by an invitation.
    is_free = state.vacancy is not None and (state.over or state.vacancy in state.in_play)
    # A program that scans links may have opened it, and gone.
    is_free |= any(who and not who.touched and who.member in now.missing for who in state.seats)
    return now.invite if is_free and now.may_act else None


def _choice(state: State) -> Choice:
    game = state.game
    sides = tuple((name, _colour(state, side)) for side, name in enumerate(game.sides))
    if _chance_picks_starter(state.positions[0]):
        return Choice(sides, say("{summary} Chance decides who starts.", summary=game.summary))
    if not game.either_side_starts:
        hint = say("{summary} {side} starts.", summary=game.summary, side=game.sides[0])
        return Choice(sides, hint)
    return Choice(sides, say("You start this game.") if state.opening.games_played else None)


def _chance_picks_starter(first: Position) -> bool:
    """A game may also begin with a roll that is always the first player's. A few tries tell."""
    for random in map(Random, range(20)):
        position = first
        while not position.over and position.turn == CHANCE:
            position = position.play(random.choice(position.moves()))
        if position.turn > 0:
            return True
    return False


def _colour(state: State, side: int | None) -> str:
    return state.game.colours[side] if state.game.colours and side is not None else ""


def _has_name(now: Situation) -> bool:
    """Whether anybody sees what this player is called."""
    return bool((now.invite or now.shared_device) and not now.is_cut_off)


def _tools(now: Situation) -> frozenset[Do]:
    state, seat = now.state, now.seat
    tools: dict[Do, object] = {
        Do.REVIEW: now.to_review,
        Do.TYPE_MOVE: (seat is not None or now.is_sitting_down) and not now.is_cut_off,
        Do.RELOAD: now.saving,  # For another language, which must not cost the game.
        Do.SHOW_INVITE: now.invite and not now.is_cut_off,
        Do.SHOW_PEOPLE: _has_name(now),
        Do.CHANGE_NAME: _has_name(now),
        Do.WITHDRAW_LINK: now.has_open_link and not now.ended,
    }
    if seat is not None and now.may_act:
        # On a shared device, a take-back is for whoever moved last.
        asker = state.last_chooser if now.shared_device else seat
        may_ask = asker is not None and rules.allows(state, Ask(asker))
        tools[Do.TAKE_BACK] = may_ask or (not now.is_covered and rules.allows(state, Undo(seat)))
        tools[Do.OFFER_DRAW] = state.game.draw_offers and rules.allows(state, OfferDraw(seat))
        tools[Do.ASK_FOR_PARTNER] = not now.shared_device and partners.has_choice(state, seat)
        tools[Do.HINT] = now.may_hint
        tools[Do.ASK_TO_RESIGN] = rules.allows(state, Resign(seat))
        tools[Do.ASK_FOR_REACTION] = now.has_company
        tools[Do.ASK_FOR_GAME] = not now.strangers
        tools[Do.SHOW_HAND_OVER] = True
    return frozenset(tool for tool, works in tools.items() if works)
