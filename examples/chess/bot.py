import chess

from .rules import Position

WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def evaluate(position: Position) -> list[float]:
    """In pawns, with a little more for holding the centre and leaving the back rank."""
    board, scores = position.board, []
    for colour in (chess.WHITE, chess.BLACK):
        own = board.occupied_co[colour]
        worth = sum(WORTH[kind] * board.pieces_mask(kind, colour).bit_count() for kind in WORTH)
        idle = own & (board.knights | board.bishops) & chess.BB_BACKRANKS
        scores.append(worth + 0.2 * ((own & chess.BB_CENTER).bit_count() - idle.bit_count()))
    return scores
