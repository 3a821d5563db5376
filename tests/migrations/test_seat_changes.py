"""Parlor 1 let seats change hands at any moment of a roll. The game must replay the same today."""

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.storage.migrations.format_1 import OldCheckpoint
from parlor_client.storage.migrations.games import Translation
from parlor_client.table.log.commitments import pledge_of, share_of
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.marks import Mark

MEMBERS = [digit * 32 for digit in "abd"]
KEY = "01" * 16


def liars_dice():
    terms = terms_for(GAMES["liars-dice"], 3, dice="3")
    base = OldCheckpoint(Mark(0, "0" * 32), terms, (None,) * 3, (0,) * 3, 0, 0)
    sits = [("sit", seat, member, "") for seat, member in enumerate(MEMBERS)]
    return Translation("liars-dice", MEMBERS[0], base, sits)


def step(game, seat):
    """Seat 1 bids too much, and is called."""
    state = game.log.state
    moves = state.position.moves()
    bids = [move for move in moves if move != "liar"]
    move = "liar" if not bids else bids[-1] if seat == 1 else bids[0]
    by_duty = {
        Duty.PLEDGE: ("pledge", seat, "00" * 8, pledge_of(seat, share_of(KEY))),
        Duty.SHARE: ("share", seat, share_of(KEY)),
        Duty.OPEN: ("open", seat, KEY),
        Duty.MOVE: ("move", seat, move),
    }
    game.add(by_duty[state.duties[seat]])


def play_until(game, condition):
    while not condition(game.log.state):
        step(game, min(game.log.state.duties))


def test_pledges_began_again_when_somebody_left_who_had_no_dice():
    play_until(game := liars_dice(), lambda state: 1 not in state.in_play)
    step(game, 0)
    game.add(("vacate", 1))
    assert game.log.state.duties == {0: Duty.PLEDGE, 2: Duty.PLEDGE}


def test_a_newcomer_may_sit_where_a_share_of_the_roll_has_been_left():
    play_until(game := liars_dice(), lambda state: state.progress.sharing)
    step(game, 1)
    game.add(("vacate", 1))
    game.add(("sit", 1, "e" * 32, ""))
    assert game.log.state.duties == {0: Duty.SHARE, 2: Duty.SHARE}
