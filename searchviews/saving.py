"""A Jupyter server extension. A widget dies with its kernel, so ours are saved as their pictures.

Installing searchlib turns it on, through `etc/searchlib.json`.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
STAND_IN = 'class="sl-needs-python"'  # in the HTML that each of our widgets carries


def drop_widgets(model: dict[str, Any], **_: object) -> None:
    """Left in, a widget would reopen as "model not found", and hide the picture beside it."""
    if model.get("type") == "notebook":
        for cell in (model.get("content") or {}).get("cells", []):
            for output in cell.get("outputs", []):
                if STAND_IN in "".join(output.get("data", {}).get("text/html", "")):
                    output["data"].pop(WIDGET, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(drop_widgets)
