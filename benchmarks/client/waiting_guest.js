// Reports when the board is painted and awaits our move.
// It runs inside the page, so that no driver's polling is part of the time.
(() => {
  let painted = false;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    painted = true;
    look();
    return putImageData.apply(this, args);
  };

  let reported = false;
  function look() {
    if (reported || !painted) return;
    if (!document.getElementById("status").textContent.includes("Your turn")) return;
    reported = true;
    // The timer runs once that frame is out.
    requestAnimationFrame(() => setTimeout(() => report(performance.now())));
  }

  new MutationObserver(look).observe(document, { subtree: true, childList: true });
})();
