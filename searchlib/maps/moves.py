"""Which steps a map allows, and what they cost."""

from array import array
from collections.abc import Iterable
from heapq import heappop, heappush
from math import ceil, inf, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]  # (row, col), from the top left
Grid: TypeAlias = NDArray[np.float64]  # a number for each cell

# √2, rounded up to a multiple of 2⁻³⁶. Sums of such numbers are exact, so two routes of the same
# steps tie exactly, in whatever order. Rounding up keeps the straight line an underestimate.
DIAGONAL = ceil(sqrt(2) * 2**36) / 2**36

COMPASS = {
    "N": (-1, 0), "NE": (-1, 1), "E": (0, 1), "SE": (1, 1),
    "S": (1, 0), "SW": (1, -1), "W": (0, -1), "NW": (-1, -1),
}  # fmt: skip
OPPOSITE = dict(zip(COMPASS, [*COMPASS][4:] + [*COMPASS][:4], strict=True))

# For each rule, how many of the two cells beside a diagonal step must be free.
DIAGONAL_RULES = {"always": 0, "one-side": 1, "no-cut": 2, "never": 3}


class Moves:
    """A table of one byte a cell, with a bit for each direction in which one may leave it."""

    def __init__(self, terrain: Grid, diagonal: str, diagonal_length: float = DIAGONAL) -> None:
        if diagonal not in DIAGONAL_RULES:
            rules = ", ".join(map(repr, DIAGONAL_RULES))
            raise ValueError(f"diagonal must be one of {rules}, not {diagonal!r}.")
        self.terrain, self.diagonal = terrain, diagonal
        self.masks = _masks(terrain < inf, DIAGONAL_RULES[diagonal])
        steps = [
            (dr, dc, action, diagonal_length if dr and dc else 1)
            for action, (dr, dc) in COMPASS.items()
        ]
        self.steps = [[s for bit, s in enumerate(steps) if mask >> bit & 1] for mask in range(256)]

        floor = terrain[terrain < inf]
        self.cheapest = float(floor.min()) if floor.size else 1
        self.plain = bool((floor == 1).all())
        # Python reads single items from bytes and arrays much faster than from NumPy.
        self._mask_rows = [row.tobytes() for row in self.masks]
        self._cost_rows = [] if self.plain else [array("d", row.tobytes()) for row in terrain]

    def out_of(self, cell: Cell) -> list[tuple[Cell, str, float]]:
        """Each (next cell, action, cost), clockwise from north."""
        r, c = cell
        steps = self.steps[self._mask_rows[r][c]]
        if self.plain:
            return [((r + dr, c + dc), action, length) for dr, dc, action, length in steps]
        costs = self._cost_rows
        return [
            ((r + dr, c + dc), action, length * costs[r + dr][c + dc])
            for dr, dc, action, length in steps
        ]

    def into(self, cell: Cell) -> list[tuple[Cell, str, float]]:
        """Each (previous cell, action that leads from it to this one, cost)."""
        r, c = cell
        cost = 1 if self.plain else self._cost_rows[r][c]
        return [
            ((r + dr, c + dc), OPPOSITE[action], length * cost)
            for dr, dc, action, length in self.steps[self._mask_rows[r][c]]
        ]

    def distances_to(self, targets: Iterable[Cell]) -> Grid:
        """The cost from every cell to the nearest target: infinite where there is no route."""
        width = self.terrain.shape[1]
        masks, costs = self.masks.tobytes(), array("d", self.terrain.tobytes())
        hops = [[(dr * width + dc, length) for dr, dc, _, length in ways] for ways in self.steps]
        distances = [inf] * len(masks)  # cells are numbered row by row
        waiting = sorted((0.0, r * width + c) for r, c in targets if costs[r * width + c] < inf)
        for _, here in waiting:
            distances[here] = 0
        while waiting:
            distance, here = heappop(waiting)
            if distance == distances[here]:
                cost = costs[here]
                for hop, length in hops[masks[here]]:
                    if (further := distance + length * cost) < distances[here + hop]:
                        distances[here + hop] = further
                        heappush(waiting, (further, here + hop))
        return np.array(distances, dtype=np.float64).reshape(self.terrain.shape)


def _masks(free: NDArray[np.bool_], sides_needed: int) -> NDArray[np.uint8]:
    rows, cols = free.shape
    padded = np.pad(free, 1).astype(np.uint8)

    def neighbour(dr: int, dc: int) -> NDArray[np.uint8]:
        return padded[1 + dr : 1 + dr + rows, 1 + dc : 1 + dc + cols]

    masks = np.zeros(free.shape, np.uint8)
    for bit, (dr, dc) in enumerate(COMPASS.values()):
        allowed = neighbour(dr, dc)
        if dr and dc:
            allowed = allowed & (neighbour(dr, 0) + neighbour(0, dc) >= sides_needed)
        masks |= allowed << bit
    return masks
