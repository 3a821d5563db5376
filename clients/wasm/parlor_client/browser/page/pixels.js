// Copies parts of a pygame surface to a canvas. pygame keeps blue first and a canvas red, and to
// swap them in Python would take three copies for this one.

(() => {
  const KEPT = 1 << 18; // Pixels. Fresh memory is slow, so all but the largest parts share this.
  const kept = new Uint32Array(KEPT);

  function swap(from, start, end, to, at) {
    while (start < end) {
      const pixel = from[start++];
      to[at++] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
    }
  }

  // `buffer` is Python's, with rows as wide as the canvas.
  globalThis.parlorCopyPixels = (context, buffer, left, top, width, height) => {
    const pixels = width * height <= KEPT ? kept : new Uint32Array(width * height);
    const [view, across] = [buffer.getBuffer("u32"), context.canvas.width];
    for (let row = 0; row < height; row++) {
      const start = (top + row) * across + left;
      swap(view.data, start, start + width, pixels, row * width);
    }
    view.release(); // Until then the surface is locked.
    const bytes = new Uint8ClampedArray(pixels.buffer, 0, 4 * width * height);
    context.putImageData(new ImageData(bytes, width), left, top);
  };
})();
