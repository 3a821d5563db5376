"""What happens in a game with no entry: a roll is made, cards are dealt, secrets are shown."""

from dataclasses import replace

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN, REVEAL
from parlor_client.table.log import commitments as hashes
from parlor_client.table.log.commitments import Commitment
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.log.progress import Progress


def going_on(progress: Progress) -> Progress:
    """Takes every step that waits for nobody."""
    if progress.sharing:
        return progress if progress.duties else going_on(_rolled(progress))
    if progress.opening:
        return progress if progress.duties else going_on(_opened(progress))
    deck, position = None if progress.at_limit else progress.deck, progress.position
    if deck and deck.pending and progress.active:
        return progress if deck.dealing(progress.active) else going_on(_dealt(progress))
    if progress.parting:
        return going_on(_parted(progress))
    if deck and queries.draws_from(position) is not None:
        return going_on(replace(progress, deck=deck.drawing(position, len(progress.moves))))
    turn = None if progress.ended else position.turn
    return replace(progress, stopped=True) if turn == REVEAL or turn in progress.gone else progress


def _rolled(before: Progress) -> Progress:
    """One roll serves all chance moves in a row, since nobody decides anything between them."""
    roll, progress = hashes.roll_of(before.contributions), before
    dealt: dict[int, list[int]] = {}
    while not progress.ended and not progress.at_limit and queries.is_roll(progress.position):
        place, owner = len(progress.moves), queries.secret_of(progress.position)
        if owner is None:
            progress = progress.plus(hashes.pick(progress.position.moves(), "outcome", roll, place))
        else:
            dealt.setdefault(owner, []).append(place)
            progress = progress.plus(HIDDEN)
    commitments = before.commitments + tuple(
        Commitment(player, nonce, len(before.moves), share, roll, tuple(dealt[player]))
        for player, nonce, _, share in sorted(before.contributions)
        if player in dealt and player not in before.gone
    )
    settled = len(progress.moves)
    return replace(
        progress, contributions=(), sharing=False, commitments=commitments, settled=settled
    )


def _dealt(before: Progress) -> Progress:
    assert before.deck
    draws = before.deck.pending
    progress = replace(before, deck=before.deck.dealt(), settled=len(before.moves) + len(draws))
    for draw in draws:
        progress = progress.plus(draw.card or HIDDEN)
    return progress


def _opened(before: Progress) -> Progress:
    """Replays the game with its true moves. Whoever has made a false one loses."""
    deck, moves, positions = before.deck, list(before.moves), list(before.positions)
    progress = replace(before, commitments=(), deck=None, settled=len(moves))
    if deck and (deck.cheat is not None or not before.active):
        return _stopped(progress, deck.cheat)
    known = deck.told | deck.cards if deck else {}  # A whisper stands in for a seal left shut.
    at = min([*(held.places[0] for held in before.commitments), *known, len(moves)])
    try:
        for place, move, position in before.unsealed(before.commitments, known):
            liar = deck.false_speaker(place, before.positions[place], move) if deck else None
            if liar is not None:
                return _stopped(progress, liar)
            moves[place], positions[place + 1], at = move, position, place + 1
    except ValueError:
        cheat = positions[at].turn
        return _won_in_spite_of(before, cheat) or _stopped(progress, cheat)
    progress = replace(progress, moves=PersistentList(moves), positions=PersistentList(positions))
    challenger = deck.challenger if deck else None
    return progress if challenger is None else _stopped(progress, challenger)


def _won_in_spite_of(before: Progress, cheat: int) -> Progress | None:
    """If the game is decided without the cheat's seals. Or a false key would spoil any win."""
    kept = tuple(held for held in before.commitments if held.player != cheat)
    if kept == before.commitments:
        return None
    rest = _opened(replace(before, commitments=kept, gone=(*before.gone, cheat), cheated=True))
    return rest if rest.is_played_out else None


def _stopped(progress: Progress, cheat: int | None) -> Progress:
    progress = replace(progress, stopped=True, contributions=(), sharing=False, early=())
    if cheat is None or cheat < 0:
        return progress
    return replace(progress, gone=(*progress.gone, cheat), cheated=True, draw_agreed=False)


def _parted(before: Progress) -> Progress:
    player, progress = before.parting[0], replace(before, parting=before.parting[1:])
    if before.ended:
        return progress
    rest = before.rest_without(player)
    if rest is None:
        return replace(progress, stopped=True)
    if rest == before.position:
        return progress
    return replace(progress.plus(f"{queries.LEFT}{player}"), settled=len(before.moves) + 1)
