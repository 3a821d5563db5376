"""Hearts and whist in real browsers, played from what a screen reader finds."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from parlor_client.board.cards.layout import Layout, fan
from parlor_client.games.cards import card_name, read_cards
from parlor_client.games.hearts.rules import cards_in
from tests.languages.tour import SMALL_PHONE
from tests.support.axe import assert_accessible
from tests.support.boards import Board
from tests.support.pages import player
from tests.support.processes import ROOT, until
from tests.support.servers import Service, running


def lines(person, text):
    return person.page.locator("#position li", has_text=text)


async def hand_of(person, size, name=""):
    """Unless its holder is named, no other hand may be there to read."""
    line = lines(person, f"{name} holds: ")
    await expect(line).to_have_text([re.compile(f"( of .*){{{size}}}")])
    return cards_in(read_cards((await line.text_content()).split(":")[1]))


async def a_card_to_play(person, size, name=""):
    """It follows suit, and plays hearts and the queen of spades last, so it suits both games."""
    await person.sees("Your turn")
    hand = await hand_of(person, size, name)
    trick = await lines(person, "On the table").all_inner_texts()
    led = re.search(r" of (\w)", trick[0])[1].upper() if trick else None
    return min(hand, key=lambda card: (card[1] != led, card[1] == "H", card == "QS"))


async def type_cards(person, *cards):
    await person.box("Move").fill(", ".join(map(card_name, cards)))
    await person.box("Move").press("Enter")


async def play_a_card(person, name=""):
    """Returns how many are left."""
    await person.sees("Your turn")
    size = (await lines(person, f"{name} holds: ").text_content()).count(" of ")
    await type_cards(person, card := await a_card_to_play(person, size, name))
    await expect(lines(person, re.compile(f"holds: .*{card_name(card)}"))).to_have_count(0)
    return size - 1


async def tap(person, hand, card):
    room = await person.page.locator("#canvas").locator("..").bounding_box()
    layout = Layout(room["width"] / room["height"], 4, 0)
    places, width = fan(layout.hand, len(hand))
    x, y = places[hand.index(card)]
    await Board(person.page, layout.bounds).click((x - width / 4, y - width / 3), touch=True)


@pytest.mark.slow
async def test_hearts_is_dealt_passed_and_played_with_a_finger_on_a_small_phone(chromium, site):
    async with player(chromium, site, **SMALL_PHONE) as person:
        await person.visit()
        await person.radio("Hearts").check()
        await person.click("Play the computer")
        await person.sees("Your turn")
        dealt = await hand_of(person, 13)
        await until(lambda: person.page.evaluate("/sodium/.test(parlorCrypto.multiply)"), "sodium")
        await assert_accessible(person)
        for card in dealt[:3]:
            await tap(person, dealt, card)
        await person.click("Pass three cards")
        await expect(person.notice).to_contain_text("From Computer")

        await person.sees("Your turn")
        await person.page.reload()
        await person.sees("Your turn")
        size = (await lines(person, " holds: ").text_content()).count(" of ")
        hand, card = await hand_of(person, size), await a_card_to_play(person, size)
        assert not set(hand) & set(dealt[:3])
        await tap(person, hand, card)
        await person.click("Play this card")
        await expect(lines(person, "holds: ")).not_to_contain_text(card_name(card))
        await expect(person.button("Last trick")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
async def test_two_friends_and_two_computers_finish_hearts_and_review_every_hand(chromium, site):
    async with AsyncExitStack() as stack:
        ann, bea, watcher = [
            await stack.enter_async_context(player(chromium, site)) for _ in range(3)
        ]
        await ann.visit()
        await ann.radio("Hearts").check()
        await ann.page.locator("#terms [name=length]").select_option("hand")
        await ann.create("Moon", "Hearts")
        await bea.open_invite(await ann.invite())
        await bea.sees("You are")
        await ann.click("Let the computer play", "Hard")
        for person in bea, ann:
            await person.sees("Your turn")
            await type_cards(person, *(await hand_of(person, 13))[-3:])
        await watcher.open_invite(await ann.invite())
        await expect(lines(watcher, "On the table").or_(lines(watcher, "Last"))).to_have_count(1)
        await expect(lines(watcher, " holds: ")).to_have_count(0)

        async def play_all(person):
            while await play_a_card(person):
                pass

        await asyncio.gather(play_all(ann), play_all(bea))
        await watcher.was_told("Score: ")
        await ann.click("Review")
        await ann.click("Last", "Previous", "Previous", "Previous", "Previous")
        await expect(lines(ann, " holds: ")).to_have_count(4)


@pytest.mark.slow
async def test_four_play_whist_to_the_end_and_partners_win_together(chromium):
    async with AsyncExitStack() as stack:
        site = Service("serve", "--game", ROOT / "examples/whist")
        await stack.enter_async_context(running(site))
        people = [await stack.enter_async_context(player(chromium, site)) for _ in range(4)]
        await people[0].visit()
        await people[0].create("Club", "Whist")
        for guest in people[1:]:
            await guest.open_invite(await people[0].invite())
            await guest.sees("You are")
        hands = [await hand_of(person, 13) for person in people]
        assert len({card for hand in hands for card in hand}) == 52

        async def play_all(person):
            # If the dealer keeps the turned card to the end, all can read that hand too.
            name = (await lines(person, " holds: ").text_content()).partition(" holds: ")[0]
            for _ in range(13):
                await play_a_card(person, name)

            async def result():
                return re.search("You (win|lose)", await person.said())

            return (await until(result, "the result"))[1]

        results = await asyncio.gather(*map(play_all, people))
        assert results in (["win", "lose"] * 2, ["lose", "win"] * 2)
