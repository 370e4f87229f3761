// The two ways in which a scene gets onto a page: as plain HTML, or as a widget beside a kernel.

const PATIENCE = 1500; // milliseconds that Python may take to show that it is there

function definePlayerElement(tag) {
  if (customElements.get(tag)) return;
  customElements.define(tag, class extends HTMLElement {
    async connectedCallback() {
      const first = !this.view;
      this.view ??= new SceneView(this);
      this.view.start();
      if (!first) return;
      await this.view.show(JSON.parse(this.dataset.scene));
      for (const old of this.children) old.hidden = old !== this.view.node;
    }

    disconnectedCallback() {
      this.view.stop();
    }
  });
}

// anywidget calls this for each view of the widget.
function render({ model, el }) {
  const view = new SceneView(el, (message) => model.send(message));
  const show = () => view.show(model.get("scene"));
  model.on("change:scene", show);
  view.start();
  show().then(() => model.get("listening") && watchPython(model, el));
  return () => {
    model.off("change:scene", show);
    view.stop();
  };
}

// A widget outlives its kernel, and must not look as if it worked. JupyterLab marks it after a
// restart; for every other case, we ask Python for a sign of life whenever the widget is touched.
function watchPython(model, el) {
  const whole = el.closest(".sl-controls") ?? el;
  let timer = null;
  function ping() {
    timer ??= setTimeout(() => el.classList.add("sl-unanswered"), PATIENCE);
    if (!el.classList.contains("jupyter-widgets-disconnected")) model.send({ ping: true });
  }
  model.on("msg:custom", ({ working }) => {
    clearTimeout(timer);
    timer = null;
    el.classList.remove("sl-unanswered");
    if (working !== undefined) el.classList.toggle("sl-working", working);
  });
  for (const name of ["pointerenter", "pointerdown", "keydown", "input"]) whole.addEventListener(name, ping, name !== "pointerenter");
  whole.addEventListener("keydown", keepKey);
  el.prepend(element("div", { class: "sl-warning", role: "alert" },
    "Python is not answering, so these controls do nothing. If it was restarted, run this cell again."));
  el.classList.add("sl-widget");
}
