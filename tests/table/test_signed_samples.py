"""Saved games 3, saved clocks 2, the links of Parlor 2 and letters 1 keep opening."""

import json
from base64 import b64decode
from typing import get_args

import pytest

from parlor_client.links.hand_over import seat_in
from parlor_client.links.invites import Invite
from parlor_client.links.reviews import Review
from parlor_client.storage.clocks import save_time, saved_time
from parlor_client.storage.saves import Saves
from parlor_client.storage.undelivered import save_delivery, saved_delivery
from parlor_client.table.log import signatures
from parlor_client.table.log.entries import Entry
from parlor_client.table.privacy.letters import overflow_token
from parlor_client.table.sync.mail import Delivery
from tests.table.signed_samples import CARD_SAVES, KIT_SAVES, SAMPLES, sample_of, storage_with
from tests.table.virtual import FickleStorage
from tests.table.world import Person

pytestmark = pytest.mark.usefixtures("party", "kit_games")
SAVES = SAMPLES["saves"] | KIT_SAVES | CARD_SAVES


def saved_seat(sample):
    saves = Saves(storage_with(sample))
    (ticket,) = saves.tickets()
    return ticket, saves.log(ticket)


def opened(world, sample):
    return Person(world, saved_seat(sample)[0], storage_with(sample))


@pytest.mark.parametrize("name", SAVES)
def test_a_saved_game_opens_with_its_secrets_score_and_signatures(world, name):
    sample = SAVES[name]
    person = opened(world, sample)
    # Opening it writes to storage. The next test compares that.
    assert sample_of(person) | {"storage": sample["storage"]} == sample
    signatures.check(person.tab.crypto, person.table.log.steps())


@pytest.mark.parametrize("name", SAVES)
def test_it_is_saved_alike(name, monkeypatch):
    """The game is given the edition that it had then, which changes with every field of `Game`."""
    ticket, log = saved_seat(SAVES[name])
    stored = json.loads(SAVES[name]["storage"][f"parlor.log.{ticket.member}"])
    monkeypatch.setattr("parlor_client.storage.logs.edition", lambda game: stored["rules"])
    assert Saves(storage := FickleStorage()).keep(ticket, log)
    assert storage.items.items() <= SAVES[name]["storage"].items()


def test_every_kind_of_entry_is_in_some_sample():
    logs = (saved_seat(sample)[1] for sample in SAVES.values())
    assert {type(each.entry) for log in logs for each in log.entries} == set(get_args(Entry))


def test_a_saved_clock_opens_and_is_saved_alike():
    sample = SAVES["on a clock"]
    member, storage = saved_seat(sample)[0].member, FickleStorage()
    time = saved_time(storage_with(sample), member)
    assert (time.running, time.seen[1] // 1000) == ((1,), 20)
    save_time(storage, member, time)
    assert json.loads(storage.items[f"parlor.clock.{member}"])["format"] == 2
    assert storage.items.items() <= sample["storage"].items()


@pytest.mark.parametrize(
    ("stored", "delivery"),
    [
        ('{"format":1,"kept":false}', Delivery.ON_DEVICE),
        ('{"format":1,"kept":true}', Delivery.KEPT),
    ],
)
def test_a_note_of_an_undelivered_move_opens_and_is_saved_alike(stored, delivery):
    member, storage = "0a" * 16, FickleStorage()
    items = {f"parlor.undelivered.{member}": stored}
    assert saved_delivery(storage_with({"storage": items}), member) is delivery
    save_delivery(storage, member, delivery)
    assert storage.items == items


def test_an_invite_link_is_read_and_written_alike():
    invite = Invite("Blue Föx", "0123456789abcdef" * 2, "fedcba9876543210" * 2)
    assert (Invite.from_fragment(SAMPLES["invite link"]), invite.fragment) == (
        invite,
        SAMPLES["invite link"],
    )


@pytest.mark.parametrize(
    ("fragment", "moves", "is_drawn"),
    [
        ("review/partners/pass-again/drawn", ("pass", "again"), True),
        ("review/secret-word/~d1~87~d0~b0~d0~b9-th~c3~a9", ("чай", "thé"), False),
    ],
    ids=["an agreed draw", "free text"],
)
def test_a_review_link_is_read_and_written_alike(fragment, moves, is_drawn):
    review = Review.from_fragment(fragment)
    assert (review.moves, review.draw_agreed, review.damage) == (moves, is_drawn, None)
    assert review.fragment == fragment


def test_a_room_key_leads_to_the_same_overflow_mailbox():
    assert overflow_token("fedcba9876543210" * 2) == "30ef9fee0973da464eb84f39b3939a5a"


def test_a_hand_over_link_takes_its_seat_with_its_dice(world):
    sample = SAVES["with dice, and a seat on offer"]
    old = opened(world, sample)
    world.run(3)
    new = world.open_link(SAMPLES["hand-over links"]["in a room"])
    world.run(5)
    assert (new.seat, [*new.view.moves], old.session.ended) == (0, sample["moves as seen"], True)


def test_a_hand_over_link_opens_a_game_against_the_computer():
    ticket, log = seat_in(SAMPLES["hand-over links"]["against the computer"])
    assert (ticket.level, [*log.state.moves]) == (
        "easy",
        SAVES["against the computer"]["moves as seen"],
    )


def test_a_letter_brings_a_sleeping_seat_the_new_key_and_the_move(world):
    letter = SAMPLES["letter"]
    sleeper = opened(world, SAVES["asleep"])
    key = sleeper.state.access.key
    sleeper.table.read({letter["writer"]: b64decode(letter["base 64"])})
    assert (sleeper.moves, sleeper.state.access.key == key) == ("123", False)
