"""A table against the computer that begins in the middle of a game."""

from parlor_client.games.queries import LEFT
from parlor_client.links.reviews import Review
from parlor_client.platforms.interface import Platform
from parlor_client.play.identity import local_ticket
from parlor_client.play.seating import first_log
from parlor_client.play.session import Session
from parlor_client.table.log.entries import Choose, Move, Setup


def may_practise(review: Review, at: int) -> bool:
    """A table cannot be told what chance did, nor that somebody has left who never sat."""
    steps = zip(review.positions, review.moves[:at], strict=False)
    return all(position.turn >= 0 and move[0] != LEFT for position, move in steps)


def practise(platform: Platform, review: Review, at: int, level: str) -> Session:
    """The player takes the side that is to move after `at` moves."""
    terms, player = review.terms, review.positions[at].turn
    ticket = local_ticket(platform.random, Setup(review.game.slug, terms), level)
    log = first_log(platform, ticket, player)
    session = Session(platform, ticket, log=log)
    if log.state.sides is None:
        session.table.act(Choose(0, review.sides[player], starts=player == 0))
    for move in review.moves[:at]:
        assert session.table.state
        session.table.act(Move(next(iter(session.table.state.duties)), move))
    return session
