"""The icon, as SVG and as PNG. Parlor's own is a yellow and a red disc on blue."""

import io
import math
import os
import struct
import zlib
from pathlib import Path

from parlor_web.cache import Files
from parlor_web.errors import SiteError
from parlor_web.lobby import with_namespace

SIZES = (192, 512)
_BLUE = "2458c5"
# Centre, radius and colour on a square of 100, back to front. The blue one parts the other two.
# All stay within 40 of the middle, which is what a launcher's mask is sure to show.
_DISCS = [(39, 41, 22, "f5c53d"), (61, 59, 25.5, _BLUE), (61, 59, 22, "e8564a")]


def icons(file: Path | None) -> Files:
    """An icon-SIZE.png of each size, and an icon.svg unless `file` is made of pixels."""
    if file is None:
        return {"icon.svg": _svg()} | {f"icon-{size}.png": png(size) for size in SIZES}
    picture = file.read_bytes()
    is_svg = b"<svg" in picture and b"\0" not in picture
    if is_svg and any(tag in picture for tag in (b"<text", b"<image", b"<use")):
        raise SiteError(
            f"{file} has text, a photo or a <use> in it, which cannot be drawn for a home screen. "
            "Convert those to paths, or give a PNG"
        )
    squares = {f"icon-{size}.png": _square(file, size, is_svg) for size in SIZES}
    return squares | ({"icon.svg": with_namespace(picture)} if is_svg else {})


def _square(file: Path, size: int, is_svg: bool) -> bytes:
    """A picture of another shape lies in the middle, whole."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    try:
        if is_svg:
            picture = pygame.image.load_sized_svg(file, (size, size))
        else:
            picture = pygame.image.load(file)
    except pygame.error as error:
        raise SiteError(f"{file} is no picture that can be read. Give an SVG or a PNG") from error
    # Smooth scaling needs full colour, and a PNG may have a palette.
    full = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
    full.blit(picture, (0, 0))
    square, out = pygame.Surface((size, size), pygame.SRCALPHA), io.BytesIO()
    place = full.get_rect().fit(square.get_rect())
    square.blit(pygame.transform.smoothscale(full, place.size), place)
    pygame.image.save(square, out, "icon.png")
    return out.getvalue()


def _svg() -> bytes:
    discs = "".join(f'<circle cx="{x}" cy="{y}" r="{r}" fill="#{c}"/>' for x, y, r, c in _DISCS)
    square = f'<rect x="8" y="8" width="84" height="84" rx="18" fill="#{_BLUE}"/>'
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="8 8 84 84">'
    return f"{opening}{square}{discs}</svg>".encode()


def png(size: int) -> bytes:
    pixels = bytearray(bytes.fromhex(_BLUE) * size * size)
    for *shape, colour in _DISCS:
        x, y, radius = (length * size / 100 for length in shape)
        _paint_disc(pixels, size, x, y, radius, bytes.fromhex(colour))
    rows = b"".join(b"\0" + pixels[row * size * 3 : (row + 1) * size * 3] for row in range(size))
    chunks = {
        b"IHDR": struct.pack(">2I5B", size, size, 8, 2, 0, 0, 0),  # Eight bits each of RGB.
        b"IDAT": zlib.compress(rows, 9),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )


def _paint_disc(pixels: bytearray, size: int, x: float, y: float, r: float, rgb: bytes) -> None:
    for row in range(int(y - r - 1), int(y + r + 2)):
        for column in range(int(x - r - 1), int(x + r + 2)):
            cover = r + 0.5 - math.hypot(column + 0.5 - x, row + 0.5 - y)
            pixel = slice((row * size + column) * 3, (row * size + column + 1) * 3)
            if cover >= 1:
                pixels[pixel] = rgb
            elif cover > 0:
                pairs = zip(pixels[pixel], rgb, strict=True)
                pixels[pixel] = bytes(round(old + (new - old) * cover) for old, new in pairs)
