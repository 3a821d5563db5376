"""The entries that fill a seat, change it, or empty it."""

from dataclasses import replace
from typing import Any

from parlor_client.games import queries
from parlor_client.table.log import leaving
from parlor_client.table.log.entries import Admit, Remove
from parlor_client.table.log.occupants import COMPUTERS, PAGELESS, Occupant
from parlor_client.table.log.rules_of_games import lined_up, next_game, require
from parlor_client.table.log.rules_of_play import without
from parlor_client.table.log.state import State, Vote
from parlor_client.table.log.time_left import put
from parlor_client.words import say


def admit(state: State, entry: Admit) -> State:
    """A newcomer has no part in a game that somebody else has played from that seat."""
    seat, member = entry.to, entry.member
    require(seat < len(state.seats) and not state.has_touched(seat), say("That seat is taken."))
    state = _emptied(state, seat) if state.seats[seat] else state
    require(state.seat_of(member) is None, say("One member cannot have two seats."))
    require(not (entry.public_key and member in PAGELESS), "That member has no page.")
    # Or whoever has freed a seat could sit in it under its player's id, and resign their game.
    keys = {each.public_key for each in state.cast if each and each.member == member}
    require(keys <= {"", entry.public_key}, "That member has another key.")
    who = Occupant(member, entry.name, entry.public_key, "", entry.touched)
    part = state.part_of(member)
    is_awaited = seat in state.in_play and not state.progress.ended
    state = replace(state, seats=put(state.seats, seat, who), wish=None, in_favour=())
    state = replace(state, removed=state.removed - {member})
    if len(state.seats) > 2 and not state.progress.touched:
        return lined_up(state)
    player = state.order.index(seat) if seat in state.order else -1
    if state.progress.needs(player) and player not in state.progress.gone and not state.over:
        # One who never touched their page has taken secrets along, and may not have liked them.
        return replace(next_game(state), counts=False)
    if not is_awaited:
        return state
    is_anothers = part != seat and (seat in state.moved or part is not None)
    if is_anothers and entry.public_key:
        return next_game(state)
    counts = state.counts and not (is_anothers and member in COMPUTERS)
    return replace(state, cast=put(state.cast, seat, who), counts=counts)


def change(state: State, seat: int, **fields: Any) -> State:
    old = state.seats[seat]
    assert old
    new = old._replace(**fields)
    cast = tuple(new if who and who.member == old.member else who for who in state.cast)
    return replace(state, seats=put(state.seats, seat, new), cast=cast)


def take_over(state: State, seat: int, member: str, public_key: str) -> State:
    old = state.member_at(seat)
    known = {*PAGELESS, *(who.member for who in state.seats + state.cast if who)}
    known |= {score.member for score in state.earlier_scores}
    require(public_key and (member == old or member not in known), "That member cannot sit here.")
    scores = (s._replace(member=member) if s.member == old else s for s in state.earlier_scores)
    state = change(state, seat, member=member, public_key=public_key, heir="")
    return replace(state, earlier_scores=tuple(scores))


def leave(state: State, seat: int) -> State:
    """Leaving a game that one has played in is resigning it."""
    if rest := _without_cards_of(state, seat):
        return rest
    resigns = seat in state.moved and seat in state.in_play and not state.progress.ended
    goes = resigns or _cannot_wait_for(state, seat)
    return _emptied(without(state, seat, has_lost=state.is_whole) if goes else state, seat)


def vote(state: State, entry: Remove) -> State:
    """A seat is taken away by most of the other people present. That is nobody's win."""
    seat = entry.against
    require(seat != entry.seat and seat < len(state.seats), "There is no such seat.")
    require(state.seats[seat], say("That seat is empty."))
    rest = {vote for vote in state.votes if vote.against != seat}
    cast = {vote.seat: vote for vote in state.votes - rest}
    cast[entry.seat] = Vote(entry.seat, seat, entry.agreed, entry.for_good)
    here = (set(state.people) - {seat, *entry.away}) | set(cast)
    # Or one player could fill the empty seats with keys of their own, and outvote the rest.
    voters = {each for each in here if state.player_of(each) is not None} or here
    ayes = [vote for vote in cast.values() if vote.agreed]
    counted = [vote.agreed for vote in cast.values() if vote.seat in voters]
    # Once cards are dealt, a creator who decided alone could get a new hand by it.
    has_begun = state.moved - {0} or (state.progress.deck and state.moves)
    creator_decides = entry.seat == 0 and state.access.gathering and not has_begun
    if entry.agreed and (2 * sum(counted) > len(voters) or creator_decides):
        member, rest_of_table = state.member_at(seat), _taken_away(state, seat)
        return _banish(rest_of_table, member) if any(v.for_good for v in ayes) else rest_of_table
    is_open = ayes and 2 * counted.count(False) < len(voters)
    return replace(state, votes=frozenset(rest.union(cast.values()) if is_open else rest))


def _banish(state: State, member: str) -> State:
    return replace(state, banished=(*state.banished, member), removed=state.removed | {member})


def _taken_away(state: State, seat: int) -> State:
    if rest := _without_cards_of(state, seat):
        return rest
    if _cannot_wait_for(state, seat):
        return _emptied(without(state, seat, has_lost=False), seat)
    # The clocks stand while a seat is empty, so the others could think for free.
    stops_clocks = state.clocks and state.clocks.started and seat in state.in_play
    return _emptied(replace(state, counts=state.counts and (state.over or not stops_clocks)), seat)


def _without_cards_of(state: State, seat: int) -> State | None:
    """The table once a person has gone from a card game, unless that is as in any other game."""
    progress, player = state.progress, state.player_of(seat)
    is_on = queries.has_cards(state.position) and progress.touched and not progress.ended
    if not is_on or player is None or seat not in state.people:
        return None
    if progress.deck and not (state.moves or progress.deck.may_be_read_by(player)):
        # Nobody loses a game whose cards they never saw. But they may have, with a friend's help.
        return replace(next_game(_emptied(state, seat)), counts=not progress.deck.is_any_locked)
    needs_all = progress.players > 2 and not hasattr(state.position, "without")
    return _left_to_computer(state, seat) if needs_all else None


def _left_to_computer(state: State, seat: int) -> State:
    player, member = state.order.index(seat), state.member_at(seat)
    computer = Occupant(next(each for each in COMPUTERS if each not in state.members), "medium")
    stands = leaving.is_played_to_the_end(state.progress, player) and not state.partnerships
    is_fair = stands or leaving.is_handed_in(state.progress, player) or state.is_new_deal_fair
    state = replace(state, progress=leaving.taken_over(state.progress, player))
    return replace(
        _emptied(state, seat),
        seats=put(state.seats, seat, computer),
        cast=put(state.cast, seat, computer),
        replaced=(*state.replaced, member),
        counts=state.counts and is_fair,
    )


def _cannot_wait_for(state: State, seat: int) -> bool:
    """Whether the game goes on without this seat, or ends: it can, or the seat holds secrets."""
    progress, player = state.progress, state.player_of(seat)
    if player is None or not progress.touched or state.over:
        return False
    if player in progress.gone:
        return progress.duties.get(player) is not None
    dispensable = progress.players > 2 and hasattr(progress.position, "without")
    return progress.needs(player) or (dispensable and seat in state.in_play and not progress.ended)


def _emptied(state: State, seat: int) -> State:
    progress, player = state.progress, state.player_of(seat)
    if seat in state.in_play or player not in (None, *progress.gone):
        progress = progress.unpledged()
    state = replace(
        state,
        seats=put(state.seats, seat, None),
        progress=progress,
        request=None,
        wish=None,
        in_favour=(),
        votes=frozenset(vote for vote in state.votes if seat not in vote[:2]),
    )
    return lined_up(state) if len(state.seats) > 2 and not progress.touched else state
