"""Strangers stay out, and servers read nothing. tests/table has the many ways this can go."""

import json
import zlib
from base64 import b64encode

import pytest
from playwright.async_api import expect

from parlor_client.links.invites import Invite
from tests.support.eavesdropping import Recording, recorded
from tests.support.letters import follow_letters, kept_letter
from tests.support.pages import pair, player, take_turns
from tests.support.processes import ROOT

GAME = json.loads((ROOT / "tests/games/linkage_games.json").read_text())[0]["moves"].split()
"""More wins it, and nobody has to pass."""
NAMES = "Annabelle", "Beatrice", "Cornelius", "Rosalinde"
TICKETS = """() => Object.keys(localStorage).filter((key) => key.startsWith("parlor.table."))
    .map((key) => JSON.parse(localStorage[key]))"""


async def keys_of(person):
    """In hex and as bytes."""
    [ticket] = await person.page.evaluate(TICKETS)
    keys = [ticket["private_key"], ticket["room"]["key"], *ticket["seeds"]]
    return {spelt for key in keys for spelt in (key.encode(), bytes.fromhex(key))}


def assert_nothing_shows(recording, keys):
    # With its quotes, so that no random bytes spell a move by chance.
    secrets = {*(name.encode() for name in NAMES), *(f'"{move}"'.encode() for move in GAME), *keys}
    assert recording.shows(secrets) == set()
    payloads = [frame[-16:] for frame in recording.frames if not frame.isascii()]
    through_redis = b"".join(recording.commands)
    assert sum(payload in through_redis for payload in payloads) > len(GAME)


async def arrive(person, name, recording):
    recording.listen_to(person.page)
    await person.visit()
    await person.box("Your name").fill(name)
    await person.radio("Linkage").check()


def test_the_search_sees_through_what_is_not_encryption():
    recording, plain = Recording(), b'{"name":"Annabelle"}'
    packed = b"\1" * 7 + zlib.compress(plain, 9)
    for carried in (plain, plain.hex().encode(), b'{"letter":"%b"}' % b64encode(packed), packed):
        recording.frames = [carried]
        assert recording.shows({b"Annabelle", b"Beatrice"}) == {b"Annabelle"}


@pytest.mark.parametrize("way", ["link", pytest.param("name", marks=pytest.mark.slow)])
async def test_servers_carry_no_name_move_or_key_of_a_game_between_friends(chromium, cluster, way):
    room = f"Overheard by {way}"
    async with (
        recorded(cluster.redis) as recording,
        player(chromium, cluster.sites[0]) as ann,
        player(chromium, cluster.sites[1]) as bea,
    ):
        await follow_letters(ann)
        await arrive(ann, NAMES[0], recording)
        await arrive(bea, NAMES[1], recording)
        await ann.create(room, "Linkage", "More")
        await bea.join(await ann.invite() if way == "link" else room)
        await take_turns(ann, bea, GAME[:10])
        await expect(ann.labels).to_contain_text([NAMES[1]])
        await bea.click("More actions", "Change name")
        await bea.box("Your name").fill(NAMES[3])
        await bea.box("Your name").press("Enter")
        await expect(ann.labels).to_contain_text([NAMES[3]])

        await bea.page.goto("about:blank")
        await ann.type_move(GAME[10])
        letter = await kept_letter(ann)
        await bea.page.go_back()
        await take_turns(bea, ann, GAME[11:])
        await bea.was_told("You lose")
        keys = await keys_of(ann) | await keys_of(bea)
        assert Invite.from_fragment(ann.page.url.partition("#")[2]).key.encode() in keys

    assert_nothing_shows(recording, keys)
    assert recording.shows({room.encode()}), "a relay does know a room's name"
    recording.frames = []
    assert recording.shows({letter[-16:]}), "the letter went through Redis"


@pytest.mark.slow
async def test_servers_carry_no_name_move_or_key_of_a_quick_match(chromium, cluster):
    async with (
        recorded(cluster.redis) as recording,
        player(chromium, cluster.sites[0]) as first,
        player(chromium, cluster.sites[1]) as second,
    ):
        for person, name in zip((first, second), NAMES, strict=False):
            await arrive(person, name, recording)
            await person.click("Play a stranger")
            await person.ready()
        await first.click("More")
        await take_turns(first, second, GAME)
        await second.was_told("You lose")
        keys = await keys_of(first) | await keys_of(second)

    assert_nothing_shows(recording, keys)


async def test_a_name_only_knocks_and_so_does_the_link_of_somebody_removed(chromium, cluster):
    async with (
        pair(chromium, cluster.sites, "Private") as (ann, bea),
        player(chromium, cluster.sites[0]) as cem,
    ):
        door = cem.page.locator("#door")
        await take_turns(ann, bea, "12")
        old_link = await ann.invite()
        await cem.visit()
        await cem.box("Your name").fill(NAMES[2])
        await cem.join("Private")
        await expect(door).to_contain_text("to let you in")
        for seated in (ann, bea):
            await expect(seated.banner).to_contain_text(NAMES[2])
        await expect(cem.moves).to_have_count(0)
        await bea.click("Allow")
        await expect(cem.moves).to_have_text(["1", "2"])
        await expect(ann.button("Allow")).to_be_hidden()

        await ann.click("More actions", "People", f"Remove {NAMES[2]}")
        await expect(cem.page.get_by_text("You have been removed").first).to_be_visible()
        for seated in (ann, bea):
            await expect(seated.page).not_to_have_url(f"{seated.site}/#{old_link.split('#')[1]}")
        await take_turns(ann, bea, "34")

        async with player(chromium, cluster.sites[1]) as disguised:
            await disguised.open_invite(old_link)
            await expect(disguised.page.locator("#door")).to_contain_text("to let you in")
            await ann.click("Decline")
            await expect(disguised.page.locator("#door")).to_contain_text("not let you in")
            await expect(disguised.moves).to_have_count(0)

            await disguised.open_invite(await bea.invite())
            await expect(disguised.moves).to_have_text(list("1234"))
        assert await cem.moves.count() <= 2


@pytest.mark.slow
async def test_a_whole_game_over_plain_http(chromium, site):
    async with pair(chromium, [f"http://parlor.test:{site.port}"], "Plain") as (host, guest):
        for person in (host, guest):
            assert await person.page.evaluate("[isSecureContext, !!crypto.subtle]") == [False] * 2
        await take_turns(host, guest, "12")
        await guest.page.reload()
        await take_turns(host, guest, "12121")
        await host.was_told("You win")
        await guest.was_told("You lose")
