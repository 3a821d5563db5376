"""What has just happened at a table: to show for a moment, to read out, and to sound."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from parlor_client.games.kit import HIDDEN
from parlor_client.games.narration import narration
from parlor_client.games.queries import LEFT, has_cards, moves_again, passers
from parlor_client.games.results import points_of
from parlor_client.table.log.entries import Ask, OfferDraw, Swap
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.state import State
from parlor_client.table.sync.notices import Notice, Reaction
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import listed, numeral, say, say_count


class News(NamedTuple):
    shown: tuple[str, ...] = ()
    read_out: tuple[str, ...] = ()
    """For a screen reader: what the board shows to everybody else."""
    sound: str | None = None


def news_since(before: State, view: Viewpoint, is_our_doing: bool = False) -> News:
    """`is_our_doing` if the latest entry is ours, as when we withdraw a request."""
    return News(_events(before, view, is_our_doing), _moves(before, view), _sound(before, view))


def spell_notice(notice: Notice) -> str:
    return {
        Notice.TAKEN_BACK: say("Your move did not go through, and was taken back."),
        Notice.TOO_LATE: say("That came too late: the game had moved on."),
        Notice.RESTORED: say("Your saved game was lost. It is back from your opponent's copy."),
        Notice.STARTED_OVER: say("The saved game was lost, so the table starts over."),
        Notice.SEAT_LOST: say("The others have freed your seat."),
    }[notice]


def spell_reaction(reaction: Reaction, view: Viewpoint) -> str:
    return say("{name}: {phrase}", name=view.name(reaction.seat), phrase=phrases()[reaction.says])


def phrases() -> dict[str, str]:
    return {
        "hello": say("👋 Hello"),
        "nice": say("👏 Nice one"),
        "oops": say("😅 Oops"),
        "good-game": say("🤝 Good game"),
    }


def _moves(before: State, view: Viewpoint) -> tuple[str, ...]:
    state = view.state
    if state.opening != before.opening:
        return ()
    places = range(len(before.moves), len(state.moves))
    told = narration(state.game, state.moves, state.positions, view.names_on_board, places)
    return tuple(filter(None, map(partial(_move, view), places, told)))


def _move(view: Viewpoint, number: int, words: str | None) -> str | None:
    move, seat = view.state.moves[number], view.state.mover(number)
    if move[0] == LEFT or (move == HIDDEN and seat is not None and seat == view.seat):
        return None  # A leaver is told of as an event, and we know what we have chosen.
    if words != "" or seat is None:
        return words
    if seat == view.seat:
        return say("You played {move}.", move=move)
    return say("{name} played {move}.", name=view.name(seat), move=move)


def _events(before: State, view: Viewpoint, is_our_doing: bool) -> tuple[str, ...]:
    state = view.state
    if before is state:
        return ()
    said = list(dict.fromkeys(_comings_and_goings(before, view)))
    if state.opening.setup != before.opening.setup:
        return (*said, say("The game is now {game}.", game=state.game.title))
    is_ours = before.seat_of(view.member) in before.in_favour
    if is_ours and not (state.wish or is_our_doing) and state.members == before.members:
        said.append(say("The game stays as it is."))
    said += _new_partners(before, view)
    if state.opening != before.opening:
        if before.over and view.seat is not None and (side := view.side(view.seat)):
            said.append(say("A new game has begun. You are {side}.", side=side))
        return tuple(said)
    has_lost_keys = before.progress.deck and state.progress.settled < before.progress.settled
    if has_lost_keys and (state.progress.gone, state.replaced) != (
        before.progress.gone,
        before.replaced,
    ):
        if state.seat_of(view.member) is not None or before.seat_of(view.member) is None:
            said.append(say("Their cards are gone with them, so the hand is dealt again."))
    # Undoing a secret is its owner's affair.
    elif (undone := len(before.moves) - len(state.moves)) > 0 and before.moves[-1] != HIDDEN:
        said.append(say_count("A move was taken back.", "{count} moves were taken back.", undone))
    elif len(state.moves) > len(before.moves) and _keeps_turn(state):
        said += _same_turn(view)
    if before.request and _declined(before, view) and not is_our_doing:
        refusals = {
            Ask: say("Your take-back was declined."),
            OfferDraw: say("Your offer of a draw was declined."),
            Swap: say("The partners stay as they are."),
        }
        said.append(refusals[type(before.request)])
    if before.counts and not (state.counts or state.over):
        said.append(say("This game no longer counts for the score."))
    said += _explanations(before, view)
    gone = (player for player in state.progress.gone if player not in before.progress.gone)
    said += filter(None, (_going(view, player) for player in gone))
    return (*said, *_result(view)) if state.over and not before.over else tuple(said)


def _result(view: Viewpoint) -> Iterator[str]:
    """What the top line leaves out."""
    state, name = view.state, view.of_cast.name
    if state.progress.draw_agreed:
        yield say("A draw is agreed.")
    elif len(state.seats) > 2 and state.winners and state.outcome(view.member) != "won":
        names = listed(map(name, state.winners))
        if state.is_draw:
            yield say("A draw: {names}.", names=names)
        elif state.winner is None:
            yield say("The winners: {names}.", names=names)
        else:
            yield say("{name} wins.", name=names)
    result = state.progress.result if state.counts and not state.called_off else None
    if result and any(result.points) and points_of(state.position, len(state.order)):
        scored = (
            say("{name} {points}", name=name(seat), points=numeral(points))
            for seat, points in zip(state.order, result.points, strict=True)
        )
        yield say("Points: {scores}.", scores=listed(scored))


def _new_partners(before: State, view: Viewpoint) -> list[str]:
    state = view.state
    was_seated = before.seat_of(view.member)
    if view.seat is None or was_seated is None or set(state.members) != set(before.members):
        return []
    old = set(map(before.member_at, before.partners_of(was_seated)))
    if set(map(state.member_at, state.partners_of(view.seat))) == old:
        return []
    if not view.partners:
        return [say("You have no partner yet.")]
    return [say("You now play with {names}.", names=view.partners)]


def _comings_and_goings(before: State, view: Viewpoint) -> Iterator[str]:
    """A seat that has only moved to another device is neither."""
    state = view.state
    for seat, who in enumerate(state.seats):
        is_new = who and who.member not in (*before.members, view.member)
        stands_in = before.seats[seat : seat + 1] and before.member_at(seat) in state.replaced
        if who and is_new and not (stands_in or _was_on_offer(before, seat)):
            # The computer takes several seats at once, which is one piece of news.
            name = say("Computer") if who.member in COMPUTERS else view.name(seat)
            yield say("{name} has joined.", name=name)
    earlier = view._replace(state=before, seat=before.seat_of(view.member))
    for seat, who in enumerate(before.seats):
        is_gone = who and who.member not in (*state.members, view.member, *COMPUTERS)
        has_moved = _was_on_offer(before, seat) and any(state.seats[seat : seat + 1])
        if is_gone and not has_moved:
            yield earlier.leaving(seat, state.removed)
        if who and is_gone and who.member in state.replaced:
            yield say("The computer plays in that seat now.")


def _was_on_offer(state: State, seat: int) -> bool:
    return any(who and who.heir for who in state.seats[seat : seat + 1])


def _going(view: Viewpoint, player: int) -> str:
    progress, seat = view.state.progress, view.state.order[player]
    if progress.cheated and player == progress.gone[-1] and has_cards(view.state.position):
        return say("{name} has cheated with the cards, and loses.", name=view.name(seat))
    if progress.cheated and player == progress.gone[-1] and seat == view.seat:
        return say("Your hidden move was against the rules, so you lose.")
    if progress.cheated and player == progress.gone[-1]:
        return say("{name} had hidden a move against the rules, and loses.", name=view.name(seat))
    if view.state.player_of(seat) is None:
        return ""
    mine, name = seat == view.seat, view.name(seat)
    if view.state.clocks and seat in view.state.clocks.fallen:
        if mine and view.state.is_excused(seat) and not view.state.over:
            return say("Your time has run out.")
        told = mine or len(view.state.seats) <= 2  # By the top line.
        return "" if told else say("{name} has run out of time.", name=name)
    return say("You resigned.") if mine else say("{name} resigned.", name=name)


def _explanations(before: State, view: Viewpoint) -> Iterator[str]:
    """What a player's going does to the game, if the game has words for that."""
    state, narrate = view.state, view.state.game.narrate
    for number in range(len(before.moves), len(state.moves)):
        if narrate and (move := state.moves[number])[0] == LEFT:
            names = view.names_on_board
            if words := narrate(state.positions[number], move, state.positions[number + 1], names):
                yield words


def _keeps_turn(state: State) -> bool:
    by_a_player = state.last_mover is not None and len(state.order) > 1
    return by_a_player and moves_again(state.game, *state.positions[-2:])


def _same_turn(view: Viewpoint) -> list[str]:
    """Either the others had to pass, or the mover has earned it."""
    state, mover = view.state, view.state.order[view.state.position.turn]
    if seats := [state.order[player] for player in passers(state.game, *state.positions[-2:])]:
        return [
            say("You have no move, and pass.")
            if seat == view.seat
            else say("{name} has no move, and passes.", name=view.name(seat))
            for seat in seats
        ]
    if mover == view.seat:
        return [say("You move again.")]
    return [say("{name} moves again.", name=view.name(mover))]


def _declined(before: State, view: Viewpoint) -> bool:
    state = view.state
    if view.seat is None or (before.asking, state.asking) != (view.seat, None):
        return False
    if isinstance(before.request, Ask):
        # It is granted if moves are gone, and lapses if we move ourselves.
        is_granted = len(state.moves) < len(before.moves)
        moved_on = is_granted or (state.moves != before.moves and before.to_move == view.seat)
    else:
        moved_on = state.progress.ended or state.progress.gone != before.progress.gone
    return not (moved_on or state.over) and state.members == before.members


def _sound(before: State, view: Viewpoint) -> str | None:
    state = view.state
    if state.over and not before.over:
        return {"won": "win", "lost": "lose"}.get(state.outcome(view.member) or "", "draw")
    asked = state.asking not in (None, before.asking, view.seat) and not view.shared_device
    if asked or state.members != before.members:
        return "notify"
    return None
