// Presses "Continue" in Your games as soon as it is there. Reports when that list was on screen, and
// when a board was: the real one, or a picture of it.
(() => {
  let painted = false;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    painted = true;
    return putImageData.apply(this, args);
  };

  // The timer runs once the frame is out.
  const onScreen = (find) =>
    new Promise(function look(resolve) {
      requestAnimationFrame(() => {
        const found = find();
        if (found) setTimeout(() => resolve([performance.now(), found]));
        else look(resolve);
      });
    });

  const buttons = () => [...document.querySelectorAll("#unfinished button")];
  onScreen(() => buttons().find((each) => each.textContent === "Continue")).then(async ([listed]) => {
    buttons().find((each) => each.textContent === "Continue").click();
    const [board] = await onScreen(() => painted || document.getElementById("kept-board")?.complete);
    report(listed, board);
  });
})();
