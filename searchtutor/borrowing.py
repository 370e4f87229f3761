"""Calls a student's function, and notices if the library does the work for it."""

import sys
from collections.abc import Iterator
from itertools import islice
from types import FrameType
from typing import Any

from searchtutor.guard import still_going
from searchtutor.verdict import Wrong, brief, require

# Everything in these packages answers some task, apart from the building blocks below.
ANSWERS = ("searchlib.algorithms.", "searchlib.heuristics.", "searchlib.solvers.")
BLOCKS = tuple(
    f"searchlib.algorithms.{name}"
    for name in ("frontiers", "limits", "problem", "result", "tally", "trace", "vetting")
)
LONGEST = 100_000  # items that are taken from an iterator


def call(function: Any, *args: Any, banned: tuple[str, ...] = ANSWERS) -> Any:
    """`function(*args)`, with an iterator made a list. It may run no code of the banned modules."""
    require(
        callable(function),
        f"Expected a function, not {brief(function)}. Hand in the function itself.",
    )
    borrowed: list[str] = []

    def notice(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and not borrowed:
            module = str(frame.f_globals.get("__name__"))
            if module.startswith(banned) and not module.startswith(BLOCKS):
                borrowed.append(frame.f_code.co_qualname.partition(".")[0])

    still_going()
    before = sys.getprofile()
    sys.setprofile(notice)
    try:
        value = function(*args)
        return list(islice(value, LONGEST)) if isinstance(value, Iterator) else value
    finally:
        sys.setprofile(before)
        if borrowed:
            raise Wrong(
                f"Your answer hands the task to the library's own `{borrowed[0]}`. Read the "
                "library as much as you like, but write this one yourself. Whatever the problem "
                "itself offers is fair use."
            )
