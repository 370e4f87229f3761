// One search at one frame. It reads the reel that scenes/reel.py writes: a column for each field
// of the log's entries, in which entry e waits on the frontier while born[e] <= step < gone[e].

class Run {
  constructor(reel) {
    Object.assign(this, reel);
    this.steps = reel.order.length;
    this.searched = reel.place.length > 0;
    this.lastFrame = this.steps + 1 + (reel.walk?.captions.length ?? 0);
    this.exact = Boolean(reel.g); // parents and costs are known only for our own loop
  }

  seek(frame) {
    this.step = Math.min(frame, this.steps);
    this.over = frame > this.steps;
    this.move = this.walk ? Math.min(frame, this.lastFrame) - this.steps - 2 : -1;
    this.current = this.step > 0 && !this.over ? this.order[this.step - 1] : -1;
    this.waiting = [];
    const { born, gone, step } = this;
    for (let e = 0; e < born.length && born[e] <= step; e++) {
      if (step < gone[e]) this.waiting.push(e);
    }
  }

  wasExpanded(e) {
    return this.gone[e] <= this.step && this.order[this.gone[e] - 1] === e;
  }

  // The entries from the start to the current one, or along the final route.
  path() {
    if (this.over) return Array.from(this.routeEntries);
    const entries = [];
    for (let e = this.current; e >= 0; e = this.parent[e]) entries.push(e);
    return entries.reverse();
  }

  entriesAt(place) {
    const entries = [];
    for (let e = this.place.indexOf(place); this.born[e] <= this.step; e = this.place.indexOf(place, e + 1)) {
      entries.push(e);
    }
    return entries;
  }

  placeName(place) {
    if (this.names) return this.names[place];
    const [stage] = this.panels;
    if (stage.type === "diagram") return stage.boxes[place].name;
    const row = Math.floor(place / stage.cols), col = place % stage.cols;
    return stage.files ? `${stage.files[col]}${row}` : `(${row}, ${col})`;
  }

  name(e) {
    const rest = this.rest ? ` with ${number(this.amount[e])} ${this.rest}` : "";
    return this.placeName(this.place[e]) + rest;
  }

  scores(e) {
    const known = ["g", "h", "f"].filter((key) => this[key]);
    return known.map((key) => `${key} = ${number(this[key][e])}`).join(", ");
  }

  counts() {
    if (!this.steps) return "";
    return `${number(this.step)} expanded, ${number(this.waiting.length)} on the frontier`;
  }

  sentence() {
    if (this.move >= 0) return this.walk.captions[this.move];
    if (this.over || !this.searched) return this.outcome || this.walk?.captions[0] || "";
    if (this.current < 0) return `The frontier holds only the start, ${this.name(0)}.`;
    const e = this.current;
    const added = this.waiting.filter((other) => this.born[other] === this.step);
    const joins = added.length > 1 ? "join" : "joins";
    const news = added.length > 3 || this.rest || this.names
      ? `${added.length} route${added.length > 1 ? "s" : ""} ${joins}`
      : `${added.map((other) => this.name(other)).join(", ")} ${joins}`;
    const how = this.backward?.[this.step - 1] ? " backwards" : "";
    const scores = this.exact ? `, where ${this.scores(e)}` : "";
    const result = added.length ? `${news} the frontier.` : "Nothing new joins the frontier.";
    return `Step ${number(this.step)}: expand ${this.name(e)}${how}${scores}. ${result}`;
  }

  describeEntry(e) {
    const fate = this.wasExpanded(e)
      ? `expanded at step ${number(this.gone[e])}`
      : this.gone[e] > this.step ? "on the frontier" : "replaced by another route";
    return [this.rest && `${number(this.amount[e])} ${this.rest}`, fate, this.scores(e)]
      .filter(Boolean).join(", ");
  }

  // What hovering shows.
  describePlace(place, facts = [], layer = undefined) {
    const entries = this.entriesAt(place).filter((e) =>
      (this.gone[e] > this.step || this.wasExpanded(e)) && (layer === undefined || this.layer[e] === layer));
    for (const [name, values] of this.numbers ?? []) {
      if (!Number.isNaN(values[place])) facts.push(`${name} = ${number(values[place])}`);
    }
    const last = entries.length > 1 ? `${entries.length} visits, the last: ` : "";
    if (entries.length) facts.push(last + this.describeEntry(entries.at(-1)));
    else if (this.steps && !facts.includes("wall")) facts.push("not reached");
    return `${this.placeName(place)}: ${facts.join("; ") || "floor"}`;
  }
}
