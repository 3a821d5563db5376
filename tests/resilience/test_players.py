"""What happens to a player's tab or socket."""

import asyncio
from math import inf

import pytest

from parlor_client.table.log.entries import Choose, Move
from parlor_client.table.sync.notices import Notice
from parlor_protocol.closes import Close
from tests.resilience.stage import agree, reload, sees, wins
from tests.support.processes import until
from tests.support.redis_variants import Proxy
from tests.support.wire import token

either_seat = pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])


@pytest.mark.parametrize("seats", [[0], [1], [0, 1]], ids=["host", "guest", "both"])
async def test_a_reload_with_a_move_under_way(game, seats):
    await game.make_move()
    for seat in seats:
        reload(game.players[seat])
    await game.goes_on()
    assert game.host.news == game.guest.news == []


@either_seat
async def test_a_tab_is_closed_and_resumed_later(game, seat):
    leaver, other = game.players[seat], game.players[1 - seat]
    leaver.session.close()
    await sees(other)
    leaver.resume()
    await game.goes_on()


@either_seat
async def test_a_lost_log_comes_back_from_the_other_seat(game, seat):
    player = game.players[seat]
    player.platform.storage.remove(f"parlor.log.{player.session.ticket.member}")
    reload(player)
    await game.goes_on()
    assert player.news == [Notice.RESTORED]


@either_seat
async def test_of_a_duplicated_tab_the_newer_plays_and_the_older_stays_down(game, seat):
    player = game.players[seat]
    older = player.session
    player.resume()
    await until(lambda: older.ended, "the older tab to give way")
    older.look()
    await game.goes_on()
    assert older.close_code == Close.REPLACED
    assert len(player.platform.lines) == 2


async def test_a_dropped_socket_is_resumed_on_another_relay(stage, relays):
    proxy = await stage.enter(Proxy(relays[1].port))
    game = await stage.game(relays[:1], [proxy, relays[0]])
    proxy.stall()
    await game.make_move()
    await proxy.cut()
    await game.goes_on()
    assert game.guest.platform.line.url == relays[0].ws_url


async def test_a_silent_socket_and_a_frozen_host(stage, relays):
    """Side by side, since each mostly waits for a socket's time to run out."""

    async def silent_socket(seat, page_is_shown):
        proxy = await stage.enter(Proxy(relays[1].port))
        ways = [relays[:1], relays[:1]]
        ways[seat] = [proxy, relays[0]]
        game = await stage.game(*ways)
        proxy.stall()
        await game.make_move()
        if page_is_shown:
            game.players[seat].session.look()
        await game.goes_on()
        assert game.players[seat].platform.line.url == relays[0].ws_url

    async def frozen_host(until_the_relay_gives_up):
        name = token()
        host = stage.create(name, relays[0])
        await until(lambda: host.online, "the room")
        host.session.act(Choose(0, 0, starts=True))
        host.session.act(Move(0, "4"))
        host.platform.freeze()
        guest = stage.join(name, relays[1])
        await (sees(guest) if until_the_relay_gives_up else sees(guest, host))
        # What the page needs to say why it waits: it is in the room, and has no answer.
        assert guest.online
        assert guest.state is None
        host.platform.thaw()
        await until(lambda: guest.has_turn, "play to start")
        assert (guest.seat, guest.state.moves) == (1, ("4",))

    await asyncio.gather(
        silent_socket(seat=0, page_is_shown=False),
        silent_socket(seat=1, page_is_shown=False),
        silent_socket(seat=1, page_is_shown=True),
        frozen_host(until_the_relay_gives_up=False),
        frozen_host(until_the_relay_gives_up=True),
    )


@pytest.mark.slow
async def test_the_last_message_before_a_silence_is_lost(game):
    def is_settled():
        return all(player.session._alarm._at == inf for player in game.players)

    # The guest's move, then the host's move, then the host's word that it has the guest's move.
    for receiver in (game.host, game.guest, game.guest):
        await until(is_settled, "the table to settle")
        receiver.platform.line.loses_next_payload = True
        await game.play()
        await until(lambda: all(p.session.table.is_delivered for p in game.players), "receipts")
        assert not receiver.platform.line.loses_next_payload
    await game.goes_on()
    assert [len(player.platform.lines) for player in game.players] == [1, 1]


@either_seat
async def test_a_player_stays_away_and_the_other_gives_the_seat_to_a_newcomer(
    stage, relays, game, seat
):
    absent, other = game.players[seat], game.players[1 - seat]
    absent.session.close()
    await sees(other)
    newcomer = stage.join(game.invite, relays[1])
    await agree(other, newcomer)
    assert newcomer.seat is None
    other.session.remove(absent.session.ticket.member)
    await until(lambda: newcomer.state.vacancy == seat, "the seat to be free")
    newcomer.session.take_seat()
    await until(lambda: newcomer.seat == seat, "the newcomer to sit")
    # The score stays with its people, and the game that somebody else began is not the newcomer's.
    assert (wins(newcomer), newcomer.state.moves) == ((seat, 0), ())
    absent.resume()
    await agree(other, newcomer, absent)
    assert (absent.seat, absent.news) == (None, [Notice.SEAT_LOST])
