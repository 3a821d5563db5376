"""Watches every page from outside, and fails as soon as one of the table's promises is broken."""

from collections import Counter
from itertools import chain, product

from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.storage.recent import recent_games
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Admit,
    Move,
    Open,
    Rekey,
    Remove,
    Resign,
    Seal,
    Share,
    Switch,
    TakeOver,
    Timeout,
)
from parlor_client.table.log.occupants import PAGELESS
from parlor_client.table.log.signatures import signer_of
from parlor_client.table.sync.notices import Fault, Notice

# No rule can prevent these, since each side would have to hear of the other. A seed says so.
SPLIT = "a table split by two devices"
LONE_ROLLS = "a lone player who rolled on two devices"
BOTH_RESIGNED = "two who resigned unheard, and removed each other"
UNAVOIDABLE = SPLIT, LONE_ROLLS, BOTH_RESIGNED


class BrokenPromiseError(AssertionError):
    pass


def require(condition, otherwise):
    if not condition:
        raise BrokenPromiseError(otherwise)


class Promise:
    def __init__(self, clock, trace):
        self._clock, self._trace = clock, trace
        self.people, self.tally = [], Counter()
        self.harmed = set()
        """Those whose storage may not hold their log."""
        self._logs, self._everybody = {}, {}
        self._made = Counter()
        self._steps = {}
        """By the mark that it makes, every step that any page has held."""
        self._rolls, self._secrets, self._opened, self._began = {}, {}, set(), {}
        self._first_device, self._was_device_of = {}, {}

    def act(self, person, entry):
        state = person.state
        if is_move := isinstance(entry, Move):
            self._made[_move_key(state, entry.seat)] += 1
            seen = (each for each in state.progress.commitments if not each.key)
            require(
                not any((person, each.lock) in self._opened for each in seen),
                "somebody plays on who has seen a secret",
            )
        try:
            person.session.act(entry)
        except ValueError:
            self._made[is_move and _move_key(state, entry.seat)] -= 1
            raise

    def harm(self, person):
        self.harmed.add(person)

    def reopen(self, person, reopen):
        before, was_seated = person.table.log, person.seat is not None
        self._logs.pop(person, None)
        reopen()
        if was_seated and person not in self.harmed:
            after = person.table.log
            require(after and after.has(before.head), "a reload has lost what was saved")

    def check(self):
        for person in self.people:
            if not (table := person.table):
                continue
            for peer in table.exchange.peers.values():
                require(peer.fault is not Fault.ILLEGAL, "an honest page is accused")
            if table.log is not self._logs.get(person):
                before, self._logs[person] = self._logs.get(person), table.log
                self._everybody[person] = None
                if table.log:
                    self._check_change(person, before, table.log)
            if person.news:
                self.tally.update(getattr(item, "name", "reaction") for item in person.news)
                self._trace(f"{'':9}{person.member[:4]} is told {person.news}")
                person.news.clear()

    def check_results(self, log):
        """Against the whole history, of which a log has only the last two games."""
        games, wins, state = {}, Counter(), log.state
        history = [(state, None)]
        while step := self._steps.get(history[-1][0].mark):
            history.append(step)
        history.reverse()
        # A device may have taken a seat over in a branch that was dropped, and sat down since.
        newcomers = (each.entry.member for _, each in history[:-1] if isinstance(each.entry, Admit))
        for member in self._first_device.keys() & newcomers:
            self._was_device_of[member] = self._first_device.pop(member)
        for (game, signed), (after, _) in zip(history, [*history[1:], (None, None)], strict=True):
            if after and after.opening == game.opening:
                continue
            games[game.opening.game_id] = game
            for seat, points in _points(game):
                if who := game.cast[seat]:
                    wins[self._person(who.member)] += points
            for member in game.members if signed and isinstance(signed.entry, Switch) else ():
                wins[self._person(member)] = 0
        self.tally["games"] += len(games) - 1
        for member in state.people.values() if not history[0][0].mark.length else ():
            require(state.score(member).wins == wins[self._person(member)], "a score is wrong")
        for person in self._everybody:
            for kept in recent_games(person.storage):
                if kept.outcome != "unfinished" and (game := games.get(kept.id)):
                    cast = *game.replaced, *(who.member for who in game.cast if who)
                    ours = (m for m in cast if self._person(m) == self._person(person.member))
                    owner = self._was_device_of.get(person.member)
                    then = (m for m in cast if self._person(m) == owner)
                    truth = game.outcome(next(chain(ours, then), ""))
                    # One who was put out, or has left, cannot know what became of the game.
                    is_open = not truth and (person not in self.people or person.seat is None)
                    if truth == "won" and self._has_resigned_elsewhere(person, game, kept):
                        self.tally[BOTH_RESIGNED] += 1
                        continue
                    require(
                        is_open or truth == kept.outcome,
                        f"{person.member[:4]} keeps {kept.outcome} for {truth}",
                    )
                    self.tally["results"] += 1

    def has_two_devices(self, one, other):
        """Whether these logs differ as one person has gone on in each, from two devices at once.

        That is just what a cheat would do, so no rule can say which log is to give way.
        """
        ours, theirs = ({*self._history(log.head)} for log in (one, other))
        devices = [
            {
                signer_of(step)
                for step in map(self._steps.get, marks)
                if not isinstance(step[1].entry, TakeOver)
            }
            for marks in (ours - theirs, theirs - ours)
        ]
        return any(a != b and self._person(a) == self._person(b) for a, b in product(*devices))

    def _has_resigned_elsewhere(self, person, game, kept):
        """In a branch in which this person has also removed the one who lost in the other."""
        theirs = [
            signed.entry
            for state, signed in self._steps.values()
            if state.opening == game.opening and signer_of((state, signed)) == person.member
        ]
        has_removed = any(isinstance(e, Remove) and e.against == game.resigned for e in theirs)
        has_resigned = any(isinstance(entry, Resign) for entry in theirs)
        is_out = person not in self.people
        return kept.outcome == "lost" and is_out and has_resigned and has_removed

    def _history(self, mark):
        while step := self._steps.get(mark):
            yield mark
            mark = step[0].mark

    def _person(self, member):
        return self._first_device.get(member, member)

    def _check_change(self, person, before, log):
        shared = before.shared_with(log) if before else None
        added = log.steps(shared or 0)
        dropped = before.steps(shared) if shared is not None else []
        if dropped:
            self._trace(f"{'':9}{person.member[:4]} goes back to {shared}")
            self.tally["forks"] += 1
            self._check_dropped(person, dropped, added)
        for step in added:
            after = log.state_after(step[0])
            if after.mark not in self._steps:
                self._steps[after.mark] = step
                self._check_new(person, log, step, after)
            is_shown = isinstance(step[1].entry, Open) and step[0].progress.opening
            if is_shown and step[1].by != person.seat:
                player = step[0].order.index(step[1].entry.seat)
                if step[0].member_at(step[1].entry.seat) not in PAGELESS:
                    self._opened.add((person, step[0].progress.next_to_open(player).lock))
        self._trace(f"{'':9}{person.member[:4]} holds {log.head.length} {log.head.digest[:4]}")
        self._check_view(person)

    def _check_dropped(self, person, dropped, added):
        def ours(steps):
            return sum(_is_move(step) and signer_of(step) == person.member for step in steps)

        is_told = {Notice.TAKEN_BACK, Notice.SEAT_LOST} & {*person.news}
        require(
            ours(added) >= ours(dropped) or is_told or person.table.intake.has_moved,
            "a move has vanished with no notice",
        )
        if any(isinstance(signed.entry, Remove | Timeout | Rekey) for _, signed in added):
            return
        kept = {_move_key(state, signed.entry.seat) for state, signed in added}
        for number, (state, signed) in enumerate(dropped):
            if isinstance(signed.entry, Move) and _is_move((state, signed)):
                built_on = any(later.by != signed.by for _, later in dropped[number:])
                is_kept = _move_key(state, signed.entry.seat) in kept
                require(is_kept or not built_on, "a move is undone that another has built on")

    def _check_new(self, person, log, step, after):
        state, (entry, by, _) = step
        self.tally[type(entry).__name__] += 1
        self._trace(
            f"{self._clock.now:8.3f} {signer_of(step)[:4]} signs {after.mark.length} "
            f"{after.mark.digest[:4]} after {state.mark.digest[:4]}: {str(entry)[:70]}"
        )
        if _is_move(step):
            key = _move_key(state, entry.seat)
            earlier = log.steps(state.opening.after.length, 10**6)
            same = (s for s in earlier if _is_move(s) and _move_key(s[0], s[1].entry.seat) == key)
            require(sum(1 for _ in same) <= self._made[key], "a move was never made, or doubled")
        if isinstance(entry, TakeOver):
            self._first_device[entry.member] = self._person(state.member_at(by))
        if isinstance(entry, Share) and not after.progress.sharing:
            self._check_roll(state, after)
        if after.clocks:
            self._check_time(entry, state, after)

    def _check_roll(self, state, after):
        players = tuple(self._person(state.member_at(seat)) for seat in state.in_play)
        key = state.opening.mark, tuple(state.moves), players
        dealt = tuple(each.roll for each in after.progress.commitments)
        roll = tuple(after.moves[: len(state.moves) + 1]), dealt
        if state.position.turn == CHANCE and not after.progress.parting:
            first, devices = self._rolls.setdefault(key, (roll, state.people))
            if first != roll and len(devices) == 1 and devices != state.people:
                self.tally[LONE_ROLLS] += 1
            else:
                require(first == roll, "a roll has come out two ways")

    def _check_time(self, entry, state, after):
        now = self._clock.now
        passed = now - self._began.setdefault(after.opening.mark, now) + 0.05
        used = [spent / 1000 for spent in after.clocks.spent]
        if isinstance(entry, Timeout):
            self.tally["conceded" if entry.seat == entry.against else "claimed"] += 1
            used[entry.against] += state.clocks.limit(entry.against) / 1000
        timed = [used[seat] for seat in after.people if seat < len(used)]
        has_true_dates = not any(each.storage.date_shift for each in self._everybody)
        require(
            max(timed, default=0) <= passed or not has_true_dates,
            "a clock has lost more time than has passed",
        )

    def _check_view(self, person):
        state = person.state
        if not state.progress.commitments:
            return
        moves = person.view.moves
        mine = None if person.seat is None else state.player_of(person.seat)
        for held in state.progress.commitments:
            for place in held.places:
                is_shown = moves[place] != HIDDEN
                require(is_shown == (held.player == mine), "a secret is on the wrong screen")
                if is_shown:
                    first = self._secrets.setdefault((held.lock, held.roll, place), moves[place])
                    require(first == moves[place], "a secret has changed")


def _points(game):
    if not (game.counts and game.over and game.winners) or game.is_draw:
        return []
    if hasattr(game.position, "points"):
        return list(zip(game.order, game.progress.result.points, strict=True))
    return [(seat, 1) for seat in game.winners]


def _is_move(step):
    """One that a person has chosen."""
    state, (entry, _, _) = step
    is_persons = isinstance(entry, Move | Seal) and state.member_at(entry.seat) not in PAGELESS
    return is_persons and state.duties.get(entry.seat) is not Duty.FORCED_MOVE


def _move_key(state, seat):
    return state.opening.mark, state.progress.place_of(state.player_of(seat) or 0), seat
