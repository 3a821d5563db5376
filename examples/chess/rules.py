"""python-chess knows the rules. Its board changes, so each position keeps a copy of its own."""

from dataclasses import dataclass, field
from functools import cached_property

import chess


def likeness(board: chess.Board) -> tuple[int, ...]:
    """All that must be equal for a repetition."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    rights = board.turn, board.castling_rights, board.has_legal_en_passant()
    return *pieces, board.occupied_co[chess.WHITE], *rights


@dataclass(frozen=True)
class Position:
    board: chess.Board = field(default_factory=chess.Board, hash=False)
    seen: tuple[tuple[int, ...], ...] = (likeness(chess.Board()),)
    """The boards since the last capture or pawn move."""

    @property
    def turn(self) -> int:
        return 0 if self.board.turn == chess.WHITE else 1

    @cached_property
    def over(self) -> bool:
        stale = len(self.seen) > 100 or self.seen.count(self.seen[-1]) == 3
        return stale or self.board.is_insufficient_material() or not self.board.legal_moves

    @property
    def winner(self) -> int | None:
        return 1 - self.turn if self.board.is_checkmate() else None

    @cached_property
    def legal(self) -> dict[str, chess.Move]:
        return {} if self.over else {move.uci(): move for move in self.board.legal_moves}

    def moves(self) -> list[str]:
        return list(self.legal)

    def play(self, move: str) -> "Position":
        if move not in self.legal:
            check = "You are in check. " * self.board.is_check()
            raise ValueError(f"{check}Choose a piece that can move, and then a square for it.")
        board = self.board.copy(stack=False)
        board.push(self.legal[move])
        return Position(board, (*(self.seen if board.halfmove_clock else ()), likeness(board)))

    def spell(self, move: str) -> str:
        return self.board.san(self.legal[move])

    def holds(self, square: str) -> str:
        if piece := self.board.piece_at(chess.parse_square(square)):
            return f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"
        return ""

    def describe(self, names: tuple[str, str]) -> list[str]:
        return [f"{at}, {self.holds(at)}." for at in chess.SQUARE_NAMES if self.holds(at)]
