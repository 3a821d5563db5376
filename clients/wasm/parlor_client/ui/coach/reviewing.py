"""Stepping through a game, and trying other moves in it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from parlor_client.bots.analysis import Outlook, outlooks
from parlor_client.bots.analysis.review import GameAnalysis, TurningPoint
from parlor_client.games.kit import CHANCE
from parlor_client.games.queries import (
    check_spelling,
    draws_from,
    has_secrets,
    longest_text,
    typed_move,
)
from parlor_client.links.reviews import MAX_FRAGMENT, Review
from parlor_client.play.practice import may_practise, practise
from parlor_client.ui import questions
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.coach import comments
from parlor_client.ui.coach.advice import in_words
from parlor_client.ui.coach.background import Background
from parlor_client.ui.coach.live_games import LiveGames
from parlor_client.ui.offers import Do, Offer, Prompt
from parlor_client.ui.review import Curve, ReviewScreen, review_screen
from parlor_client.words import say

_SLICES_FOR_A_TRY = 250


class Reviewing(Activity):
    def __init__(self, app: Navigator, review: Review) -> None:
        super().__init__(app)
        self._game = self._line = review
        """The line is the one on the board: the game, or its start and then the tried moves."""
        self._at = self._fork = len(review.moves)
        self._tried: Outlook | None = None
        self._analysis: GameAnalysis | None = None
        self._live_games = LiveGames(app.platform.storage)
        self._background = Background(app.platform, app.refresh)
        if not has_secrets(review.positions[0]):
            self._analysis = GameAnalysis(review.positions, review.moves, len(review.sides))
            self._background.start(self._analysis.work())

    def screen(self) -> ReviewScreen:
        screen = review_screen(self._line, self._at)
        if not self._analysis:
            return screen
        points, board = self._analysis.turning_points, screen.board
        is_live = self._live_games.would_help(self._line, self._at)
        text, suggestion = self._comment(self._analysis, points)
        if is_live:
            text, suggestion, points = say("No advice here while your game goes on."), None, []
        my_turn = not board.scene.position.over and board.scene.position.turn != CHANCE
        scene = replace(board.scene, my_turn=my_turn, suggestion=suggestion)
        fork = self._fork if self._trying else len(self._game.moves)
        remarks = {point.at + 1: comments.remark(point) for point in points if point.at < fork}
        board = board._replace(scene=scene, move_list=board.move_list.with_remarks(remarks))
        if self._trying:
            board = board._replace(role=say("Trying move {number}", number=self._at))
        graph = comments.graph(self._game, self._analysis, points, min(self._at, fork))
        if is_live:
            graph = graph._replace(curves=tuple(map(_blank, graph.curves)))
        offers = self._offers(points, may_play_on=my_turn and not is_live)
        return ReviewScreen(board, Prompt(text, offers), graph)

    def do(self, action: Do, detail: str) -> None:
        match action:
            case Do.STEP:
                self._go_to(self._past_deal(self._at + int(detail), int(detail)))
            case Do.GO_TO:
                self._go_to(int(detail))
            case Do.GO_TO_GAME:
                self._line = self._game
                self._go_to(int(detail))
            case Do.NEXT_TURNING_POINT if self._analysis:
                places = [point.at for point in self._analysis.turning_points] or [self._at]
                self._go_to(next((at for at in places if at > self._at), places[0]))
            case Do.MOVE | Do.TYPE_MOVE:
                typed = typed_move(self._game.game, self._line.positions[self._at], detail)
                self._try(detail if action is Do.MOVE else typed)
            case Do.ASK_FOR_LEVEL:
                self.app.ask(questions.level())
            case Do.SEAT_COMPUTER:
                self.app.to_table(practise(self.app.platform, self._line, self._at, detail))
            case Do.COPY_REVIEW:
                if len(fragment := self._line.fragment) > MAX_FRAGMENT:
                    raise ValueError(say("This game is too long for a link."))
                self.app.tab.copy_link(fragment)
            case Do.LEAVE:
                self.app.to_lobby()

    def storage_changed(self, key: str) -> None:
        self.app.refresh()  # A live game may have come to the position on the board.

    def close(self) -> None:
        self._background.stop()

    @property
    def _trying(self) -> bool:
        return self._line is not self._game

    def _past_deal(self, at: int, step: int) -> int:
        """A deal is one step, however many cards it has."""
        positions = self._line.positions
        while 0 < at < len(positions) - 1 and all(map(draws_from, positions[at - 1 : at + 1])):
            at += 1 if step > 0 else -1
        return at

    def _go_to(self, at: int) -> None:
        if at <= self._fork:
            self._line = self._game
        self._at, self._tried = max(0, min(at, len(self._line.moves))), None
        if self._trying:
            self._background.start(self._weigh(self._line, self._at))

    def _try(self, move: str) -> None:
        line, at = self._line, self._at
        if not self._analysis or line.positions[at].turn == CHANCE:
            raise ValueError(say("This is a review."))
        check_spelling(move, longest_text(line.game, line.positions[at]))
        moves, positions = [move], [line.positions[at].play(move)]
        if line.moves[at : at + 1] == (move,):
            self._go_to(at + 1)
            return
        while not positions[-1].over and positions[-1].turn == CHANCE:
            moves.append(self.app.platform.random.choice(positions[-1].moves()))
            positions.append(positions[-1].play(moves[-1]))
        self._fork = self._fork if self._trying else at
        self._line = line._replace(
            moves=(*line.moves[:at], *moves),
            positions=(*line.positions[: at + 1], *positions),
            resigned_side=None,
            draw_agreed=False,
            damage=None,
            cut=False,
        )
        self._go_to(len(self._line.moves))

    def _weigh(self, line: Review, at: int) -> Iterator[None]:
        latest = None
        search = outlooks(line.positions[at], len(line.sides), self.app.platform.random, {})
        for outlook in islice(search, _SLICES_FOR_A_TRY):
            if self._line is not line or self._at != at:
                return
            latest = outlook or latest
            yield
        if self._line is line and self._at == at:
            self._tried = latest

    def _comment(
        self, analysis: GameAnalysis, points: list[TurningPoint]
    ) -> tuple[str, str | None]:
        """Words, and a move to show."""
        line, at, tried = self._line, self._at, self._tried
        if self._trying:
            if line.positions[at].over:
                return say("That would have ended the game."), None
            text, best = comments.standing(line, tried), tried and tried.move
            if best:
                move = in_words(line.game, line.positions[at], best, line.names)
                text = say("{standing} Try this: {move}.", standing=text, move=move)
            return text, best
        if at == len(line.moves):
            return line.damage or comments.summary(analysis, points), None
        if point := next((point for point in points if point.at == at), None):
            return comments.slip(line, point), point.better
        if at not in analysis.span:
            return say("The coach goes over only the end of so long a game."), None
        return comments.standing(line, analysis.outlooks.get(at)), None

    def _offers(self, points: list[TurningPoint], may_play_on: bool) -> tuple[Offer, ...]:
        offers, places = [], {point.at for point in points}
        if self._trying:
            offers.append(Offer(say("Back to the game"), Do.GO_TO_GAME, str(self._fork)))
        elif self._at - 1 in places and self._at not in places:
            offers.append(Offer(say("Show better move"), Do.STEP, "-1"))
        elif points:
            offers.append(Offer(say("Next turning point"), Do.NEXT_TURNING_POINT))
        if may_play_on and may_practise(self._line, self._at):
            offers.append(Offer(say("Play from here"), Do.ASK_FOR_LEVEL))
        return tuple(offers)


def _blank(curve: Curve) -> Curve:
    return curve._replace(values=(None,) * len(curve.values))
