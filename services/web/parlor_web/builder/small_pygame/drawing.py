"""What boards do with pygame. It runs on the browser's runtime, and what it calls is sent first."""

import hashlib
from contextlib import suppress

import pygame
from pygame import Color, Rect, Surface, Vector2

_BLENDS = (0, pygame.BLEND_ALPHA_SDL2, pygame.BLEND_RGBA_MAX, pygame.BLEND_RGBA_SUB)


def draw_boards() -> str:
    """Returns a digest of all that it made."""
    board = Surface([96, 96], depth=32)
    for sprite in (*_shapes(), pygame.image.frombytes(bytes(range(256)), (8, 8), "RGBA")):
        for ground in (board, Surface((40, 40), pygame.SRCALPHA)):
            for alpha in (None, 255, 128):
                sprite.set_alpha(alpha)
                for blend in _BLENDS:
                    ground.set_clip(Rect(1, 1, 90, 90))
                    ground.blit(sprite, (3, 4), (0, 0, 21, 21), blend)
                    ground.blit(sprite, sprite.get_rect(), None, blend)
                    ground.set_clip(None)
    for width in range(1, 5):
        board.fill("#f6f3ec", (0, 0, width, 3))
    pixels = bytes(memoryview(board.get_view("1")))  # type: ignore[arg-type]
    return hashlib.sha256(pixels + repr(_geometry(board)).encode()).hexdigest()


def draw_text() -> str:
    """No board does, so this shows that the rest of pygame works too."""
    pygame.font.init()
    line = pygame.font.Font(None, 20).render("Parlor", True, "red")
    return hashlib.sha256(pygame.image.tobytes(line, "RGBA")).hexdigest()


def _shapes() -> list[Surface]:
    large = Surface((64, 64), pygame.SRCALPHA)
    large.fill("#10203000")
    for line in (0, 1, 3):
        pygame.draw.circle(large, "#ff6347", (30, 30), 20, line)
        pygame.draw.circle(large, "#ff634700", Vector2(30.5, 30), 9, line)
        pygame.draw.rect(large, "#2458c5", Rect(2, 2, 20, 20), line)
        pygame.draw.polygon(large, "#35e08a", [(1.5, 2), Vector2(70, 9), (20, 50), (-3, 50)], line)
        pygame.draw.polygon(large, "#35e08a", [(4, 4), (40, 4), (22, 9), (40, 30), (4, 30)], line)
        pygame.draw.polygon(large, "#35e08a", [(4, 4), (40, 4), (50, 4)], line)
        pygame.draw.polygon(large, "#35e08a", [(4.5, 4.5), (40.5, 4.5), (22.5, 30.5)], line)
    sizes = ((16, 16), (80, 80), (32, 70))
    return [large, *(pygame.transform.smoothscale(large, size) for size in sizes)]


def _geometry(board: Surface) -> list[object]:
    with suppress(ValueError):
        Color("no colour")
    colour = Color("tomato").lerp("#ffffff", 0.5)
    one, other, arrow = Rect((1, 2), (3, 4)), Rect(2, 2, 9, 9), Vector2(3, 4)
    return [
        (colour.r, colour.g, colour.b, colour.a, {board: board.get_size()}[board]),
        (board.size, board.width, board.height, board.get_width(), board.get_height()),
        (one.left, one.top, one.width, one.height, one.size, one.center, bool(one), one == other),
        one.topleft,
        (one.clip(other), one.union(other), one.collidelist([other]), one.collidelistall([other])),
        (arrow.x, arrow.y, tuple(-arrow + arrow * 2 - arrow / 2), arrow.rotate(30.0).length()),
    ]
