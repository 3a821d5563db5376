"""Forced moves, runs of secret moves, undoing within a turn, and free text."""

from dataclasses import replace
from itertools import pairwise

import pytest

from parlor_client.games import GAMES
from parlor_client.games.kit import HIDDEN
from parlor_client.games.queries import Clock
from parlor_client.table.log import commitments
from parlor_client.table.log.entries import Answer, Ask, Move, Open, Resign, Seal, SealText, Undo
from tests.table.kit_games import FLEET, SHIP_CELLS
from tests.table.modified import entries_of, withhold
from tests.table.results import in_step, outcomes, wins
from tests.table.world import play

pytestmark = pytest.mark.usefixtures("kit_games", "party")


@pytest.fixture
def fleets(world):
    return world.company("battleship", 2)


@pytest.fixture
def writers(world):
    return world.company("secret-word", 2)


def place(person, ships=FLEET):
    for ship in ships:
        person.act(Move, ship)


def test_the_second_fleet_need_not_wait_for_the_first(world, fleets):
    ann, bea = fleets
    place(bea, FLEET[:3])
    bea.reload()
    world.run(3)
    with pytest.raises(ValueError, match="does not fit"):
        bea.act(Move, "a1v")
    place(bea, FLEET[3:])
    assert (bea.view.moves, bea.state.movers) == ((HIDDEN,) * 5 + FLEET, (0,))
    place(ann)
    assert (ann.view.moves, ann.state.position.placing) == (FLEET + (HIDDEN,) * 5, False)


def test_ships_that_are_placed_at_the_same_instant_all_stay(world, fleets):
    for ship in FLEET:
        for person in fleets:
            person.session.act(Move(person.seat, ship))
    world.run(5)
    assert (len(fleets[0].state.moves), fleets[0].news + fleets[1].news) == (10, [])
    assert in_step(*fleets)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_ship_is_undone_without_asking_and_the_other_fleet_stays(world, fleets, seat):
    one, other = fleets[seat], fleets[1 - seat]
    place(one, ["j1v", "i1v"])
    place(other)
    one.act(Undo)
    one.act(Undo)
    assert not one.table.allows(Undo(seat))
    assert not other.table.allows(Undo(1 - seat))
    place(one)
    assert not fleets[0].table.allows(Undo(0))
    play(["a1"], *fleets)
    ann, bea = (person.view.moves for person in fleets)
    assert (ann[:5], bea[5:]) == (FLEET, (*FLEET, "a1", "hit"))


def test_a_move_is_undone_only_within_its_turn(world):
    ann, bea, *_ = people = world.company("partners", 4)
    play(["pass", *["again"] * 7], *people)
    for _ in range(7):
        bea.act(Undo)
    assert (ann.moves, bea.table.allows(Undo(1)), ann.table.allows(Undo(0))) == (
        "pass",
        False,
        False,
    )


def test_a_game_can_require_consent_for_that_too(world, monkeypatch):
    monkeypatch.setitem(GAMES, "partners", replace(GAMES["partners"], undo_in_turn=False))
    ann, *_ = world.company("partners", 4)
    ann.act(Move, "again")
    assert (ann.table.allows(Undo(0)), ann.table.allows(Ask(0))) == (False, True)


def test_a_roll_cannot_be_undone(world):
    (ann,) = world.company("race", 1)
    play(["walk"], ann)
    assert ann.table.allows(Undo(0))
    play(["roll"], ann)
    assert (ann.state.movers, ann.table.allows(Undo(0))) == ((0,), False)


def test_undoing_earns_no_time(world):
    ann, *_ = people = world.company("partners", 4, clock=Clock(60, 10))
    play(["pass"] * 4, *people)
    ann.act(Move, "again")
    assert ann.state.clocks.left[0] > 65_000
    ann.act(Undo)
    assert 55_000 < ann.state.clocks.left[0] <= 60_000


def test_answers_play_themselves_to_the_end_and_cost_no_time(world):
    ann, bea = world.company("battleship", 2, clock=Clock(600, 10))
    place(ann)
    place(bea)
    before = bea.state.clocks.left[1]
    ann.act(Move, "a1")
    assert (ann.state.moves[-2:], bea.state.clocks.left[1]) == (("a1", "hit"), before)
    assert not bea.table.allows(Undo(1))
    for cell, next_cell in pairwise(SHIP_CELLS):
        play([cell, next_cell], ann, bea)
    world.run(2)
    assert (wins(ann, bea), ann.state.moves[:10], ann.state.moves[-1]) == (
        (1, 0),
        FLEET * 2,
        "sunk",
    )


def test_an_answer_waits_for_its_page_and_is_no_move_to_take_back(world, fleets):
    ann, bea = fleets
    place(ann)
    place(bea)
    bea.tab.kill()
    ann.act(Move, "j9")
    assert ann.state.movers == ()
    bea.reload()
    world.run(4)
    assert (ann.state.moves[-1], bea.table.allows(Ask(1))) == ("miss", False)
    ann.act(Ask)
    bea.act(Answer, True)
    assert (len(ann.state.moves), ann.state.movers) == (10, (0,))


def test_a_page_that_holds_an_answer_back_loses_on_time(world):
    ann, bea = world.company("battleship", 2, clock=Clock(60, 0))
    place(ann)
    place(bea)
    withhold(bea, Move)
    ann.act(Move, "a1")
    world.run(120)
    assert outcomes(ann) == ["won"]


def test_a_false_answer_loses(world, fleets):
    ann, bea = fleets
    place(ann)
    place(bea)
    withhold(bea, Move)
    ann.act(Move, "a1")
    bea.table.replica.append(Move(1, "miss"))
    bea.act(Move, "j9")
    ann.act(Resign)
    world.run(2)
    assert (ann.state.progress.cheated, ann.state.resigned) == (True, 1)


def test_the_only_move_plays_itself_if_the_game_says_so(world, monkeypatch):
    game = replace(GAMES["dots-and-boxes"], forced_moves=True)
    monkeypatch.setitem(GAMES, game.slug, game)
    people = world.company(game.slug, 2, size="3")
    for _ in range(23):
        play(people[0].state.position.moves()[:1], *people)
    assert (len(people[0].state.moves), people[0].state.over) == (24, True)


@pytest.mark.parametrize("word", ["Straßenbahnhaltestel", "नमस्ते", "سلام", "𠮷" * 20, "<b>&/-%"])
def test_a_secret_word_in_any_script_outlives_a_reload_and_opens(world, writers, word):
    ann, bea = writers
    bea.act(Move, word)
    bea.reload()
    world.run(3)
    assert bea.view.moves == (HIDDEN, word)
    play(["tea", word], ann, bea)
    world.run(2)
    assert ((*ann.state.moves,), wins(ann, bea)) == (("tea", word, word, "right"), (12, 0))


def test_a_sealed_word_shows_neither_its_letters_nor_its_length(writers):
    play(["aaaaaaaaaaaa", "I"], *writers)
    long, short = (seal.masked for seal in entries_of(writers[0], SealText))
    assert (len(long), "6161" * 2 in long, "0000" * 2 in short) == (len(short), False, False)


@pytest.mark.parametrize("before", [[], ["tea", "rum"]])
@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("x" * 21, "limit is 20"),
        ("!1", "cannot begin"),
        ("?", "cannot"),
        ("a\0", "no move"),
        ("", "no move"),
    ],
)
def test_text_that_a_log_cannot_hold_is_refused_on_the_movers_page(writers, before, text, why):
    play(before, *writers)
    with pytest.raises(ValueError, match=why):
        writers[0].act(Move, text)
    assert not writers[1].table.allows(Move(0, text))


def test_a_long_move_is_refused_even_if_the_rules_would_take_it(world, monkeypatch):
    monkeypatch.setitem(GAMES, "secret-word", replace(GAMES["secret-word"], free_text=0))
    ann, _ = world.company("secret-word", 2)
    with pytest.raises(ValueError, match="limit is 16"):
        ann.act(Move, "x" * 17)


@pytest.mark.parametrize(
    ("sealed", "masked"), [("tea", "rum"), (HIDDEN, HIDDEN), ("x" * 21, "x" * 21), ("a b", "a b")]
)
def test_a_sealed_text_cannot_be_changed_nor_be_illegal(world, writers, sealed, masked):
    (ann, bea), key = writers, "a" * 32
    withhold(ann, Open)
    seal = "0" * 16, commitments.seal_of(0, 0, key, sealed)
    assert not ann.table.allows(Seal(0, *seal))
    ann.act(SealText, *seal, 0, commitments.mask(key, masked, 20))
    play(["rum", "rum"], ann, bea)
    world.run(3)
    ann.act(Open, key)
    assert (bea.state.progress.cheated, bea.state.winner) == (True, 1)
