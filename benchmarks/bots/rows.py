"""The lines of the report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    figure: str
    missed: bool = False

    def __str__(self) -> str:
        return f"{self.what:<58}{self.figure}{'  MISSED' if self.missed else ''}"


def share(what: str, outcomes: list[bool], target: float = 0) -> Figure:
    reached = sum(outcomes) / len(outcomes)
    figure = f"{reached:6.1%}  {sum(outcomes)} of {len(outcomes)}"
    return Figure(what, f"{figure}, target {target:.0%}" if target else figure, reached < target)
