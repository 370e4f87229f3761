"""What every widget shares: a picture to store in its place, and an end to its life."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from searchviews.live.markup import SCRIPTS, Scene, packed, read_js
from searchviews.still.figure import Bundle, Picture

WIDGET = "application/vnd.jupyter.widget-view+json"
MOST_UNOWNED = 8  # views kept open outside a notebook, where no cell is rerun to close them

# For each cell, the run that last made views in it, and those views.
_open: dict[str | None, tuple[int, list["View"]]] = {}


class SceneWidget(anywidget.AnyWidget):
    _esm = read_js(*(f"{name}.js" for name in SCRIPTS)) + "\nexport default { render };"
    _css = read_js("style.css")
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene, listener: Callable[[Any], None] | None = None) -> None:
        super().__init__(scene=packed(scene))
        if listener:
            self.on_msg(lambda widget, message, buffers: listener(message))

    def show(self, scene: Scene) -> None:
        self.scene = packed(scene)


class View(ABC):
    """A widget in a live notebook; a picture and a line of facts in a stored one."""

    _widget: Any = None

    @abstractmethod
    def picture(self) -> Picture:
        """What it shows now, as a still."""

    @abstractmethod
    def _build(self) -> Any:
        """Make the widget."""

    def _standalone(self) -> str | None:
        """HTML that works with no kernel, if this view can."""
        return None

    @property
    def widget(self) -> Any:
        """The ipywidget, to put in a box of your own."""
        if self._widget is None:
            self._widget = self._build()
            _close_on_rerun(self)
        return self._widget

    def close(self) -> None:
        if self._widget is not None:
            close_widget(self._widget)
        self._widget = None

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data, metadata = self.picture()._repr_mimebundle_()
        data |= link_to(self.widget)
        if html := self._standalone():
            data["text/html"] = html
        return data, metadata

    def __repr__(self) -> str:
        return self.picture().text


def link_to(widget: Any) -> dict[str, Any]:
    """The part of a cell's output that tells Jupyter to show this widget."""
    return {WIDGET: {"version_major": 2, "version_minor": 1, "model_id": widget.model_id}}


def close_widget(widget: Any) -> None:
    """A widget's children, layout and style are widgets too, and closing it leaves them open."""
    parts = [
        *getattr(widget, "children", ()),
        *(getattr(widget, n, 0) for n in ("layout", "style")),
    ]
    for part in parts:
        if isinstance(part, ipywidgets.Widget):
            close_widget(part)
    widget.close()


def _close_on_rerun(view: View) -> None:
    """The kernel keeps a widget until it is closed, so a cell closes those of its last run."""
    cell, run = _current_cell()
    last_run, views = _open.get(cell, (run, []))
    keep = 0 if run != last_run else len(views) if cell else MOST_UNOWNED
    while len(views) > keep:
        views.pop(0).close()
    _open[cell] = run, [*views, view]


def _current_cell() -> tuple[str | None, int]:
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    code = request.get("content", {}).get("code")  # a click on a widget comes with none
    cell = request.get("metadata", {}).get("cellId") or code
    return (cell, shell.execution_count) if code else (None, 0)
