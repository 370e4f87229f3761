// Puts a scene on the page: one or more reels on one timeline, and any tools that it asks for.

// JupyterLab would take the arrow keys and Enter for itself. Shift + Enter and the like stay its own.
function keepKey(event) {
  if (isPlain(event) && event.key !== "Escape") event.stopPropagation();
}

function mount(host, scene, send = () => {}, memory = {}) {
  if (!scene.reels.length) return { stop() {}, cursor: () => -1 };
  const tools = scene.editor ? editorTools(scene.editor, send, memory)
    : scene.quiz ? quizTools(scene.quiz, send) : {};
  const hint = tools.hint ?? "Point at anything to read about it.";
  const readout = element("div", { class: "sl-readout", "aria-live": "polite" }, hint);
  const hands = { ...tools.hands, cursor: memory.cursor, hover: (text) => setText(readout, text || hint) };

  const count = scene.reels.length, across = count === 4 ? 2 : Math.min(count, 3);
  const width = (clamp(host.clientWidth || 760, 300, 900) - 18 * (across - 1)) / across - 4;
  const reels = scene.reels.map((reel) => new ReelView(reel, width, count > 3 ? 280 : 420, hands));
  const runs = reels.map((reel) => reel.run);
  const longest = (length) => Math.max(...runs.map(length));
  const transport = new Transport(longest((run) => run.steps + 1), longest((run) => run.lastFrame),
    (frame, playing) => reels.forEach((reel) => reel.show(frame, playing)));
  transport.seek(scene.frame ?? transport.searchEnd);

  const columns = count > 1 ? `repeat(${across}, minmax(0, ${width}px))` : "minmax(0, 1fr)";
  host.append(element("div", {
    class: count > 1 ? "sl-scene sl-race" : "sl-scene",
    onkeydown: keepKey,
  },
  tools.bar,
  scene.note && element("div", { class: "sl-note", role: "status" }, scene.note),
  element("div", { class: "sl-reels", style: `grid-template-columns: ${columns}` }, ...reels.map((reel) => reel.node)),
  !scene.quiz && transport.lastFrame > 1 && transport.node,
  legend(runs),
  readout));
  return { stop: () => transport.pause(), cursor: () => reels[0].views[0].cursor };
}

// anywidget calls this for each view of the widget.
function render({ model, el }) {
  const memory = {};
  let mounted = null, width = 0;
  async function remount() {
    const scene = await revive(model.get("scene"));
    const focus = el.contains(document.activeElement) && document.activeElement.dataset.key;
    memory.cursor = focus ? mounted.cursor() : -1;
    mounted?.stop();
    width = el.clientWidth;
    const old = [...el.children];
    mounted = mount(el, scene, (message) => model.send(message), memory);
    el.lastChild?.querySelector(`[data-key="${focus}"]`)?.focus({ preventScroll: true });
    old.forEach((node) => node.remove());
  }
  el.style.display = "block";
  // A view is made before it is on the page, and only then can it tell how much room it has.
  const sizer = new ResizeObserver(() => {
    el.closest(".sl-controls")?.addEventListener("keydown", keepKey);
    if (!width && el.clientWidth) remount();
  });
  sizer.observe(el);
  model.on("change:scene", remount);
  remount();
  return () => {
    sizer.disconnect();
    model.off("change:scene", remount);
    mounted.stop();
  };
}

function defineSceneElement(tag) {
  if (customElements.get(tag)) return;
  customElements.define(tag, class extends HTMLElement {
    async connectedCallback() {
      if (this.started) return;
      this.started = true;
      this.style.display = "block";
      mount(this, await revive(JSON.parse(this.dataset.scene)));
      this.querySelector(".sl-still").remove();
    }
  });
}
