"""A progress bar for experiments and tournaments."""

from collections.abc import Callable

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from searchviews.live.widget import is_live, link_to


def progress_bar() -> Callable[[int, int], None]:
    """Shows a bar, and returns the function that moves it. Give that as `progress=`.

    Only the widget changes, so a stored notebook holds the same line of text after every run.
    """
    bar = ipywidgets.IntProgress(0, max=1, description="Starting")

    def advance(done: int, total: int) -> None:
        bar.max, bar.value, bar.description = total, done, f"{done} of {total}"
        bar.bar_style = "success" if done == total else ""

    data: dict[str, object] = {"text/plain": "(A progress bar shows here while the cell runs.)"}
    if is_live():
        data |= link_to(bar)
    if get_ipython():
        publish_display_data(data)  # type: ignore[no-untyped-call]
    return advance
