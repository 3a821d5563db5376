from dataclasses import dataclass, replace

from parlor_client.games.cards import unseen
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Teams

AGENT, MOLE = "agent", "mole"


@dataclass(frozen=True)
class Position:
    seats: int = 3
    roles: tuple[str, ...] = ()
    chain: tuple[int, ...] = (0,)  # Each of these players looks at the role of the next.
    shows: int = 0
    reports: tuple[str, ...] = ()
    votes: tuple[str, ...] = ()

    draws_from = "roles"

    @property
    def stage(self) -> str:
        if len(self.roles) < self.seats:
            return "deal"
        if self.shows < len(self.chain) - 1:
            return "show"
        if len(self.reports) < self.shows:
            return "report"
        if len(self.reports) < self.seats // 2:
            return "look"
        return "vote" if len(self.votes) < self.seats else "count"

    @property
    def turn(self) -> int:
        if self.stage == "report":
            return self.chain[-2]
        others = {"deal": CHANCE, "vote": len(self.votes), "count": REVEAL}
        return others.get(self.stage, self.chain[-1])

    @property
    def secret_of(self) -> int | tuple[int, ...] | None:
        if self.stage == "show":
            return self.chain[-2:]  # All know who is shown a role, and only these two see it.
        return {"deal": len(self.roles), "vote": len(self.votes)}.get(self.stage)

    @property
    def over(self) -> bool:
        return self.stage == "count" and HIDDEN not in self.roles + self.votes

    @property
    def teams(self) -> Teams:
        agents = tuple(player for player, role in enumerate(self.roles) if role == AGENT)
        return (agents,) if self.over else ()

    @property
    def winner(self) -> int | None:
        if not self.over:
            return None
        mole = self.roles.index(MOLE)
        counts = [self.votes.count(str(player + 1)) for player in range(self.seats)]
        return self.roles.index(AGENT) if counts.pop(mole) > max(counts) else mole

    def cards_shown(self, move: str) -> tuple[str, ...]:
        return (move,) if self.stage == "show" else ()  # A report proves nothing.

    def moves(self) -> list[str]:
        if self.stage == "deal":
            return unseen([MOLE] + [AGENT] * (self.seats - 1), self.roles)
        if self.stage == "show" and self.roles[self.turn] != HIDDEN:
            return [self.roles[self.turn]]
        if self.stage in ("show", "report"):
            return [AGENT, MOLE]
        barred = {"look": self.chain, "vote": (self.turn,), "count": range(self.seats)}[self.stage]
        return [str(player + 1) for player in range(self.seats) if player not in barred]

    def play(self, move: str) -> "Position":
        if move not in self.moves() and (move != HIDDEN or self.secret_of is None):
            raise ValueError(
                f"Choose {' or '.join(self.moves())}." if self.moves() else "Too late."
            )
        match self.stage:
            case "deal":
                return replace(self, roles=(*self.roles, move))
            case "look":
                return replace(self, chain=(*self.chain, int(move) - 1))
            case "show":
                roles = (*self.roles[: self.turn], move, *self.roles[self.turn + 1 :])
                return replace(self, roles=roles, shows=self.shows + 1)
            case "report":
                return replace(self, reports=(*self.reports, move))
        return replace(self, votes=(*self.votes, move))

    def describe(self, names: tuple[str, ...]) -> list[str]:
        roles = enumerate(zip(names, self.roles, strict=False), 1)
        reports = zip(self.chain, self.chain[1:], self.reports, strict=False)
        return [
            *(
                f"Player {n}, {name}: {role.replace(HIDDEN, 'unknown')}."
                for n, (name, role) in roles
            ),
            *(f"{names[by]} reports {names[on]} as {role}." for by, on, role in reports),
        ]


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    if before.stage == "deal":
        return "The roles are dealt"
    name, suspect = names[before.turn], names[after.chain[-1]]
    if before.stage == "vote":
        return f"{name} votes" if move == HIDDEN else f"{name} votes for {names[int(move) - 1]}"
    if before.stage == "show":
        return f"{name} shows {names[before.chain[-2]]} their role"
    if before.stage == "look":
        return f"{name} wants to see the role of {suspect}"
    return f"{name} reports {suspect} as {move}"
