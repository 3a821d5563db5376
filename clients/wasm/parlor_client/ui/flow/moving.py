"""Taking all games to another device, or to the Home Screen app, whose storage is its own."""

from contextlib import suppress

from parlor_client.play import moving
from parlor_client.storage.saves import Saves
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.offers import Do, Offer, prompt
from parlor_client.ui.waiting import WaitingScreen
from parlor_client.words import say


class Packing(Activity):
    def __init__(self, app: Navigator) -> None:
        super().__init__(app)
        self._errands: moving.Errands | None = None
        self._is_copied = False

    def screen(self) -> WaitingScreen:
        if not (errands := self._errands):
            text = say(
                "This makes a text that moves your seats. "
                "It works once, for whoever holds it, so show it to nobody."
            )
            return _screen(text, Offer(say("Make the text"), Do.TAKE_GAMES))
        if not errands.is_done:
            return _screen(_progress(errands))
        done, total = len(self._fragments), len(errands.tickets)
        text = say("Games that are ready to move: {done} of {total}.", done=done, total=total)
        if not done:
            return _screen(f"{text} {say('Check your connection.')}")
        how = say(
            "Open this site on the other device, paste the text into Room name, "
            "and press Join room."
        )
        copy = say("Copy again") if self._is_copied else say("Copy the text")
        return _screen(f"{text} {how}", Offer(copy, Do.COPY_GAMES))

    def do(self, action: Do, detail: str) -> None:
        app = self.app
        if action is Do.TAKE_GAMES and not self._errands:
            tickets = Saves(app.platform.storage).tickets()
            seats = [each for each in tickets if each.holds_seat and not each.is_put_out]
            self._errands = moving.Errands(app.platform, seats, moving.offered, app.refresh)
        elif action is Do.COPY_GAMES:
            self._is_copied = True
            app.tab.copy_text(moving.bundle(self._fragments))

    def close(self) -> None:
        if self._errands:
            self._errands.stop()

    @property
    def _fragments(self) -> list[str]:
        return list(filter(None, self._errands.results if self._errands else ()))


class Unpacking(Activity):
    def __init__(self, app: Navigator, fragments: list[str]) -> None:
        super().__init__(app)
        self._fragments = fragments
        self._errands: moving.Errands | None = None

    def screen(self) -> WaitingScreen:
        if not (errands := self._errands):
            text = say("This text moves games to this device, and works once.")
            return _screen(text, Offer(say("Play here"), Do.TAKE_GAMES))
        if not errands.is_done:
            return _screen(_progress(errands))
        done, total = sum(map(bool, errands.results)), len(self._fragments)
        return _screen(
            say("Games that have moved here: {done} of {total}.", done=done, total=total)
        )

    def do(self, action: Do, detail: str) -> None:
        if action is not Do.TAKE_GAMES or self._errands:
            return
        platform, tickets = self.app.platform, []
        saves = Saves(platform.storage)
        for fragment in self._fragments:
            with suppress(ValueError):  # One damaged seat must not hold the others back.
                tickets.append(moving.take_in(platform, fragment))
        kept = list(filter(None, (saves.ticket(each.member) for each in tickets)))
        self._errands = moving.Errands(platform, kept, moving.taken, self.app.refresh)

    def close(self) -> None:
        if self._errands:
            self._errands.stop()


def _progress(errands: moving.Errands) -> str:
    number, total = len(errands.results) + 1, len(errands.tickets)
    return say("Game {number} of {total}…", number=number, total=total)


def _screen(text: str, *offers: Offer) -> WaitingScreen:
    return WaitingScreen(prompt(text, *offers, Offer(say("Back to the lobby"), Do.LOBBY)))
