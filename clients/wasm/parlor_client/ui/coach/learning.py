"""Taking a game's lesson, step by step on the real board."""

from contextlib import suppress
from math import inf

from parlor_client.board.scene import Scene
from parlor_client.games.kit import Game, Position
from parlor_client.games.lessons import Step, lesson_of
from parlor_client.games.queries import first_position, typed_move
from parlor_client.platforms.interface import Alarm
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.board import Board, move_list
from parlor_client.ui.coach.advice import advice
from parlor_client.ui.news import News
from parlor_client.ui.offers import Do, Offer, Prompt
from parlor_client.ui.review import LessonScreen
from parlor_client.ui.tab import LESSON
from parlor_client.words import say

PAUSE_SECONDS = 0.9
"""Between one move and whatever follows, so that it is seen."""


class Learning(Activity):
    def __init__(self, app: Navigator, game: Game, at_table: bool) -> None:
        super().__init__(app)
        self._game, self._steps, self._at_table = game, lesson_of(game), at_table
        if not self._steps:
            raise ValueError(say("This game has no lesson."))
        self._alarm = Alarm(app.platform, self._go_on)
        self._moves: list[str] = []
        self._positions: list[Position] = []
        self._answers: list[str] = []
        """For each finished step, the learner's move, or "" if there was only something to read."""
        self._begin(0)
        self._catch_up()
        self._save()

    def screen(self) -> LessonScreen:
        game, position, moves = self._game, self._positions[-1], tuple(self._moves)
        my_turn = bool(self._step.play) and not (self._script or self._answered)
        shown = self._step.accepted(position)[0] if my_turn and self._helped else None
        why_not = say("Wait a moment.") if self._step.play else say("Read on first.")
        sides, names = tuple(range(self._seats)), game.sides[: self._seats]
        scene = Scene(position, moves, sides, my_turn, why_not, self._player, shown, names)
        listed = move_list(game, moves, self._positions, len(moves), names)
        place = say("Step {number} of {count}", number=self._number + 1, count=len(self._steps))
        turn = say("Your turn") if my_turn else say("Right!") if self._answered else game.title
        text = self._step.wrong if self._erred and self._step.wrong else self._step.text
        return LessonScreen(Board(game, scene, listed, place, turn), Prompt(text, self._offers()))

    def do(self, action: Do, detail: str) -> None:
        match action:
            case Do.MOVE | Do.TYPE_MOVE:
                typed = typed_move(self._game, self._positions[-1], detail)
                self._answer(detail if action is Do.MOVE else typed)
            case Do.HINT if self.screen().board.scene.my_turn:
                self._helped = True
                position, names = self._positions[-1], self._game.sides[: self._seats]
                move = self._step.accepted(position)[0]
                self.app.tab.tell(News((advice(self._game, position, move, names),)))
            case Do.STEP if not self._step.play and self._number + 1 < len(self._steps):
                self._finish_script()
                self._answers.append("")
                self._save()
                self._begin(self._number + 1)
            case Do.LEAVE:
                self.app.to_lobby()

    def close(self) -> None:
        self._alarm.set(inf)
        with suppress(OSError):
            self.app.tab.storage.remove(LESSON)

    @property
    def _step(self) -> Step:
        return self._steps[self._number]

    def _offers(self) -> tuple[Offer, ...]:
        if self._step.play:
            return (Offer(say("Show me"), Do.HINT),)
        if self._number + 1 < len(self._steps):
            return (Offer(say("Next"), Do.STEP),)
        if self._at_table:
            return (Offer(say("Back to the table"), Do.LEAVE),)
        play = Offer(say("Play the computer"), Do.PLAY_COMPUTER, self._game.slug)
        return play, Offer(say("Back to the lobby"), Do.LEAVE)

    def _begin(self, number: int) -> None:
        self._number = number
        self._answered = self._helped = self._erred = False
        step = self._step
        self._script = step.moves.split()
        if step.start is not None:
            terms = step.terms(self._game)
            self._moves, self._positions = [], [first_position(self._game, terms)]
            self._seats, self._player = terms.seats, step.player
            for move in step.start.split():
                self._play(move)
        elif self._script:
            self._play(self._script.pop(0))
        self._pause()

    def _answer(self, move: str) -> None:
        if not (scene := self.screen().board.scene).my_turn:
            raise ValueError(scene.why_not)
        scene.position.play(move)  # The rules say best what is wrong with an illegal move.
        if move not in self._step.accepted(scene.position):
            self._helped, self._erred = self._helped or self._erred, True
            raise ValueError(say("Not that one. Try again."))
        self._play(move)
        self._answers.append(move)
        self._save()
        self._answered = True
        self._pause()

    def _save(self) -> None:
        with suppress(OSError):
            self.app.tab.storage.set(LESSON, "\n".join([self._game.slug, *self._answers]))

    def _catch_up(self) -> None:
        """Repeats what was done before a reload, as far as it fits: the lesson may have changed."""
        game, answers = "", list[str]()
        with suppress(OSError):
            game, *answers = (self.app.tab.storage.get(LESSON) or "").split("\n")
        for answer in answers[: len(self._steps) - 1] if game == self._game.slug else ():
            self._finish_script()
            if answer not in (self._step.accepted(self._positions[-1]) or [""]):
                return
            if answer:
                self._play(answer)
            self._answers.append(answer)
            self._begin(self._number + 1)

    def _finish_script(self) -> None:
        while self._script:
            self._play(self._script.pop(0))
        self._pause()

    def _play(self, move: str) -> None:
        self._positions.append(self._positions[-1].play(move))
        self._moves.append(move)

    def _pause(self) -> None:
        more = self._script or self._answered
        self._alarm.set(self.app.platform.now() + PAUSE_SECONDS if more else inf)

    def _go_on(self) -> None:
        if self._script:
            self._play(self._script.pop(0))
            self._pause()
        else:
            self._begin(self._number + 1)
        self.app.refresh()
