"""Real relays with headless players on them, and what every row of the promise expects."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from parlor.load.player import RandomPlayer
from parlor.load.room import Room, setup_for
from parlor_client.links.invites import Invite
from parlor_client.platforms.asyncio import Network
from parlor_client.play.quick_match import QuickMatch
from parlor_client.table.log.entries import Resign
from tests.support.players import Browser
from tests.support.processes import until
from tests.support.servers import Redis, Service, running

GAME = "four-in-a-row"
OPENING = "1122"
_QUIET_MOVES = "123456" * 2
"""No line of four comes of the opening and these, so the game outlasts any test."""


class Stage:
    def __init__(self, stack, network):
        self.stack, self._network = stack, network

    async def redis(self):
        return await self.enter(running(Redis()))

    async def relays(self, count, store, *options):
        shared = ("--redis-url", store.url) if store else ()
        relays = [Service("relay", *shared, *options) for _ in range(count)]
        for relay in relays:
            self.stack.enter_context(relay)
            self.stack.callback(_assert_no_crash, relay)
        await asyncio.gather(*(relay.ready() for relay in relays))
        return relays

    async def enter(self, context):
        return await self.stack.enter_async_context(context)

    def browser(self, *relays):
        """It uses the first of these, and the next whenever a socket ends."""
        browser = Browser(self._network, lambda: relays[len(browser.lines) % len(relays)].ws_url)
        self.stack.callback(browser.hang_up)
        return browser

    def create(self, name, *relays, setup=None):
        browser, setup = self.browser(*relays), setup or setup_for(GAME)
        return self.keep(Page(browser, Invite(name), setup))

    def join(self, way_in, *relays):
        """By a name or an `Invite`."""
        invite = Invite(way_in) if isinstance(way_in, str) else way_in
        return self.keep(Page(self.browser(*relays), invite))

    def match(self, game, browser):
        match = QuickMatch(browser, game, lambda: None)
        self.stack.callback(match.cancel)
        return match

    async def game(self, hosts_relays, guests_relays):
        """A room in its second game, at 1 to 0, with a few moves played."""
        game = Game(self.browser(*hosts_relays), self.browser(*guests_relays), setup_for(GAME))
        self.stack.callback(lambda: [player.session.close() for player in game.players])
        await game.begin()
        return game

    def keep(self, player):
        self.stack.callback(lambda: player.session and player.session.close())
        return player


class Page(RandomPlayer):
    """A player in any seat or none, whose moves nobody counts."""

    def __init__(self, browser, way_in, setup=None):
        super().__init__(browser, way_in, None, setup=setup)


class Game(Room):
    @property
    def invite(self):
        return invite_of(self.host)

    @property
    def host(self):
        return self.players[0]

    @property
    def guest(self):
        return self.players[1]

    async def begin(self):
        await until(lambda: self.seated, "both to be seated")
        await self._choose()
        self.guest.session.act(Resign(1))
        await until(lambda: self.guest.state.opening.games_played, "the second game")
        await self._choose()
        self.moves = ""
        for move in OPENING:
            await self.play(move)

    async def make_move(self, move=None):
        """Does not wait for the other player to see it. The guest has the first turn."""
        mover = self.players[1 - len(self.moves) % 2]
        await until(lambda: mover.has_turn, "the turn")
        self.moves += move or _QUIET_MOVES[len(self.moves) - len(OPENING)]
        mover.move(self.moves[-1])

    async def play(self, move=None):
        await self.make_move(move)
        await self.agreed()

    async def agreed(self):
        def both_have_every_move():
            return all(p.state and "".join(p.state.moves) == self.moves for p in self.players)

        await until(both_have_every_move, f"both to have {self.moves}")

    async def goes_on(self):
        """With the same seats, moves and score, and a move passes each way."""
        await self.agreed()
        await self.play()
        await self.play()
        assert [player.seat for player in self.players] == [0, 1]
        assert [wins(player) for player in self.players] == [(1, 0), (1, 0)]
        assert (self.ledger.lost, self.ledger.repeated) == (0, 0)
        for player in self.players:
            assert not player.session.ended
            assert not player.session.table.dispute

    async def admits(self, visitor):
        """The room's name still leads to it, where a player answers the knock."""
        (member,) = await until(lambda: self.host.session.table.reception.knocks, "a knock")
        assert visitor.state is None
        self.host.session.answer_knock(member, allowed=True)
        await agree(self.host, visitor)

    async def _choose(self):
        await until(self.move, "a choice of side")
        await until(lambda: all(p.state.to_move is not None for p in self.players), "the start")


def invite_of(player):
    return Invite.to(player.session.ticket.room)


def wins(player):
    return tuple(player.state.score(member).wins for member in player.state.members)


def agree(*players):
    def all_have_one_log():
        return all(p.state and p.state.mark == players[0].state.mark for p in players)

    return until(all_have_one_log, "all to have the same log")


def reload(player):
    player.session.close()
    player.resume()


def sees(player, *others):
    def all_and_no_others():
        sessions = [someone.session for someone in (player, *others)]
        members = {session.ticket.member for session in sessions if session}
        return all(sessions) and player.session.table.health.present.keys() == members

    return until(all_and_no_others, "rosters")


@asynccontextmanager
async def staged():
    async with Network() as network, AsyncExitStack() as stack:
        yield Stage(stack, network)


def _assert_no_crash(relay):
    assert "Traceback" not in relay.output, relay.output
