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
        # Python is quickest when the costs that it adds are all floats, or all ints.
        straight = 1 if diagonal == "never" else type(diagonal_length)(1)
        steps = [
            (dr, dc, action, diagonal_length if dr and dc else straight)
            for action, (dr, dc) in COMPASS.items()
        ]
        self.steps = [[s for bit, s in enumerate(steps) if mask >> bit & 1] for mask in range(256)]

        floor = terrain[terrain < inf]
        self.cheapest = float(floor.min()) if floor.size else 1
        self.plain = bool((floor == 1).all())
        # Python reads single items from bytes and arrays much faster than from NumPy.
        self._mask_rows = [row.tobytes() for row in self.masks]
        self._cost_rows = [] if self.plain else [array("d", row.tobytes()) for row in terrain]
        # Cells are numbered row by row. Each gets its tuple once, which a dict then finds sooner.
        self._width = width = terrain.shape[1]
        hops = {step: (step[0] * width + step[1], step[2], step[3]) for step in steps}
        self._hops = [[hops[step] for step in ways] for ways in self.steps]
        self._cells: list[Cell | None] = [None] * terrain.size

    def out_of(self, cell: Cell) -> list[tuple[Cell, str, float]]:
        """Each (next cell, action, cost), clockwise from north."""
        r, c = cell
        here, cells, moves = r * self._width + c, self._cells, []
        for hop, action, length in self._hops[self._mask_rows[r][c]]:
            moves.append((cells[here + hop] or self._new_cell(here + hop), action, length))
        return moves if self.plain else self._on_terrain(moves)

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
        width, hops = self._width, self._hops
        masks, costs = self.masks.tobytes(), array("d", self.terrain.tobytes())
        distances = [inf] * len(masks)  # cells are numbered row by row
        waiting = sorted((0.0, r * width + c) for r, c in targets if costs[r * width + c] < inf)
        for _, here in waiting:
            distances[here] = 0
        while waiting:
            distance, here = heappop(waiting)
            if distance == distances[here]:
                cost = costs[here]
                for hop, _, length in hops[masks[here]]:
                    if (further := distance + length * cost) < distances[here + hop]:
                        distances[here + hop] = further
                        heappush(waiting, (further, here + hop))
        return np.array(distances, dtype=np.float64).reshape(self.terrain.shape)

    def _new_cell(self, number: int) -> Cell:
        cell: Cell = divmod(int(number), self._width)
        self._cells[number] = cell
        return cell

    def _on_terrain(self, moves: list[tuple[Cell, str, float]]) -> list[tuple[Cell, str, float]]:
        costs = self._cost_rows
        return [(cell, action, length * costs[cell[0]][cell[1]]) for cell, action, length in moves]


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
