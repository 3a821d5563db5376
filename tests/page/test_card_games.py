"""Crazy Eights and hidden roles, dealt and played to the end in real browsers."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from parlor_client.games.cards import DECK, card_name
from tests.support.pages import PHONE, player
from tests.support.processes import ROOT, until
from tests.support.servers import Service, running

pytestmark = pytest.mark.slow

CARDS = {card_name(card): card for card in DECK}
RESULT = re.compile("You win|You lose")


async def described(person):
    """What a screen reader finds."""
    return await person.page.locator("#position li").all_text_contents()


async def open_hands(person):
    lines = [line for line in await described(person) if re.search(r" has \w+ of ", line)]
    return [[card for name, card in CARDS.items() if name in line] for line in lines]


async def next_to_move(people):
    """None once all know the result."""

    async def found():
        if all([RESULT.search(await person.said()) for person in people]):
            return [None]
        return [person for person in people if "Your turn" in await person.status.text_content()]

    return (await until(found, "somebody's turn"))[0]


async def take_a_turn(person):
    """Types a card that fits, in lower case, or else presses Draw and then Pass."""
    lines, (hand,) = await described(person), await open_hands(person)
    top = next(card for name, card in CARDS.items() if name in lines[0])
    asked = re.search("asks for (.)", lines[0])
    suits = "CDHS" if "any card" in lines[0] else asked[1].upper() if asked else top[1]
    drawn = [card for name, card in CARDS.items() if f"has drawn the {name}" in lines[-1]]
    fitting = [card for card in drawn or hand if card[0] in ("8", top[0]) or card[1] in suits]
    if fitting:
        await person.type_move((fitting[0] + hand[-1][1] * (fitting[0][0] == "8")).lower())
    else:
        await person.click("Pass" if drawn else "Draw")

    async def has_changed():
        return await described(person) != lines

    await until(has_changed, "the move")


async def test_two_finish_crazy_eights_through_a_reload_and_review_both_hands(chromium, site):
    async with player(chromium, site, **PHONE) as ann, player(chromium, site) as bea:
        await ann.visit()
        await ann.create("Kitchen", "Crazy Eights")
        await bea.open_invite(await ann.invite())
        await ann.sees("Your turn")
        await bea.sees("turn")
        hands = await open_hands(ann) + await open_hands(bea)
        assert (len(hands), len({*hands[0], *hands[1]})) == (2, 14)
        await bea.page.reload()
        await bea.sees("turn")
        assert await open_hands(bea) == hands[1:]

        while mover := await next_to_move([ann, bea]):
            await take_a_turn(mover)
        assert sum(["You win" in await person.said() for person in (ann, bea)]) == 1

        await bea.click("Review")
        await bea.moves.nth(14).click()
        await expect(bea.page.locator("#position")).to_contain_text("The stock has 37 cards.")
        assert await open_hands(bea) == hands


async def test_a_phone_draws_and_passes_against_the_computer(chromium, site):
    async with player(chromium, site, **PHONE) as ann:
        await ann.visit()
        await ann.radio("Crazy Eights").check()
        await ann.click("Play the computer")
        await ann.sees("Your turn")
        await ann.button("Draw").tap()
        await ann.was_told("You drew the")
        await ann.button("Pass").tap()
        await expect(ann.button("Draw")).to_be_enabled()
        assert [len(hand) for hand in await open_hands(ann)] == [8]


async def test_a_role_is_shown_to_one_player_alone_and_the_agents_win_together(chromium):
    async def known_roles(person):
        found = (re.match(r"Player (\d).*: (agent|mole)", line) for line in await described(person))
        return {int(each[1]): each[2] for each in found if each}

    async with (
        running(Service("serve", "--game", ROOT / "examples/mole")) as site,
        AsyncExitStack() as stack,
    ):
        people = [await stack.enter_async_context(player(chromium, site)) for _ in range(3)]
        ann, bea, cy = people
        await ann.visit()
        await ann.create("Safe house", "The Mole")
        await bea.open_invite(await ann.invite())
        await bea.sees("Waiting for players")
        await cy.open_invite(await ann.invite())
        await ann.click("No. 2")
        await expect(ann.button("An agent")).to_be_enabled()
        await ann.click("An agent")
        await asyncio.gather(*(person.sees("Your turn") for person in people))

        known = [await known_roles(person) for person in people]
        assert [set(each) for each in known] == [{1, 2}, {2}, {3}]
        roles = known[0] | known[2]
        assert (sorted(roles.values()), roles[2]) == (["agent", "agent", "mole"], known[1][2])
        mole = max(roles, key=roles.get)
        for number, person in enumerate(people, 1):
            vote = mole % 3 + 1 if number == mole else mole
            await person.click(f"No. {vote}")
        for number, person in enumerate(people, 1):
            await person.was_told("You lose" if number == mole else "win")
