"""Programs of `parlor_client.remote` at tables with people, on a relay with its default limits."""

import asyncio
import sys
from contextlib import AsyncExitStack
from math import inf

import pytest

from parlor.load.room import setup_for
from parlor_client import remote
from parlor_client.table.log.entries import Choose, Move, Rekey, Switch
from parlor_client.table.sync import housekeeping
from parlor_client.table.sync.mail import Delivery
from parlor_client.table.sync.notices import Fault
from tests.resilience.stage import GAME, agree, invite_of, staged
from tests.support.processes import PATIENCE, Process, until
from tests.support.wire import token

pytestmark = pytest.mark.timeout(2 * PATIENCE)

BOXES = "dots-and-boxes"
CREATOR = """
import asyncio, sys
from parlor_client import remote

async def main():
    async with remote.create(*sys.argv[1:], seats=3) as seat:
        print(seat.invite_link, flush=True)
        await asyncio.sleep(600)

asyncio.run(main())
"""


@pytest.fixture(scope="module")
async def relay():
    async with staged() as made:
        (started,) = await made.relays(1, None)
        yield started


async def first_moves(seat, games=inf):
    async for position in seat.turns(games):
        await seat.play(position.moves()[0])


def turn(seat):
    return anext(seat.turns())


def link_to(relay, page):
    return f"{relay.url}/#{invite_of(page).fragment}"


async def opened(stage, relay, game=GAME, seats=None):
    page = stage.create(token(), relay, setup=setup_for(game, seats))
    await until(lambda: page.online, "the room")
    return page


async def first_move_made(stage, relay):
    page = await opened(stage, relay)
    page.session.act(Choose(0, 0, starts=True), Move(0, "4"))
    return page


async def start_creator(stage, relay):
    process = stage.stack.enter_context(
        Process(sys.executable, "-c", CREATOR, relay.url, BOXES, token())
    )
    return process, await until(lambda: process.output.endswith("\n") and process.output, "a link")


@pytest.fixture
def short_wait_for_programs(monkeypatch):
    monkeypatch.setattr(housekeeping, "PROGRAM_SECONDS", 1)


async def test_guests_stop_when_the_creator_is_killed(stage, relay, short_wait_for_programs):
    creator, link = await start_creator(stage, relay)
    async with remote.join(link) as one, remote.join(link) as other:
        playing = asyncio.gather(first_moves(one), first_moves(other))
        creator.kill()
        await playing
        assert one.results == other.results == []


async def test_so_does_one_who_has_only_read_its_letter(stage, relay, short_wait_for_programs):
    posts = await relay.metric("parlor_relay_mailbox_requests_total", kind="post")
    creator, link = await start_creator(stage, relay)

    async def has_posted():
        return await relay.metric("parlor_relay_mailbox_requests_total", kind="post") > posts

    await until(has_posted, "the letter")
    creator.kill()
    async with remote.join(link) as late:
        await first_moves(late)
        assert late.moves == ()


async def test_a_program_stays_for_a_person_when_the_creator_has_left(stage, relay):
    creator = await opened(stage, relay, BOXES, 3)
    person = stage.join(invite_of(creator), relay)
    await until(lambda: person.seat == 1, "a seat")
    async with remote.join(link_to(relay, creator)) as bot:
        playing = asyncio.create_task(first_moves(bot))
        creator.leave()
        await until(lambda: person.state.vacancy == 0, "the creator to go")
        person.session.seat_computers("easy")
        await until(lambda: person.move() or 2 in person.state.moved, "the program to move")
        assert not playing.done()
        person.leave()
        await playing


async def test_any_number_of_visitors_may_sit_and_leave(relay):
    async with remote.create(relay.url, GAME, name := token()) as host:
        for number in range(25):
            link = f"{relay.url}/#{name}" if number % 2 else host.invite_link
            async with remote.join(link) as visitor:
                table = visitor._session.table
                if number > 1:  # The first two go before the relay knows that they have a seat.
                    await until(lambda table=table: table.me in table.exchange.owners, "a place")
        async with remote.join(host.invite_link) as last:
            await asyncio.gather(first_moves(host, 1), first_moves(last, 1))
            assert sorted(host.results + last.results) == ["lost", "won"]


async def test_two_wishes_at_once_are_both_declined(stage, relay):
    one = await opened(stage, relay, BOXES, 3)
    other = stage.join(invite_of(one), relay)
    await until(lambda: other.seat == 1, "a seat")
    async with remote.join(link_to(relay, one)) as bot:
        await agree(one, other, bot._member)
        before = one.state.mark.length
        one.session.act(Switch(0, setup_for("liars-dice", 3)))
        other.session.act(Switch(1, setup_for(BOXES, 4)))
        pages = one, other, bot._member
        await until(lambda: len({p.state.mark for p in pages}) == 1 and not one.state.wish, "no")
        assert before + 2 <= one.state.mark.length <= before + 4
        for page in (one, other):
            await until(lambda page=page: page.has_turn, "a turn")
            page.move()
        assert await bot.play((await turn(bot)).moves()[0])
        assert (one.state.game.slug, len(one.state.moves)) == (BOXES, 3)


async def test_play_raises_a_remote_error_in_a_dispute(stage, relay):
    page = await first_move_made(stage, relay)
    async with remote.join(link_to(relay, page)) as bot:
        backup = page.session.table.log
        assert await bot.play("4")
        page.move("5")
        await turn(bot)
        await bot.play("5")
        page.move("6")
        await turn(bot)
        # A modified page signs a second move for a place that it has already played.
        replica = page.session.table.replica
        replica.log = replica.log.until(backup.head.length + 1)
        page.move("1")
        page.session.table.intake._adopt = lambda *offered: Fault.DIFFERS
        await until(lambda: bot._session.table.dispute, "the dispute")
        with pytest.raises(remote.RemoteError, match="differ"):
            await bot.play("1")
        assert bot.moves == tuple("44556")


async def test_two_fast_bots_are_never_closed(relay):
    async with (
        remote.create(relay.url, BOXES, token(), options={"size": "5"}) as host,
        remote.join(host.invite_link) as guest,
    ):
        await asyncio.gather(first_moves(host, 4), first_moves(guest, 4))
        assert not host._member.link.interrupted
        assert not guest._member.link.interrupted


async def test_a_knock_waits_for_a_person_to_answer(stage, relay, monkeypatch):
    monkeypatch.setattr("parlor_client.remote.seat.ARRIVAL_SECONDS", 3)
    page = await first_move_made(stage, relay)
    async with remote.join(link_to(relay, page)) as first:
        await first.play("4")
    knocks, by_name = page.session.table.reception, f"{relay.url}/#{invite_of(page).name}"

    async def knock(allowed, after):
        async with AsyncExitStack() as stack:
            joining = asyncio.create_task(stack.enter_async_context(remote.join(by_name)))
            (member,) = await until(lambda: knocks.knocks, "a knock")
            await asyncio.sleep(after)
            page.session.answer_knock(member, allowed)
            return (await joining).invite_link

    with pytest.raises(remote.NoSeatError, match="declined"):
        await knock(allowed=False, after=0)
    assert await knock(allowed=True, after=3.5) == link_to(relay, page)


async def test_a_creator_lets_nobody_walk_in_on_a_game_and_fills_only_the_free_seat(stage, relay):
    async with remote.create(relay.url, GAME, name := token()) as host:
        reception = host._session.table.reception
        async with remote.join(host.invite_link) as guest:
            await host.play("1")
            await turn(guest)
            await guest.play("2")
            strangers = [stage.join(name, relay) for _ in range(2)]
            await until(lambda: len(reception.knocks) == 2, "two knocks")
            await turn(host)
            await host.play("3")
            assert [each.state for each in strangers] == [None, None]
        await until(lambda: any(each.seat == 1 for each in strangers), "the next guest")
        assert (len(reception.knocks), reception.spectators) == (1, {})
        assert [each.state for each in strangers].count(None) == 1


async def test_a_creator_leaves_a_knock_to_the_person_at_its_table(stage, relay):
    async with remote.create(relay.url, BOXES, name := token(), seats=3) as host:
        person = stage.join(name, relay)
        await until(lambda: person.seat == 1, "a seat")
        person.session.act(Rekey(1, token()))  # From now on the name only knocks.
        await agree(person, host._member)
        stranger = stage.join(name, relay)
        (member,) = await until(lambda: person.session.table.reception.knocks, "a knock")
        await until(lambda: member in host._session.table.reception.knocks, "it to reach both")
        assert stranger.state is None
        person.session.answer_knock(member, allowed=True)
        await until(lambda: stranger.seat == 2, "the last seat")


@pytest.mark.parametrize("room_is_forgotten", [False, True])
async def test_a_program_plays_a_person_who_is_never_there(
    stage, room_is_forgotten, tmp_path, short_wait_for_programs
):
    (relay,) = await stage.relays(1, None, "--data-dir", tmp_path)
    page = await first_move_made(stage, relay)

    async def put_down():
        await until(lambda: page.session.table.mail.delivery is not Delivery.ON_DEVICE, "a letter")
        page.session.close()

    await put_down()
    if room_is_forgotten:
        relay.kill()
        relay.start()
        await relay.ready()
    async with remote.join(link_to(relay, page)) as bot:
        await turn(bot)
        assert bot.moves == ("4",)
        assert await bot.play("5")
        waiting = asyncio.ensure_future(turn(bot))
        await asyncio.sleep(2 * housekeeping.PROGRAM_SECONDS)  # A program would be given up now.
        assert not waiting.done()
        page.resume()
        await until(lambda: page.has_turn and len(page.state.moves) == 2, "the answer")
        page.move("6")
        await put_down()
        await waiting
        assert bot.moves == tuple("456")


@pytest.mark.slow
async def test_a_program_waits_for_a_phone_that_sleeps(stage, relay, short_wait_for_programs):
    page = await first_move_made(stage, relay)
    await until(lambda: page.session.table.mail.delivery is Delivery.KEPT, "a letter")
    page.platform.freeze()
    async with remote.join(link_to(relay, page)) as bot:
        playing = asyncio.create_task(first_moves(bot))
        health = bot._session.table.health
        await until(lambda: len(health.present) == 1, "the relay to give the phone up")
        await asyncio.sleep(2 * housekeeping.PROGRAM_SECONDS)
        assert not playing.done()
        page.platform.thaw()
        await until(lambda: page.has_turn, "the program's move")
        page.move("4")
        await until(lambda: len(page.state.moves) == 4, "its next")
        page.leave()
        await playing
        assert bot.results == ["won"]
