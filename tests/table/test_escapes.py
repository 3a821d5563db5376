"""Ways round a bad hand, an audit or a loss, tried alone and with a friend."""

from dataclasses import dataclass, replace

import pytest

from parlor_client.games import GAMES
from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.games.queries import Clock, terms_for
from parlor_client.table.fair import masks
from parlor_client.table.log import rules
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Admit,
    Answer,
    Audit,
    Challenge,
    Choose,
    DeckKey,
    Leave,
    Move,
    OfferDraw,
    Open,
    Pledge,
    Resign,
    Share,
    Shuffle,
    Undo,
)
from tests.table.card_games import SHED, TRICKS, Shed, arriving, hand_of, play_cards
from tests.table.kit_games import STAKES, Stakes
from tests.table.modified import (
    branch,
    entries_of,
    falsify,
    hijack,
    play_until_named,
    show,
    tell,
    withhold,
)
from tests.table.results import in_step, wins
from tests.table.world import play

pytestmark = pytest.mark.usefixtures("party", "kit_games")


@dataclass(frozen=True)
class Hiding(Stakes):
    """The first player hides a coin before the game."""

    coin: str = ""

    @property
    def secret_of(self):
        return None if self.coin else 0

    def moves(self):
        return super().moves() if self.coin else ("heads", "tails")

    def play(self, move):
        if self.coin:
            return super().play(move)
        if move.lower() not in (HIDDEN, *self.moves()):
            raise ValueError("Heads or tails.")
        return replace(self, coin=move, turn=1)


@pytest.fixture
def hiding(monkeypatch):
    def start(seats=2):
        return Hiding(seats)

    game = replace(STAKES, sides=tuple("ABC"), fewest=2, start=start)
    monkeypatch.setitem(GAMES, "stakes", game)


def test_an_offer_of_a_draw_is_no_way_to_see_a_secret(world, hiding):
    """The offerer is to move, and so could outrank the consent with a move for the old place."""
    ann, bea = world.company("stakes", 2)
    ann.act(Move, "heads")
    bea.act(OfferDraw)
    hijack(bea)
    ann.act(Answer, True)
    world.run(10)
    assert entries_of(ann, Open) == []


def test_once_the_secret_is_shown_the_draw_stands(world, hiding):
    ann, bea = world.company("stakes", 2)
    ann.act(Move, "heads")
    bea.act(OfferDraw)
    before = bea.table.log
    ann.act(Answer, True)
    assert (bea.state.moves[0], bea.state.is_draw) == ("heads", True)
    hijack(bea)
    show(bea, branch(bea, before, "win"))
    assert ann.state.is_draw


def test_nor_is_a_friends_resignation(world, hiding, monkeypatch):
    monkeypatch.setattr(Hiding, "without", None)
    ann, bea, cy = world.company("stakes", 3)
    ann.act(Move, "heads")
    hijack(bea)
    cy.act(Resign)
    world.run(10)
    assert entries_of(ann, Open) == []


def test_a_false_key_saves_the_loser_no_points(world, hiding):
    ann, bea = world.company("stakes", 2)
    falsify(ann, Open, lambda step: replace(step, key="0" * 32))
    play(["heads", "win"], ann, bea)
    assert (bea.state.progress.cheated, wins(ann, bea, at=bea)) == (True, (-3, 3))


@pytest.mark.parametrize(("seat", "score"), [(0, 3), (1, 0)], ids=["loser", "winner"])
def test_a_secret_kept_back_calls_a_game_off_only_if_it_is_the_winners(world, hiding, seat, score):
    ann, bea = world.company("stakes", 2)
    withhold(ann, Open)
    play(["heads", *["pass"] * seat, "win"], ann, bea)
    bea.session.remove(ann.member)
    assert (bea.state.over, bea.state.called_off, wins(bea)) == (True, bool(seat), (score,))


def test_nobody_seals_a_spelling_that_could_not_be_opened(world, hiding):
    ann, _ = world.company("stakes", 2)
    with pytest.raises(ValueError, match="no move"):
        ann.act(Move, "Heads")


@pytest.mark.parametrize("moves", [[], ["pass", "pass"]], ids=["first turn", "later"])
def test_undoing_gains_no_time(world, monkeypatch, moves):
    monkeypatch.setitem(GAMES, "stakes", replace(GAMES["stakes"], undo_in_turn=True))
    ann, bea = world.company("stakes", 2, clock=Clock(20, 0))
    ann.act(Choose, 0, True)
    play(moves, ann, bea)
    hijack(ann)
    for _ in range(140 if moves == [] else 70):
        if not bea.state.over:
            tell(ann, "again", Undo(0), after=bea.table.log)
            world.run(0.4)
    assert bea.state.clocks.fallen == (0,)


def test_nobody_gains_by_a_false_challenge_in_the_computers_name(world):
    ann, bea = world.create("tricks", terms=terms_for(TRICKS, 3)), world.join()
    ann.session.seat_computers("easy")
    world.run(3)
    withhold(bea, Audit)
    bea.session.act(Challenge(2))
    world.run(3)
    bea.act(Resign)
    assert ann.state.called_off


@pytest.mark.parametrize(("game", "kind"), [("tricks", DeckKey), ("liars-dice", Pledge)])
def test_nobody_gives_the_computer_a_key_that_the_others_lack(world, game, kind):
    ann = world.create(game, terms=terms_for(GAMES[game], 3))
    world.join()
    ann.session.seat_computers("easy")
    world.run(3)
    steps = ((state, signed.entry) for state, signed in ann.table.log.steps())
    state, entry = next(each for each in steps if isinstance(each[1], kind) and each[1].seat == 2)
    assert rules.allows(state, entry)
    assert not rules.allows(state, replace(entry, digest="0" * 64))


def test_an_accusation_cannot_fill_the_log(world):
    ann, bea = world.company("tricks", 2)
    withhold(bea, Audit)
    ann.act(Resign)
    assert bea.state.duties == {1: Duty.AUDIT}
    assert not bea.table.allows(Audit(1, ("x" * 200,) * 100, (0,)))


def test_a_card_that_turns_up_twice_is_challenged(world, monkeypatch):
    """Or the page that must read it could take no step, and its time would run out."""
    start = lambda seats=2: Shed(((),) * seats, (None, None), ("a", "b"))  # noqa: E731
    monkeypatch.setitem(GAMES, "shed", replace(SHED, start=start))
    people, honest = [], masks.masked

    def doubling(crypto, pile, number, deck_key):
        """Cy mixes one card in twice, under two masks, and takes those off when she locks."""
        this = pile.passes[number]
        if this.player != 2 or entries_of(people[0], Challenge):
            return honest(crypto, pile, number, deck_key)
        one = pile.passes[1].points[0]
        if not this.locks:
            return iter([masks._times(crypto, factor, one) for factor in (2, 3)])
        keys = (masks._scalar(this.slot_key(deck_key, slot)) for slot in (0, 1))
        return iter([masks._times(crypto, key, one) for key in keys])

    monkeypatch.setattr(masks, "masked", doubling)
    world.relay.delays = lambda sent: [0.01]
    people.extend(arriving(world, "shed", 3))
    # The last to give a key reads the card, so Cy hurries, and Ann's page is slow.
    steps_at = people[0].table.hosting.steps_at
    people[0].table.hosting.steps_at = lambda state: steps_at(state) + 0.2
    people[2].table.hosting.steps_at = lambda state: 0
    world.run(3)
    assert [each.seat for each in entries_of(people[0], Challenge)] == [0]
    assert (people[0].state.progress.cheated, people[0].state.resigned) == (True, 2)


@dataclass(frozen=True)
class Dicing(Shed):
    """After the deal, the first player rolls a secret die. It needs every player."""

    die: str = ""

    @property
    def is_rolling(self):
        return not (self.due or self.die)

    @property
    def draws_from(self):
        return None if self.is_rolling else "stock"

    @property
    def turn(self):
        return CHANCE if self.is_rolling else super().turn

    @property
    def secret_of(self):
        return 0 if self.is_rolling else super().secret_of

    def moves(self):
        return list("123456") if self.is_rolling else super().moves()

    def play(self, move):
        return replace(self, die=move) if self.is_rolling else super().play(move)


@pytest.fixture
def dicing(monkeypatch):
    start = lambda seats=2: Dicing(**vars(SHED.start(seats)))  # noqa: E731
    monkeypatch.setitem(GAMES, "shed", replace(SHED, start=start))


@pytest.mark.not_quick
def test_a_challenge_in_the_middle_of_a_roll_leaves_nobody_a_secret_that_cannot_be_opened(
    world, dicing
):
    people = []
    for person in arriving(world, "shed", 3):
        people.append(person)
        withhold(person, Share)
    world.run(3)
    assert people[0].state.progress.sharing
    people[2].act(Challenge)
    world.run(4)
    assert people[0].table.log.finished_game
    play_until_named(people, 2)


def test_a_hand_that_is_dealt_again_has_a_roll_that_nobody_knows(world, dicing, monkeypatch):
    monkeypatch.delattr(Shed, "without")
    ann, bea, cy = world.company("shed", 3)
    hijack(cy)
    tell(cy, Leave(2))
    world.run(3)
    first, second = (each for each in entries_of(bea, Share) if each.seat == ann.seat)
    assert first != second


def test_leaving_after_a_friend_has_read_the_cards_gets_no_new_hand_that_counts(world):
    """Ann has given her keys, and Bea could work out hers for Cy without signing them."""
    ann, bea, cy = arriving(world, "tricks", 3)
    secrets, honest = bea.table.secrets, bea.table.secrets.step_due
    secrets.step_due = lambda *at: None if len(entries_of(bea, Shuffle)) == 5 else honest(*at)
    world.run(1)
    cy.session.leave()
    world.run(1)
    assert (ann.state.opening.games_played, ann.state.counts) == (1, False)


def test_taking_ones_own_seat_anew_gets_no_new_hand_that_counts(world):
    ann = world.create("tricks", terms=terms_for(TRICKS, 2))
    world.touches = False
    bea = world.join()
    world.run(3)
    assert hand_of(bea)
    bea.act(Admit, 1, bea.member, bea.table.replica.public_key, "Bea", False)
    world.run(3)
    end = play_cards([ann, bea])
    assert (end.opening.games_played, end.counts, in_step(ann, bea)) == (1, False, True)


def test_removing_the_only_other_person_gets_no_new_hand_that_counts(world):
    ann, bea = world.create("shed", terms=terms_for(SHED, 3)), world.join()
    ann.session.seat_computers("easy")
    world.run(3)
    play_cards([ann, bea], 2)
    ann.session.remove(bea.member)
    assert not play_cards([ann]).counts
