"""Draws a link as a QR code. This and its library are loaded on demand."""

from typing import Any

from qrcodegen import QrCode, QrSegment  # type: ignore[import-untyped]

_QUIET_ZONE = 4


def draw_code(svg: Any, link: str) -> None:
    # An end of capitals and digits takes a third less room in a segment of its own.
    start = link.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
    end = link[len(start) :]
    segments = [QrSegment.make_bytes(start.encode()), QrSegment.make_alphanumeric(end)]
    code = QrCode.encode_segments(segments, QrCode.Ecc.LOW, mask=0)  # Trying all eight is slow.
    size = code.get_size()
    dark = ((x, y) for y in range(size) for x in range(size) if code.get_module(x, y))
    side = size + 2 * _QUIET_ZONE
    svg.setAttribute("viewBox", f"{-_QUIET_ZONE} {-_QUIET_ZONE} {side} {side}")
    svg.firstElementChild.setAttribute("d", "".join(f"M{x} {y}h1v1h-1z" for x, y in dark))
