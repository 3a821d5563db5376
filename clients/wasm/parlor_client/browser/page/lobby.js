// What the lobby does before Python is there: it suggests a name, remembers the form, shows the
// progress, and holds a click until Python can take it.

(() => {
  const { say } = parlorWords;
  const GUARD_MS = 500;
  // For room names: four digits, without those that are hateful, lewd or ominous codes somewhere.
  const CODES = /14|18|28|69|88|420|666|911|1312/;
  const NUMBERS = [...Array(10000).keys()].slice(1000).filter((number) => !CODES.test(number));

  const $ = (id) => document.getElementById(id);
  // A name admits to a room, so one suggestion must not give the next away.
  const pick = (words) => words[crypto.getRandomValues(new Uint32Array(1))[0] % words.length];
  const suggested = new Set();
  const isSuggestion = () => suggested.has($("room-name").value);

  function suggestName() {
    // Translators: For room names. Choose your own 48 or more, which are easy to say and to type.
    const adjectives = say("Amber Bold Brave Bright Calm Cheerful Clever Cosy Dancing Eager " +
      "Fancy Flying Friendly Gentle Golden Grand Green Happy Honest Humble Jolly Jumping Kind " +
      "Lively Lucky Merry Mighty Misty Noble Polite Proud Purple Quick Quiet Royal Rusty Shy " +
      "Silver Singing Sleepy Snowy Sunny Swift Tidy Tiny Velvet Wild Witty");
    // Translators: For room names. Choose your own 48 or more, which every adjective agrees with.
    const animals = say("Badger Beaver Bison Camel Crab Crane Cricket Deer Dolphin Duck Eagle " +
      "Falcon Finch Fox Frog Gecko Goat Goose Hamster Heron Horse Kitten Koala Lark Lemur Lion " +
      "Lizard Llama Moose Mouse Otter Owl Panda Parrot Penguin Pony Puffin Rabbit Raven Robin " +
      "Salmon Seal Swan Tiger Turtle Walrus Wolf Zebra");
    // Translators: A suggested room name, such as "Green Heron 4175".
    const name = say("{adjective} {animal} {number}")
      .replace("{adjective}", pick(adjectives.trim().split(/\s+/)))
      .replace("{animal}", pick(animals.trim().split(/\s+/)))
      .replace("{number}", pick(NUMBERS));
    suggested.add(name);
    return name;
  }

  // Storage may be blocked or full, and the lobby works without it.
  function tryStorage(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }

  const saved = (name) => tryStorage(() => localStorage.getItem(`parlor.${name}`));
  const save = (name, value) => tryStorage(() => localStorage.setItem(`parlor.${name}`, value));

  // The number of players is not remembered: a table for six must never come as a surprise.
  function showTerms() {
    const game = document.querySelector("[name=game]:checked").value;
    $("terms").replaceChildren($(`terms-${game}`).content.cloneNode(true));
    for (const box of $("terms").querySelectorAll("select:not([name=seats])")) {
      const key = box.name === "time-control" ? box.name : `option.${game}.${box.name}`;
      if ([...box.options].some(({ value }) => value === saved(key))) box.value = saved(key);
      box.addEventListener("change", () => save(key, box.value));
    }
  }

  function rememberForm() {
    const nameBoxes = document.querySelectorAll("[autocomplete=nickname]");
    for (const box of nameBoxes) {
      box.value ||= saved("player") ?? "";
      box.addEventListener("input", () => {
        save("player", box.value);
        for (const other of nameBoxes) if (other !== box) other.value = box.value;
      });
    }
    for (const setting of document.querySelectorAll("[type=checkbox]")) {
      setting.checked = saved(setting.id) === "true";
      setting.addEventListener("change", () => save(setting.id, setting.checked));
    }
    for (const radio of $("lobby").querySelectorAll("[type=radio]")) {
      if (radio.value === saved(radio.name)) radio.checked = true;
      radio.addEventListener("change", () => save(radio.name, radio.value));
    }
  }

  // Python takes its language once, so a change is a reload. That returns to the table, if any.
  // It takes a slow phone many seconds, so it waits for as long as a clock runs.
  function reloadIfHarmless() {
    const isChanged = $("language").value !== document.documentElement.lang;
    const clockRuns = $("table").matches("[data-clock-runs]:not([hidden])");
    $("language-later").hidden = !(isChanged && clockRuns);
    if (isChanged && !clockRuns) location.reload();
  }

  function offerLanguages() {
    const [box, spoken] = [$("language"), document.documentElement.lang];
    for (const { tag, name } of parlorWords.offered) {
      box.append(Object.assign(new Option(name, tag), { lang: tag }));
    }
    box.value = spoken;
    const tableChanges = new MutationObserver(reloadIfHarmless);
    box.addEventListener("change", async () => {
      try {
        await parlorWords.choose(box.value);
        $("language-failed").hidden = true;
        reloadIfHarmless();
        tableChanges.observe($("table"), { attributeFilter: ["data-clock-runs", "hidden"] });
      } catch {
        box.value = spoken;
        $("language-failed").hidden = false;
      }
    });
    // Somebody who came by an invite has never seen the lobby.
    const lend = () => $("table-languages").append($("languages"));
    document.querySelector("[data-opens=more]").addEventListener("click", lend);
    $("more").addEventListener("close", () => $("lobby").querySelector("h1").after($("languages")));
  }

  function showDoor(text, ...buttons) {
    const words = Object.assign(document.createElement("p"), { textContent: text });
    $("door-prompt").replaceChildren(words, ...buttons);
    for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== "door";
  }

  const waitAtTheDoor = () => showDoor(say("Setting up the board…"));

  let ready = false;
  let held = null;

  function hold(button) {
    held?.removeAttribute("aria-busy");
    held = button;
    held?.setAttribute("aria-busy", "true");
  }

  function openDialog(dialog) {
    document.body.append(dialog); // It would not show from inside a hidden lobby.
    dialog.closedBy = "closerequest";
    dialog.showModal();
    setTimeout(() => (dialog.closedBy = "any"), GUARD_MS); // Then a tap outside closes it too.
  }

  // style.css shows an arrow on a dialog that has more below.
  function markMore({ target: dialog }) {
    const below = dialog.scrollHeight - dialog.scrollTop - dialog.clientHeight;
    dialog.classList.toggle("has-more", below > 8);
  }
  const dialogSizes = new ResizeObserver((changes) => changes.forEach(markMore));
  for (const dialog of document.querySelectorAll("dialog")) {
    dialogSizes.observe(dialog);
    dialog.addEventListener("scroll", markMore);
  }

  // style.css does this for whatever has just appeared. This is for what has been uncovered.
  const guards = new Map();
  function guard(element) {
    clearTimeout(guards.get(element));
    element.classList.add("guarded");
    guards.set(element, setTimeout(() => element.classList.remove("guarded"), GUARD_MS));
  }
  document.addEventListener("close", () => document.querySelectorAll("main").forEach(guard), true);

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.opens) openDialog($(button.dataset.opens));
    if (button?.hasAttribute("data-closes")) button.closest("dialog").close();
    if (button?.dataset.do && !ready) hold(button);
  });

  // Not the Enter that confirms composed text. Safari marks that one only by its code.
  const isEnter = ({ key, isComposing, keyCode }) => key === "Enter" && !isComposing && keyCode !== 229;
  $("guest-name").addEventListener("keydown", (event) => isEnter(event) && event.target.blur());
  for (const field of [$("room-name"), $("player-name")]) {
    field.addEventListener("keydown", (event) => {
      if (!isEnter(event)) return;
      // After a slip in a friend's room name, creating would leave each waiting for the other.
      $(isSuggestion() ? "create" : "join").click();
    });
  }
  $("room-name").addEventListener("click", ({ target }) => isSuggestion() && target.select());

  document.addEventListener("parlor:progress", ({ detail }) => {
    $("progress").value = detail;
  });

  function offerRetry(text) {
    const retry = Object.assign(document.createElement("button"), {
      textContent: say("Try again"),
      className: "primary",
      onclick: () => location.reload(),
    });
    $("progress").hidden = $("door-name").hidden = true;
    showDoor(text, retry);
  }

  document.addEventListener("parlor:failed", ({ detail }) => {
    const reasons = {
      download: say("The game could not be downloaded. Check your connection."),
      support: say("This browser cannot run the game. It needs a recent one, with WebAssembly."),
      start: say("The game could not start."),
    };
    offerRetry(reasons[detail]);
  });
  window.addEventListener("error", ({ error }) => {
    if (error?.name === "PythonError") offerRetry(say("Something went wrong. Your game is saved."));
  });

  window.parlorLobby = {
    suggestName,
    waitAtTheDoor,
    release() {
      const button = held;
      ready = $("progress").hidden = true;
      hold(null);
      button?.click();
    },
  };

  parlorWords.ready.then(() => {
    $("room-name").value ||= suggestName();
    offerLanguages();
  });
  rememberForm();
  showTerms();
  document.querySelector(".games").addEventListener("change", showTerms);
  const seated = tryStorage(() => sessionStorage.getItem("parlor.seat"));
  const learning = tryStorage(() => sessionStorage.getItem("parlor.lesson"));
  if (location.hash.length > 1 || seated || learning) waitAtTheDoor();
  const invited = /^#(room\/.*|[^/]+)$/.test(location.hash) && !seated;
  $("door-name").hidden = !invited || Boolean($("guest-name").value);
})();
