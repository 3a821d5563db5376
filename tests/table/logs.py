"""Logs made directly, with no table. Their entries are legal, and nobody has signed them."""

from hypothesis import strategies as st

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.table.log import rules
from parlor_client.table.log.entries import (
    Admit,
    Answer,
    Ask,
    Choose,
    HandOver,
    Leave,
    Move,
    Next,
    Rekey,
    Remove,
    Rename,
    Resign,
    Seen,
    Setup,
    Signed,
    Switch,
    Touch,
)
from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Checkpoint
from parlor_client.table.log.occupants import Occupant

FOUR, LINKAGE, BOXES = GAMES["four-in-a-row"], GAMES["linkage"], GAMES["dots-and-boxes"]
ANN, BEN, CLEO, DAN = "a" * 32, "b" * 32, "d" * 32, "e" * 32
ROOM_KEY, NEW_KEY = "1" * 32, "2" * 32
DRAW = "455714637617614767242476316455122212535333"


def admit(to, member, by=0, touched=True):
    return Admit(by, to, member, 2 * member, "Zoë", touched)


SEATED = (admit(1, BEN),)
STARTED = *SEATED, Choose(0, 0, starts=True)


def log_of(*entries, game=FOUR, seats=2, clock=None):
    """Ann has created the room."""
    setup = Setup(game.slug, terms_for(game, seats)._replace(clock=clock))
    first = Checkpoint.first("f" * 32, setup, Occupant(ANN, "Ann", 2 * ANN), ROOM_KEY)
    return extended(Log.at(first), *entries)


def extended(log, *entries):
    """A string among the entries is a move by whoever's turn it is."""
    for each in entries:
        entry = Move(log.state.to_move, each) if isinstance(each, str) else each
        log = log.extend([Signed(entry, entry.seat)])
    return log


def legal_entries(state):
    entries = []
    for seat, other in (0, 1), (1, 0):
        entries += [admit(other, who, by) for who in (ANN, BEN, CLEO) for by in (seat, other)]
        entries += [Choose(seat, side, starts) for side in (0, 1) for starts in (True, False)]
        entries += [kind(seat) for kind in (Leave, Resign, Ask, Next, Seen, Touch)]
        entries += [
            Answer(seat, True),
            Answer(seat, False),
            Rename(seat, "Zoë"),
            Remove(seat, other),
        ]
        entries += [Rekey(seat, NEW_KEY, (DAN,)), HandOver(seat, 2 * DAN), Switch(seat, None)]
        entries.append(Switch(seat, Setup(LINKAGE.slug, terms_for(LINKAGE))))
    return [entry for entry in entries if rules.allows(state, entry)]


@st.composite
def logs(draw):
    """Any legal log of either game."""
    log = log_of(game=draw(st.sampled_from([FOUR, LINKAGE])))
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 80))):
        state = log.state
        if state.to_move is not None and state.seats[state.to_move] and random.random() < 0.75:
            log = extended(log, random.choice(state.position.moves()))
        else:
            log = extended(log, random.choice(legal_entries(state)))
    return log.trimmed()
