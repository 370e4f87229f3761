"""Stops a search before it fills the computer's memory."""

from sys import getsizeof

MEMORY = 700_000_000  # bytes that a search may fill; with Python itself, that stays under 1 GB
BOOKKEEPING = 250  # bytes a state: its node, and its entries in `reached` and on the frontier


class SearchLimit(RuntimeError):
    """A search stopped because it grew too large. It may or may not have had a route to find."""


def make_room(held: int, state: object, limit: int | None) -> int:
    """How many states a search may hold before it asks again. Raises SearchLimit past the limit.

    With no limit given, it is as many states like this one as fit in memory. States can grow as a
    search goes deeper, which is why room is given out a little at a time.
    """
    most = states_that_fit(state) if limit is None else limit
    if held > most:
        raise SearchLimit(
            f"The search stopped at its limit of {most:,} states. Try A* with a stronger "
            "heuristic, a search that settles for a good route (greedy, or closest_dot for food), "
            "or a smaller problem. If you have the memory, pass a larger limit=."
        )
    return min(most, held + held // 8 + 100)


def states_that_fit(state: object) -> int:
    return MEMORY // (BOOKKEEPING + _size(state))


def _size(value: object, depth: int = 3) -> int:
    """Roughly the bytes that a state takes. Small parts, such as cells in a set, are shared."""
    parts = value if isinstance(value, tuple) else getattr(value, "__dict__", {}).values()
    large = [part for part in parts if depth and not isinstance(part, int | float | str)]
    return getsizeof(value) + sum(_size(part, depth - 1) for part in large)
