"""The entries of a game: moves, rolls and secrets, resigning and timeouts."""

from dataclasses import replace

from parlor_client.games import queries
from parlor_client.table.log import commitments as hashes
from parlor_client.table.log import leaving, steps
from parlor_client.table.log import progress as limits
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Ask,
    Audit,
    CardMove,
    Challenge,
    DeckKey,
    DeckStep,
    FairStep,
    Move,
    Open,
    Pledge,
    Request,
    Seal,
    SealText,
    Share,
    Shuffle,
    TurnUp,
    Unlock,
    Whisper,
)
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.progress import Progress
from parlor_client.table.log.rules_of_games import require, require_contest
from parlor_client.table.log.state import State, round_from
from parlor_client.words import say

_DUTIES = {
    Pledge: Duty.PLEDGE,
    Share: Duty.SHARE,
    DeckKey: Duty.DECK_KEY,
    Shuffle: Duty.SHUFFLE,
    Unlock: Duty.UNLOCK,
    TurnUp: Duty.TURN_UP,
    Whisper: Duty.WHISPER,
    Audit: Duty.AUDIT,
}


def step(before: State, entry: Move | Seal | FairStep) -> State:
    seat, clocks = entry.seat, before.clocks
    state = replace(before, progress=_progress_after(before, entry))
    # A forced move costs no time, and earns none.
    is_choice = isinstance(entry, Move | Seal) and before.duties[seat] is Duty.MOVE
    if state.request and _lapses(state, state.request, seat if is_choice else None):
        state = replace(state, request=None)
    if is_choice and isinstance(entry, Move | Seal):
        state = replace(state, moved=state.moved | {seat}, interrupted=False)
        if clocks and clocks.started and seat in before.timed:
            clocks = clocks.after_move(seat, entry.spent)
    all_have_moved = state.moved.issuperset(state.in_play)
    if all_have_moved and state.access.gathering:
        state = replace(state, access=state.access._replace(gathering=False))
    if not clocks:
        return state
    if all_have_moved and not clocks.started:
        clocks = replace(clocks, started_at=len(state.moves))
    return replace(state, clocks=clocks.after_turn(seat))


def _lapses(state: State, request: Request, chooser: int | None) -> bool:
    """A take-back is for one moment. Any other request stands until one who is asked moves."""
    return isinstance(request, Ask) or state.progress.ended or chooser in state.asked


def _progress_after(state: State, entry: Move | Seal | FairStep) -> Progress:
    progress, seat = state.progress, entry.seat
    if isinstance(entry, Move | Seal):
        require(not progress.ended, say("The game is over."))
        if state.at_limit:  # Filling the sentence in for every move would slow each replay.
            raise ValueError(say("A game can have up to {most} moves.", most=limits.MAX_MOVES))
        is_due = state.duties.get(seat) in (Duty.MOVE, Duty.FORCED_MOVE)
        require(is_due, say("It is not your turn."))
    elif isinstance(entry, Challenge) or (isinstance(entry, Open) and progress.deck):
        require(progress.deck and state.player_of(seat) is not None, "That seat has no cards.")
    elif isinstance(entry, Open):  # An imported log has these in any order.
        require(progress.opening and seat in state.order, "That is not due.")
    else:
        require(state.duties.get(seat) is _DUTIES[type(entry)], "That is not due.")
    player = state.order.index(seat)
    if isinstance(entry, Pledge | DeckKey) and state.member_at(seat) in COMPUTERS:
        _require_computers_key(state, player, entry)
    if isinstance(entry, DeckStep | CardMove):
        # Imported here, as a game with no cards does without it.
        from parlor_client.table.log import rules_of_cards

        if not isinstance(entry, CardMove):
            return rules_of_cards.step(progress, player, entry, has_page=seat in state.people)
        progress.position.play(entry.move)
        progress = rules_of_cards.show(progress, player, entry)
    match entry:
        case Move(_, move):
            queries.check_spelling(move, progress.longest_text(player))
            require(not progress.run, say("That is no move."))
            moved = steps.move(progress, move)
            shows = progress.deck and queries.cards_shown(progress.position, move)
            require(isinstance(entry, CardMove) or not shows, "Show those cards.")
            return moved
        case Seal(_, nonce, seal):
            require(progress.run, "This move is no secret.")
            masked = entry.masked if isinstance(entry, SealText) else ""
            digits = hashes.masked_digits(progress.longest_text(player))
            require(len(masked) == digits, "That seal has the wrong length.")
            return steps.seal(progress, player, nonce, seal, masked)
        case Pledge(_, nonce, pledge):
            return steps.pledge(progress, player, nonce, pledge)
        case Share(_, share):
            return steps.share(progress, player, share)
        case Open(_, key):
            return steps.open_secret(progress, player, key)


def _require_computers_key(state: State, player: int, entry: Pledge | DeckKey) -> None:
    """Or the table would wait for ever for a key that only a cheat knows."""
    if not any(who and who.public_key for who in state.seats):
        return  # The log is imported, or is of one device.
    seed, start = hashes.COMPUTERS_SEED, state.opening.after
    lock = hashes.share_of(hashes.key_of(seed, start, player, len(state.moves), entry.nonce))
    digest = hashes.pledge_of(player, lock) if isinstance(entry, Pledge) else lock
    is_true = entry.nonce.startswith(hashes.label_of(seed)) and entry.digest == digest
    require(is_true, "That is not the computer's key.")


def choose(state: State, seat: int, side: int, starts: bool) -> State:
    require(state.duties.get(seat) is Duty.CHOOSE, say("It is not your choice."))
    require(starts or not state.opening.games_played, say("It is your turn to start."))
    count = len(state.seats)
    require(side < count, "There is no such side.")
    order = round_from(seat if starts else state.others(seat)[0], count)
    dealt = dict(zip(round_from(seat, count), round_from(side, count), strict=True))
    may_start = state.game.either_side_starts or dealt[order[0]] == 0
    require(may_start, say("That side does not start."))
    sides = tuple(dealt[each] for each in range(count))
    clocks = state.clocks and state.clocks.after_turn(seat)
    return replace(state, order=order, sides=sides, clocks=clocks)


def resign(state: State, seat: int) -> State:
    require_contest(state, seat)
    return without(state, seat, has_lost=True)


def time_out(state: State, seat: int, left: int) -> State:
    """One who has yet to make a first move may never have seen the game, and does not lose it."""
    clocks = state.clocks
    require(clocks and state.timed and seat in state.in_play, "That clock is not running.")
    assert clocks
    if left:
        return replace(state, clocks=clocks.with_left(seat, left))
    return without(replace(state, clocks=clocks.after_timeout(seat)), seat, has_lost=clocks.started)


def without(state: State, seat: int, has_lost: bool) -> State:
    """The game once this seat is out of it."""
    progress, player = state.progress, state.order.index(seat)
    rest = leaving.without(progress, player)
    if progress.stopped:
        # It only waited for secrets to be checked. Nobody wins with one that stays unchecked.
        is_winner = player in progress.unchecked_result.winners
        interrupted = state.interrupted or (is_winner and not rest.unchecked_result.is_draw)
    else:
        interrupted = not has_lost or (state.interrupted and progress.ended)
    is_dealt_again = leaving.is_dealt_again_without(progress, player) and not rest.ended
    counts = state.counts and (state.is_new_deal_fair or not is_dealt_again)
    return replace(state, progress=rest, interrupted=interrupted, counts=counts, request=None)
