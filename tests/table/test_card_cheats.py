"""Modified pages at a table with cards. Each is refused at once, or named by the audit."""

from dataclasses import replace

import pytest
from nacl.bindings import crypto_core_ed25519_add

from parlor_client.games.kit import HIDDEN
from parlor_client.table.fair import masks, whispers
from parlor_client.table.log.entries import (
    Audit,
    CardMove,
    Challenge,
    DeckKey,
    Move,
    Open,
    Resign,
    Shuffle,
    TurnUp,
    Unlock,
    Whisper,
)
from parlor_client.table.log.piles import POINT_BYTES, split
from parlor_client.table.sync.notices import Fault
from parlor_client.table.wire.messages import Status
from tests.table.card_games import CARDS, TILES, arriving, hand_of, play_cards
from tests.table.modified import branch, entries_of, falsify, hijack, play_until_named, show, tell
from tests.table.world import World

pytestmark = pytest.mark.usefixtures("party")

SMALL_ORDER = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
OFF_THE_CURVE = (2).to_bytes(32, "little")


def table_with_cheat(world, game, cheat, *falsehood):
    world.relay.delays, people = lambda sent: [0.01], []
    for person in arriving(world, game, 3):
        people.append(person)
        if len(people) == cheat + 1:
            falsify(person, *falsehood)
    world.run(3)
    return people


def with_points(change):
    return lambda step: replace(step, points=b"".join(change([*split(step.points, POINT_BYTES)])))


def _marked(points):
    return [crypto_core_ed25519_add(points[0], SMALL_ORDER), *points[1:]]


FALSE_PASSES = {
    "off the curve": lambda points: [OFF_THE_CURVE, *points[1:]],
    "of small order": lambda points: [SMALL_ORDER, *points[1:]],
    "marked": _marked,
    "a card twice, under a mark": lambda points: [*_marked(points)[:1], points[0], *points[2:]],
    "swapped": lambda points: [points[1], points[0], *points[2:]],
}


@pytest.mark.parametrize("cheat", [0, 2])
@pytest.mark.parametrize("number", [0, 1], ids=["mix", "lock"])
@pytest.mark.parametrize("change", FALSE_PASSES.values(), ids=FALSE_PASSES)
def test_a_false_shuffle_is_found_and_its_maker_loses(world, change, number, cheat):
    people = table_with_cheat(world, "tricks", cheat, Shuffle, with_points(change), number)
    play_until_named(people, cheat)


def test_a_pass_with_a_point_twice_or_one_short_is_refused(world):
    ann, bea = world.company("tricks", 2)
    log = bea.table.log
    state, (entry, _, _) = next(s for s in log.steps() if isinstance(s[1].entry, Shuffle))
    for points in entry.points[:32] * len(CARDS), entry.points[32:]:
        with pytest.raises(ValueError, match="A pass has"):
            branch(ann, log.until(state.mark.length), replace(entry, points=points))


@pytest.mark.parametrize("game", ["tricks", "shed"])
@pytest.mark.parametrize("cheat", [0, 1, 2])
def test_false_keys_for_the_cards_of_others_are_found_at_once(world, game, cheat):
    people = table_with_cheat(
        world, game, cheat, Unlock, lambda s: replace(s, slot_keys=s.slot_keys[::-1])
    )
    assert people[cheat - 1].table.log.finished_game
    play_until_named(people, cheat)


def test_a_key_that_nobody_can_whisper_to_is_found(world):
    people = table_with_cheat(
        world, "tricks", 1, DeckKey, lambda s: replace(s, public_key="0" * 64)
    )
    play_until_named(people, 1)


def test_nonsense_for_a_passed_card_is_found(world):
    people = table_with_cheat(world, "tricks", 1, Whisper, lambda s: replace(s, boxes=(b"x" * 99,)))
    play_until_named(people, 1)


def test_passing_another_card_than_the_sealed_one_is_found(world):
    ann, bea, cy = people = world.company("tricks", 3)
    honest = bea.table.secrets._dealing.whisper
    other = hand_of(bea)[1]
    bea.table.secrets._dealing.whisper = lambda *at: honest(*at[:-1], (other,) * 99)
    for person in people:
        person.act(Move, hand_of(person)[0])
    assert other in hand_of(cy)
    ann.act(Resign)
    world.run(4)
    assert ann.table.log.finished_game.progress.gone == (0, 1)


def _after_passing(world):
    people = world.company("tricks", 3)
    passed = hand_of(people[0])[0]
    for person in people:
        person.act(Move, hand_of(person)[0])
    return people, passed


def test_nobody_plays_a_card_that_they_do_not_hold(world):
    (ann, bea, cy), passed = _after_passing(world)
    true = ann.table.secrets.as_entry(ann.state, Move(0, hand_of(ann)[0]))
    deck, log = ann.state.progress.deck, bea.table.log
    given = next(draw for draw in deck.draws if (draw.owner, draw.holder) == (0, 1))
    given_key = masks.kept_key(deck, given, ann.table.secrets._deck_key(ann.state, 0))
    hijack(ann)
    for lie in (
        Move(0, true.move),
        replace(true, move=hand_of(cy)[0]),
        replace(true, keys=("0" * 32,)),
        replace(true, draws=(2,)),
        replace(true, draws=(), keys=()),
        CardMove(0, passed, 0, (given.place,), (given_key,)),
    ):
        tell(ann, lie)
        assert bea.table.log is log
        assert bea.table.exchange.peers[ann.member].fault is Fault.ILLEGAL
    tell(ann, true)
    assert bea.state.position.played == (true.move,)


@pytest.mark.not_quick
def test_a_revoke_is_found_at_the_end_of_the_hand():
    for seed in range(20):
        (ann, bea, cy), _ = _after_passing(World(seed))
        ann.act(Move, hand_of(ann)[0])
        if wrong := set(hand_of(bea)) - set(bea.view.position.moves()):
            break
    secrets = bea.table.secrets
    known = secrets._dealing.known(bea.state.progress, 1, secrets._deck_key(bea.state, 1))
    rest = [card for card in hand_of(bea) if card != min(wrong)]
    hijack(bea)

    def lay(card):
        draws = known.showing(ann.state.progress.deck, 1, [card])
        tell(bea, CardMove(1, card, 0, draws, (known.keys[draws[0]],)), after=ann.table.log)

    for card in min(wrong), *rest:
        lay(card)
        play_cards([cy, ann], 1 if card == rest[-1] else 2)
    bea.reload()
    play_until_named([ann, bea, cy], 1)


def test_a_false_challenge_loses(world):
    people = world.company("tricks", 3)
    people[1].act(Challenge)
    play_until_named(people, 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda step: replace(step, moves=(), cheats=(0,)),
        lambda step: replace(step, moves=step.moves[::-1]),
    ],
    ids=["accuses", "misreads"],
)
def test_a_false_audit_is_refused(world, change):
    ann, bea = people = world.company("tricks", 2)
    falsify(bea, Audit, change)
    play_cards(people, 2)
    ann.act(Resign)
    world.run(3)
    assert not ann.state.over
    assert ann.table.exchange.peers[bea.member].fault is Fault.ILLEGAL


def test_a_card_that_is_turned_up_cannot_be_chosen(world):
    ann, bea = world.company("shed", 2)
    lie = lambda step: replace(step, card=min(set(TILES) - {step.card}))  # noqa: E731
    falsify(bea, TurnUp, lie)
    ann.act(Move, "turn")
    assert ann.state.moves[-1] == "turn"
    assert ann.table.exchange.peers[bea.member].fault is Fault.ILLEGAL


@pytest.mark.parametrize("keys", [b"x" * 16, b"x"])
def test_false_keys_outside_the_log_show_no_card_and_accuse_nobody(world, keys):
    ann, bea = world.company("shed", 2)
    hijack(bea)
    ann.act(Move, "draw")
    bea.forge(Status(ann.table.log.head, rules=ann.table.status.rules, slot_keys=keys))
    assert (len(hand_of(ann)), entries_of(ann, Challenge)) == (2, [])
    assert ann.table.secrets._dealing.overheard == {1: (len(ann.state.moves), keys)}


def test_all_the_others_together_cannot_read_a_hand(world):
    ann, *others = world.company("shed", 3)
    deck = ann.state.progress.deck
    for person in others:
        deck = deck.opened(person.seat, person.table.secrets._deck_key(person.state, person.seat))
    unread = [draw for draw in deck.draws if draw.owner == 0]
    unread.append(unread[0]._replace(slot=len(TILES) - 1, keys=()))  # And one of the stock.
    for draw in unread:
        with pytest.raises(masks.FalseCardError):
            masks.card_of(ann.tab.crypto, deck, draw)


def test_a_whisper_is_as_long_for_one_move_as_for_another(world):
    people = world.company("tricks", 2)
    play_cards(people, 2)
    deck, crypto = people[0].state.progress.deck, people[0].tab.crypto
    told = (whispers.Told(move, ()) for move in ("spy", "villager"))
    boxes = [whispers.boxes_for(crypto, deck, deck.secrets[0], "k", each)[0] for each in told]
    assert len(boxes[0]) == len(boxes[1])


def test_a_page_that_has_opened_its_cards_does_not_go_back_to_playing_them(world):
    """Bea opens on Cy's challenge, and Ann then outranks that with a move for the old place."""
    (ann, bea, cy), _ = _after_passing(world)
    move = ann.table.secrets.as_entry(ann.state, Move(0, hand_of(ann)[0]))
    before = ann.table.log
    hijack(ann)
    cy.act(Challenge)
    world.run(3)
    assert (
        1 in bea.state.progress.deck.shut
    )  # Her page waits for Ann, but would not for a computer.
    bea.act(Open, bea.table.secrets.next_opening(bea.state, 1).key)
    assert 1 not in bea.state.progress.deck.shut
    hijack(cy)
    show(ann, branch(ann, before, move))
    assert bea.state.progress.opening
    assert HIDDEN in bea.state.moves
