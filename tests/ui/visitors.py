"""People at the real app, with no browser: a tab that only keeps what it is told to draw."""

from parlor_client.platforms.asyncio import MemoryStorage
from parlor_client.ui.flow.app import App
from parlor_client.ui.lobby import LobbyScreen
from parlor_client.ui.offers import Do, Offer
from parlor_client.ui.review import LessonScreen, ReviewScreen
from parlor_client.ui.tab import Address, Form
from parlor_client.ui.table import TableScreen
from parlor_client.ui.waiting import WaitingScreen
from tests.table.virtual import FickleStorage
from tests.ui.notifier import Notifier

# The buttons that index.html has on each screen.
_LOBBY = {
    "Create room": Do.CREATE,
    "Join room": Do.JOIN,
    "Play on this device": Do.SHARE_DEVICE,
    "Play a stranger": Do.MATCH,
    "Play the computer": Do.PLAY_COMPUTER,
}
_TOOLS = {
    "Take back": Do.TAKE_BACK,
    "Resign": Do.ASK_TO_RESIGN,
    "Hint": Do.HINT,
    "React": Do.ASK_FOR_REACTION,
    "Review": Do.REVIEW,
    "Offer a draw": Do.OFFER_DRAW,
    "Choose partners": Do.ASK_FOR_PARTNER,
    "People": Do.SHOW_PEOPLE,
    "Withdraw the hand-over link": Do.WITHDRAW_LINK,
    "Switch game": Do.ASK_FOR_GAME,
    "Change name": Do.CHANGE_NAME,
    "Show QR code": Do.SHOW_INVITE,
    "Move to another device": Do.SHOW_HAND_OVER,
}
NAMES = "Ann", "Bea", "Cy", "Di", "Ed", "Flo"


class Visitor:
    """Both the `Tab` and the person at it. `device` is the storage that tabs share."""

    hidden = is_busy = False

    def __init__(self, world, fragment="", device=None, touches=True, **form):
        self.touches = touches
        self.world, self.device, self.storage = world, device or FickleStorage(), MemoryStorage()
        self.filled = Form("four-in-a-row", "easy", "den", "", False, True, False)._replace(**form)
        self.history, self.told, self.copied = [Address(fragment)], [], None
        self.heard, self.platform, self.display = [], None, None
        self.notifier = Notifier(self)
        self.open()

    # As a tab.

    @property
    def address(self):
        return self.history[-1]

    def go(self, address, new_step=False):
        self.history[len(self.history) - (not new_step) :] = [address]

    def back(self):
        assert len(self.history) > 1, "Back leaves the site"
        self.history.pop()
        self.platform.call_later(0, self.app.navigated)

    def reload(self):
        self.platform.call_later(0, self._load)

    def form(self):
        return self.filled

    def suggest_name(self):
        return f"room {self.world.random.randrange(10**6)}"

    def fill_room_name(self, name):
        self.fill(room_name=name)

    def copy_link(self, fragment):
        self.copied = fragment

    share_link = copy_text = copy_link

    def draw(self, display):
        self.display = display

    def tell(self, news):
        self.told += news.shown
        self.heard += news.read_out

    # As a person.

    def open(self):
        """Or reloads."""
        self._load()
        self.world.run()

    def close(self):
        self.platform.kill()

    def hide(self, hidden=True):
        self.hidden = hidden
        self.app.probe()
        self.world.run()

    def follow(self, fragment):
        self.history.append(Address(fragment))
        self.app.navigated()
        self.world.run()

    def press_back(self):
        self.back()
        self.world.run()

    def fill(self, **form):
        self.filled = self.filled._replace(**form)

    def do(self, action, detail=""):
        done = self.app.do(action, detail)
        self.world.run()
        return done

    def click(self, *labels):
        for label in labels:
            offer = next((offer for offer in self.offers if offer.label == label), None)
            assert offer, f"no {label!r} among {[offer.label for offer in self.offers]}"
            self.do(offer.do, offer.detail)

    @property
    def screen(self):
        return self.display.screen

    @property
    def at_table(self):
        return isinstance(self.screen, TableScreen)

    @property
    def status(self):
        return f"{self.screen.board.role}. {self.screen.board.turn}"

    @property
    def moves(self):
        return "".join(self.screen.board.move_list.moves)

    @property
    def names(self):
        return [player.name for player in self.screen.players.seats]

    @property
    def invite(self):
        """The fragment of the invite link, which the address bar has."""
        return self.address.fragment

    @property
    def labels(self):
        return [offer.label for offer in self.prompt.offers] if self.prompt else []

    @property
    def people(self):
        self.click("People")
        lines = [(line.label, line.note) for line in self.prompt.lines]
        self.click("Close")
        return lines

    @property
    def prompt(self):
        match self.screen:
            case LobbyScreen(problem=shown) | WaitingScreen(prompt=shown):
                return self.display.question or shown
        return self.display.question or self.screen.banner

    @property
    def text(self):
        return self.prompt.text if self.prompt else ""

    @property
    def offers(self):
        """Every button that can be pressed."""
        offers, screen = list(self.prompt.offers if self.prompt else ()), self.screen
        if self.display.question:
            return offers + [offer for line in self.prompt.lines for offer in line.offers]
        match screen:
            case LobbyScreen():
                rows = (*screen.unfinished, *screen.recent)
                offers += (Offer(label, do) for label, do in _LOBBY.items())
                offers += (offer for row in rows for offer in row.offers)
            case ReviewScreen():
                offers += Offer("Close review", Do.LEAVE), Offer("Previous", Do.STEP, "-1")
            case LessonScreen():
                offers.append(Offer("Close lesson", Do.LEAVE))
            case TableScreen(shared_link=None):
                sides = enumerate(screen.choice.sides if screen.choice else ())
                offers += (Offer(name, Do.CHOOSE, str(side)) for side, (name, _) in sides)
                offers += (Offer(label, do) for label, do in _TOOLS.items() if do in screen.tools)
                offers += *self.display.onward, Offer("Leave", Do.LEAVE)
            case TableScreen(shared_link=link):
                withdraw = [Offer("Withdraw", Do.WITHDRAW_LINK)] * link.may_withdraw
                return [Offer("Close", Do.DISMISS), *withdraw]
        return offers

    def _load(self):
        if self.platform:
            self.close()
        self.platform = self.world.tab(self.device)
        self.app = App(self.platform, self)
        if self.touches:
            self.app.touch()


def friends(world, moves="", **guests_form):
    """Ann has created "den" and starts as Yellow. Her friend has come by its name."""
    host = Visitor(world, player="Ann")
    host.click("Create room", "Yellow")
    guest = Visitor(world, "den", **guests_form)
    play(moves, host, guest)
    world.run(1)
    return host, guest


def strangers(world):
    pair = Visitor(world, player="Ann"), Visitor(world, player="Ben")
    for visitor in pair:
        visitor.click("Play a stranger")
    pair[0].click("Yellow")
    return pair


def company(world, game, seats, come=None, clock=None, **options):
    options = tuple(options.items())
    host = Visitor(world, player="Ann", game=game, seats=seats, options=options, clock=clock)
    host.click("Create room")
    people = [host, *(Visitor(world, "den", player=name) for name in NAMES[1 : come or seats])]
    world.run(2)
    return people


def play(moves, *visitors):
    for move in moves:
        mover = next(visitor for visitor in visitors if visitor.screen.board.scene.my_turn)
        assert mover.do(Do.TYPE_MOVE, move)
