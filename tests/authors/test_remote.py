import asyncio
import re
import sys
from contextlib import AsyncExitStack, ExitStack
from math import inf

import pytest

from parlor_client import remote
from parlor_client.bots import choose_move
from parlor_client.games.kit import HIDDEN
from parlor_client.links.invites import Invite
from parlor_client.outside import load
from parlor_client.remote import seat as seats
from parlor_client.remote.addresses import find_relay, read_invite
from parlor_client.table.log.entries import Ask, Resign
from tests.authors.games import knights
from tests.support.processes import PATIENCE, ROOT, Process, free_port, until
from tests.support.servers import Service, running
from tests.support.wire import token
from tests.table.kit_games import kit_games  # noqa: F401
from tests.web.sites import static_host

FOUR = "four-in-a-row"
pytestmark = pytest.mark.timeout(2 * PATIENCE)


@pytest.fixture(scope="module")
async def relay():
    async with running(Service("relay")) as relay:
        yield relay


async def first_moves(seat, games=1):
    async for position in seat.turns(games):
        await seat.play(position.moves()[0])


async def turn(seat):
    return await anext(seat.turns())


@pytest.mark.parametrize("game", [FOUR, "dots-and-boxes", "liars-dice"])
@pytest.mark.parametrize("starts", [True, False])
async def test_the_creator_says_who_starts_any_game_of_two(relay, game, starts):
    async with (
        remote.create(relay.url, game, token(), starts=starts, seats=2) as host,
        remote.join(host.invite_link) as guest,
    ):
        assert (await turn(host if starts else guest)).turn == 0


async def test_two_programs_play_an_outside_game_through_a_relays_death(relay, tmp_path):
    project = knights(tmp_path).parent
    async with (
        remote.create(relay.url, "knights", "Blue Fox.", games=[project], starts=False) as host,
        remote.join(host.invite_link, games=[project]) as guest,
    ):
        await turn(guest)
        with pytest.raises(ValueError, match="Jump like a knight"):
            await guest.play("a2")
        assert await guest.play("b3")
        assert host.moves == ("b3",)
        relay.kill()
        relay.start()
        await asyncio.gather(first_moves(host), first_moves(guest))
        assert host.position == guest.position
        assert host.position.over
        assert guest.results == ["won" if guest.position.winner == 0 else "lost"] != host.results


async def test_programs_play_cards_by_guessing_and_see_only_their_own(relay):
    async def vote(seat):
        seen = []
        async for position in seat.turns(1):
            seen.append(sum(role != HIDDEN for role in position.roles))
            await seat.play(choose_move(position, "easy", past=seat.past))
        return seen

    games = [ROOT / "examples/mole"]
    async with (
        remote.create(relay.url, "mole", "Safe house", games=games) as ann,
        remote.join(ann.invite_link, games=games) as bea,
        remote.join(ann.invite_link, games=games) as cy,
    ):
        assert await asyncio.gather(*map(vote, (ann, bea, cy))) == [[1, 2, 2], [1], [1]]
        assert HIDDEN not in cy.moves
        assert {*ann.results, *bea.results, *cy.results} == {"won", "lost"}


async def test_a_move_for_a_position_that_has_gone_is_not_made(relay):
    async with (
        remote.create(relay.url, FOUR, "Second thoughts") as host,
        remote.join(host.invite_link) as guest,
    ):
        await host.play("1")
        await turn(guest)
        host._member.session.act(Ask(0))
        await until(lambda: not host.moves)
        assert not await guest.play("2")
        await host.play("3")
        await turn(guest)
        host._member.session.act(Resign(0))
        await until(lambda: guest.results)
        assert not await guest.play("2")
        assert (guest.results, guest.moves) == (["won"], ("3",))
        assert [line.partition(" ")[2] for line in guest.record] == ["plays column 3"]


@pytest.mark.parametrize("by_name", [False, True])
async def test_a_program_with_other_rules_is_told_so_and_takes_no_seat(relay, tmp_path, by_name):
    old, new = knights(tmp_path / "old"), knights(tmp_path / "new", ("rules.py", "e4", "e5"))
    async with remote.create(relay.url, load(old), name := token()) as host:
        link = f"{relay.url}/#{name}" if by_name else host.invite_link
        with pytest.raises(remote.UnknownGameError, match="The rules differ"):
            async with remote.join(link, games=[new]):
                pass
        async with remote.join(link, games=[old]) as guest:
            await host.play("b3")
            await turn(guest)


async def test_a_creator_admits_its_next_guest_by_name_and_its_link_has_the_key(relay):
    async with remote.create(relay.url, FOUR, "Open house") as host:
        async with remote.join(f"{relay.url}/#open house") as first:
            assert first.invite_link == host.invite_link
            await host.play("1")
            await turn(first)
            await first.play("2")
        await until(lambda: host.results == ["won"], "the leaver to have resigned")
        async with remote.join(f"{relay.url}/#Open house") as second:
            await asyncio.gather(first_moves(host), first_moves(second))
            assert (len(host.results), len(second.results)) == (2, 1)
        _, invite = read_invite(host.invite_link)
        assert invite.key == host._member.state.access.key != ""


async def test_those_who_have_joined_stop_when_the_creator_leaves(relay):
    async with AsyncExitStack() as guests:
        async with remote.create(relay.url, "dots-and-boxes", "Early night", seats=3) as host:
            seated = [await guests.enter_async_context(remote.join(host.invite_link)) for _ in "ab"]
            playing = asyncio.gather(*(first_moves(seat, inf) for seat in seated))
            await host.play((await turn(host)).moves()[0])
            await turn(host)
        await playing


async def test_parlor_bot_plays_until_the_creator_leaves(relay):
    with ExitStack() as stack:
        async with remote.create(relay.url, FOUR, "Sparring") as host:
            command = sys.executable, "-m", "parlor", "bot", host.invite_link, "--level", "easy"
            bot = stack.enter_context(Process(*command))
            await first_moves(host)
        assert await bot.exited() == 0
        assert re.search(r"Game 1: (won|lost|drawn)\nThe others have left", bot.output), bot.output


async def test_errors_say_what_happened(relay, tmp_path, monkeypatch):
    async def refused(way_in, error, words):
        with pytest.raises(error, match=words):
            async with way_in:
                pass

    await refused(remote.join(f"{relay.url}/#Nowhere"), remote.NoSuchRoomError, "“Nowhere”")
    with pytest.raises(remote.UnknownGameError, match="no game 'chess'"):
        remote.create(relay.url, "chess", "Chess")
    async with remote.create(relay.url, FOUR, "Full") as host, remote.join(host.invite_link) as one:
        await refused(remote.create(relay.url, FOUR, "full"), remote.NameTakenError, "already")
        await refused(remote.join(host.invite_link), remote.NoSeatError, "no seat free")
        await refused(remote.join(f"{relay.url}/#Full"), remote.NoSeatError, "no seat free")
        host._member.session.remove(one._member.session.ticket.member)
        with pytest.raises(remote.NoSeatError, match="freed our seat"):
            await turn(one)
    await refused(remote.join(host.invite_link), remote.NoSuchRoomError, "“Full”")
    async with remote.create(relay.url, load(knights(tmp_path)), "Strange") as host:
        for link in (host.invite_link, f"{relay.url}/#Strange"):
            with Process(sys.executable, "-m", "parlor", "bot", link) as bot:
                assert await bot.exited() == 1
                assert re.fullmatch("parlor: .*unknown game 'knights'.*--game.*\n", bot.output)
        await until(lambda: host._member.state.open_seat == 1, "the seat to stay free")
    forgotten = Invite("Gone", token(), token()).fragment
    await refused(remote.join(f"{relay.url}/#{forgotten}"), remote.NoSuchRoomError, "“Gone”")
    monkeypatch.setattr(seats, "ARRIVAL_SECONDS", 1)
    nobody = f"127.0.0.1:{free_port()}"
    await refused(remote.join(f"{nobody}#Fox"), remote.UnreachableError, f"ws://{nobody}/ws")


@pytest.mark.parametrize(
    ("link", "site"),
    [
        ("https://a.example/#Blue%20Fox", "https://a.example/"),
        (" https://a.example/games/index.html?from=x#Blue Fox ", "https://a.example/games/"),
        ("localhost:8000#Blue%20Fox", "http://localhost:8000/"),
        ("wss://a.example#Blue%20Fox", "wss://a.example/ws"),
    ],
)
def test_a_link_is_read_as_people_paste_it(link, site):
    assert read_invite(link) == (site, Invite("Blue Fox"))


@pytest.mark.parametrize(
    "link", ["", "Blue Fox", "https://a.example/", "ftp://a/#x", "http://a:b/#x"]
)
def test_what_is_no_link_is_refused(link):
    with pytest.raises(ValueError, match=r"\w"):
        remote.join(link)


async def test_the_relay_is_the_one_that_the_page_names_or_else_beside_it(tmp_path):
    (tmp_path / "index.html").write_text('<meta name="parlor-relay" content="ws://127.0.0.1:1/a">')
    with static_host(tmp_path) as host:
        assert await find_relay(f"{host.url}/") == "ws://127.0.0.1:1/a"
        assert await find_relay(f"{host.url}/x/") == f"ws://127.0.0.1:{host.server_port}/x/ws"


async def test_the_manuals_programs_run(relay):
    manual = (ROOT / "docs/bots.md").read_text().replace("http://localhost:8000", relay.url)
    (dice,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    with ExitStack() as stack:
        async with remote.create(relay.url, FOUR, "Dice") as host:
            bot = stack.enter_context(Process(sys.executable, "-c", dice, host.invite_link))
            await first_moves(host)
        assert await bot.exited() == 0, bot.output  # It ends with the room.

    async with (
        eval(re.search(r'`(create\(".*?)`', manual)[1], {"create": remote.create}) as host,
        remote.join(host.invite_link) as second,
        remote.join(host.invite_link) as third,
    ):
        await asyncio.gather(*map(first_moves, (host, second, third)))
        assert len(host.moves) == 24  # The lines of 3 by 3 boxes.
        assert len(third.results) == 1


@pytest.mark.usefixtures("kit_games")
async def test_programs_write_text_answer_by_themselves_score_points_and_draw(relay):
    async with (
        remote.create(relay.url, "secret-word", "Words") as host,
        remote.join(host.invite_link) as guest,
    ):
        await turn(guest)
        with pytest.raises(ValueError, match="limit is 20"):
            await guest.play("x" * 21)
        assert await guest.play("Straßenbahnhaltestel")
        await host.play("чай")
        await turn(host)
        host.offer_draw()
        await until(lambda: not host._state.request)
        await host.play("tea")
        await turn(guest)
        await guest.play("ЧАЙ")
        await until(lambda: guest.results)
        assert (guest.moves[3:], guest.score) == (("3", "ЧАЙ", "right"), 12)


@pytest.mark.usefixtures("kit_games")
async def test_a_program_undoes_a_move_and_may_accept_a_draw(relay):
    async with (
        remote.create(relay.url, "stakes", "Level") as host,
        remote.join(host.invite_link) as guest,
    ):
        await turn(host)
        await host.play("again")
        host.undo()
        guest.accepts_draws = True
        host.offer_draw()
        await until(lambda: guest.results)
        assert (guest.results, guest.moves) == (["drawn"], ())
