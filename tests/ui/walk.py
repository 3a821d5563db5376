"""A few people press whatever is offered, and come and go as a seed decides."""

from collections import Counter

from parlor_client.games.queries import Clock
from parlor_client.storage.recent import recent_games
from parlor_client.ui.lobby import LobbyScreen
from parlor_client.ui.offers import Do, Offer
from parlor_client.ui.review import ReviewScreen
from parlor_client.ui.waiting import WaitingScreen
from tests.table.virtual import RestlessClock
from tests.table.world import World
from tests.ui.visitors import Visitor

STEPS = 70
# What would lead round in a circle, or out of the room, does not count as a way on.
_NO_WAY_ON = {"Cancel", "Never mind", "Keep it for later", "Forget"}
# They are taken less often, or hardly anybody would stay at a table.
_WAYS_OUT = {Do.DISMISS, Do.LOBBY, Do.LEAVE, Do.SHARE_DEVICE, Do.PLAY_COMPUTER, Do.CHANGE_NAME}
_FOR_TWO = [("four-in-a-row", None), ("linkage", None)]
_CROWDED = [
    *(("liars-dice", seats) for seats in (2, 3, 4)),
    *(("race", seats) for seats in (1, 3, 4)),
    ("dots-and-boxes", 3),
    ("rock-paper-scissors", None),
]


class Walk:
    def __init__(self, seed, trace=lambda line: None, crowded=False):
        self.world = World(seed, RestlessClock(seed))
        self.random, self.trace, self.tally = self.world.random, trace, Counter()
        self.tables = _CROWDED if crowded else _FOR_TWO
        count = self.random.choice([3, 4] if crowded else [2, 3])
        self.people = [Visitor(self.world, player=n) for n in ("Ann", "", "Cleo", "Dev")[:count]]
        self.away = set()
        self._pick_a_game(self.people[0])
        self.people[0].click("Create room")
        for person in self.people[1 : count if crowded else 2]:
            person.follow("den")

    def run(self):
        steps = {
            self._click: 40,
            self._move: 25,
            self._follow_link: 6,
            self._close_tab: 4,
            self._reload: 4,
            self._new_tab: 3,
            self._hide: 3,
            self._freeze: 2,
            self._hand_over: 2,
            self._sleep: 1,
            self._back: 1,
            self._wait: 6,
            self._lose_relay: 1,
        }
        for step in self.random.choices(list(steps), list(steps.values()), k=STEPS):
            index = self.random.randrange(len(self.people))
            person = self.people[index]
            if person in self.away and step is not self._wait:
                if self.random.random() < 0.4:
                    self._return(person)
                continue
            self.trace(f"{self.world.clock.now:7.2f} {index} {step.__name__} {_summary(person)}")
            step(person)
            for other in self._present:
                _check_screen(other)
        self._wait(None)
        for person in self._present:
            self._find_a_game(person)
        return self.tally

    @property
    def _present(self):
        return [person for person in self.people if person not in self.away]

    def _pick_a_game(self, person):
        game, seats = self.random.choice(self.tables)
        person.fill(game=game, seats=seats, clock=self.random.choice([None, None, Clock(60, 2)]))

    def _click(self, person):
        # What a prompt offers is rarer than the buttons that are always there.
        prompted = person.prompt.offers if person.prompt else ()
        offers = [*person.offers, *prompted * 4]
        weights = [0.2 if offer.do in _WAYS_OUT else 1 for offer in offers]
        (offer,) = self.random.choices(offers, weights)
        self.trace(f"{'':10}{offer.label}")
        self.tally[offer.do.name] += 1
        self._pick_a_game(person)
        person.do(offer.do, offer.detail)

    def _hand_over(self, person):
        """The old device stays in the walk, open or closed, and the link may be opened again."""
        if person.at_table and Do.SHOW_HAND_OVER in person.screen.tools and len(self.people) < 6:
            person.do(Do.SHOW_HAND_OVER)
            if not (person.at_table and (shared := person.screen.shared_link)):
                return
            self.random.choice([self._close_tab, lambda old: old.do(Do.DISMISS)])(person)
            for _ in range(self.random.choice([1, 1, 2])):
                self.people.append(new := Visitor(self.world, shared.fragment))
                new.click("Play here")
                self.tally["TAKE_OVER"] += 1

    def _move(self, person):
        if person.at_table and person.screen.choice:
            person.do(Do.CHOOSE, "0")
        elif _may_move(person):
            move = self.random.choice(person.screen.board.scene.position.moves())
            person.fill(confirms_moves=self.random.random() < 0.1)
            assert person.do(Do.MOVE, move), "the screen offered a move that the table refused"

    def _follow_link(self, person):
        fragment = self.random.choice(["den", *(each.invite or "den" for each in self.people)])
        if fragment != person.address.fragment:
            person.follow(fragment)

    def _close_tab(self, person):
        person.close()
        self.away.add(person)

    def _hide(self, person):
        person.hide(not person.hidden)

    def _freeze(self, person):
        person.platform.freeze()
        self.away.add(person)

    def _return(self, person):
        self.away.remove(person)
        if person.platform.frozen:
            person.platform.thaw()
            person.hide(False)
        else:
            person.open()

    def _sleep(self, _):
        """For long enough that a clock runs out, and that somebody has stalled."""
        self.world.run(55)
        self._wait(None)

    def _reload(self, person):
        person.open()

    def _new_tab(self, person):
        fragment = self.random.choice(["", person.address.fragment])
        person.close()
        self._replace(person, Visitor(self.world, fragment, person.device))

    def _back(self, person):
        if len(person.history) > 1:
            person.press_back()

    def _lose_relay(self, _):
        self.world.relay.restart()

    def _wait(self, _):
        self.world.run(12)
        tables = [person for person in self._present if person.at_table]
        _check_results(self.people)
        for person in tables:
            _check_against(person, [other for other in tables if other is not person])

    def _replace(self, person, successor):
        person.close()
        self.people[self.people.index(person)] = successor

    def _find_a_game(self, person):
        """By what the screen itself offers, and never by the arrow that leaves the table."""
        for _ in range(20):
            self.trace(f"{self.people.index(person)} looks for a game: {_summary(person)}")
            if _may_move(person) or self._waits_with_reason(person):
                return
            if isinstance(person.screen, LobbyScreen) and not person.display.question:
                person.click("Play the computer")
            elif person.at_table and person.screen.choice and not person.prompt:
                person.do(Do.CHOOSE, "0")
            elif offer := self._way_on(person):
                person.click(offer.label)
            self.world.run(12)
        raise AssertionError(f"a dead end: {_summary(person)}")

    def _way_on(self, person):
        if isinstance(person.screen, ReviewScreen) and not person.display.question:
            return Offer("Close review", Do.LEAVE)
        if person.display.question or not person.at_table or person.screen.shared_link:
            return next(iter(person.offers), None)
        offers = person.prompt.offers if person.prompt else ()
        useful = [offer for offer in offers if offer.label not in _NO_WAY_ON]
        return self.random.choice(useful or offers) if offers else None

    def _waits_with_reason(self, person):
        """For a friend who can be invited, or for somebody who is there and can act."""
        if not person.at_table:
            return False
        if person.screen.invite:
            return True
        others = (other for other in self._present if other is not person)
        company = any(other.display.awaited and _room(other) == _room(person) for other in others)
        # A spectator's game is the players', whether or not they are there.
        watching = person.screen.board.role == "You are watching" and not person.labels
        return company or watching


def _room(person):
    room = person.app._playing and person.app._playing.session.ticket.room
    return room.id if room else person


def _may_move(person):
    free = person.at_table and not (person.display.question or person.screen.shared_link)
    return free and person.screen.board.scene.my_turn


def _summary(person):
    status = person.status if hasattr(person.screen, "board") else ""
    return f"{type(person.screen).__name__} #{person.address.fragment} {status} | {person.text}"


def _check_screen(person):
    assert person.offers, "nothing can be pressed"
    assert "seat/" not in person.address.fragment, "a secret is left in the address"
    if isinstance(person.screen, WaitingScreen):
        assert person.offers[-1].label == "Cancel"
    if not person.at_table:
        return
    screen = person.screen
    said = f"{person.text} {screen.board.turn}"
    assert "host" not in said, "nobody needs to know who hosts"
    assert "that page" not in said, "honest people are in dispute"
    if screen.board.turn == "Your turn" and not screen.board.scene.my_turn:
        assert getattr(screen.banner, "text", "").startswith("Play "), "it is not their turn"
    if screen.invite:
        assert screen.invite.key, "an invite lacks its key"
    taken = [name for name in person.names if name != "Empty seat"]
    assert len(set(taken)) == len(taken), "two people have one label"


def _check_against(person, others):
    """Once all has settled, what one screen says of the others is so."""
    screen, room = person.screen, _room(person)
    company = [other for other in others if _room(other) == room and not _stopped(other)]
    if _stopped(person) or not _seated(person):
        return
    for other in filter(_seated, company):
        assert len(other.screen.board.move_list.moves) == len(screen.board.move_list.moves)
        if screen.board.game.slug not in dict(_FOR_TWO):
            continue
        assert not any(each.away for each in screen.players.seats), "nobody is away"
        assert other.moves == person.moves, "the moves differ"
        assert other.screen.players.score.split()[::-1] == screen.players.score.split()
        assert not (other.screen.board.scene.my_turn and screen.board.scene.my_turn)


def _check_results(people):
    for person in people:
        games = [(game.id, game.outcome) for game in recent_games(person.device)]
        assert len(dict(games)) == len(set(games)), "one game is listed with two results"


def _seated(person):
    return person.app._playing.session.table.seat is not None


def _stopped(person):
    now = person.app._playing.watcher.situation()
    return now.is_cut_off or not now.online
