"""Lets a layout, a result or a trace draw itself, without loading the views until it must."""

from typing import Any


class Drawable:
    """Shows as a picture when it ends a notebook cell."""

    def _repr_mimebundle_(self, **_: object) -> Any:
        from searchviews.cell_output import mimebundle

        return mimebundle(self)
