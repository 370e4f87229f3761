"""A graph of numbered nodes, kept in flat arrays so that NumPy can work on all of it at once."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from searchlib.algorithms.problem import Move

Numbers: TypeAlias = NDArray[np.intp]
Costs: TypeAlias = NDArray[np.float64]
Links: TypeAlias = list[tuple[int, float]]  # each a node, and the cost between it and a cell

STRIP = 32  # rows
FEW = 500  # waiting nodes, which NumPy expands in about the time of one
MOST_LISTED = 500_000  # edges whose moves are made beforehand, at about 90 bytes each


@dataclass(frozen=True)
class Network:
    """The edges out of node n are those from first[n] up to first[n + 1]. Each has a way back."""

    places: Numbers  # the (row, col) of each node
    first: Numbers
    targets: NDArray[np.int32]
    costs: Costs

    def __len__(self) -> int:
        return len(self.places)

    def moves(self) -> Callable[[int], list[Move[int, int]]]:
        """A function from a node to its moves. A move's action is the node that it leads to."""
        # Python reads single items from a memoryview much faster than from NumPy.
        first, targets, costs = self.first.data, self.targets.data, self.costs.data

        def out_of(node: int) -> list[Move[int, int]]:
            edges = range(first[node], first[node + 1])
            return [(there := targets[edge], there, costs[edge]) for edge in edges]

        if len(targets) > MOST_LISTED:
            return out_of
        # Moves share their equal numbers, which halves the memory that a search has to fetch.
        nodes = list(map(list(range(len(self))).__getitem__, targets))
        shared: dict[float, float] = {}
        moves = list(zip(nodes, nodes, map(shared.setdefault, costs, costs), strict=True))
        return [moves[begin:end] for begin, end in pairwise(first)].__getitem__

    def islands(self) -> Numbers:
        """For each node, the lowest node that it can reach. Two are joined if theirs agree."""
        island = np.arange(len(self), dtype=np.int32)
        here, there = np.repeat(island, np.diff(self.first)), self.targets
        while len(here):
            np.minimum.at(island, here, there)  # each island joins its lowest neighbour
            while (island != island[island]).any():
                island = island[island]
            here, there = island[here], island[there]
            apart = here != there
            here, there = here[apart], there[apart]
        return island.astype(np.intp)

    def flood(self, sources: list[Numbers]) -> Costs:
        """For each group of sources, a row of the costs from the nearest of them to every node.

        It is uniform cost in bulk: a turn expands all the waiting nodes that are nearly cheapest.
        """
        size, degrees = len(self), np.diff(self.first)
        best = np.full(len(sources) * size, inf)  # the rows, end to end
        waiting = np.concatenate([row * size + group for row, group in enumerate(sources)])
        best[waiting] = 0
        nearly = self.costs.mean() if len(self.costs) else 0
        while len(waiting):
            so_far = best[waiting]
            due = so_far <= (so_far.min() + nearly if len(waiting) > FEW else inf)
            now, nodes = waiting[due], waiting[due] % size
            counts = degrees[nodes]
            edges = _ranges(self.first[nodes], counts)
            there = np.repeat(now - nodes, counts) + self.targets[edges]
            further = np.repeat(so_far[due], counts) + self.costs[edges]
            better = np.flatnonzero(further < best[there])
            np.minimum.at(best, there[better], further[better])
            waiting = np.sort(np.concatenate([[-1], waiting[~due], there[better]]))
            waiting = waiting[1:][waiting[1:] > waiting[:-1]]  # each of them once
        return best.reshape(len(sources), size)


def number_nodes(chosen: NDArray[np.bool_]) -> tuple[Numbers, NDArray[np.int32]]:
    """The place of each chosen cell, and a map of their numbers, with -1 on the other cells.

    The numbers run along strips of the map, so that nodes with near numbers are near each other.
    """
    places = np.argwhere(chosen)
    places = places[np.lexsort((places[:, 1], places[:, 0] // STRIP))]
    numbers = np.full(chosen.shape, -1, np.int32)
    numbers[places[:, 0], places[:, 1]] = np.arange(len(places))
    return places, numbers


def _ranges(starts: Numbers, lengths: Numbers) -> Numbers:
    """Many ranges, one after another.

    >>> _ranges(np.array([10, 50]), np.array([3, 2])).tolist()
    [10, 11, 12, 50, 51]
    """
    before = np.cumsum(lengths) - lengths
    joined: Numbers = np.repeat(starts - before, lengths) + np.arange(lengths.sum())
    return joined
