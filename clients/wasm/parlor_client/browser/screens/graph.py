"""Draws the review's graph of who stood better."""

from typing import Any

import js

from parlor_client.browser.dom import by_id, make
from parlor_client.ui.review import Curve, Graph
from parlor_client.words import say

_SNAP_PIXELS = 14
"""A tap this near a turning point is meant for it."""


def draw_graph(graph: Graph) -> None:
    """The plot is 100 wide, and from 1 at the top to -1."""
    plot = _svg("svg", viewBox="0 -1 100 2", preserveAspectRatio="none")
    if duel := len(graph.curves) == 2:
        # One curve says it all. Each side colours its half of the plot.
        for top, curve in zip((-1, 0), graph.curves, strict=True):
            box = {"y": top, "height": 1, "viewBox": f"0 {top} 100 1"}
            half = _svg("svg", width=100, preserveAspectRatio="none", **box)
            half.append(_path(_area(graph), "area", curve.colour))
            plot.append(half)
    plot.append(_path("M0 0H100", "level"), _path(f"M{_x(graph, graph.at)} -1v2", "cursor"))
    for curve in graph.curves[: 1 if duel else None]:
        line = "L".join(_points(graph, curve))
        plot.append(_path(line and f"M{line}", "curve", "" if duel else curve.colour))
    for at, proven in graph.marks:
        dot = f"M{_x(graph, at)} {-(graph.curves[0].values[at - graph.span.start] or 0)}h0"
        plot.append(_path(dot, "mark"), _path("" if proven else dot, "hollow"))
    names = [make("span", curve.side) for curve in graph.curves] if duel else []
    element = by_id("graph")
    element.replaceChildren(plot, *names)
    element.setAttribute("aria-label", say("Graph of who stood better"))
    element.setAttribute("aria-busy", str(graph.busy).lower())


def place_at(graph: Graph, x: float) -> int:
    """The number of moves that a tap at this distance from the window's left edge asks for."""
    box = by_id("graph").firstElementChild.getBoundingClientRect()

    def distance(at: int) -> float:
        return float(abs(box.left + box.width * _x(graph, at) / 100 - x))

    near = [at for at, _ in graph.marks if distance(at) <= _SNAP_PIXELS]
    return min(near or graph.span, key=distance)


def _x(graph: Graph, at: int) -> float:
    return round(100 * (at - graph.span.start) / max(len(graph.span) - 1, 1), 2)


def _points(graph: Graph, curve: Curve) -> list[str]:
    known = zip(graph.span, curve.values, strict=True)
    return [f"{_x(graph, at)} {-value}" for at, value in known if value is not None]


def _area(graph: Graph) -> str:
    points = _points(graph, graph.curves[0])
    return f"M{points[0].split()[0]} 0L{'L'.join(points)}V0z" if points else ""


def _path(outline: str, kind: str, colour: str = "") -> Any:
    path = _svg("path", d=outline)
    path.classList.add(kind)
    path.style.color = colour
    return path


def _svg(tag: str, **attributes: object) -> Any:
    element = js.document.createElementNS("http://www.w3.org/2000/svg", tag)
    for name, value in attributes.items():
        element.setAttribute(name, str(value))
    return element
