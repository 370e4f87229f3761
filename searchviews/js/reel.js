// One search on the page: its title and counts, its panels, its frontier, and its sentence.

class ReelView {
  constructor(reel, width, height, hands) {
    const run = (this.run = new Run(reel));
    const count = reel.panels.length, [first] = reel.panels;
    const wide = first.type === "board" && first.cols > 1.8 * first.rows;
    const across = count === 4 || (count === 3 && wide) ? 2 : count <= 3 ? count : count <= 9 ? 3 : 4;
    const free = width - (reel.tables?.length ? 190 : 0);
    const room = {
      width: (free - 14 * (across - 1)) / across - 2,
      height: Math.max(150, height / Math.ceil(count / across)),
    };
    // The stage takes whatever width a narrow tree beside it leaves.
    const spare = reel.panels[1]?.tree ? Math.max(0, room.width - reel.panels[1].width) : 0;
    this.views = reel.panels.map((panel, i) => {
      const View = panel.type === "board" ? BoardView : DiagramView;
      return new View(panel, run, { ...room, width: room.width + (i ? 0 : spare) }, hands);
    });
    this.counts = element("span", { class: "sl-counts" });
    this.sentence = element("div", { class: "sl-sentence", "aria-live": "polite" });
    this.table = reel.tables?.length ? element("table", { class: "sl-table" }) : null;
    this.gauge = reel.walk?.fuel ? element("meter", { max: reel.walk.tank }) : null;
    this.node = element("div", { class: "sl-reel" },
      element("div", { class: "sl-heading" }, element("b", {}, reel.title), this.counts,
        this.gauge && element("label", {}, "Fuel ", this.gauge)),
      element("div", { class: "sl-row" },
        element("div", { class: "sl-panels", style: `grid-template-columns: repeat(${across}, auto)` },
          ...reel.panels.map((panel, i) => this.framed(panel, this.views[i]))),
        this.table),
      this.sentence,
      ...reel.notices.filter(Boolean).map((text) => element("div", { class: "sl-notice" }, text)));
  }

  framed({ title, scale }, view) {
    const stripe = scale && element("i", { style: `background: linear-gradient(90deg, ${scale.stops})` });
    return element("div", {},
      title && element("div", { class: "sl-caption" }, title),
      view.node,
      scale && element("div", { class: "sl-scale" }, scale.low, stripe, scale.high));
  }

  show(frame, playing) {
    const { run } = this;
    run.seek(frame);
    for (const view of this.views) view.draw();
    this.sentence.setAttribute("aria-live", playing ? "off" : "polite");
    setText(this.counts, run.counts());
    setText(this.sentence, run.sentence());
    if (this.table) this.listFrontier(run.tables[run.step]);
    if (this.gauge) this.gauge.value = run.walk.fuel[Math.max(0, run.move)];
  }

  listFrontier(rows) {
    const headings = ["state", "g", "h", "f"].slice(0, this.run.tables[0][0]?.length ?? 1);
    const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    this.table.replaceChildren(
      element("caption", {}, rows ? "Frontier, next one first" : "Too many states to list"),
      ...(rows ? [row("th", headings), ...rows.map((cells) => row("td", cells))] : []));
  }
}

function legend(runs) {
  const panels = runs.flatMap((run) => run.panels), board = panels.find((panel) => panel.theme);
  const theme = board?.theme ?? { floor: "#fff", expanded: "#a9d6f2", frontier: "#fbd27a", route: "#d55e00" };
  const swatch = (kind, colour) =>
    element("i", { class: `sl-key sl-key-${kind}`, style: `--key: ${colour}; --floor: ${theme.floor}` });
  const keys = new Map();
  if (runs.some((run) => run.steps)) {
    keys.set("expanded", swatch("fill", theme.expanded));
    const repeats = (run) => new Set(run.order.map((e) => run.place[e])).size < run.steps;
    if (board && runs.some(repeats)) keys.set("expanded again", swatch("fill", theme.repeated));
    keys.set("frontier", swatch("ring", theme.frontier));
    if (panels.some((panel) => panel.tree) && runs[0].exact) keys.set("replaced", swatch("fill", "#e5e7eb"));
    keys.set("current", swatch("box", theme.route));
    keys.set("route", swatch("line", theme.route));
  }
  for (const [kind] of panels.flatMap((panel) => panel.marks ?? [])) {
    keys.set({ threat: "threatened", pacman: "Pacman", king: "our king" }[kind] ?? kind, markIcon(kind));
  }
  return element("div", { class: "sl-legend" }, ...[...keys].map(([name, key]) => element("span", {}, key, name)));
}
