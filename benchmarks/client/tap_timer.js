// Notes in `taps` how long it is from each lifted finger until the board's next frame is out.
(() => {
  let lifted = 0;
  window.taps = [];
  addEventListener("pointerup", ({ timeStamp }) => (lifted = timeStamp), true);
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    const since = lifted;
    lifted = 0;
    if (since) {
      const { port1, port2 } = new MessageChannel(); // A message arrives after the frame.
      port1.onmessage = () => taps.push(performance.now() - since);
      port2.postMessage(null);
    }
    return putImageData.apply(this, args);
  };
})();
