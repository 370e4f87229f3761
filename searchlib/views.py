"""Pictures and widgets: the public names of the package `searchviews`."""

from typing import Any

import searchviews

__all__ = searchviews.__all__
__dir__ = searchviews.__dir__


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(searchviews, name)
