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
    if before.deck and before.deck.needs_key_of(player):
        if not before.ended and before.rest_without(player) is not None:
            return without(_dealt_again(before), player)
        # There can be no audit, and the winner may be a friend who has cheated. So the rest draw.
        return replace(without(replace(before, deck=None, commitments=()), player), stopped=True)
    kept = tuple(held for held in before.commitments if held.player != player or held.key)
    deck = before.deck and before.deck.without(player)
    if before.stopped:  # The result stands, and only waited for its secrets to be checked.
        return going_on(replace(before, commitments=kept, deck=deck))
    progress = replace(
        before.unpledged(),
        gone=(*before.gone, player),
        parting=(*before.parting, player),
        commitments=kept,
        deck=deck,
        early=(),
    )
    if before.duties.get(player) is Duty.SHARE:
        # It may have seen the roll. Another would be a second try for its friends.
        progress = replace(progress, stopped=True, contributions=(), sharing=False)
    return going_on(progress)


def is_handed_in(before: Progress, player: int) -> bool:
    """Whether any page could play on for this player."""
    return not (before.next_to_open(player) or before.duties.get(player) is Duty.SHARE)


def taken_over(before: Progress, player: int) -> Progress:
    """The game once the computer plays for this player."""
    if not is_handed_in(before, player):
        return going_on(_dealt_again(before))
    early = tuple(held for held in before.early if held.player != player)
    return replace(before.unpledged(), early=early)


def _dealt_again(before: Progress) -> Progress:
    """Goes back to before the first secret, since some of them can never be opened."""
    places = [held.place for held in before.commitments] + (
        before.deck.places if before.deck else []
    )
    first = min([*places, len(before.moves)])
    progress = replace(before.back_to(first), deck=None, commitments=(), settled=first)
    return replace(progress, contributions=(), sharing=False, parting=before.gone)
