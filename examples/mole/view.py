from parlor_client.board.cards import draw_card
from parlor_client.board.pen import Pen
from parlor_client.board.view import BoardView, Bounds, Button
from parlor_client.games.kit import HIDDEN

from .rules import AGENT, MOLE, Position

QUESTIONS = {
    "look": "Whose role do you look at?",
    "report": "What do you report? You may lie.",
    "vote": "Who is the mole?",
}


class View(BoardView[Position]):
    def arrange(self, aspect: float) -> Bounds:
        return Bounds(0, 0, 8.4, 0.8 + 3.3 * ((self.position.seats + 2) // 3))

    def button_row(self) -> list[Button]:
        position = self.position
        if not self.scene.my_turn or position.stage not in QUESTIONS:
            return []
        if position.stage == "report":
            return [Button("An agent", AGENT), Button("The mole", MOLE)]
        return [Button(f"No. {move}", move) for move in position.moves()]

    def draw(self, pen: Pen) -> None:
        position, names = self.position, self.scene.names
        reports = dict(zip(position.chain[1:], position.reports, strict=False))
        for player, role in enumerate(position.roles):
            x, y = 1.4 + 2.8 * (player % 3), 0.8 + 3.3 * (player // 3)
            pen.text((x, y + 0.2), f"{player + 1}. {names[player][:10]}", 0.22, pen.theme.text)
            draw_card(pen, (x, y + 1.5), role, 1.4)
            if role != HIDDEN:
                pen.text((x, y + 1.7), "🐀" if role == MOLE else "🔍", 0.5, "black")
            if player in reports:
                pen.text((x, y + 2.75), f"Reported: {reports[player]}", 0.2, pen.theme.quiet)
            if position.over:
                votes = position.votes.count(str(player + 1))
                pen.text((x, y + 3.08), f"Votes: {votes}", 0.2, pen.theme.text)
        if self.scene.my_turn and position.stage in QUESTIONS:
            pen.text((4.2, 0.4), QUESTIONS[position.stage], 0.3, pen.theme.accent)
