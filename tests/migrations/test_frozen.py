"""What any release has saved or put in a link must go on working."""

import json
from pathlib import Path
from random import Random

import pytest

from parlor_client.games.queries import Clock, Terms
from parlor_client.links import reviews
from parlor_client.links.hand_over import seat_in
from parlor_client.platforms.sodium import Sodium
from parlor_client.play.greeting import way_back
from parlor_client.storage.clocks import saved_time
from parlor_client.storage.migrations import format_1
from parlor_client.storage.recent import recent_games
from parlor_client.storage.saves import Saves
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log.entries import Move
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.occupants import Score
from parlor_protocol.from_client import Rebuild
from tests.migrations import later_samples, samples
from tests.migrations.browsers import come_back, storage_with
from tests.migrations.samples import MEMBER
from tests.table.party import party  # noqa: F401
from tests.table.world import World

BEN = "b" * 32
# Saves of tables with seats, dice and secrets, with what their seats saw. Never edit one.
VERSION_2 = json.loads(Path(__file__).with_name("version_2.json").read_text())


def opened(saved):
    saves = Saves(storage_with(saved))
    (ticket,) = saves.tickets()
    return ticket, saves.log(ticket)


def seen_by(ticket, log):
    seat = log.state.seat_of(ticket.member)
    return list(Secrets(ticket.seeds, Random(0), Sodium()).view(log.state, seat).moves)


def test_a_saved_seat_opens_with_its_score_and_its_unconfirmed_move():
    ticket, log = opened(samples.saved())
    assert (ticket.member, ticket.player, ticket.room.name) == (MEMBER, "Zoë", "Blue Fox")
    assert (log.state.members, list(log.state.moves)) == ([BEN, MEMBER], ["3"])
    assert [log.state.score(who) for who in (BEN, MEMBER)] == [Score(BEN), Score(MEMBER, 1)]
    assert log.state.opening.after == Mark(8, "bb980e651e0fbb38a9ddb6a0290ea579")
    assert not log.state.access.by_name


def test_every_seat_makes_the_same_room_in_place_of_the_old_one():
    """A release that worked out another nonce or key would split the table."""
    ticket, _ = opened(samples.saved())
    label, nonce = "four-in-a-row--needs-parlor-2", "69846f6518b9cf5e2a5f61f0b28b89f4"
    wanted = Rebuild("Blue Fox", label, nonce, (BEN, MEMBER), shared=True, replaces="e" * 32)
    assert way_back(ticket, leaving=False, may_rebuild=True) == wanted
    assert ticket.private_key == "0081605a3d8d60d673de2065a53841463ac4281667dc40359cf0750b0809bf63"


@pytest.mark.parametrize("text", samples.TICKETS + later_samples.TICKETS)
def test_every_kind_of_ticket_opens_with_no_record(text):
    old, (ticket, log) = json.loads(text), opened({f"parlor.ticket.{MEMBER}": text})
    assert (log, ticket.holds_seat, ticket.level) == (None, True, old["level"])
    assert (ticket.setup.game, ticket.room and ticket.room.replaces) == (old["game"], old["room"])
    assert bool(ticket.room and ticket.room.strangers) == (old["company"] == "stranger")
    assert set(ticket.people) == {MEMBER, old["partner"] or MEMBER}


def test_a_seat_that_was_given_up_stays_so():
    saves = Saves(storage_with(samples.saved() | {"parlor.given-up": samples.GIVEN_UP}))
    assert saves.tickets() == []
    assert saves.is_given_up(seat_in(later_samples.HAND_OVER)[0])
    Saves(storage := storage_with({})).give_up(opened(samples.saved())[0])
    assert storage.items == {"parlor.given-up": samples.GIVEN_UP}


def test_recent_games_open():
    Saves(storage := storage_with(samples.saved())).prune()
    (game,) = recent_games(storage)
    review = reviews.Review.from_fragment(game.fragment)
    assert (game.outcome, review.moves, review.resigned_side) == ("won", ("4", "4"), 1)
    assert storage.items["parlor.recent"] == samples.RECENT


def test_the_name_on_a_card_counts():
    record = later_samples.RECORD.replace('"version":9,"name":"Zoë"', '"version":9,"name":"Zed"')
    ticket, _ = opened(samples.saved(record=record))
    assert (ticket.player, opened(samples.saved(record=later_samples.RECORD))[0].player) == (
        "Zed",
        "Zoë",
    )


def test_a_paged_record_opens_unless_a_page_has_changed():
    saved, key = samples.saved(record=later_samples.PAGED_RECORD), f"parlor.page.{MEMBER}.0"
    whole = opened(samples.saved(record=later_samples.RECORD))[1]
    assert opened(saved | {key: later_samples.PAGE})[1].head == whole.head
    assert opened(saved | {key: later_samples.PAGE.replace('"4"', '"5"')})[1] is None


def test_a_saved_clock_goes_on_where_it_stood():
    """The sample is of a log of 5 entries, in which the first seat has thought for 1.5 s."""
    history = json.loads(samples.HISTORY)
    clock = {"seconds": 60, "increment": 2}
    history["base"]["terms"] = {"seats": 2, "options": [], "clock": clock}
    history["entries"] = [
        {"type": "sit", "seat": 0, "member": MEMBER, "name": ""},
        {"type": "sit", "seat": 1, "member": BEN, "name": ""},
        {"type": "choose", "seat": 0, "side": 0, "starts": True},
        *({"type": "move", "seat": seat, "move": "4"} for seat in (0, 1)),
    ]
    saved = samples.saved(record=json.dumps({"format": 1, "history": history}))
    saved[f"parlor.time.{MEMBER}"] = later_samples.KEPT_TIME
    Saves(storage := storage_with(saved)).prune()
    assert saved_time(storage, MEMBER).seen == (1500, 0)

    world = World()
    world.run(3 * 24 * 3600)
    person = come_back(world, saved)
    person.act(Move, "3")
    world.run(300)
    assert not person.state.over
    assert person.state.clocks.left == (pytest.approx(60_500, abs=500), 60_000)


@pytest.mark.parametrize("sample", VERSION_2.values(), ids=VERSION_2)
@pytest.mark.usefixtures("party")
def test_a_seat_with_secrets_opens_with_them(sample):
    ticket, log = opened(sample["saved"])
    assert seen_by(ticket, log) == sample["sees"]
    assert reviews.Review.from_fragment(sample["review"]).positions[-1] == log.state.position


def test_two_saves_of_one_table_play_on_and_open_their_old_dice():
    world, names = World(), ("host of Liar's Dice", "guest at Liar's Dice")
    people = [come_back(world, VERSION_2[name]["saved"]) for name in names]
    world.run(3)
    for move in ("1x2", "liar"):
        next(each for each in people if each.seat in each.state.movers).act(Move, move)
    world.run(3)
    assert [list(each.state.moves[5:7]) for each in people] == [["234", "55"]] * 2


def test_every_entry_but_a_charge_is_in_a_sample():
    """The release's own simulations make those: see tests/release."""
    kinds = set()
    for saved in (samples.saved(), *(sample["saved"] for sample in VERSION_2.values())):
        (member,) = (key.rpartition(".")[2] for key in saved if ".record." in key)
        kinds |= {entry[0] for entry in format_1.saved_record(storage_with(saved), member).entries}
    assert kinds | {"charge"} == set(format_1._FIELDS)


def test_a_hand_over_link_opens_the_same_seat_as_its_save():
    (ticket, log), (saved, saved_log) = seat_in(later_samples.HAND_OVER), opened(samples.saved())
    assert (ticket.member, ticket.private_key) == (saved.member, saved.private_key)
    assert (ticket.room, log.head) == (saved.room, saved_log.head)


@pytest.mark.usefixtures("party")
def test_a_hand_over_link_opens_with_its_secret():
    assert seen_by(*seat_in(later_samples.HAND_OVER_WITH_SECRET)) == ["paper"]


def test_a_hand_over_link_opens_with_its_terms():
    ticket, log = seat_in(later_samples.HAND_OVER_WITH_TERMS)
    assert ticket.setup.terms == log.state.terms == Terms(3, (("size", "3"),), Clock(60, 2))
    assert (len(ticket.people), list(log.state.moves)) == (3, ["a1b1"])


@pytest.mark.parametrize(
    ("fragment", "moves", "facts"),
    [
        (
            "review/dots-and-boxes,3-players,size-3/a1b1-a1a2/red-starts",
            "a1b1 a1a2",
            {"terms": Terms(3, (("size", "3"),)), "sides": (1, 2, 0)},
        ),
        (
            "review/liars-dice,3-players,dice-3/446-334-226-2x4-liar-%3F-%3F-%3F-%212",
            "446 334 226 2x4 liar ? ? ? !2",
            {"terms": Terms(3, (("dice", "3"),))},
        ),
        (
            "review/four-in-a-row/4-4-3/red-out-of-time",
            "4 4 3",
            {"resigned_side": 1, "on_time": True},
        ),
    ],
    ids=["terms", "secrets and leaving", "on time"],
)
def test_a_review_link_is_read_and_written_alike(fragment, moves, facts):
    review = reviews.Review.from_fragment(fragment)
    assert (review.moves, review.damage, review.fragment) == (tuple(moves.split()), None, fragment)
    assert {name: getattr(review, name) for name in facts} == facts
