"""The same A*, with fewer states and a better guess. Both are prepared once for a map."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from searchlib._display import Drawable
from searchlib.algorithms.problem import Move
from searchlib.algorithms.result import Result
from searchlib.algorithms.search import astar
from searchlib.maps.layout import Layout
from searchlib.maps.moves import DIAGONAL, Cell
from searchlib.problems.maze import MazeProblem, expect_layout
from searchlib.solvers.routing.cells import EveryCell
from searchlib.solvers.routing.landmarks import Landmarks
from searchlib.solvers.routing.network import Links, Network
from searchlib.solvers.routing.strokes import strokes, unroll, walk
from searchlib.solvers.routing.subgoals import Subgoals

START, GOAL = -1, -2  # two more nodes, which belong to one query
MOST_LANDMARKS = 32
TABLE_SIZE = 4_000_000  # a large network gets fewer landmarks, so that their costs stay this few


class Trip:
    """One query, as a problem. A state is a node of the network, and so is the action to it."""

    start = START

    def __init__(self, network: Network, way_in: Links, way_out: Links) -> None:
        self.way_in, self.way_out = way_in, dict(way_out)
        # Python reads single items from a memoryview much faster than from NumPy.
        self.first, self.targets = network.first.data, network.targets.data
        self.costs = network.costs.data

    def is_goal(self, node: int) -> bool:
        return node == GOAL

    def successors(self, node: int) -> Iterable[Move[int, int]]:
        if node == START:
            return [(there, there, cost) for there, cost in self.way_in]
        if node in self.way_out:  # its way to the goal is direct, so no other is cheaper
            return [(GOAL, GOAL, self.way_out[node])]
        edges = slice(self.first[node], self.first[node + 1])
        targets = self.targets[edges].tolist()
        return zip(targets, targets, self.costs[edges].tolist(), strict=True)


@dataclass(frozen=True, repr=False, kw_only=True)
class Routed(Result[Cell, str]):
    """A route in single steps, from a search whose `expanded` counts nodes of the network."""

    router: "Router"


class Router(Drawable):
    """Cheapest routes between many pairs of cells on one map.

    On plain floor, with `diagonal` "no-cut" or "never", it searches from corner to corner. On any
    other map it searches cell by cell. Either way `landmarks` guide it: by default up to 32.

    >>> import searchlib as sl
    >>> router = Router(sl.parse("R.#.G\\n....."), diagonal="never")
    >>> router.route((0, 0), (0, 4)).actions
    ['S', 'E', 'E', 'E', 'N', 'E']
    """

    def __init__(
        self, layout: Layout, *, diagonal: str | None = None, landmarks: int | None = None
    ) -> None:
        if expect_layout(layout).format == "king":
            raise ValueError("A Router does not know the King's rules. Use KingProblem and astar.")
        if landmarks is not None and landmarks not in range(MOST_LANDMARKS + 1):
            raise ValueError(f"landmarks must be from 0 to {MOST_LANDMARKS}, not {landmarks!r}.")
        self.layout, moves = layout, layout.moves(diagonal)
        self.diagonal = moves.diagonal
        self._slant = 2.0 if self.diagonal == "never" else DIAGONAL  # the length of a diagonal
        bends_at_corners = moves.plain and self.diagonal in ("no-cut", "never")
        self.graph = Subgoals(moves, self._slant) if bends_at_corners else EveryCell(moves)
        network, step = self.graph.network, moves.cheapest
        if landmarks is None:
            landmarks = min(MOST_LANDMARKS, max(4, TABLE_SIZE // (len(network) + 1)))
        self.landmarks = Landmarks(
            network, int(landmarks), step=step, diagonal=step * self._slant, symmetric=moves.plain
        )

    def route(self, start: Cell, goal: Cell, *, limit: int | None = None) -> Routed:
        """The cheapest route, cell by cell. Raises ValueError for a start or goal off the floor."""
        problem = MazeProblem(self.layout, start=start, goal=[goal], diagonal=self.diagonal)
        start, [goal] = problem.start, problem.goals
        actions, cost, expanded = [], inf, 0
        if self.graph.is_clear(start, goal):
            (_, slanted), (_, straight) = strokes(start, goal)
            actions, cost = unroll([start, goal]), slanted * self._slant + straight
        elif trip := self.trip(start, goal):
            found = astar(trip, self.landmarks.heuristic(goal, trip.way_out), limit=limit)
            bends = self.graph.network.places.take(found.states[1:-1], axis=0).tolist()
            actions, cost, expanded = unroll([start, *bends, goal]), found.cost, found.expanded
        if self.diagonal == "never":
            actions = list("".join(actions))  # "NE" is "N", then "E"
        states = walk(start, actions) if cost < inf else []
        return Routed(
            problem=problem, name="Router", states=states, actions=actions, cost=cost,
            expanded=expanded, router=self,
        )  # fmt: skip

    def trip(self, start: Cell, goal: Cell) -> Trip | None:
        """The problem of getting between two cells through the network, if they are on one island."""
        way_in, way_out = self.graph.links(start), self.graph.links(goal)
        islands = self.landmarks.islands
        joined = way_in and way_out and islands[way_in[0][0]] == islands[way_out[0][0]]
        return Trip(self.graph.network, way_in, way_out) if joined else None

    def __repr__(self) -> str:
        network, kind = (
            self.graph.network,
            "corners" if isinstance(self.graph, Subgoals) else "cells",
        )
        size = f"{len(network):,} {kind}, {len(network.costs) // 2:,} links"
        return f"Router: {size}, {len(self.landmarks.nodes)} landmarks"
