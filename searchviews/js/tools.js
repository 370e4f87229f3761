// The two scenes that talk to Python: the editor and the quiz. Each gives a bar of controls, and
// the hands that its board or diagram calls. `memory` outlives the scene, which each reply replaces.

function editorTools({ brushes, dearest, canUndo }, send, memory) {
  memory.brush ??= brushes[0];
  memory.cost ??= 5;
  const buttons = brushes.map((brush) => element("button", {
    type: "button", "data-key": brush, "aria-pressed": `${brush === memory.brush}`,
    onclick: () => {
      memory.brush = brush;
      buttons.forEach((button, i) => button.setAttribute("aria-pressed", brushes[i] === brush));
    },
  }, brush));
  const cost = dearest && element("label", {}, "terrain costs ", element("input", {
    type: "number", min: 2, max: dearest, value: memory.cost,
    oninput: (event) => (memory.cost = Number(event.target.value)),
  }));
  const undo = element("button", {
    type: "button", "data-key": "undo", disabled: !canUndo, onclick: () => send({ undo: true }),
  }, "Undo");

  function stroke(cells, board) {
    // A drag that begins on the start or a goal moves it, whatever the brush.
    const grabbed = board.kindsAt(cells[0]).map((kind) => (WALKERS.includes(kind) ? "start" : kind))
      .find((kind) => ["start", "goal", "exit"].includes(kind) && brushes.includes(kind));
    send({ brush: (cells.length > 1 && grabbed) || memory.brush, cells, cost: memory.cost });
  }
  const bar = element("div", { class: "sl-bar", role: "group", "aria-label": "Brushes" }, ...buttons, cost || null, undo);
  return { bar, hands: { stroke }, hint: "Drag on the map to paint, or use the arrow keys and Enter." };
}

function quizTools({ options, mistakes }, send) {
  function choose(place, { run, tree }) {
    const entries = tree ? [place] : run.entriesAt(place);
    send({ entry: entries.findLast((e) => run.waiting.includes(e)) ?? entries.at(-1) ?? -1 });
  }
  const bar = element("div", { class: "sl-bar", role: "group", "aria-label": "The frontier" },
    ...options.map(([text, entry]) =>
      element("button", { type: "button", "data-key": "option", onclick: () => send({ entry }) }, text)),
    element("button", { type: "button", "data-key": "option", onclick: () => send({ restart: true }) }, "Restart"),
    element("span", { class: "sl-counts" }, `Wrong picks: ${mistakes}`));
  const stroke = (cells, board) => choose(cells.at(-1), board);
  return { bar, hands: { choose, stroke }, hint: "Click a state, or one of the buttons." };
}
