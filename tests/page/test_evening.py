"""What friends do around a game. tests/ui has the many ways in which each of these can go."""

import asyncio
import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import expect

from tests.support.boards import FourInARowBoard
from tests.support.pages import PHONE, pair, player, take_turns
from tests.support.processes import until


async def scan(person):
    """What a camera would read on the screen."""

    async def codes():
        return zxingcpp.read_barcodes(Image.open(io.BytesIO(await person.page.screenshot())))

    return (await until(codes, "a QR code"))[0].text


@pytest.mark.slow
async def test_an_invite_by_qr_code_names_and_a_switch_of_game(chromium, site):
    async with player(chromium, site, **PHONE) as host, player(chromium, site) as guest:
        await host.visit()
        await host.create("Green_Heron 41~", side="Yellow")
        await host.click("Show QR code")
        assert await scan(host) == await host.invite()
        assert host.page.url.endswith("/Green%5FHeron%2041%7E")
        await host.click("Close")

        typing = asyncio.Event()

        async def late(route):
            await typing.wait()
            await route.continue_()

        await guest.page.route("**/*.wasm", late)
        await guest.follow_invite("greenheron-41~")
        await guest.box("Your name").press_sequentially("Be")
        typing.set()
        await guest.sees("You are Red")
        await guest.page.keyboard.type("n")  # The table has come up in mid-word.
        await expect(host.page.locator("#far")).to_have_text("Ben")
        await host.click("More actions", "Change name")
        await host.box("Your name").fill("Ann")
        await FourInARowBoard(host.page).play(7, touch=True)  # To put the keyboard away.
        await expect(guest.page.locator("#far")).to_have_text("Ann")
        await take_turns(host, guest, "12")
        await expect(host.moves).to_have_text(["1", "2"])

        link = guest.page.url
        await guest.click("More actions", "Switch game", "Linkage")
        await host.click("Allow", "More")
        await take_turns(host, guest, ["Ra1b1", "Yc4c5"])
        await expect(host.page.locator("#far")).to_have_text("Ben")
        assert guest.page.url == host.page.url == link


@pytest.mark.slow
async def test_leaving_while_the_other_is_away_and_a_name_that_is_used_again(chromium, site):
    async with pair(chromium, [site], "Comings") as (host, guest):
        await take_turns(host, guest, "1")
        await host.click("Resign", "Yes, resign")
        await guest.click("Red")
        await guest.type_move("4")
        await expect(guest.page.locator("#score")).to_have_text("1 – 0")
        await host.page.go_back()
        await guest.click("Leave", "Leave for good")
        await host.click("Continue")
        await expect(host.banner).to_contain_text("Your opponent has left")
        await host.was_told("You win")

        await guest.open_invite(await host.invite())  # As somebody new.
        await expect(guest.page.locator("#score")).to_contain_text("0 –")
        for person in (host, guest):
            await expect(person.labels).to_have_text(["You", "Opponent"])
            await expect(person.moves).to_have_count(0)

        await guest.page.goto("about:blank")
        await host.click("Leave", "Leave for good")
        await guest.page.go_back()
        await expect(guest.banner).to_contain_text(re.compile("has left|seat is empty"))
        await host.create("Comings", "Linkage")
        await expect(host.page.get_by_role("alert")).to_contain_text("is taken")
        await guest.click("Leave", "Leave for good")
        await guest.button("Review").first.click()
        await expect(guest.moves).to_have_text(["4"])
        await host.create("Comings", "Linkage", "Fewer")


@pytest.mark.slow
async def test_a_seat_moves_to_another_device(chromium, site):
    async with (
        pair(chromium, [site], "Moving") as (host, guest),
        player(chromium, site) as phone,
    ):
        await take_turns(host, guest, "12")
        await host.click("More actions", "Move to another device")
        await expect(host.page.get_by_role("dialog")).to_contain_text("holds your seat")
        link = await host.box("Hand-over link").input_value()
        assert await scan(host) == link

        sent = []
        phone.page.context.on("request", lambda request: sent.append(f"{request.headers}"))
        phone.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
        await phone.page.goto(link)
        await phone.click("Play here")
        await take_turns(phone, guest, "34")
        await expect(phone.moves).to_have_text(list("1234"))
        await expect(host.banner).to_contain_text("has moved to another device")
        assert phone.page.url == guest.page.url
        assert not any(link[-40:] in str(message) for message in sent)


@pytest.mark.slow
async def test_one_device_with_confirmed_moves_and_no_network(chromium, site):
    async with player(chromium, site, **PHONE) as both:
        await both.page.add_init_script(
            "navigator.storage.persist = async () => (window.persisted = true)"
        )
        await both.visit()
        await both.ready()
        await both.page.context.set_offline(True)
        await both.click("Play on this device", "Red")
        board = FourInARowBoard(both.page)
        assert not await both.page.evaluate("window.persisted")
        await board.play(4, touch=True)
        await both.sees("Yellow to move")
        assert await both.page.evaluate("window.persisted")

        await both.click("More actions")
        await both.page.get_by_role("checkbox", name="Confirm moves").check()
        await both.click("Close")
        await board.play(1, touch=True)
        await board.shows_disc(1, 1, "Yellow")
        await both.click("Cancel")
        await board.play(5, touch=True)
        await both.click("Confirm")
        await expect(both.moves).to_have_text(["4", "5"])


@pytest.mark.slow
async def test_a_hidden_tab_says_that_it_is_your_turn(chromium, site):
    async with pair(chromium, [site], "Alerts") as (host, guest):
        page, icon = guest.page, guest.page.locator("link[rel=icon]")
        usual = await icon.get_attribute("href")
        await page.evaluate("""async () => {
            await navigator.serviceWorker.ready;
            window.alerts = [];
            // Headless Chromium shows no notifications.
            Object.defineProperty(Notification, "permission", { value: "granted" });
            ServiceWorkerRegistration.prototype.showNotification = async (t) => alerts.push(t);
            navigator.vibrate = () => alerts.push("buzz");
            Object.defineProperty(document, "hidden", { value: true });
        }""")
        await host.type_move("1")
        await expect(page).to_have_title("Your turn · Parlor")
        await expect(icon).not_to_have_attribute("href", usual)
        await guest.type_move("2")
        assert (await icon.get_attribute("href")).endswith(usual)

        await guest.click("More actions")
        await page.get_by_role("checkbox", name="Notify me when it is my turn").check()
        await host.type_move("3")
        await until(lambda: page.evaluate("alerts.length > 1"), "the alerts")
        assert await page.evaluate("alerts") == ["buzz", "Four in a Row"]


@pytest.mark.slow
async def test_the_ways_back_for_somebody_alone(chromium, site):
    async with player(chromium, site, viewport={"width": 320, "height": 568}) as person:
        await person.visit()
        await person.click("Play a stranger")
        await expect(person.page.locator("#door")).to_contain_text("Looking for an opponent")
        await person.page.go_back()

        await person.click("Play the computer", "Red")
        await person.type_move("4")
        await person.click("Resign", "Yes, resign")
        await person.page.go_back()
        await expect(person.page.locator("#recent")).to_contain_text("Lost")
        await expect(person.page.locator("#unfinished")).to_be_hidden()

        name = "sunday evening with the neighbours from across the road"
        await person.create(name)
        await person.click("Leave", "Keep it for later")
        row = person.page.locator("#unfinished li p")
        await expect(row).to_contain_text(f"{name} Waiting for a friend")
        assert await row.evaluate("(row) => row.scrollWidth <= row.clientWidth")

        await person.visit("review/four-in-a-row/1-2-1-2-1-2-1/red-sta")
        await expect(person.banner).to_contain_text("This link is incomplete")
        await expect(person.status).not_to_contain_text("wins")


@pytest.mark.slow
async def test_a_stranger_who_stalls_can_be_left_after_a_minute(chromium, site):
    async with player(chromium, site) as first, player(chromium, site) as staller:
        for person in (first, staller):
            await person.visit()
            await person.click("Play a stranger")
        await first.click("Yellow")
        await first.type_move("4")
        await first.button("Find another opponent").click(timeout=90_000)
        await staller.click("Find another opponent")
        await expect(first.page.locator("#score")).to_have_text("0 – 0")
        await expect(first.page.locator("#table")).to_be_visible()
