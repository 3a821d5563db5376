"""How a game goes on when a player has gone, with or without their keys."""

from dataclasses import replace

from parlor_client.table.log.duties import Duty
from parlor_client.table.log.going_on import going_on
from parlor_client.table.log.progress import Progress


def without(before: Progress, player: int) -> Progress:
    """The game once a player has left, which must never win them another roll.

    Before all have pledged, the pledges begin again, since nobody has learnt anything. One who
    has shared goes out once the roll is made. An opening that is due is finished first, so that
    a secret which somebody has seen is never played on as hidden.
    """
    if is_dealt_again_without(before, player):
        return without(_dealt_again(before), player)
    if _prevents_audit(before, player) or (player in before.best and before.next_to_open(player)):
        # They lose, and so do their partners, who must not win by what nobody can check.
        return replace(without(replace(before, deck=None, commitments=()), player), stopped=True)
    progress = _without_keys(before, player)
    if before.stopped:  # It only waited for its secrets. The last to go is still its loser.
        gone = (*before.gone[:-1], player, *before.gone[-1:])
        return going_on(progress if player in before.gone else replace(progress, gone=gone))
    progress = replace(
        progress.unpledged(),
        gone=(*before.gone, player),
        parting=(*before.parting, player),
        early=(),
    )
    if before.duties.get(player) is Duty.SHARE:
        # It may have seen the roll. Another would be a second try for its friends.
        progress = replace(progress, stopped=True, contributions=(), sharing=False)
    return going_on(progress)


def is_dealt_again_without(before: Progress, player: int) -> bool:
    goes_on = not before.ended and before.rest_without(player) is not None
    return goes_on and _prevents_audit(before, player)


def is_handed_in(before: Progress, player: int) -> bool:
    """Whether any page could play on for this player."""
    return not (before.next_to_open(player) or before.duties.get(player) is Duty.SHARE)


def taken_over(before: Progress, player: int) -> Progress:
    """The game once the computer plays for this player."""
    if is_played_to_the_end(before, player):
        return going_on(_without_keys(before, player))
    if not is_handed_in(before, player):
        return going_on(_dealt_again(before))
    early = tuple(held for held in before.early if held.player != player)
    return replace(before.unpledged(), early=early)


def is_played_to_the_end(before: Progress, player: int) -> bool:
    """Whether the hand only waits for its audit, and this player's keys would show nothing new."""
    deck, sealed = before.deck, (held for held in before.commitments if held.player == player)
    if not deck or not before.opening or before.stopped or deck.challenger is not None:
        return False
    return deck.is_known_without(player, (place for held in sealed for place in held.places))


def _prevents_audit(before: Progress, player: int) -> bool:
    """Once a hand is finished, the others' cards and steps can be checked with their own keys."""
    if not (before.deck and before.deck.needs_key_of(player)):
        return False
    if before.position.over and not before.stopped:
        return False
    return not ((player,) in before.teams and is_played_to_the_end(before, player))


def _without_keys(before: Progress, player: int) -> Progress:
    kept = tuple(held for held in before.commitments if held.player != player or held.key)
    return replace(before, commitments=kept, deck=before.deck and before.deck.without(player))


def _dealt_again(before: Progress) -> Progress:
    """Goes back to before the first secret, since some of them can never be opened."""
    places = [held.place for held in before.commitments] + (
        before.deck.places if before.deck else []
    )
    first = min([*places, len(before.moves)])
    progress = replace(before.back_to(first), deck=None, commitments=(), settled=first)
    return replace(progress, contributions=(), sharing=False, parting=before.gone)
