"""What a thing shows as when it ends a cell."""

from functools import singledispatch
from typing import Any

from searchviews.still.show import show


@singledispatch
def view_of(thing: object) -> Any:
    """A picture, unless its kind has registered something better, as a trace has its player."""
    return show(thing)


def mimebundle(thing: object) -> Any:
    return view_of(thing)._repr_mimebundle_()
