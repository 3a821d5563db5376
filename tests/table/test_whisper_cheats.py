"""A whisper is read by its listeners alone, so nobody else can refuse what is in it."""

from dataclasses import dataclass, replace

import pytest

from parlor_client.games import GAMES
from parlor_client.table.fair import whispers
from parlor_client.table.log.entries import Move, Whisper
from tests.table.card_games import SHED, Shed, hand_of, play_cards
from tests.table.modified import entries_of, falsify, play_until_named

pytestmark = pytest.mark.usefixtures("party")


def tell_instead(person, **lie):
    """The page's first whisper is well encrypted, but says this."""

    def change(step):
        state, crypto = person.state, person.tab.crypto
        deck, key = state.progress.deck, person.table.secrets._deck_key(state, person.seat)
        secret = deck.next_whisper(person.seat)
        told = whispers.Told(person.view.moves[secret.place], ())._replace(**lie)
        return replace(step, boxes=whispers.boxes_for(crypto, deck, secret, key, told))

    falsify(person, Whisper, change)


def test_a_passed_card_with_a_key_that_no_log_can_hold_is_challenged(world):
    """With its owner's keys open, any key opens it. Its receiver could then never play it."""
    ann, bea, _ = people = world.company("tricks", 3)
    ann.session.act(ann.table.secrets.next_opening(ann.state, 0))
    tell_instead(ann, keys=("no key",))
    for person in people:
        person.act(Move, hand_of(person)[0])
    world.run(4)
    assert bea.table.log.finished_game
    play_until_named(people, 0)


@dataclass(frozen=True)
class Hinting(Shed):
    """After the deal, the first player gives the second a hint."""

    hint: str = ""

    @property
    def secret_of(self):
        return super().secret_of if self.due or self.hint else (0, 1)

    def moves(self):
        return super().moves() if self.due or self.hint else ["h1", "h2"]

    def cards_shown(self, move):
        return () if move[0] == "h" else super().cards_shown(move)

    def play(self, move):
        if self.due or self.hint:
            return super().play(move)
        if move not in ("?", *self.moves()):
            raise ValueError("Give a hint.")
        return replace(self, hint=move)


@pytest.mark.parametrize("move", ["", "!9", "!2", "?"])
def test_a_whisper_that_is_no_move_never_reaches_the_rules(world, monkeypatch, move):
    start = lambda seats=2: Hinting(**vars(SHED.start(seats)))  # noqa: E731
    monkeypatch.setitem(GAMES, "shed", replace(SHED, start=start))
    ann, bea, _ = people = world.company("shed", 3)
    tell_instead(ann, move=move)
    ann.act(Move, "h1")
    world.run(4)
    assert bea.table.log.finished_game
    play_until_named(people, 0)


def test_a_whisper_cannot_fill_the_log(world):
    ann, bea = people = world.company("tricks", 2)
    falsify(ann, Whisper, lambda step: replace(step, boxes=(b"x" * 20_000,)))
    play_cards(people, 2)
    assert [each for each in entries_of(bea, Whisper) if each.seat == 0] == []
