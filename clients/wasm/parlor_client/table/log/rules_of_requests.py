"""What one seat asks of the others: a take-back, a draw or other partners. And what it need not."""

from dataclasses import replace

from parlor_client.games import results
from parlor_client.table.log import steps
from parlor_client.table.log.entries import Ask, OfferDraw, Request, Swap
from parlor_client.table.log.rules_of_games import require, require_contest, swapped
from parlor_client.table.log.state import State
from parlor_client.table.log.time_left import put
from parlor_client.words import say

MAX_ASKS = 5


def ask(state: State, entry: Ask) -> State:
    require_contest(state, entry.seat)
    kept = state.last_choice_of(entry.seat)
    require(kept is not None, say("You have no move to take back."))
    at_rest = state.movers or (state.at_limit and not state.duties)
    too_late = say("A move cannot be taken back past a roll or a secret.")
    require(at_rest and (kept or 0) >= state.progress.settled, too_late)
    return _request(state, entry)


def undo(state: State, seat: int) -> State:
    require_contest(state, seat)
    require(state.game.undo_in_turn, "In this game, every take-back is asked for.")
    require(seat in state.movers, say("It is not your turn."))
    progress = steps.undone(state.progress, state.order.index(seat))
    require(progress, say("You have no move to take back."))
    assert progress
    clocks = state.clocks and state.clocks.after_undo(seat, len(progress.moves))
    request = None if isinstance(state.request, Ask) else state.request
    return replace(state, progress=progress, clocks=clocks, request=request)


def offer_draw(state: State, entry: OfferDraw) -> State:
    require_contest(state, entry.seat)
    rivals = results.teams_among(state.progress.teams, state.progress.active)
    require(state.game.draw_offers and len(rivals) > 1, say("This game has no agreed draws."))
    if isinstance(state.request, OfferDraw) and entry.seat in state.asked:
        return answer(state, entry.seat, agreed=True)  # Two offers have crossed.
    return _request(state, entry)


def swap(state: State, entry: Swap) -> State:
    """The first seat stays, as it has the creator's say in who gets in. All else can go round."""
    require(state.partnerships, "This game has no fixed teams.")
    require(0 < entry.one < entry.other < len(state.seats), "Those seats cannot be swapped.")
    if state.short_handed:
        return swapped(state, entry)
    require_contest(state, entry.seat)
    return _request(state, entry)


def answer(state: State, seat: int, agreed: bool) -> State:
    withdraws = seat == state.asking and not agreed
    require(seat in state.asked or withdraws, say("Nobody has asked you."))
    if not agreed:
        return replace(state, request=None)
    return _if_all_agree(replace(state, agreed=(*state.agreed, seat)))


def _request(state: State, request: Request) -> State:
    seat = request.seat
    require(not state.request, say("Another request waits for its answer."))
    require(state.asks[seat] < MAX_ASKS, say("You may ask {most} times in a game.", most=MAX_ASKS))
    asks = put(state.asks, seat, state.asks[seat] + 1)
    return _if_all_agree(replace(state, request=request, agreed=(), asks=asks))


def _if_all_agree(state: State) -> State:
    if state.asked or not (request := state.request):
        return state
    state = replace(state, request=None)
    match request:
        case OfferDraw():
            return replace(
                state, progress=steps.drawn_by_agreement(state.progress), interrupted=False
            )
        case Swap():
            return swapped(state, request)
        case Ask(seat):
            kept = state.last_choice_of(seat) or 0
            choosers = map(state.chooser, range(kept, len(state.moves)))
            clocks = state.clocks and state.clocks.back_to(kept, choosers)
            return replace(state, progress=state.progress.back_to(kept), clocks=clocks)
