"""Who has won a game, with their partners, and what that is worth. Not public."""

from typing import NamedTuple

from parlor_client.games import queries
from parlor_client.games.kit import Game, Position, Teams

MOST_POINTS = 1_000_000
"""Won or lost in one game."""


class Result(NamedTuple):
    winners: tuple[int, ...]
    """The players who come first. Nobody does where all can lose together."""
    is_draw: bool
    """Whether they are of more than one team."""
    points: tuple[int, ...]
    """What the room's score adds for each player."""


def teams_of(game: Game, position: Position, players: int) -> Teams:
    """Every player is in one of them, be it alone."""
    declared = game.teams(position) if callable(game.teams) else game.teams
    teams = [tuple(player for player in team if player < players) for team in declared]
    alone = ((player,) for player in range(players) if not any(player in team for team in teams))
    return tuple(sorted(filter(None, (*teams, *alone))))


def team_of(teams: Teams, player: int) -> tuple[int, ...]:
    return next(team for team in teams if player in team)


def teams_among(teams: Teams, players: tuple[int, ...]) -> Teams:
    return tuple(team for team in teams if set(team) & set(players))


def played_out(
    game: Game,
    position: Position,
    players: int,
    gone: tuple[int, ...] = (),
    rest: tuple[int, ...] = (),
) -> Result:
    """Of a game that is over by its rules. If all its winners have `gone`, the `rest` share it."""
    teams = teams_of(game, position, players)
    is_joint_loss = len(teams) == 1 and position.winner is None and not hasattr(position, "winners")
    best = () if is_joint_loss else queries.winners(position, players)
    partners = tuple(sorted(player for team in teams_among(teams, best) for player in team))
    if partners and not _others(partners, gone):
        return shared(game, position, players, rest)
    return _result(teams, _others(partners, gone), points_of(position, players), gone)


def given_up(
    game: Game, position: Position, players: int, loser: int, rest: tuple[int, ...]
) -> Result:
    """Of a game that has stopped since `loser` went. `rest` were still in it."""
    teams, end = teams_of(game, position, players), queries.without(position, loser)
    winners = _others(rest, team_of(teams, loser))
    if position.over:  # Or one who has lost could save their points with a false key.
        end = position if played_out(game, position, players).winners == winners else None
    points = points_of(end, players) if end and end.over else None
    return _result(teams, winners, points, _others(range(players), winners))


def shared(game: Game, position: Position, players: int, rest: tuple[int, ...]) -> Result:
    """Of a game that has stopped with no loser, as by an agreed draw."""
    return _result(teams_of(game, position, players), rest, None)


def points_of(position: Position, players: int) -> tuple[int, ...] | None:
    """None if it has none. Its `points` may also mean something else, such as backgammon's 24."""
    points = queries.by_player(position, "points", players)
    return points if points and max(map(abs, points)) <= MOST_POINTS else None


def _result(
    teams: Teams,
    winners: tuple[int, ...],
    points: tuple[int, ...] | None,
    gone: tuple[int, ...] = (),
) -> Result:
    is_draw, players = len(teams_among(teams, winners)) > 1, range(sum(map(len, teams)))
    worth = points or tuple(int(player in winners and not is_draw) for player in players)
    kept = (min(each, 0) if player in gone else each for player, each in enumerate(worth))
    return Result(winners, is_draw, tuple(kept))


def _others(players: range | tuple[int, ...], but: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(player for player in players if player not in but)
