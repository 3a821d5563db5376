"""The canvas as a player meets it: where things are on the page, pointing at them, and looking."""

import math
from contextlib import asynccontextmanager

import pygame

from parlor_client.board.pen import between
from parlor_client.games.four_in_a_row import view as four
from parlor_client.games.linkage import art, layout
from tests.support.processes import until

DISCS = dict(zip(("Yellow", "Red"), four.COLOURS, strict=True))
PLAIN = 0.26
"""This far right of a cell's centre, a piece shows its own colour: no emblem, no edge."""
SETTLED = "performance.now() > Number(canvas.dataset.settledAt ?? Infinity) + 5"
"""With a margin, since browsers blur their clocks. There is no board until pygame has come."""


def nearest(rgb, colours):
    """The name of the one of these colours that `rgb` is, or None."""
    close = (name for name, c in colours.items() if math.dist(rgb[:3], pygame.Color(c)[:3]) < 12)
    return next(close, None)


def cell_centre(name):
    return layout.centre(layout.FILES.index(name[0]), int(name[1]) - 1)


def plate_of(move):
    return layout.Plate(move[0], layout.Place.of(move).upright)


def drop_point(move, touch=False):
    """Where the pointer has to be, in cells, for a dragged plate to lie over its place."""
    place = layout.Place.of(move)
    x, y = place.centre
    if not touch:
        return x, y
    below = ((x, y + step / 100) for step in range(200))
    return min(below, key=lambda at: abs(layout.carried_by(at, place.upright)[1] - y))


class Fingers:
    """Places are on the screen, one for each finger that is down."""

    def __init__(self, session):
        self.session = session

    async def send(self, kind, *places):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(places)]
        await self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def slide(self, starts, ends, steps=8):
        """Puts down the fingers that are not down yet, and moves them all."""
        await self.send("touchStart", *starts)
        for step in range(1, steps + 1):
            ways = zip(starts, ends, strict=True)
            await self.send("touchMove", *(between(*way, step / steps) for way in ways))


@asynccontextmanager
async def fingers(page):
    session = await page.context.new_cdp_session(page)
    yield Fingers(session)
    await session.detach()


class Board:
    """Places are in cells from the board's top left corner, as they are in the views."""

    def __init__(self, page, bounds=None):
        self.page = page
        self.canvas = page.locator("#canvas")
        self._bounds = bounds

    async def bounds(self):
        return self._bounds

    async def aspect(self):
        await self.page.locator("#canvas[data-settled-at]").wait_for(state="attached")
        box = await self.canvas.bounding_box()
        return box["width"] / box["height"]

    async def settled(self):
        """A board that has only just appeared takes no press."""
        await until(lambda: self.page.evaluate(f"() => {SETTLED}"), "the board to settle")

    async def on_page(self, at):
        box, bounds = await self.canvas.bounding_box(), await self.bounds()
        return (
            box["x"] + box["width"] * (at[0] - bounds.left) / bounds.width,
            box["y"] + box["height"] * (at[1] - bounds.top) / bounds.height,
        )

    async def click(self, at, touch=False):
        """Touch needs a context with `has_touch`."""
        await self.settled()
        press = self.page.touchscreen.tap if touch else self.page.mouse.click
        await press(*await self.on_page(at))
        await self._table_knows()

    async def _table_knows(self):
        """A move is on the board before the rest of the page has it."""
        await self.page.locator("[data-shown-move]").wait_for(state="detached")

    @asynccontextmanager
    async def dragging(self, start, end, touch=False, steps=4, cancel=False):
        """Holds the pointer at `end` for as long as the block lasts."""
        await self.settled()
        (x0, y0), (x1, y1) = await self.on_page(start), await self.on_page(end)
        if not touch:
            await self.page.mouse.move(x0, y0)
            await self.page.mouse.down()
            await self.page.mouse.move(x1, y1, steps=steps)
            yield
            await self.page.mouse.up()
            return
        async with fingers(self.page) as hand:
            await hand.slide([(x0, y0)], [(x1, y1)], steps)
            yield
            await hand.send("touchCancel" if cancel else "touchEnd")

    async def drag(self, start, end, touch=False, **options):
        async with self.dragging(start, end, touch, **options):
            pass
        await self._table_knows()

    async def pixel(self, at):
        """Red, green and blue."""
        bounds = await self.bounds()
        return await self.canvas.evaluate(
            """(canvas, [x, y]) => {
                // From a copy: a canvas that is read again and again makes the browser warn.
                const copy = new OffscreenCanvas(1, 1).getContext("2d");
                const [left, top] = [x * canvas.width, y * canvas.height].map(Math.floor);
                copy.drawImage(canvas, -left, -top);
                return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
            }""",
            [(at[0] - bounds.left) / bounds.width, (at[1] - bounds.top) / bounds.height],
        )

    async def shows(self, at, colours, name):
        """Waits until the pixel has the colour of this name, or with None, none of them."""

        async def there():
            return nearest(await self.pixel(at), colours) == name

        await until(there, f"{name} at {at} on the canvas")


class FourInARowBoard(Board):
    """Columns count from 1, as in the notation, and rows from 1 at the bottom."""

    async def bounds(self):
        return four.bounds_for(await self.aspect())

    async def play(self, column, touch=False, above=False):
        await self.click((int(column) - 0.5, four.LANE if above else 2.5), touch)

    async def shows_disc(self, column, row, side):
        """`side` is "Yellow", "Red" or None."""
        x, y = four.centre(int(column) - 1, row - 1)
        # Off the row, the column and the diagonals, along which a winning line is drawn.
        await self.shows((x + 0.285, y + 0.12), DISCS, side)


class LinkageBoard(Board):
    async def pool(self):
        return layout.pool_for(await self.aspect())

    async def bounds(self):
        return (await self.pool()).bounds

    async def home(self, move):
        """Where the pool has the plate for this move."""
        return (await self.pool()).home(plate_of(move))

    async def play(self, move, touch=False):
        await self.drag(await self.home(move), drop_point(move, touch), touch)

    async def shows_plate(self, cell, colour):
        """`colour` is "W", "B", "R", "Y" or None. At the end, a region's number may hide it."""
        x, y = cell_centre(cell)
        await self.shows((x + PLAIN, y + PLAIN), art.FACES, colour)
