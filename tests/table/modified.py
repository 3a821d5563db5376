"""A kit for modified pages. Each has a person's true keys and socket, and no scruples."""

from contextlib import suppress
from math import inf

from parlor_client.play.link import LinkListener
from parlor_client.table.log import signatures
from parlor_client.table.log.entries import Move, Signed
from parlor_client.table.log.log import Log
from parlor_client.table.sync.notices import Fault
from parlor_client.table.wire.messages import Excerpt, Status, decode
from parlor_protocol.frames import EVERYONE
from tests.table.card_games import play_cards


class _Deaf(LinkListener):
    def __init__(self, listener):
        self._listener = listener

    def hello(self, attempt):
        return self._listener.hello(attempt)

    def roster(self, roster):
        pass


def hijack(person):
    """Stops the honest page. From here on its socket says only what the test has it say."""
    session = person.session
    session.link.listener = _Deaf(session.link.listener)
    session.postman.stop()
    session._alarm.set(inf)


def signed(person, mark, entry, by=None, key=None):
    """The entry that makes this mark, under the person's key, whoever it claims to be by."""
    key = key or person.session.ticket.private_key
    signature = person.tab.crypto.sign(key, signatures.message_for(mark))
    return Signed(entry, entry.seat if by is None else by, signature)


def _next(person, log, each, by=None, key=None):
    entry = Move(log.state.to_move, each) if isinstance(each, str) else each
    mark = log.state.mark_after(entry, entry.seat if by is None else by)
    return mark, signed(person, mark, entry, by, key)


def branch(person, log, *entries, key=None):
    """The log with more legal entries. A string is a move by whoever's turn it is."""
    for each in entries:
        log = log.extend([_next(person, log, each, key=key)[1]])
    return log


def tell(person, *entries, after=None, by=None, to=EVERYONE, whole=False):
    """Sends entries to follow a log, by default the person's own. The last may be illegal."""
    start = after or person.table.log
    log = branch(person, start, *entries[:-1])
    head, last = _next(person, log, entries[-1], by)
    with suppress(ValueError):
        head = log.extend([last]).head
    steps = log.steps(0 if whole else start.head.length)
    excerpt = Excerpt(log.base if whole else start.head, (*(each for _, each in steps), last))
    person.forge(Status(head, excerpt=excerpt, rules=person.table.status.rules), to)


def show(person, log, to=EVERYONE):
    """Sends a whole log."""
    excerpt = Excerpt(log.base, tuple(log.entries))
    person.forge(Status(log.head, excerpt=excerpt, rules=person.table.status.rules), to)


def insist_on(person, log):
    """The page runs on, and answers everybody, but it holds this log and takes no other."""
    table = person.table
    table.replica.log, table.replica.unsent = log, None
    table.intake.consider = lambda *arguments: Fault.DIFFERS
    table.exchange.ask_everybody()
    person.session.look()


def withhold(person, *kinds):
    """The page never takes these steps of a roll or an opening. Returns how to get the due one."""
    secrets, honest = person.table.secrets, person.table.secrets.step_due
    secrets.step_due = lambda *at: None if isinstance(step := honest(*at), kinds) else step
    return lambda: honest(person.state, person.seat)


def falsify(person, kind, change, number=0):
    """The page changes its step of this kind and number before it signs it."""
    secrets, honest = person.table.secrets, person.table.secrets.step_due

    def step_due(state, seat):
        step = honest(state, seat)
        made = sum(each.seat == seat for each in entries_of(person, kind))
        return change(step) if isinstance(step, kind) and made == number else step

    secrets.step_due = step_due
    secrets.challenge_due = lambda state, seat: None


def rebased(log, **fields):
    """An empty log whose checkpoint claims this."""
    return Log.at(log.state.opening._replace(seats=log.state.seats)._replace(**fields))


def before_last(log, kind):
    """The log as it was before the last entry of this kind."""
    state = next(state for state, each in log.steps_back() if isinstance(each.entry, kind))
    return log.until(state.mark.length)


def listen_in(person):
    """A list that grows by every status that the person's keys open."""
    heard, channel = [], person.table.exchange.channel
    honest = channel.open

    def opened(*arguments):
        if (result := honest(*arguments)) and result.payload:
            with suppress(ValueError):
                heard.append(decode(result.payload))
        return result

    channel.open = opened
    return heard


def fault(person):
    return person.table.dispute and person.table.dispute.fault


def entries_of(person, kind):
    return [each.entry for each in person.table.log.entries if isinstance(each.entry, kind)]


def play_until_named(people, cheat):
    """The cheat's own page may not cope with what it has done."""
    honest = [person for person in people if person.seat != cheat]
    people[0].world.run(4)
    if not (game := honest[0].table.log.finished_game):
        game = play_cards([*honest, people[cheat]])
    assert (game.progress.cheated, game.resigned) == (True, cheat)
    assert [game.outcome(person.member) for person in honest] == ["draw", "draw"]
    assert [fault(person) for person in honest] == [None, None]
