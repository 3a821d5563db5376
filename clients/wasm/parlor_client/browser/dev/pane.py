"""What one seat, or a spectator, sees of the line of play."""

from collections.abc import Callable

from parlor_client.board.scene import Scene
from parlor_client.browser.canvas.board_canvas import BoardCanvas
from parlor_client.browser.dev.line import LineOfPlay
from parlor_client.browser.dom import by_id, set_text
from parlor_client.games.kit import Game
from parlor_client.games.queries import LEFT, passers
from parlor_client.games.results import played_out, points_of


class Pane:
    def __init__(self, game: Game, player: int | None, on_move: Callable[[str], None]) -> None:
        """`player` is None for the spectator."""
        self._player = player
        self._element = by_id("pane").content.firstElementChild.cloneNode(True)
        by_id("panes").append(self._element)
        name = "Spectator" if player is None else game.sides[player]
        self._element.setAttribute("aria-label", name)
        self._set("h2", name)
        if game.colours and player is not None:
            self._element.style.setProperty("--side", game.colours[player])
        self._element.querySelector(".leave").dataset.do = f"{LEFT}{player}"
        canvas = self._element.querySelector("canvas")
        self._canvas = BoardCanvas(game, on_move, self.tell, self.tell, lambda *_: None, canvas)

    def show(self, line: LineOfPlay) -> None:
        game, player, (position, moves) = line.game, self._player, line.seen_by(self._player)
        mine = player is not None and player == line.mover
        self._set(".turn", "Your turn" if mine else _status(line))
        self._set(".tally", game.tally(position).text if game.tally else "")
        self._element.classList.toggle("mine", mine)
        self._element.querySelector(".leave").hidden = player is None or not line.may_leave(player)
        passed = passers(game, line.positions[line.at - 1], line.position) if line.at else ()
        self.tell(" ".join(f"{game.sides[each]} has no move, and passes." for each in passed))
        why_not = "You are watching." if player is None else "It is not your turn."
        sides = tuple(range(line.terms.seats))
        self._canvas.show(Scene(position, moves, sides, mine, why_not, player, names=line.sides))

    def tell(self, words: str) -> None:
        self._set(".notice", words)

    def close(self) -> None:
        self._canvas.close()
        self._element.remove()

    def _set(self, selector: str, text: str) -> None:
        set_text(self._element.querySelector(selector), text)


def _status(line: LineOfPlay) -> str:
    if not line.position.over:
        return f"{'Chance' if line.mover is None else line.sides[line.mover]} to move"
    winners, is_draw, points = played_out(line.game, line.position, line.terms.seats)
    won = " and ".join(line.sides[player] for player in winners)
    if is_draw:
        verdict = "Draw" if len(winners) == line.terms.seats else f"{won} draw"
    else:
        verdict = f"{won} win" if len(winners) > 1 else f"{won or 'Nobody'} wins"
    has_points = points_of(line.position, line.terms.seats)
    return f"{verdict}. Points: {', '.join(map(str, points))}" if has_points else verdict
