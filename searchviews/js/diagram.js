// A search on a graph, or as its tree. Python has placed the boxes and links: see scenes/diagram.py.
// In a graph, box i is place i. In a tree, box i and link i both belong to entry i.

class DiagramView {
  constructor(diagram, run, room, hands) {
    Object.assign(this, { run, hands, tree: diagram.tree, cursor: hands.cursor ?? -1 });
    this.links = diagram.links.map((link) => this.makeLink(link));
    this.boxes = diagram.boxes.map((box, i) => this.makeBox(box, i));
    const { width, height } = diagram;
    this.node = element("svg:svg", {
      class: hands.choose ? "sl-diagram sl-touchable" : "sl-diagram",
      viewBox: `0 0 ${width} ${height}`,
      width: Math.min(width, room.width, (width * room.height * 1.2) / height),
      tabindex: 0, role: "application", "data-key": "diagram",
      "aria-label": `${this.tree ? "Search tree" : "Graph"}. Arrow keys read its nodes.`,
      onkeydown: (event) => this.key(event),
      onpointerleave: () => this.point(-1),
      onblur: () => this.node.isConnected && this.point(-1),
    }, ...this.links, ...this.boxes);
  }

  makeLink({ points, label, arrow, at }) {
    const group = element("svg:g");
    if (!points.length) return group;
    let line = points;
    if (arrow) {
      const [x, y] = points.at(-1), [oldX, oldY] = points.at(Math.max(-3, -points.length));
      const size = label ? 11 : 6, angle = Math.atan2(y - oldY, x - oldX);
      const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI}) scale(${size})`;
      group.append(element("svg:polygon", { points: "0,0 -1,0.42 -1,-0.42", transform }));
      line = points.filter(([a, b]) => Math.hypot(a - x, b - y) > size);
      line.push([x - 0.9 * size * Math.cos(angle), y - 0.9 * size * Math.sin(angle)]);
    }
    const [x, y] = points[at];
    group.append(element("svg:polyline", { points: line.join(" ") }));
    if (label) group.append(element("svg:text", { x, y, class: "sl-haloed" }, label));
    return group;
  }

  makeBox({ x, y, width, height, label, note, role, side }, i) {
    const outline = (grow, name) => element("svg:rect", {
      x: -(width + grow) / 2, y: -(height + grow) / 2, width: width + grow, height: height + grow,
      rx: (height + grow) / 2, class: name,
    });
    const aside = [role, note].filter(Boolean).join(", ");
    return element("svg:g", {
      transform: `translate(${x} ${y})`,
      onpointerenter: () => this.point(i),
      onclick: () => this.hands.choose?.(i, this),
    },
    role.includes("goal") && outline(7, "sl-ring"),
    outline(0, label ? "sl-body" : "sl-body sl-dot"),
    label && element("svg:text", {}, label),
    aside && element("svg:text", { y: side * (height / 2 + 13), class: "sl-haloed sl-aside" }, aside));
  }

  draw() {
    const { run, tree } = this, boxOf = (e) => (tree ? e : run.place[e]);
    const status = this.boxes.map((_, i) => (!tree ? "" : run.born[i] <= run.step ? "replaced" : "hidden"));
    for (let step = 0; step < run.step; step++) status[boxOf(run.order[step])] = "expanded";
    for (const e of run.waiting) status[boxOf(e)] = "frontier";
    if (run.current >= 0) status[boxOf(run.current)] = "expanded sl-current";

    const path = tree || run.exact ? run.path() : [];
    const picked = new Set(tree ? path : run.over ? run.route : path.map((e) => run.link[e]));
    const restyle = (node, name) => node.getAttribute("class") === name || node.setAttribute("class", name);
    this.boxes.forEach((box, i) => restyle(box, `sl-box sl-${status[i]}${i === this.cursor ? " sl-cursor" : ""}`));
    this.links.forEach((link, i) => {
      const kind = tree && status[i] === "hidden" ? "hidden" : !picked.has(i) ? "" : run.over ? "route" : "path";
      restyle(link, `sl-link sl-${kind}`);
    });
  }

  point(i) {
    const { run } = this;
    this.cursor = i;
    this.draw();
    if (i < 0) this.hands.hover("");
    else this.hands.hover(this.tree ? `${run.name(i)}: ${run.describeEntry(i)}` : run.describePlace(i));
  }

  key(event) {
    if (!isPlain(event)) return;
    if (ARROWS[event.key]) {
      const shown = this.boxes.filter((box) => !box.classList.contains("sl-hidden")).length;
      this.point(clamp(this.cursor + ARROWS[event.key][0] + ARROWS[event.key][1], 0, shown - 1));
    } else if (["Enter", " "].includes(event.key) && this.hands.choose && this.cursor >= 0) {
      this.hands.choose(this.cursor, this);
    } else return;
    event.preventDefault();
  }
}
