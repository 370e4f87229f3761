// A scene as plain HTML. The element holds the scene as JSON, and a still that this hides.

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
