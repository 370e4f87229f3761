"""Menus and sliders that redraw a picture or a player."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets

from searchlib.algorithms.limits import SearchLimit
from searchviews.cell_output import view_of
from searchviews.live.markup import Scene
from searchviews.live.player import Player
from searchviews.live.widget import SceneWidget, View
from searchviews.still.figure import Picture

NOTHING: Scene = {"reels": []}


class Controls(View):
    """Shows `function(**values)`, and again whenever a control changes.

    Each keyword gives a control: a list for a menu, a range for a slider, True or False for a
    checkbox, or an ipywidget. The function returns anything that searchlib can show.
    """

    def __init__(self, function: Callable[..., object], /, **controls: Any) -> None:
        self._function, self._specs = function, controls
        self._values = {name: _first_value(spec) for name, spec in controls.items()}
        self._shown = self._draw()  # here a fault raises, as the cell's own error
        self.controls: dict[str, Any] = {}  # filled when the widget is built

    def picture(self) -> Picture:
        return self._shown if isinstance(self._shown, Picture) else self._shown.picture()

    def _standalone(self) -> str | None:
        return str(self._shown.html()) if isinstance(self._shown, Player) else None

    def _draw(self) -> Picture | Player:
        thing = self._function(**self._values)
        shown: Picture | Player = thing if isinstance(thing, Picture | Player) else view_of(thing)
        return shown

    def _build(self) -> Any:
        for name, spec in self._specs.items():
            self.controls[name] = control = _control(name, spec, self._values[name])
            control.observe(self._changed, "value")
        self._message = ipywidgets.HTML()
        self._image = ipywidgets.Image(format="png", layout={"max_width": "100%"})
        self._player = SceneWidget(NOTHING)
        self._update()
        bar = ipywidgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        return ipywidgets.VBox([bar, self._image, self._player, self._message]).add_class(
            "sl-controls"
        )

    def _changed(self, change: object) -> None:
        self._values = {name: control.value for name, control in self.controls.items()}
        self._message.value = "Working…"
        try:
            self._shown = self._draw()
        except Exception as error:  # raised from a callback, it would be seen by nobody
            kind = (
                "" if isinstance(error, ValueError | SearchLimit) else f"{type(error).__name__}: "
            )
            self._message.value = f'<b role="alert">{escape(f"{kind}{error}")}</b>'
            self._image.layout.display = "none"
            self._player.show(NOTHING)
        else:
            self._update()

    def _update(self) -> None:
        shown = self._shown
        self._image.layout.display = None if isinstance(shown, Picture) else "none"
        self._player.show(NOTHING if isinstance(shown, Picture) else shown.scene)
        if isinstance(shown, Picture):
            self._image.value, self._image.layout.width = shown.png, f"{shown.width}px"
            text = f"<summary>As text</summary><pre>{escape(shown.text)}</pre>"
            self._message.value = f'<details style="line-height: 1.4">{text}</details>'
        else:
            self._message.value = ""


def _first_value(spec: Any) -> Any:
    if isinstance(spec, Sequence) and not isinstance(spec, str) and spec:
        return spec[0]
    if not isinstance(spec, bool | ipywidgets.ValueWidget):
        raise TypeError(f"A control is a list, a range, a bool or an ipywidget, not {spec!r}.")
    return getattr(spec, "value", spec)


def _control(name: str, spec: Any, value: Any) -> Any:
    label = name.replace("_", " ").capitalize()
    common = {"description": label, "style": {"description_width": "initial"}, "value": value}
    snug = {"width": "auto", "margin": "2px 18px 2px 0"}
    if isinstance(spec, bool):
        return ipywidgets.Checkbox(indent=False, layout=snug, **common)
    if isinstance(spec, range):
        bounds = {"min": min(spec), "max": max(spec), "step": abs(spec.step)}
        return ipywidgets.IntSlider(continuous_update=False, **bounds, **common)
    if isinstance(spec, Sequence):
        options = [(getattr(option, "__name__", str(option)), option) for option in spec]
        return ipywidgets.Dropdown(options=options, layout=snug, **common)
    spec.description = spec.description or label
    return spec
