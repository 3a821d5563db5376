import json
from dataclasses import replace
from random import Random

import pytest

from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import RoomAddress, Ticket
from parlor_client.table.log.entries import Choose
from tests.table.logs import ANN, admit, log_of
from tests.table.virtual import FickleStorage

TICKET = Ticket(
    secret="7" * 32, private_key="8" * 64, seeds=("9" * 32,), room=RoomAddress("e" * 32, "den")
)
LOG = log_of(admit(1, TICKET.member), Choose(0, 0, True), "4")
TICKET = replace(TICKET, setup=LOG.base.setup, people=(ANN, TICKET.member))


@pytest.fixture
def storage():
    return FickleStorage()


@pytest.fixture
def saves(storage):
    saves = Saves(storage)
    assert saves.keep(TICKET, LOG)
    return saves


def change(storage, kind, **fields):
    (key,) = storage.named(kind)
    storage.items[key] = json.dumps(json.loads(storage.items[key]) | fields)


def test_what_is_kept_comes_back(saves):
    assert (saves.tickets(), saves.log(TICKET).states) == ([TICKET], LOG.states)


@pytest.mark.parametrize(
    "fields",
    [
        {"format": 4},
        {"setup": {"game": "chess", "seats": 2, "options": []}},
        {"setup": None},
        {"secret": "0" * 32},
        {"private_key": ""},
        {"seeds": []},
        {"room": None},
        {"room": {"id": "e" * 32, "name": " ", "strangers": False}},
        {"load": 2**46 - 1},
    ],
    ids=str,
)
def test_a_ticket_that_leads_nowhere_is_not_listed_but_is_left_for_another_release(
    saves, storage, fields
):
    change(storage, "table", **fields)
    saves.prune()
    assert (saves.tickets(), len(storage.items)) == ([], 2)


@pytest.mark.parametrize(("old", "new"), [('"move":"4"', '"move":"5"'), ('"Ann"', '"Eve"')])
def test_a_log_that_is_legal_but_not_what_was_saved_counts_as_lost(saves, storage, old, new):
    (key,) = storage.named("log")
    storage.items[key] = storage.items[key].replace(old, new)
    assert saves.log(TICKET) is None


def test_a_ticket_that_does_not_fit_pushes_the_log_out_and_at_last_itself(saves, storage):
    storage.quota = storage.size
    renamed = replace(TICKET, room=TICKET.room._replace(name="x" * 60))
    assert not saves.keep(renamed, LOG)
    assert (saves.tickets(), saves.log(TICKET)) == ([renamed], None)
    storage.quota = storage.size
    assert not saves.keep(replace(renamed, player="Zoë"), LOG)
    assert storage.items == {}


def test_a_claim_outranks_every_earlier_one_even_if_the_clock_has_gone_back(saves):
    first = saves.claim(TICKET, epoch_ms=5000)
    second = saves.claim(TICKET, epoch_ms=10)
    assert (first.load, second.load) == (5000, 5001)
    assert (saves.claimed_elsewhere(first), saves.claimed_elsewhere(second)) == (True, False)


def test_pruning_keeps_every_seat_the_newest_other_tickets_and_other_peoples_keys(saves, storage):
    random = Random(2)
    tickets = [replace(TICKET, secret=random.randbytes(16).hex(), load=n + 1) for n in range(120)]
    seats, watched = tickets[:60], [replace(each, people=()) for each in tickets[60:]]
    for ticket in (*seats, *watched):
        saves.keep(ticket, None)
    storage.items |= {"parlor.log.orphan": "", "theirs": ""}
    saves.prune()
    assert saves.tickets() == [TICKET, *seats, *watched[10:]][::-1]
    assert set(storage.items) - set(storage.named("table")) == {
        f"parlor.log.{TICKET.member}",
        "theirs",
    }


def test_blocked_storage_raises_nothing(saves, storage):
    storage.blocked = True
    saves.prune()
    saves.give_up(saves.claim(TICKET, 1))
    assert not saves.keep(TICKET, LOG)
    assert (saves.tickets(), saves.log(TICKET)) == ([], None)
