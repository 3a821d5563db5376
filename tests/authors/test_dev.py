import re
import sys
from random import Random

import pygame
import pytest
from playwright.async_api import expect

from parlor_client.browser.dev.line import LineOfPlay
from parlor_client.games import GAMES, hearts
from parlor_client.games.cards import DECK
from parlor_client.games.queries import Terms, terms_for
from tests.authors.games import copied, edit, in_draw, knights
from tests.support.boards import nearest
from tests.support.pages import player
from tests.support.processes import Process, free_port, until
from tests.support.servers import BUILD_PATIENCE
from tests.support.signatures import RFC_8032

PIXELS = """([x, y]) => [...document.querySelectorAll(".pane canvas")].map((canvas) => {
  const at = [x * canvas.width / 5, y * canvas.height / 5];
  return [...canvas.getContext("2d").getImageData(...at, 1, 1).data];
})"""


def test_a_line_keeps_the_moves_that_are_still_legal():
    line = LineOfPlay(GAMES["four-in-a-row"], Terms(), ["1", "2", "8", "3"], at=4)
    assert (line.moves, line.at) == (["1", "2"], 2)
    assert line.dropped.startswith("Move 3, 8, is not legal")
    line.go_to(0)
    line.play("1")
    assert (line.moves, line.at) == (["1", "2"], 1)
    line.play("5")
    assert (line.moves, len(line.positions)) == (["1", "5"], 3)


def liars(moves):
    game = GAMES["liars-dice"]
    return LineOfPlay(game, terms_for(game, 3, dice="3"), moves.split(), at=99)


def test_each_seat_sees_its_own_secrets_until_the_rules_call_for_all():
    line = liars("111 222 333 1x1 liar")
    assert line.seen_by(None).moves == ("111", "222", "333", "1x1", "liar")
    line.go_to(4)
    assert line.seen_by(1).moves == ("?", "222", "?", "1x1")
    assert line.seen_by(None).position.hands == ("?", "?", "?")


def test_the_secrets_of_a_player_who_leaves_are_never_shown():
    line = liars("111 222 333 !1 1x1 liar")
    assert line.seen_by(None).moves == ("111", "?", "333", "!1", "1x1", "liar")
    for move in "!0", "!x", "?":
        with pytest.raises(ValueError, match=r"would not go on|true move"):
            line.play(move)


def test_passed_cards_reach_their_receiver_alone_and_only_when_all_have_passed():
    passes = ["2C6CTC", "3C7CJC", "4C8CQC", "5C9CKC"]
    line = LineOfPlay(hearts.GAME, terms_for(hearts.GAME), [*DECK, *passes], at=55)
    assert line.seen_by(1).moves[52:] == ("?", passes[1], "?")
    line.go_to(56)
    assert line.seen_by(1).moves[52:] == (*passes[:2], "?", "?")


def test_the_cards_of_a_player_who_leaves_are_shown_at_the_end():
    game = GAMES["crazy-eights"]
    line = LineOfPlay(game, terms_for(game, 3), [*DECK[:16], "!1"], at=99)
    assert set(line.seen_by(None).moves[:15]) == {"?"}
    line.play_to_the_end(Random(0))
    assert line.seen_by(None).moves[:16] == DECK[:16]


def test_a_long_random_game_says_that_it_has_stopped_short_and_then_goes_on():
    game, random = GAMES["crazy-eights"], Random(19)
    line = LineOfPlay(game, terms_for(game, 2), [], at=0)
    assert "not over after 1,000 more moves" in line.play_to_the_end(random)
    assert (len(line.moves), line.position.over) == (1000, False)
    assert (line.play_to_the_end(random), line.position.over) == ("", True)


def test_a_roll_is_made_once_and_stays_when_the_line_is_stepped_through():
    line = liars("")
    line.roll(Random(1))
    fell = line.moves[:]
    line.go_to(1)
    line.roll(Random(2))
    assert (line.moves, line.at, line.mover) == (fell, 3, 0)


@pytest.mark.slow
async def test_six_seats_with_options_chance_and_secrets(chromium, tmp_path):
    package, port = copied("liars-dice", tmp_path), free_port()
    with Process(sys.executable, "-m", "parlor", "dev", package, "--port", port) as server:
        await server.listening(port, BUILD_PATIENCE)
        async with player(chromium, f"http://127.0.0.1:{port}") as author:
            page, heard = author.page, author.page.locator("#position")
            await author.visit()
            await expect(author.moves).to_have_count(2)
            await page.get_by_role("combobox", name="Players").select_option("6")
            await page.get_by_role("combobox", name="Dice each").select_option("3")
            await expect(page.locator(".pane")).to_have_count(7)
            await expect(author.moves).to_have_text([re.compile(r"^\d{3}$")] * 6)

            await author.click("First")
            await author.box("Move").fill("111 222 333 444 555 666 3x1")
            await author.box("Move").press("Enter")
            await expect(heard).to_contain_text("Blue has 3 hidden dice.Red has 2, 2, 2.")
            await page.get_by_role("region", name="Red").get_by_role("button").click()
            await expect(heard).to_contain_text("Red is out.Yellow has 3, 3, 3.")
            await author.click("Computer's move", "Play to the end")
            await expect(page.locator(".turn")).to_have_text([re.compile("wins")] * 7)
            await expect(page.locator("#error")).to_be_hidden()


@pytest.mark.slow
async def test_a_card_game_is_dealt_and_played_to_its_end(chromium, tmp_path):
    package, port = copied("crazy-eights", tmp_path), free_port()
    with Process(sys.executable, "-m", "parlor", "dev", package, "--port", port) as server:
        await server.listening(port, BUILD_PATIENCE)
        async with player(chromium, f"http://127.0.0.1:{port}") as author:
            page, heard = author.page, author.page.locator("#position")
            await author.visit()
            await expect(author.moves).to_have_count(15)
            await expect(heard).to_contain_text("Red has 7 cards.")
            await page.get_by_role("region", name="Blue").get_by_role("button", name="Draw").click()
            await expect(heard).to_contain_text("Blue has drawn the")
            await author.click("Computer's move", "Play to the end")
            while await author.button("Play to the end").is_enabled():
                await expect(page.locator("#remark")).to_contain_text("Press again")
                await author.click("Play to the end")
            await expect(page.locator(".turn")).to_have_text([re.compile("wins|Draw")] * 3)
            await expect(page.locator("#error")).to_be_hidden()
            await page.locator(".card:has(#moves)").scroll_into_view_if_needed()
            await expect(page.locator("#moves [aria-current]")).to_be_in_viewport()


async def test_edits_show_in_every_seat_at_the_same_position(chromium, tmp_path):
    package, port = knights(tmp_path), free_port()
    with Process(sys.executable, "-m", "parlor", "dev", package.parent, "--port", port) as server:
        await server.listening(port, BUILD_PATIENCE)
        async with player(chromium, f"http://127.0.0.1:{port}") as author:
            page, error = author.page, author.page.locator("#error")
            # These are meant to happen, and `player` would take them for faults of ours.
            await page.add_init_script("""for (const kind of ["error", "unhandledrejection"])
                addEventListener(kind, (event) => event.preventDefault())""")

            async def all_show(at, colour):
                async def shown():
                    found = await page.evaluate(PIXELS, at)
                    return [nearest(pixel, {1: colour}) for pixel in found] == [1, 1, 1]

                await until(shown, f"{colour} at {at}")

            await author.visit()
            await expect(page.locator(".pane h2")).to_have_text(["Blue", "Red", "Spectator"])
            seed, public_key, *_ = RFC_8032[0]
            assert await page.evaluate("parlorCrypto.publicKey", seed) == public_key
            await author.box("Move").fill("b3 C5 d4")
            await author.box("Move").press("Enter")
            await author.click("Previous")
            await expect(page.locator(".turn")).to_have_text(["Your turn", *["Blue to move"] * 2])

            dot = pygame.Surface((4, 4))
            dot.fill("#12ab34")
            pygame.image.save(dot, package / "dot.png")
            drawn = in_draw(
                "pen.image((0.5, 0.5), (1, 1), 'dot.png')",
                "pen.text((4.5, 4.5), '█', 0.5, 'purple')",
                "assert len(self.scene.moves) < 3, 'Too far'",
            )
            edit(package / drawn[0], *drawn[1:])
            await all_show((0.5, 0.5), "#12ab34")
            await all_show((4.5, 4.5), "#800080")
            await expect(page.locator("#moves [aria-current]")).to_have_text("c5")

            await author.click("Next")
            last_line = (package / "view.py").read_text().count("\n")
            await expect(error).to_contain_text(f'"knights/view.py", line {last_line}')
            await expect(error).to_contain_text("AssertionError: Too far")

            edit(package / "rules.py", "", "def (")
            await expect(error).to_contain_text('"knights/rules.py", line')
            edit(package / "rules.py", "def (", "del SQUARES['c5']")
            await expect(page.locator("#remark")).to_contain_text("Move 2, c5, is not legal")
            await expect(author.moves).to_have_text(["b3"])
            await expect(error).to_be_hidden()

            # As on a site, the library has only what an import statement names.
            edit(package / "rules.py", "", "\n__import__('color' + 'sys')")
            await expect(error).to_contain_text("No module named 'colorsys'")
            edit(package / "rules.py", "__import__('color' + 'sys')", "import colorsys")
            await expect(error).to_be_hidden()
            await expect(author.moves).to_have_text(["b3"])
