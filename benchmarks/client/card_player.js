// Notes the page's long tasks, and when its top line next comes to say certain words.

window.longTasks = [];
new PerformanceObserver((list) => {
  longTasks.push(...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });

window.when = (words) =>
  new Promise((resolve) => {
    const status = document.querySelector("#status");
    let hasSaidOtherwise = !words.test(status.textContent);
    new MutationObserver(() => {
      if (!words.test(status.textContent)) hasSaidOtherwise = true;
      else if (hasSaidOtherwise) resolve(Date.now());
    }).observe(status, { subtree: true, childList: true, characterData: true });
  });
