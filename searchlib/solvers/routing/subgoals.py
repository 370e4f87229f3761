"""The subgoal graph: on plain floor, a shortest route needs to bend only at the corners of walls.

So the corners are the nodes, and an edge joins two that have a clear way between them, with no
third on it (Uras, Koenig and Hernández, 2013). A route may not cut a corner. With four moves the
same graph serves, since a diagonal that costs 2 is as good as its two straight steps.
"""

from array import array
from math import inf

import numpy as np
from numpy.typing import NDArray

from searchlib.maps.moves import COMPASS, Cell, Moves
from searchlib.solvers.routing.network import Links, Network, Numbers, number_nodes
from searchlib.solvers.routing.strokes import strokes

Flags = NDArray[np.bool_]


class Subgoals:
    """Cells are numbered row by row, on the map with a wall around it. So a step is a sum."""

    def __init__(self, moves: Moves, diagonal: float) -> None:
        self.diagonal, floor = diagonal, np.pad(moves.terrain < inf, 1)
        self.width: int = floor.shape[1]
        free = floor.ravel()
        slants = [(down, across) for down in (-self.width, self.width) for across in (-1, 1)]

        def ahead(flags: Flags, step: int) -> Flags:
            return np.roll(flags, -step)

        corner, legal = np.zeros_like(free), {}
        for down, across in slants:
            legal[down], legal[across] = free & ahead(free, down), free & ahead(free, across)
            beside, beyond = legal[down] & legal[across], ahead(free, down + across)
            legal[down + across] = beside & beyond
            corner |= beside & ~beyond

        # For each step and cell: how often it can be taken from there, before a wall or a corner.
        self.clear = {s: _runs(legal[s] & ~ahead(corner, s), s).data for s in legal}
        self.legal = {step: flags.tobytes() for step, flags in legal.items()}
        self.slants = slants
        places, numbers = number_nodes(corner.reshape(floor.shape))
        self.node = numbers.ravel().data
        self.network = self._join(places - 1)

    def links(self, cell: Cell) -> Links:
        """The corners by which a route from this cell can begin, or one to it can end."""
        here = self._number(cell)
        return [(self.node[here], 0)] if self.node[here] >= 0 else self._in_sight(here)

    def is_clear(self, start: Cell, goal: Cell) -> bool:
        """Does the direct way from one cell to the other miss every wall and corner?"""
        here = self._number(start)
        for action, count in strokes(goal[0] - start[0], goal[1] - start[1]):
            dr, dc = COMPASS[action]
            step = dr * self.width + dc
            if self.clear[step][here] < count:
                return False
            here += count * step
        return True

    def _in_sight(self, here: int) -> Links:
        """Look in the eight directions. Then walk each diagonal, and look to both sides of it."""
        node, diagonal, found = self.node, self.diagonal, []
        for step, clear in self.clear.items():
            last = here + clear[here] * step
            if self.legal[step][last]:  # no wall stopped the run, so a corner did
                length = 1.0 if abs(step) in (1, self.width) else diagonal
                found.append((node[last + step], (clear[here] + 1) * length))
        for down, across in self.slants:
            slant = down + across
            if walk := self.clear[slant][here]:
                for step in down, across:
                    clear, legal = self.clear[step], self.legal[step]
                    run = clear[here]
                    for cell in range(here + slant, here + slant * (walk + 1), slant):
                        if clear[cell] < run:  # a longer run ends behind something already seen
                            run = clear[cell]
                            if legal[last := cell + run * step]:
                                walked = (cell - here) // slant
                                found.append((node[last + step], walked * diagonal + run + 1))
        return found

    def _join(self, places: Numbers) -> Network:
        first, targets, costs = [0], array("i"), array("d")
        for here in map(self._number, places.tolist()):
            for node, cost in self._in_sight(here):
                targets.append(node)
                costs.append(cost)
            first.append(len(targets))
        return Network(places, np.array(first), np.array(targets, np.int32), np.array(costs))

    def _number(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.width + cell[1] + 1


def _runs(flags: Flags, step: int) -> NDArray[np.int32]:
    """For each cell, how many flags are true in a row, from it onward by this step."""
    if step > 0:
        return _runs(flags[::-1], -step)[::-1].copy()
    # Cut into rows of that length, a step leads one row up.
    table = np.pad(flags, (0, len(flags) % step * -1)).reshape(-1, -step)
    rows = np.arange(len(table), dtype=np.int32)[:, np.newaxis]
    last_false = np.maximum.accumulate(np.where(table, 0, rows), axis=0)
    runs: NDArray[np.int32] = (rows - last_false).ravel()[: len(flags)]
    return runs
