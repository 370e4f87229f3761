"""A heuristic from a few nodes whose cost to every other is known.

If a landmark is 90 from the goal and 30 from here, the goal is at least 60 from here: otherwise
the way through here would bring it nearer than 90. Unlike a straight line, this sees the walls.
"""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np

from searchlib.algorithms.problem import Heuristic
from searchlib.maps.moves import Cell
from searchlib.solvers.routing.network import Costs, Network, Numbers

SMALL_TABLE = 100_000  # entries; up to here, a query works out every node's guess at once
BATCH = 128  # past that, it works them out as they are needed, this many at a time


class Landmarks:
    """Each island of the network has its own `count` landmarks, spread around the map's rim.

    `step` and `diagonal` are the least that such moves cost. `symmetric` says that every route
    costs the same backwards, so that a landmark beyond the goal serves as well as one behind us.
    """

    def __init__(
        self, network: Network, count: int, *, step: float, diagonal: float, symmetric: bool
    ) -> None:
        self.symmetric, self.islands = symmetric, network.islands()
        self.nodes = _around_the_rim(network, self.islands, count)
        # The octile distance is the largest gap along a few slanted rulers, so they count as
        # landmarks too. The table has a row for each of either kind, and a column for each node.
        extra = diagonal - step
        self.rulers = [(step, extra), (step, -extra), (extra, step), (-extra, step)]
        self.rulers += [] if symmetric else [(-a, -b) for a, b in self.rulers]
        # Two more columns are for the start and the goal of a query. Their guesses come out as 0.
        self.table = np.full((len(self.rulers) + len(self.nodes), len(network) + 2), np.nan)
        readings, costs = np.split(self.table[:, :-2], [len(self.rulers)])
        readings[:] = np.array(self.rulers) @ network.places.T
        if self.nodes:
            costs[:] = network.flood(self.nodes)
        # Copies, since memory is read much faster in one piece than in many.
        firsts = range(0, len(network) + 2, BATCH) if self.table.size > SMALL_TABLE else []
        self.blocks = [self.table[:, first : first + BATCH].copy() for first in firsts]

    def heuristic(self, goal: Cell, way_out: Mapping[int, float]) -> Heuristic[int]:
        """The largest gap between a node's column and the goal's."""
        columns = self.table.take(list(way_out), axis=1) + list(way_out.values())
        at_goal = np.minimum.reduce(columns, axis=1, keepdims=True)
        at_goal[: len(self.rulers), 0] = [a * goal[0] + b * goal[1] for a, b in self.rulers]

        def guesses(columns: Costs) -> Sequence[float]:
            gaps = at_goal - columns
            gaps = np.abs(gaps, out=gaps) if self.symmetric else gaps
            return cast(Sequence[float], np.fmax.reduce(gaps, initial=0).data)

        if not self.blocks:
            return guesses(self.table).__getitem__
        batches: dict[int, Sequence[float]] = {}

        def h(node: int) -> float:
            if (batch := node // BATCH) not in batches:
                batches[batch] = guesses(self.blocks[batch])
            return batches[batch][node % BATCH]

        return h


def _around_the_rim(network: Network, islands: Numbers, count: int) -> list[Numbers]:
    """For each of `count` points around the network, the node of each island that is nearest."""
    if not len(network):
        return []
    low, high = network.places.min(axis=0), network.places.max(axis=0)
    groups = []
    for turn in np.linspace(0, 4, count, endpoint=False):
        side = [np.interp(turn, range(5), ends) for ends in ([0, 0, 1, 1, 0], [0, 1, 1, 0, 0])]
        rows, cols = (network.places - np.round(low + side * (high - low)).astype(np.intp)).T
        rank = (rows**2 + cols**2) * len(network) + np.arange(len(network))  # no two are equal
        nearest = np.full(len(network), rank.max())
        np.minimum.at(nearest, islands, rank)
        groups.append(np.flatnonzero(rank == nearest[islands]))
    return groups
