"""Uniform cost with no goal: it floods a map, and notes what each cell costs.

Fuel needs many floods and none of their routes, so these loops keep no nodes and number the cells.
That makes them several times quicker than the search loop.
"""

from array import array
from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf

import numpy as np

from searchlib.maps.moves import Cell, Grid, Moves


class Floods:
    def __init__(self, moves: Moves) -> None:
        self.shape = moves.terrain.shape
        self.terrain: list[float] = moves.terrain.ravel().tolist()
        hops = [[(self._number((dr, dc)), size) for dr, dc, _, size in s] for s in moves.steps]
        self.hops = [hops[mask] for mask in moves.masks.tobytes()]  # (change of number, length)

    def away_from(self, source: Cell, most: float) -> Grid:
        """The cost from the source to each cell; infinite where it is over `most`."""
        hops, terrain = self.hops, self.terrain
        costs, waiting = self._begin([source])
        while waiting:
            cost, here = heappop(waiting)
            if cost == costs[here]:
                for hop, length in hops[here]:
                    further = cost + length * terrain[there := here + hop]
                    if further < costs[there] and further <= most:
                        costs[there] = further
                        heappush(waiting, (further, there))
        return np.reshape(costs, self.shape)

    def needed(self, goals: Iterable[Cell], stations: Iterable[Cell], tank: float) -> Grid:
        """The fuel that each cell needs: count back from the goals, and from 0 at each station."""
        hops, terrain, free = self.hops, self.terrain, set(map(self._number, stations))
        costs, waiting = self._begin(goals)
        while waiting:
            cost, here = heappop(waiting)
            if cost == costs[here]:
                price = terrain[here]
                for hop, length in hops[here]:
                    further = cost + length * price
                    if further < costs[there := here + hop] and further <= tank:
                        costs[there] = 0 if there in free else further
                        heappush(waiting, (costs[there], there))
        return np.reshape(costs, self.shape)

    def _begin(self, cells: Iterable[Cell]) -> tuple["array[float]", list[tuple[float, int]]]:
        costs = array("d", [inf]) * len(self.terrain)
        waiting = sorted((0.0, self._number(cell)) for cell in cells)
        for _, number in waiting:
            costs[number] = 0
        return costs, waiting

    def _number(self, cell: Cell) -> int:
        return int(cell[0] * self.shape[1] + cell[1])
