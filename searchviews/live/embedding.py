"""Getting a scene into a browser: as a widget beside a kernel, or as HTML that needs nothing."""

import json
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

Scene = dict[str, Any]  # what `js/scene.js` shows

JS = Path(__file__).parents[1] / "js"
# A widget takes one module, so these are joined, and each may use those before it.
SCRIPTS = ("dom", "run", "marks", "board", "diagram", "transport", "reel", "tools", "scene")


@cache
def script() -> str:
    return "\n".join((JS / f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)


@cache
def stylesheet() -> str:
    return (JS / "style.css").read_text(encoding="utf-8")


class SceneWidget(anywidget.AnyWidget):
    _esm = script() + "\nexport default { render };"
    _css = stylesheet()
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene, listener: Callable[[Any], None] | None = None) -> None:
        super().__init__(scene=_packed(scene, bytes))
        if listener:
            self.on_msg(lambda widget, message, buffers: listener(message))

    def show(self, scene: Scene) -> None:
        self.scene = _packed(scene, bytes)


def standalone(scene: Scene) -> str:
    """HTML that plays the scene where it stands, with no kernel and no network."""
    data = json.dumps(_packed(scene, lambda raw: b64encode(raw).decode()))
    inert = data.replace("<", "\\u003c")  # so that no label can end the script
    place = "document.currentScript.parentElement"
    code = f"(() => {{\n{script()}\nmount({place}, revive({inert}));\n}})();"
    return f"<div><style>{stylesheet()}</style><script>{code}</script></div>"


def _packed(value: Any, encode: Callable[[bytes], Any]) -> Any:
    """The value with each array as its type and its bytes. `revive`, in js/dom.js, undoes this."""
    if isinstance(value, np.ndarray):
        return {"dtype": value.dtype.name, "bytes": encode(value.tobytes())}
    if isinstance(value, dict):
        return {key: _packed(item, encode) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_packed(item, encode) for item in value]
    return value.item() if isinstance(value, np.generic) else value
