"""Results that take a particular order of events."""

from parlor_client.games.kit import HIDDEN
from parlor_client.games.liars_dice import GAME
from parlor_client.games.liars_dice.rules import Bid, Position
from parlor_client.table.log import commitments, leaving, steps
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.log.progress import Progress

KEY = "a" * 32


def test_who_was_out_long_ago_gains_nothing_when_the_winner_leaves():
    progress = Progress(GAME, 3, PersistentList([Position((0, 1, 1), ("",) * 3, speaker=1)]))
    share = commitments.share_of(KEY)
    for player in (1, 2):
        progress = steps.pledge(progress, player, "", commitments.pledge_of(player, share))
    progress = steps.share(steps.share(progress, 1, share), 2, share)
    assert progress.position.hands == ("", HIDDEN, HIDDEN)
    # Two dice cannot show both bids, so one of them loses the bidder its last die.
    bids = (steps.move(progress, Bid(2, face, 1).move) for face in "12")
    calls = (steps.open_secret(steps.move(bid, "liar"), 2, KEY) for bid in bids)
    called = next(call for call in calls if steps.open_secret(call, 1, KEY).winners == (2,))
    assert steps.open_secret(leaving.without(called, 2), 1, KEY).winners == (1,)
