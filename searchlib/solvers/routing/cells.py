"""The graph for a map whose routes can bend anywhere: a node for every cell of the floor."""

from math import inf

import numpy as np

from searchlib.maps.moves import COMPASS, DIAGONAL, Cell, Moves
from searchlib.solvers.routing.network import Links, Network, number_nodes


class EveryCell:
    """It answers the same questions as `Subgoals`, with less to think about."""

    def __init__(self, moves: Moves) -> None:
        places, self.node = number_nodes(moves.terrain < inf)
        rows, cols = places.T
        masks = moves.masks[rows, cols, np.newaxis]
        allowed = np.unpackbits(masks, axis=1, bitorder="little") == 1  # a column a direction
        beside = [np.roll(self.node, (-dr, -dc), (0, 1))[rows, cols] for dr, dc in COMPASS.values()]
        targets = np.column_stack(beside)[allowed]
        diagonal = np.broadcast_to(np.all(list(COMPASS.values()), axis=1), allowed.shape)[allowed]
        costs = moves.terrain[rows, cols][targets]
        costs[diagonal] *= DIAGONAL
        self.network = Network(places, np.append(0, allowed.sum(axis=1).cumsum()), targets, costs)

    def links(self, cell: Cell) -> Links:
        return [(self.node.item(cell), 0)]

    def is_clear(self, start: Cell, goal: Cell) -> bool:
        return start == goal
