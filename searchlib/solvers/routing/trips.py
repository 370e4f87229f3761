"""A query on a network, as a problem for the search loop."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from searchlib.algorithms.problem import Heuristic, Move
from searchlib.solvers.routing.network import Links


@dataclass
class Trip:
    """One query, as a problem. A state is a node of the network, or one of the route's ends."""

    start: int
    goal: int
    way_in: Links
    way_out: dict[int, float]
    moves: Callable[[int], list[Move[int, int]]]

    def is_goal(self, node: int) -> bool:
        return node == self.goal

    def successors(self, node: int) -> list[Move[int, int]]:
        if node == self.start:
            return [(there, there, cost) for there, cost in self.way_in]
        if node in self.way_out:  # its way to the goal is direct, so no other is cheaper
            return [(self.goal, self.goal, self.way_out[node])]
        return self.moves(node)

    def bends(self, states: list[int]) -> list[int]:
        """The nodes of the network that a route passes."""
        return states[1:-1]


@dataclass
class Downhill(Trip):
    """A trip with one more kind of move: a whole run of edges, along which h falls by their cost.

    A* would take those edges one after another anyway, and push all their neighbours on the way.
    """

    h: Heuristic[int]
    runs: dict[int, list[int]] = field(default_factory=dict)  # by the node that each leaves
    passed: set[int] = field(default_factory=set)

    def successors(self, node: int) -> list[Move[int, int]]:
        moves = Trip.successors(self, node)
        if node != self.start and len(run := self._run_from(node)) > 1:
            self.runs[node] = run
            return [(run[-1], run[-1], self.h(node) - self.h(run[-1])), *moves]
        return moves

    def bends(self, states: list[int]) -> list[int]:
        nodes = []
        for here, there in pairwise(states[:-1]):
            run = self.runs.get(here)
            nodes += run if run and run[-1] == there else [there]
        return nodes

    def _run_from(self, node: int) -> list[int]:
        h, moves, passed, run = self.h, self.moves, self.passed, []
        while node not in passed and node not in self.way_out:
            passed.add(node)
            height = h(node)
            for there, _, cost in moves(node):
                if h(there) + cost == height:
                    run.append(node := there)
                    break
        return run
