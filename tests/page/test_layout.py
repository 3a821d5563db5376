"""Every prompt and dialog of the table, on five phones and a desktop.

No control may be covered, cut off, or out of sight with no sign of it.

With `PARLOR_PICTURES` set to a folder, it leaves a picture of every stop there.
"""

import json
import os

import pytest
from playwright.async_api import expect

from parlor_client import words
from tests.languages.tour import enter, move, press
from tests.support.pages import player
from tests.ui.every_prompt import every_banner

pytestmark = pytest.mark.slow

SIZES = (320, 568), (390, 664), (195, 332), (568, 320), (360, 560), (1280, 800)
FAULTS = """() => {
  const faults = [];
  const dialog = document.querySelector("dialog[open]");
  const root = dialog ?? document.getElementById("table");
  const name = (element) => element.id || element.textContent.trim().slice(0, 40);
  const hasArrow = dialog && getComputedStyle(dialog, "::after").content !== "none";
  const words = "#turn, #score, .player, #notice:not(:empty), #delivery, .prompt p";
  for (const element of root.querySelectorAll(`button, select, input, #qr, ${words}`)) {
    const fault = (what) => faults.push(`${name(element)} is ${what}`);
    // On a touch screen the Move box is out of sight until it has the focus.
    if (!element.checkVisibility({ opacityProperty: true })) continue;
    if (hasArrow) element.scrollIntoView({ block: "center" });
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      fault("out of sight");
      continue;
    }
    for (const [across, down] of [[0.5, 0.5], [0.2, 0.2], [0.8, 0.8]]) {
      const found = document.elementFromPoint(left + across * width, top + down * height);
      if (!element.contains(found)) fault(`under ${name(found)}`);
    }
    const spill = Math.max(element.scrollWidth - width, element.scrollHeight - height);
    if (spill > 2 && element.matches("button, p, #score, #turn")) fault("cut off");
    if (element.id === "score" && height > 24) fault("broken across lines");
    if (element.matches("button") && Math.min(width, height) < 24) fault("tiny");
  }
  if (dialog) dialog.scrollTop = 0;
  const board = document.getElementById("board").getBoundingClientRect();
  if (board.height < innerHeight / 5) faults.push("the board has no room");
  return [...new Set(faults)];
}"""
# As browser/screens/prompts.py draws them. Some would take minutes, or a modified page, to cause.
WITH_EACH_BANNER = f"""(banners) => {{
  const real = document.getElementById("banner");
  const make = (tag, textContent) => Object.assign(document.createElement(tag), {{ textContent }});
  return banners.flatMap(([text, labels, calm]) => {{
    const box = Object.assign(real.cloneNode(), {{ hidden: false }});
    const row = Object.assign(make("div", ""), {{ className: "buttons", hidden: !labels.length }});
    row.append(...labels.map((label) => make("button", label)));
    box.append(make("p", text), row);
    box.classList.toggle("calm", calm);
    real.replaceWith(box);
    const faults = ({FAULTS})().map((fault) => `${{text}}: ${{fault}}`);
    box.replaceWith(real);
    return faults;
  }});
}}"""
# Our own has "(you)" after it, which may go.
CUT_NAMES = """() => [...document.querySelectorAll(".player:not(#near) bdi")]
  .filter((name) => name.scrollWidth > name.clientWidth)
  .map((name) => `${name.textContent} is cut off`)"""
CUT_MOVE = """() => {
  const [list, move] = ["#moves", "#moves [aria-current]"]
    .map((selector) => document.querySelector(selector)?.getBoundingClientRect());
  const isCut = move?.height <= list.height && move.bottom > list.bottom + 1;
  return isCut ? ["the current move is cut off"] : [];
}"""
# Fresh controls take no tap for a moment, and would seem to be covered.
NO_GUARDS = "button, label { pointer-events: auto !important; }"
FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Stretched(dict):
    """A sentence that has no translation yet counts as a third longer than in English."""

    def get(self, message):
        return super().get(message) or message + " mehr" * (len(message) // 15)


class Inspector:
    def __init__(self, locale):
        self.locale, self.faults = locale, []

    async def stop(self, person, name, showing, script=FAULTS, argument=None):
        page = person.page
        await expect(page.locator(showing).first).to_be_visible()
        unguarded = await page.add_style_tag(content=NO_GUARDS)
        for width, height in SIZES:
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate(FRAMES)
            found = await page.evaluate(CUT_MOVE) + await page.evaluate(script, argument)
            self.faults += (f"{name} at {width}×{height}: {fault}" for fault in found)
            if folder := os.environ.get("PARLOR_PICTURES"):
                await page.screenshot(path=f"{folder}/{self.locale}-{name}-{width}.png")
        await unguarded.evaluate("(style) => style.remove()")


async def menu(person, *actions):
    await person.page.click("[data-opens=more]")
    await press(person, *actions)


async def banners_in(page):
    if catalogues := json.loads(await page.evaluate("parlorWords.json()")):
        words.speak(words.Language({"": Stretched(catalogues[""])}))
    try:
        return every_banner()
    finally:
        words.speak(words.Language())


async def create(host, room, game, **terms):
    await host.page.check(f"[name=game][value={game}]")
    for name, value in terms.items():
        await host.page.select_option(f"[name={name.replace('_', '-')}]", value)
    await host.page.fill("#player-name", "Alexandra")
    await host.page.fill("#room-name", room)
    await press(host, "CREATE")


async def two_friends(host, guest, room, stop):
    await create(host, room, "linkage", time_control="none")
    await stop(host, "choice", "#choice")
    await press(host, "CHOOSE:0")
    await move(host, "Ra1b1")
    await stop(host, "invite", "#delivery")
    await press(host, "SHOW_INVITE")
    await stop(host, "qr-code", "#qr path[d]")
    await press(host, "DISMISS")
    await guest.open_invite(await host.invite())
    await stop(guest, "name", "#own-name")
    await enter(guest, "#own-name", "Maximilian")
    await move(guest, "Yc4c5")
    await stop(host, "every", "#turn.mine", WITH_EACH_BANNER, await banners_in(host.page))
    await press(host, "TAKE_BACK")
    await enter(guest, "#move", "x")
    await stop(guest, "request-and-notice", "#banner")
    await press(guest, "DECLINE")
    for action in ("ASK_FOR_REACTION", "ASK_TO_RESIGN", "LEAVE"):
        await press(host, action)
        await stop(host, action.lower(), "#question")
        await press(host, "DISMISS")
    await host.page.click("#rules")
    await stop(host, "rules", "dialog[open]")
    await host.page.keyboard.press("Escape")
    await menu(host)
    await stop(host, "menu", "#more")
    await press(host, "SHOW_PEOPLE")
    await stop(host, "people", "#question")
    await press(host, "DISMISS")
    await menu(host, "SHOW_HAND_OVER")
    await stop(host, "hand-over", "#qr path[d]")
    await press(host, "WITHDRAW_LINK")
    await menu(host, "ASK_FOR_GAME")
    await stop(host, "switch", "#question")
    await press(host, "ASK_FOR_OPTIONS:dots-and-boxes")
    await stop(host, "options", "#question [aria-pressed]")
    await press(host, "WISH")
    await stop(guest, "wish", "#banner")
    await press(guest, "AGREE_TO_WISH")
    await move(host, "a1b1")
    await move(guest, "a2b2")
    await press(guest, "LEAVE", "LEAVE_FOR_GOOD")
    await stop(host, "left", "#invite")
    await press(host, "REVIEW")
    await stop(host, "review", "#graph")
    await press(host, "LEAVE")
    await expect(host.page.locator("#tools")).to_be_visible()
    await press(host, "LEAVE", "LEAVE_FOR_GOOD")


async def six_on_a_clock(host, room, stop):
    await create(host, f"{room} 6", "liars-dice", seats="6", time_control="600+10")
    await stop(host, "filling", "#banner")
    await press(host, "ASK_FOR_LEVEL")
    await stop(host, "level", "#question")
    await press(host, "SEAT_COMPUTER:easy")
    await stop(host, "names", "#turn.mine", CUT_NAMES)
    await stop(host, "six", "#turn.mine", WITH_EACH_BANNER, await banners_in(host.page))
    await press(host, "LEAVE", "LEAVE_FOR_GOOD")


async def one_device(host, stop):
    await host.page.select_option("[name=time-control]", "none")
    await press(host, "SHARE_DEVICE")
    await stop(host, "covered", "[data-do=UNCOVER]")


@pytest.mark.parametrize("locale", ["en", "de", "ar"])
async def test_every_control_is_in_sight(chromium, site, locale):
    options = {"locale": locale, "has_touch": True, "is_mobile": True, "bypass_csp": True}
    inspector = Inspector(locale)
    async with (
        player(chromium, site, **options) as host,
        player(chromium, site, **options) as guest,
    ):
        await host.visit()
        await two_friends(host, guest, f"Layout {locale}", inspector.stop)
        await six_on_a_clock(host, f"Layout {locale}", inspector.stop)
        await one_device(host, inspector.stop)
    assert not inspector.faults, "\n".join(inspector.faults)


async def test_the_inspector_notices_a_covered_and_a_lost_control(chromium, site):
    inspector = Inspector("broken")
    async with player(chromium, site, bypass_csp=True) as person:
        await person.visit()
        await press(person, "SHARE_DEVICE")
        broken = "#choice { position: fixed; inset: auto 0 0 } #leave { translate: 0 -9rem }"
        await person.page.add_style_tag(content=broken)
        await inspector.stop(person, "choice", "#choice")
    assert "choice at 320×568: leave is out of sight" in inspector.faults
    assert any("rules is under" in fault for fault in inspector.faults)
