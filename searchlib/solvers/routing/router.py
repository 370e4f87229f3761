"""The same A*, with fewer states and a better guess. Both are prepared once for a map."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isqrt

from searchlib._display import Drawable
from searchlib.algorithms.limits import states_that_fit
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

MOST_LANDMARKS = 32
TABLE_SIZE = 4_000_000  # costs from landmarks that a router keeps, unless it is asked for more
WORK_A_CELL = 100  # edges that the floods from the landmarks may follow, for each cell of floor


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
        self._moves, self._limit = network.moves(), states_that_fit(len(network))
        if landmarks is None:
            landmarks = _enough_landmarks(network, int((layout.terrain < inf).sum()))
        self.landmarks = Landmarks(
            network, int(landmarks), step=step, diagonal=step * self._slant, symmetric=moves.plain
        )

    def route(self, start: Cell, goal: Cell, *, limit: int | None = None) -> Routed:
        """The cheapest route, cell by cell. Raises ValueError for a start or goal off the floor."""
        problem = MazeProblem(self.layout, start=start, goal=[goal], diagonal=self.diagonal)
        start, [goal] = problem.start, problem.goals
        actions, cost, expanded = [], inf, 0
        if self.graph.is_clear(start, goal):
            (_, slanted), (_, straight) = strokes(goal[0] - start[0], goal[1] - start[1])
            actions, cost = unroll([start, goal]), slanted * self._slant + straight
        elif trip := self.trip(start, goal):
            h = self.landmarks.heuristic(goal, trip.way_out)
            found = astar(trip, h, limit=self._limit if limit is None else limit)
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
        """The way between two cells as a problem on the network, if they are on one island."""
        way_in, way_out = self.graph.links(start), self.graph.links(goal)
        islands = self.landmarks.islands
        joined = way_in and way_out and islands[way_in[0][0]] == islands[way_out[0][0]]
        ends = len(islands), len(islands) + 1
        return Trip(*ends, way_in, dict(way_out), self._moves) if joined else None

    def __repr__(self) -> str:
        network, kind = (
            self.graph.network,
            "corners" if isinstance(self.graph, Subgoals) else "cells",
        )
        size = f"{len(network):,} {kind}, {len(network.costs) // 2:,} links"
        return f"Router: {size}, {len(self.landmarks.nodes)} landmarks"


def _enough_landmarks(network: Network, floor: int) -> int:
    """A small network needs few. A large one has neither the room nor the time for many."""
    needed, room = 6 + isqrt(len(network)) // 4, TABLE_SIZE // (len(network) + 1)
    time = WORK_A_CELL * floor // (len(network.targets) + 1)
    return max(4, min(MOST_LANDMARKS, needed, room, time))
