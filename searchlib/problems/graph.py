"""Routes through a graph that is given edge by edge."""

from collections.abc import Iterable, Mapping, Set
from math import inf
from typing import Any, Generic, NamedTuple

from searchlib._display import Drawable
from searchlib.algorithms.problem import Move, S


class Edge(NamedTuple, Generic[S]):
    source: S
    target: S
    cost: float


class GraphProblem(Drawable, Generic[S]):
    """A state is a node, and an action is the Edge taken. Edges are offered in the order given.

    `nodes` adds nodes that have no edges, and `positions` says where to draw each, as (x, y).
    Raises ValueError for a negative, infinite or NaN cost, and for an unknown start or goal.

    >>> GraphProblem([("S", "A", 1), ("A", "G", 2)], "S", ["G"]).successors("A")
    [('G', Edge(source='A', target='G', cost=2), 2)]
    """

    def __init__(
        self,
        edges: Iterable[tuple[S, S, float]],
        start: S,
        goals: list[S] | Set[S],
        *,
        directed: bool = True,
        nodes: Iterable[S] = (),
        positions: Mapping[S, tuple[float, float]] | None = None,
    ) -> None:
        # "AB" or (2, 3) could be one goal or two, so we do not guess.
        if isinstance(goals, str | tuple) or not isinstance(goals, Iterable):
            raise TypeError(f"goals must be a list or a set. For one goal, write [{goals!r}].")
        self.edges = tuple(map(_checked, edges))
        ends = (node for edge in self.edges for node in (edge.source, edge.target))
        self.nodes: tuple[S, ...] = tuple(dict.fromkeys([*ends, *nodes]))
        self.start, self.directed, self.positions = start, directed, dict(positions or {})

        self._out: dict[S, list[Edge[S]]] = {node: [] for node in self.nodes}
        self._in: dict[S, list[Edge[S]]] = {node: [] for node in self.nodes}
        for edge in self.edges:
            back = Edge(edge.target, edge.source, edge.cost)
            for way in [edge] if directed or back == edge else [edge, back]:
                self._out[way.source].append(way)
                self._in[way.target].append(way)

        self._goals = set(goals)
        for role, node in [("start", start), *(("goal", goal) for goal in self._goals)]:
            if node not in self._out:
                raise ValueError(
                    f"The {role} {node!r} is on no edge. Add one, or list it in nodes=."
                )
        self.goals = tuple(filter(self.is_goal, self.nodes))  # a set's order changes between runs

    def is_goal(self, state: S) -> bool:
        return state in self._goals

    def successors(self, state: S) -> list[Move[S, Edge[S]]]:
        return [(edge.target, edge, edge.cost) for edge in self._out[state]]

    def predecessors(self, state: S) -> list[Move[S, Edge[S]]]:
        return [(edge.source, edge, edge.cost) for edge in self._in[state]]

    def __repr__(self) -> str:
        ends = f"from {self.start} to {' or '.join(map(str, self.goals)) or 'no goal'}"
        return f"A graph of {len(self.nodes)} nodes and {len(self.edges)} edges, {ends}"


def _checked(edge: Any) -> Edge[Any]:
    try:
        source, target, cost = edge
        allowed = 0 <= cost < inf
    except (TypeError, ValueError):
        raise ValueError(
            f"An edge is (from, to, cost), with a number last, not {edge!r}."
        ) from None
    if not allowed:
        fault = f"The edge from {source!r} to {target!r} costs {cost}"
        raise ValueError(f"{fault}. A cost must be finite, and 0 or more.")
    return Edge(source, target, cost)
