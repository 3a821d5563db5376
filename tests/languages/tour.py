"""A walk past every screen on a small phone, in whatever language the browser has."""

from playwright.async_api import expect

from parlor_client.games import GAMES
from parlor_client.games.queries import has_cards
from tests.support.pages import player

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
# A name in each direction.
HOST, GUEST = "Ann", "سارة"
_NOTE_LETTERING = """
window.lettered = new Set();
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (words, ...rest) {
  lettered.add(words);
  fillText.call(this, words, ...rest);
};
"""


async def press(person, *actions):
    """By what a button does, since its name differs from language to language."""
    for action in actions:
        do, _, detail = action.partition(":")
        wanted = f'[data-do="{do}"]' + (f'[data-detail="{detail}"]' if detail else "")
        where = "dialog[open]" if await person.page.locator("dialog[open]").count() else "main"
        await person.page.locator(f"{where} {wanted}:visible").first.click()


async def enter(person, box, text):
    await person.page.fill(box, text)
    await person.page.press(box, "Enter")


async def move(person, notation):
    await expect(person.page.locator("#turn.mine")).to_be_visible()
    count = await person.moves.count()
    await enter(person, "#move", notation)
    await expect(person.moves.nth(count)).to_be_attached()


async def tour(browser, site, locale, look, **options):
    """Calls `look(person, name)` at each stop."""
    options = SMALL_PHONE | {"locale": locale} | options
    async with player(browser, site, **options) as host, player(browser, site, **options) as guest:

        async def stop(person, name, showing):
            await expect(person.page.locator(showing).first).to_be_visible()
            await look(person, name)

        for person in (host, guest):
            await person.page.add_init_script(_NOTE_LETTERING)
        await host.visit()
        await _lobby(host, stop)
        await _table(host, guest, f"41 {sum(map(ord, locale))}", stop)
        await _afterwards(host, stop)
        for slug in GAMES:
            await _game(host, slug, stop)


async def _lobby(host, stop):
    await stop(host, "lobby", "#create")
    await host.page.fill("#room-name", "404")
    await press(host, "JOIN")
    await stop(host, "no-such-room", "#lobby-problem")
    await press(host, "MATCH")
    await stop(host, "matching", "#door-prompt button")
    await press(host, "LOBBY")


async def _table(host, guest, room, stop):
    await host.page.fill("#player-name", HOST)
    await host.page.fill("#room-name", room)
    await host.page.select_option("[name=time-control]", "600+10")
    await press(host, "CREATE")
    await stop(host, "choice", "#choice")
    await press(host, "CHOOSE:0", "SHOW_INVITE")
    await stop(host, "qr-code", "#qr path[d]")
    await press(host, "DISMISS")
    await guest.follow_invite(room)
    await stop(guest, "invited", "#door, #table >> visible=true")
    await expect(guest.page.locator("#own-name")).to_be_visible()
    await enter(guest, "#own-name", GUEST)
    await enter(guest, "#move", "4")
    await stop(guest, "refused-move", "#notice:not(:empty)")
    await move(host, "4")
    await press(host, "TAKE_BACK")
    await stop(guest, "take-back", "#banner")
    await press(guest, "DECLINE", "ASK_FOR_REACTION")
    await stop(guest, "reactions", "#question")
    await press(guest, "REACT:nice")
    await stop(host, "reaction", "#notice:has-text('👏')")
    await host.page.click("[data-opens=more]")
    await stop(host, "menu", "#more")
    await press(host, "SHOW_PEOPLE")
    await stop(host, "people", "#question")
    await press(host, "DISMISS")
    await host.page.click("[data-opens=more]")
    await press(host, "ASK_FOR_GAME")
    await stop(host, "switch-game", "#question")
    await press(host, "WISH:linkage")
    await stop(guest, "wish", "#banner")
    await press(guest, "DECLINE_WISH", "ASK_TO_RESIGN")
    await stop(guest, "resign", "#question")
    await press(guest, "DISMISS")
    await guest.page.click("[data-opens=more]")
    await press(guest, "SHOW_HAND_OVER")
    await stop(guest, "hand-over", "#qr path[d]")
    await press(guest, "DISMISS")
    for person, column in zip((guest, host) * 3, "141414", strict=True):
        await move(person, column)
    await stop(host, "result", "#review:enabled")
    await guest.page.close()
    await stop(host, "opponent-away", "#banner")


async def _afterwards(host, stop):
    await press(host, "REVIEW")
    await stop(host, "review", "#graph")
    await press(host, "STEP:-1")
    await stop(host, "review-step", "#banner [data-do=ASK_FOR_LEVEL]")
    await press(host, "ASK_FOR_LEVEL")
    await stop(host, "level", "#question")
    await press(host, "DISMISS", "LEAVE")
    await expect(host.page.locator("#tools")).to_be_visible()
    await press(host, "LEAVE")
    await stop(host, "leave", "#question")
    await press(host, "LOBBY")
    await stop(host, "lobby-with-games", "#recent")


async def _game(host, slug, stop):
    page = host.page
    await page.check(f"[name=game][value={slug}]")
    await page.select_option("[name=time-control]", "none")
    await page.click(f".game [data-opens=rules-{slug}]")
    await stop(host, f"{slug}-rules", "dialog[open]")
    await press(host, "LEARN")
    await stop(host, f"{slug}-lesson", "#banner")
    if slug == "liars-dice":  # Its board has words of its own.
        for notation in ("2x4", "2x6", "liar"):
            await move(host, notation)
        await stop(host, "dice-shown", "#banner [data-do=PLAY_COMPUTER]")
    await press(host, "LEAVE")
    if len(GAMES[slug].sides) > 2:
        if GAMES[slug].fewest:
            await page.select_option("[name=seats]", str(len(GAMES[slug].sides)))
        await page.fill("#room-name", f"{await page.input_value('#room-name')}1")
        await press(host, "CREATE")
        await stop(host, f"{slug}-waiting", "#banner")
        await press(host, "LEAVE", "LEAVE_FOR_GOOD")
    await press(host, "PLAY_COMPUTER")
    await expect(page.locator("#choice:visible, #turn.mine").first).to_be_visible()
    if await page.is_visible("#choice"):
        await stop(host, f"{slug}-choice", "#choice")
        await press(host, "CHOOSE:0")
    if not has_cards(first := GAMES[slug].start()):  # Nobody knows what they will be dealt.
        await move(host, first.moves()[0] if slug != "liars-dice" else "1x2")
    await stop(host, f"{slug}-play", "#turn.mine")
    await press(host, "LEAVE", "LEAVE_FOR_GOOD")
