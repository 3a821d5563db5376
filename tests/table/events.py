"""All that the people in a simulation do, and all that happens to them."""

from contextlib import suppress
from math import inf

from parlor_client.games import GAMES
from parlor_client.games.queries import Clock, seat_range, terms_for
from parlor_client.links.invites import Invite
from parlor_client.play.hand_over import withdraw_seat
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Answer,
    Ask,
    Choose,
    Move,
    Next,
    OfferDraw,
    Resign,
    Setup,
    Start,
    Swap,
    Switch,
    Undo,
)
from tests.table.world import Person

ROOM = "den"
_SMALL = {"liars-dice": {"dice": "3"}, "dots-and-boxes": {"size": "3"}}
_ROOM_FOR_A_TICKET = 1200

# Each is a method of `Events`, with its weight.
BY_A_SEAT = {
    "ask": 3,
    "resign": 3,
    "react": 0.5,
    "start": 2,
    "switch_game": 2,
    "remove": 2,
    "remove_for_good": 1,
    "seat_computer": 1,
    "answer_knock": 3,
    "hand_over": 3,
    "withdraw_link": 1.5,
}
WITH_THE_KIT = {"offer_draw": 5, "undo": 5, "swap": 4}
AT_ANY_PAGE = {
    "rename": 3,
    "arrive": 4,
    "take_seat": 2,
    "use_link": 4,
    "leave": 2,
    "close": 4,
    "hide": 2,
    "freeze": 2,
    "reload": 4,
    "lose_log": 2,
    "duplicate_tab": 1,
    "fill_storage": 1,
    "change_date": 0.5,
    "drop_socket": 2,
    "silence_socket": 1,
    "restart_relay": 1,
    "flush_relay": 1,
    "lose_redis": 1,
    "lose_mailboxes": 1,
    "sleep": 2,
    "pause": 2,
}


class Events:
    """Each takes the person at whose page it happens, which is open and awake."""

    def __init__(self, world, promise, slugs, has_clock):
        self._slugs = slugs
        self.world, self.random, self.promise = world, world.random, promise
        self.has_clock, self.people, self.older_tabs = has_clock, promise.people, []
        self._invites, self._links = [], []

    @property
    def awake(self):
        pages = (each for each in self.people if each.tab.alive and not each.tab.frozen)
        return [each for each in pages if each.session and not each.session.ended]

    @property
    def players(self):
        return [person for person in self.awake if person.seat is not None]

    def any_setup(self, seats):
        game = GAMES[self.random.choice([s for s in self._slugs if seats in seat_range(GAMES[s])])]
        clock = self.has_clock and Clock(self.random.choice([5, 20]), self.random.randrange(2))
        terms = terms_for(game, seats, **_SMALL.get(game.slug, {}))
        return Setup(game.slug, terms._replace(clock=clock or None))

    def act(self, person, entry):
        with suppress(ValueError):  # As a screen shows it.
            self.promise.act(person, entry)

    # What people do.

    def play(self, _=None):
        """Everybody does what the table waits for, all at once."""
        for person in self.players:
            state, seat = person.state, person.seat
            duty = state.awaiting.get(seat)
            if state.wish and seat not in state.in_favour:
                self.act(person, Switch(seat, state.wish if self._mostly() else None))
            elif due := state.votes_due_from(seat):
                with suppress(ValueError):
                    person.session.remove(state.member_at(due[0]), agreed=self._mostly())
            elif duty is Duty.ANSWER and self._mostly():
                self.act(person, Answer(seat, agreed=self._mostly()))
            elif duty is Duty.CHOOSE:
                self.act(person, Choose(seat, 0, True))
            elif seat in state.movers:
                self.act(person, Move(seat, self.random.choice(person.view.position.moves())))
            elif state.lacked_a_first_move:
                self.act(person, Next(seat))

    def ask(self, person):
        self.act(person, Ask(person.seat))

    def offer_draw(self, person):
        self.act(person, OfferDraw(person.seat))

    def undo(self, _):
        for person in self.players:
            self.act(person, Undo(person.seat))

    def swap(self, person):
        self.act(person, Swap(person.seat, *sorted(self.random.sample(range(1, 4), 2))))

    def resign(self, person):
        self.act(person, Resign(person.seat))

    def react(self, person):
        person.session.react("nice")

    def rename(self, person):
        person.session.rename(self.random.choice(["Ann", "Bea", "Cy"]))

    def start(self, person):
        self.act(person, Start(person.seat))

    def switch_game(self, person):
        seats = min(len(person.state.people) + self.random.randrange(2), 6)
        self.act(person, Switch(person.seat, self.any_setup(seats)))

    def remove(self, person, for_good=False):
        others = [each.member for each in self.people if each is not person]
        if others:
            with suppress(ValueError):
                person.session.remove(self.random.choice(others), for_good=for_good)

    def remove_for_good(self, person):
        self.remove(person, for_good=True)

    def seat_computer(self, person):
        with suppress(ValueError):
            person.session.seat_computers("easy")

    def arrive(self, person):
        """By the name, by the invite, or by one that was sent long ago."""
        if person.state and len(self.people) < len(person.state.seats) + 2:
            self._invites.append(person.invite)
            invite = self.random.choice([Invite(ROOM), person.invite, *self._invites[:1]])
            self.people.append(Person(self.world, invite, name="Guest"))

    def answer_knock(self, person):
        for member in person.table.reception.knocks:
            person.session.answer_knock(member, self._mostly())

    def take_seat(self, _):
        for person in self.awake:
            if person.seat is None:
                person.session.take_seat()

    def leave(self, person):
        if sum(bool(each.session and each.seat is not None) for each in self.people) > 1:
            self.people.remove(person)
            person.session.leave()

    def hand_over(self, person):
        with suppress(ValueError):
            self._links.append(person.hand_over_link())
            if self._mostly():
                self.world.run(self.random.choice([0, 0.1, 2]))
                self.use_link(person)

    def use_link(self, _):
        """It may have been used before, or withdrawn."""
        if self._links and len(self.people) < 8:
            self.people.append(self.world.open_link(self._links[-1], wait=0))

    def withdraw_link(self, _):
        for person in self.players:
            with suppress(ValueError):
                withdraw_seat(person.session)

    # What happens to their pages.

    def close(self, person):
        person.tab.kill()
        self.world.clock.later(self.random.uniform(0, 30), lambda: self.come_back(person))

    def come_back(self, person):
        if person in self.people and not person.tab.alive:
            self.reload(person)

    def hide(self, person):
        session, tab = person.session, person.tab
        session.look(hidden=True)
        tab.call_later(self.random.uniform(0, 15), session.look)

    def freeze(self, person):
        person.tab.freeze()
        self.world.clock.later(self.random.uniform(0, 20), person.tab.thaw)

    def reload(self, person):
        if person.saved_ticket:
            self.promise.reopen(person, person.reload)
        else:  # Its seat has moved, or it never got in.
            person.tab.kill()
            self.people.remove(person)

    def lose_log(self, person):
        """Somebody else still has one, or the game would simply be gone."""
        if self._has_backup(person):
            self.promise.harm(person)
            for key in person.storage.named("log"):
                text = person.storage.items.pop(key)
                if self._mostly():
                    person.storage.items[key] = text[: self.random.randrange(len(text))]
            self.reload(person)

    def fill_storage(self, person):
        if self._has_backup(person):
            self.promise.harm(person)
            storage = person.storage
            rest = sum(len(text) for key, text in storage.items.items() if "recent" in key)
            storage.quota = rest + _ROOM_FOR_A_TICKET + self.random.choice([0, 1500])
            self.world.clock.later(20, lambda: setattr(storage, "quota", inf))

    def duplicate_tab(self, person):
        older, state, seat = person.session, person.state, person.seat
        if not person.saved_ticket:
            return
        self.promise.reopen(person, person.duplicate)
        self.older_tabs.append(older)
        if state and seat in state.movers:
            with suppress(ValueError):  # Its player has not noticed yet.
                older.act(Move(seat, older.table.secrets.view(state, seat).position.moves()[0]))

    def change_date(self, person):
        person.storage.date_shift += self.random.choice([-3600, 3600])

    def drop_socket(self, person):
        person.tab.wire.drop()

    def silence_socket(self, person):
        person.tab.wire.go_silent()

    def sleep(self, _):
        """For a while no two pages are open together, and each visit is for one turn."""
        if self.has_clock:
            return
        for person in self.people:
            person.tab.kill()
        for person in self.random.choices(self.people, k=4):
            self.world.run(1)
            if self.random.random() < 0.3:
                self.world.relay.restart()
            self.come_back(person)
            self.world.run(self.random.choice([0.2, 3]))
            self.play()
            self.world.run(self.random.choice([0, 2]))
            for each in self.people:
                each.tab.kill()
        for person in self.people:
            self.close(person)

    def pause(self, _):
        self.world.run(6)

    # What happens to the servers.

    def restart_relay(self, _):
        self.world.relay.restart()

    def flush_relay(self, _):
        self.world.relay.flush()

    def lose_redis(self, _):
        self.world.relay.lose_redis(self.random.uniform(1, 20))

    def lose_mailboxes(self, _):
        self.world.relay.lose_mailboxes()

    def _has_backup(self, person):
        others = (each for each in self.players if each is not person)
        return any(each not in self.promise.harmed for each in others)

    def _mostly(self):
        return self.random.random() < 0.8
