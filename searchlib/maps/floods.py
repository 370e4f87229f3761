"""Uniform cost with no goal: it floods a map, and notes what each cell costs.

Tables of distances need many floods and none of their routes. So this loop keeps no nodes, and
numbers the cells row by row, which makes it several times quicker than the search loop.
"""

from array import array
from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from searchlib.maps.moves import Cell, Grid, Moves


def flood(
    moves: "Moves",
    ends: "Iterable[Cell]",
    *,
    inwards: bool,
    most: float = inf,
    stations: "Iterable[Cell]" = (),
) -> "Grid":
    """Each cell's cost to the nearest of the ends if `inwards`, or else from it.

    A cell that would cost more than `most` is infinite. At a station, the count begins again at 0.
    """
    hops, masks, prices = moves.hops, moves.mask_at, moves.price_at
    refills = set(map(moves.number, stations))
    costs = array("d", [inf]) * len(masks)
    waiting = sorted((0.0, end) for end in map(moves.number, ends) if prices[end] < inf)
    for _, end in waiting:
        costs[end] = 0
    while waiting:
        cost, here = heappop(waiting)
        if cost == costs[here]:
            price = prices[here]  # a step costs the cell that it enters
            for hop, _, length in hops[masks[here]]:
                there = here + hop
                further = cost + length * (price if inwards else prices[there])
                if further < costs[there] and further <= most:
                    costs[there] = further = 0 if there in refills else further
                    heappush(waiting, (further, there))
    return np.reshape(costs, moves.terrain.shape)
