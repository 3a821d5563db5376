// Copies parts of a pygame surface to a canvas. pygame keeps blue first and a canvas red, and to
// swap them in Python would take three copies for this one.

(() => {
  // Fresh memory is slow, so a large part goes through this in several bands.
  const band = new Uint32Array(1 << 17);

  function swap(from, start, end, at) {
    while (start < end) {
      const pixel = from[start++];
      band[at++] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
    }
  }

  // `buffer` is Python's, with rows as wide as the canvas.
  globalThis.parlorCopyPixels = (context, buffer, left, top, width, height) => {
    const [view, across] = [buffer.getBuffer("u32"), context.canvas.width];
    for (const bottom = top + height; top < bottom; ) {
      const rows = Math.min(bottom - top, Math.floor(band.length / width));
      for (let row = 0; row < rows; row++) {
        const start = (top + row) * across + left;
        swap(view.data, start, start + width, row * width);
      }
      const bytes = new Uint8ClampedArray(band.buffer, 0, 4 * width * rows);
      context.putImageData(new ImageData(bytes, width), left, top);
      top += rows;
    }
    view.release(); // Until then the surface is locked.
  };
})();
