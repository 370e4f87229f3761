"""Where a search is shown: on its map, on its graph, or else as the tree of its states."""

from collections import deque
from typing import Any

from searchlib.algorithms.frontiers import PriorityQueue
from searchlib.algorithms.problem import Heuristic, Problem, no_guess
from searchlib.algorithms.result import format_cost
from searchlib.algorithms.trace import Trace
from searchlib.maps.chess import square_name
from searchlib.problems.graph import GraphProblem
from searchlib.problems.king import KingProblem
from searchviews.scene.board import MapProblem
from searchviews.scene.diagram import Diagram
from searchviews.scene.graph_layout import MOST_LABELLED, graph_diagram
from searchviews.scene.log import Log
from searchviews.scene.tree_layout import tree_diagram

MOST_NODES = 300  # a larger graph is shown as a tree, like any other problem
MOST_IN_TREE = 800
TREE_STEPS = 250  # of a search that has only its tree to be shown on


def on_graph(problem: object) -> bool:
    return isinstance(problem, GraphProblem) and len(problem.nodes) <= MOST_NODES


def has_stage(problem: object) -> bool:
    return isinstance(problem, MapProblem) or on_graph(problem)


def log_of(trace: Trace[Any, Any]) -> Log:
    return Log(trace) if has_stage(trace.problem) else Log(trace, TREE_STEPS)


def name_of(problem: object, state: Any) -> str:
    return square_name(state) if isinstance(problem, KingProblem) else str(state)


def heuristic_of(trace: Trace[Any, Any]) -> Heuristic[Any] | None:
    frontier = trace.frontier
    return (
        frontier.h if isinstance(frontier, PriorityQueue) and frontier.h is not no_guess else None
    )


def annotated_graph(graph: GraphProblem[Any], h: Heuristic[Any] | None) -> Diagram:
    diagram = graph_diagram(graph)
    if h and len(graph.nodes) <= MOST_LABELLED:
        for box, node in zip(diagram.boxes, graph.nodes, strict=True):
            box.note = f"h = {format_cost(h(node), 2)}"
    return diagram


def link_numbers(graph: GraphProblem[Any]) -> dict[Any, int]:
    """The link that each action is drawn as."""
    numbers = {} if graph.directed else {(b, a, c): i for i, (a, b, c) in enumerate(graph.edges)}
    return numbers | {edge: i for i, edge in enumerate(graph.edges)}


def search_tree_diagram(log: Log, width: float) -> Diagram:
    """A box for each of the log's first entries."""
    entries, problem = log.entries[:MOST_IN_TREE], log.trace.problem
    parents = [entry.parent.number if entry.parent else None for entry in entries]
    return tree_diagram(parents, [name_of(problem, entry.state) for entry in entries], width)


def first_states(problem: Problem[Any, Any], most: int = 12) -> Diagram:
    """The states nearest the start, as a tree."""
    parents: dict[Any, int | None] = {problem.start: None}
    queue = deque(enumerate(parents))
    while queue:
        number, state = queue.popleft()
        for child, _, _ in problem.successors(state):
            if len(parents) == most:
                break
            if child not in parents:
                queue.append((len(parents), child))
                parents[child] = number
    return tree_diagram(list(parents.values()), list(map(str, parents)), 700)
