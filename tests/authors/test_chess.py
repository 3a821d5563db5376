"""examples/chess: a game with a library, an `evaluate`, buttons and draw offers."""

import asyncio
import io
import re
import shutil
import sys
import zipfile
from functools import reduce
from random import Random

import chess
import httpx
import pytest
from playwright.async_api import expect

from parlor_client.board.view import Bounds
from parlor_client.bots import analyse, choose_move
from parlor_client.games import GAMES
from parlor_client.outside import load
from tests.board.desk import Desk
from tests.support.boards import Board
from tests.support.pages import PHONE, player
from tests.support.processes import ROOT, Process, free_port, until
from tests.support.servers import BUILD_PATIENCE, Service, running

CHESS = ROOT / "examples/chess"
FREE_QUEEN = [
    "e2e4 e7e5 g1f3 d8h4",
    "e2e4 d7d5 d1g4",
    "d2d4 e7e6 a2a3 d8g5",
    "e2e4 e7e5 d1h5 b8c6 h5e5",
    "b1c3 d7d5 e2e4 d5e4 c3e4 d8d3",
]
BEFORE_PROMOTING = "e2e4 f7f5 e4f5 g7g6 f5g6 a7a6 g6g7 h7h6"


def after(moves):
    return reduce(lambda position, move: position.play(move), moves.split(), load(CHESS).start())


def centre(square, black=False):
    column, row = "abcdefgh".index(square[0]) + 0.5, 8.5 - int(square[1])
    return (8 - column, 8 - row) if black else (column, row)


@pytest.mark.parametrize("moves", FREE_QUEEN)
@pytest.mark.not_quick
def test_hard_takes_a_free_queen(moves):
    position = after(moves)
    for seed in range(2):
        move = choose_move(position, "hard", rng=Random(seed), slices=30)
        assert position.holds(move[2:4]).endswith("queen")


@pytest.mark.parametrize(
    ("moves", "good", "bad"),
    [
        ("e2e4 e7e5 f1c4 b8c6 d1h5 g8f6", "h5f7", ""),
        ("e2e4 e7e5 d1h5 b8c6", "", "h5e5 h5f7 h5h7"),
    ],
    ids=["it mates", "it takes no guarded pawn"],
)
def test_medium_sees_the_reply(moves, good, bad):
    move = choose_move(after(moves), "medium", rng=Random(0), slices=300)
    assert move == good if good else move not in bad.split()


@pytest.mark.not_quick
def test_the_coach_judges_by_evaluate_too():
    values = analyse(after(FREE_QUEEN[0]), rng=Random(0), slices=100)
    assert max(values, key=values.get) == "f3h4"
    assert 0.5 < values["f3h4"] < 1


@pytest.mark.not_quick
def test_games_end_where_the_library_says():
    position = after("g1f3 g8f6 f3g1 f6g8 " * 2)
    assert (position.over, position.winner) == (True, None)
    for seed in range(2):
        position, board, random = after(""), chess.Board(), Random(seed)
        while not position.over:
            assert not any([board.is_game_over(), board.is_repetition(), board.is_fifty_moves()])
            move = random.choice(position.moves())
            position = position.play(move)
            board.push_uci(move)
        assert board.is_game_over(claim_draw=True)
        assert (
            position.winner
            == {True: 0, False: 1, None: None}[board.outcome(claim_draw=True).winner]
        )


def test_a_promotion_waits_for_a_button():
    GAMES["chess"] = load(CHESS)
    desk = Desk("chess", BEFORE_PROMOTING, room=(200, 200))
    for square in ("e4", "a2", "g7", "h8"):
        desk.click(centre(square))
    assert len(desk.notices) == 1
    assert [button.label for button in desk.stage.buttons()] == [
        "Queen",
        "Rook",
        "Bishop",
        "Knight",
    ]
    desk.stage.press_button("Knight")
    assert (desk.moves[8:], desk.stage.buttons()) == (["g7h8n"], ())


@pytest.mark.slow
async def test_it_is_played_to_the_end_in_browsers_and_by_a_program(chromium):
    async with (
        running(Service("serve", "--game", CHESS, "--no-built-in-games")) as site,
        player(chromium, site) as ann,
        player(chromium, site, **PHONE) as bea,
    ):
        await asyncio.gather(ann.visit(), bea.visit())
        await ann.create("Club", "Chess", "White")
        await ann.sees("Your turn")
        await bea.join("Club")

        async def play(moves):
            for number, move in enumerate(moves.split()):
                mover = (ann, bea)[number % 2]
                await mover.sees("Your turn")
                count, board = await mover.moves.count(), Board(mover.page, Bounds(0, 0, 8, 8))
                for square in (move[:2], move[2:4]):
                    await board.click(centre(square, black=mover is bea))
                if move[4:]:
                    await mover.click("Queen")
                await expect(mover.moves).to_have_count(count + 1)

        await play(f"{BEFORE_PROMOTING} g7h8q a6a5 d1h5")
        await asyncio.gather(ann.sees("You win"), bea.sees("You lose"))
        await bea.was_told("plays Qh5#")

        await bea.visit("review/chess/f2f3-e7e5-g2g4-d8h4")
        await expect(bea.moves).to_have_count(4)

        ann = await ann.another_tab()
        await ann.visit()
        await ann.create("Engine", "Chess", "White")
        await ann.type_move("E2-E4")
        command = "-m", "parlor", "bot", await ann.invite(), "--game", CHESS, "--level", "hard"
        with Process(sys.executable, *command) as bot:
            await until(lambda: "Playing Chess" in bot.output or not bot.running)
            await expect(ann.moves).to_have_count(2)

        bea = await bea.another_tab()
        await bea.visit()
        await bea.radio("Hard").check()
        await bea.click("Play the computer", "White")
        await bea.type_move("e2e4")
        await expect(bea.moves).to_have_count(2)

        async with httpx.AsyncClient(trust_env=False, base_url=site.url) as http:
            assert "GNU GENERAL PUBLIC LICENSE" in (await http.get("/licences.txt")).text
            path = re.search(r"assets/\w+/game-chess.apk", (await http.get("/")).text)[0]
            names = zipfile.ZipFile(io.BytesIO((await http.get(f"/{path}")).content)).namelist()
        library = {name for name in names if name.startswith("assets/chess/")}
        assert library == {"assets/chess/__init__.pyc", "assets/chess/svg.pyc"}


@pytest.mark.slow
async def test_parlor_dev_takes_up_a_library_as_soon_as_it_is_listed(chromium, tmp_path):
    package, port = shutil.copytree(CHESS, tmp_path / "chess"), free_port()
    (package / "pyproject.toml").unlink()
    with Process(sys.executable, "-m", "parlor", "dev", package, "--port", port) as server:
        await server.listening(port, BUILD_PATIENCE)
        async with player(chromium, f"http://127.0.0.1:{port}") as author:
            await author.visit()
            await expect(author.page.locator("#faults")).to_contain_text("add it to `dependencies`")
            shutil.copy(CHESS / "pyproject.toml", package)
            await expect(author.page.locator("#position")).to_contain_text("d1, white queen")
            await author.box("Move").fill(FREE_QUEEN[0])
            await author.box("Move").press("Enter")
            await author.click("Computer's move")
            await expect(author.page.locator("#position")).to_contain_text("h4, white knight")
            await expect(author.page.locator("#faults")).to_be_hidden()
