"""From the cells where a route bends, back to its single steps."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from searchlib.maps.moves import COMPASS, Cell

DOWN = {action: dr for action, (dr, _) in COMPASS.items()}
ACROSS = {action: dc for action, (_, dc) in COMPASS.items()}


def strokes(start: Sequence[int], end: Sequence[int]) -> list[tuple[str, int]]:
    """The direct way between two cells: diagonal steps, then straight ones.

    >>> strokes((0, 0), (2, 5))
    [('SE', 2), ('E', 3)]
    """
    rows, cols = end[0] - start[0], end[1] - start[1]
    down, across = "S" if rows > 0 else "N", "E" if cols > 0 else "W"
    rows, cols = abs(rows), abs(cols)
    if rows > cols:
        return [(down + across, cols), (down, rows - cols)]
    return [(down + across, rows), (across, cols - rows)]


def unroll(bends: Iterable[Sequence[int]]) -> list[str]:
    """The actions that take the direct way from each bend to the next."""
    actions = []
    for start, end in pairwise(bends):
        for action, count in strokes(start, end):
            actions += [action] * count
    return actions


def walk(start: Cell, actions: list[str]) -> list[Cell]:
    """The cells that the actions pass, with both ends."""
    rows = accumulate(map(DOWN.__getitem__, actions), initial=start[0])
    cols = accumulate(map(ACROSS.__getitem__, actions), initial=start[1])
    return list(zip(rows, cols, strict=True))
