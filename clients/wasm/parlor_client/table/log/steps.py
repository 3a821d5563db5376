"""What a player's move, seal, pledge or key does to a game.

Each trusts that it is the player's duty, which `rules_of_play.py` has checked.
"""

from dataclasses import replace

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN
from parlor_client.table.log import commitments as hashes
from parlor_client.table.log.commitments import Commitment, Contribution
from parlor_client.table.log.going_on import going_on
from parlor_client.table.log.progress import Progress


def move(before: Progress, move: str) -> Progress:
    extra = (len(move) - 1) // queries.MAX_MOVE
    return going_on((replace(before, spent=before.spent + extra) if extra else before).plus(move))


def seal(before: Progress, player: int, nonce: str, seal: str, masked: str = "") -> Progress:
    new = Commitment(player, nonce, before.place_of(player), seal, masked=masked)
    early = sorted((*before.early, new), key=lambda held: held.place)
    progress = replace(before, spent=before.spent + 1 + len(masked) // (4 * queries.MAX_MOVE))
    while early and early[0].place == len(progress.moves):
        progress = replace(progress.plus(HIDDEN), commitments=(*progress.commitments, early.pop(0)))
    return going_on(replace(progress, early=tuple(early), settled=len(progress.moves)))


def pledge(before: Progress, player: int, nonce: str, pledge: str) -> Progress:
    contributions = (*before.contributions, Contribution(player, nonce, pledge))
    return replace(
        before, contributions=contributions, sharing=len(before.duties) == 1, spent=before.spent + 3
    )


def share(before: Progress, player: int, share: str) -> Progress:
    part = next(part for part in before.contributions if part.player == player)
    if hashes.pledge_of(player, share) != part.pledge:
        raise ValueError("That share is not the one that was pledged.")
    contributions = (
        each._replace(share=share) if each is part else each for each in before.contributions
    )
    return going_on(replace(before, contributions=tuple(contributions)))


def open_secret(before: Progress, player: int, key: str) -> Progress:
    shut = before.next_to_open(player)
    is_seal = isinstance(shut, Commitment) and not shut.dealt  # Its move is needed to check it.
    if not shut or not (is_seal or hashes.share_of(key) == shut.lock):
        raise ValueError("That key is not the one that was pledged.")
    if before.deck and not isinstance(shut, Commitment):
        return going_on(replace(before, deck=before.deck.opened(player, key)))
    opened = (held._replace(key=key) if held is shut else held for held in before.commitments)
    return going_on(replace(before, commitments=tuple(opened)))


def drawn_by_agreement(before: Progress) -> Progress:
    stopped = replace(before, stopped=True, draw_agreed=True, contributions=(), sharing=False)
    return going_on(replace(stopped, early=()))


def undone(before: Progress, player: int) -> Progress | None:
    """Without the last choice of a player who is to move, if nobody has learnt from it."""
    if before.run and (unsealed := _without_last_seal(before, player)):
        return unsealed
    for place in reversed(range(before.settled, len(before.moves))):
        position, move = before.positions[place], before.moves[place]
        if position.turn != player or before.early or queries.cards_shown(position, move):
            break
        if before.is_choice(place):
            return before.back_to(place)
    return None


def _without_last_seal(before: Progress, player: int) -> Progress | None:
    """If it is of the run that goes on. The others' later seals are then early again."""
    sealed = {held.place: held for held in before.commitments + before.early if not held.dealt}
    first = len(before.moves)
    while first - 1 in sealed:
        first -= 1
    ahead = before.positions[first:-1] + before.run
    own = (
        place
        for place, position in enumerate(ahead, first)
        if place in sealed
        and position.turn == player
        and not queries.is_forced(before.game, position)
    )
    if (last := max(own, default=None)) is None:
        return None
    count = min(last, len(before.moves))
    kept = (held for held in sealed.values() if held.place < last or held.player != player)
    return replace(
        before.back_to(count),
        settled=count,
        commitments=tuple(held for held in before.commitments if held.place < count),
        early=tuple(held for held in kept if held.place >= count),
    )
