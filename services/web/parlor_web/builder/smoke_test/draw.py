"""Runs on the site's own runtime, so it may import only what the client does."""

import pygame

from parlor_client.board import sprites
from parlor_client.board.motion import Motions
from parlor_client.board.scene import Scene
from parlor_client.board.stage import Stage
from parlor_client.board.theme import LIGHT
from parlor_client.board.view import Outlets
from parlor_client.games import GAMES
from parlor_client.games.queries import first_position, terms_for


def draw(slug: str) -> None:
    # In a page the browser draws the text, so the site has no font.
    sprites.typeset = lambda words, height, colour: sprites.blank(height, height)
    game = GAMES[slug]
    terms = terms_for(game)
    scene = Scene(first_position(game, terms), (), tuple(range(terms.seats)))
    stage = Stage(game, scene, Outlets(print, print, print, print), Motions())
    stage.fit(320, 320, LIGHT)
    stage.paint()
    pixels = pygame.image.tobytes(stage.surface, "RGBA")
    if pixels == pixels[:4] * (len(pixels) // 4):
        raise RuntimeError(f"the board of {slug} is blank")
