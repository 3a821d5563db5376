"""What a check has found, and how that reads."""

from collections.abc import Sequence
from typing import NamedTuple


class FaultError(Exception):
    """A broken promise. `then` is the move that shows it, from the position in hand."""

    def __init__(self, cause: str, then: str | None = None) -> None:
        super().__init__(cause)
        self.then = then


def require(promise: object, otherwise: str, then: str | None = None) -> None:
    if not promise:
        raise FaultError(otherwise, then)


class Finding(NamedTuple):
    cause: str
    moves: Sequence[str] | None = None
    """The shortest that were found to show it. None if it takes no playing to see."""
    terms: str = ""
    """The arguments of `start`."""

    def __str__(self) -> str:
        text = f"- {self.cause.rstrip('.')}."
        if self.moves is None:
            return text
        moves = " ".join(map(str, self.moves)) or "none, from the first position"
        terms = f"\n  With: {self.terms}" if self.terms else ""
        return f"{text}{terms}\n  Moves: {moves}"


class Report(NamedTuple):
    title: str
    findings: list[Finding]
    played: dict[str, int]
    """How many whole games went through each part, in the first variant that has it."""
    notes: Sequence[str] = ()
    """What is allowed, but seldom meant."""

    def __str__(self) -> str:
        if count := len(self.findings):
            heading = f"{self.title} has {count} fault{'s' * (count > 1)}:"
            return "\n".join([heading, *map(str, self.findings)])
        played = ", ".join(f"{part} {games}" for part, games in self.played.items())
        verdict = f"{self.title} passes. Random games that tested each part: {played}."
        more = "To look for rarer faults, play more games with --games N."
        return "\n".join([verdict, more, *(f"Note: {note}" for note in self.notes)])
