"""One loop, and the five searches that it becomes with five frontiers.

Each search returns a Result, with `found` false if there is no route. Each raises SearchLimit
when it holds more than `limit` states; the default is as many as fit in memory.
"""

from math import inf
from operator import add

from searchlib.algorithms.frontiers import Frontier, GreedyQueue, PriorityQueue, Queue, Stack
from searchlib.algorithms.limits import make_room
from searchlib.algorithms.problem import A, Heuristic, Node, Problem, S
from searchlib.algorithms.result import Result


def search(
    problem: Problem[S, A],
    frontier: Frontier[S],
    *,
    name: str = "Search",
    early_goal_test: bool = False,
    limit: int | None = None,
) -> Result[S, A]:
    """Extend routes in the frontier's order until one ends at a goal."""
    reached = {problem.start: Node(problem.start)}  # the route that we keep to each state
    frontier.push(reached[problem.start])
    if watch := getattr(problem, "watch_frontier", None):
        watch(frontier, reached)  # this is how a trace learns the frontier's order
    expanded = room = 0
    while waiting := len(frontier):
        node = frontier.pop()
        if reached[node.state] is not node:
            continue  # stale: another route to this state has replaced it
        if problem.is_goal(node.state):
            return Result.at(node, problem, name=name, expanded=expanded)
        if len(reached) > room or waiting > room:
            room = make_room(max(len(reached), waiting), node.state, limit, problem.start)
        expanded += 1
        for state, action, cost in problem.successors(node.state):
            known = reached.get(state)
            if known is None or frontier.replaces(known, node.g + cost):
                reached[state] = child = Node(state, node.g + cost, node, action)
                frontier.push(child)
                if early_goal_test and problem.is_goal(state):
                    return Result.at(child, problem, name=name, expanded=expanded)
    return Result.at(None, problem, name=name, expanded=expanded)


def dfs(
    problem: Problem[S, A], *, early_goal_test: bool = False, limit: int | None = None
) -> Result[S, A]:
    """Depth-first search: the newest route first. Finds a route, of any length."""
    return search(problem, Stack(), name="DFS", early_goal_test=early_goal_test, limit=limit)


def bfs(
    problem: Problem[S, A], *, early_goal_test: bool = False, limit: int | None = None
) -> Result[S, A]:
    """Breadth-first search: the oldest route first. Finds the fewest steps."""
    return search(problem, Queue(), name="BFS", early_goal_test=early_goal_test, limit=limit)


def ucs(problem: Problem[S, A], *, limit: int | None = None) -> Result[S, A]:
    """Uniform-cost search: the cheapest route first. Finds the lowest cost."""
    return search(problem, PriorityQueue(lambda g, h: g), name="Uniform cost", limit=limit)


def greedy(problem: Problem[S, A], h: Heuristic[S], *, limit: int | None = None) -> Result[S, A]:
    """Greedy search: the route that seems nearest a goal first. Often quick, seldom cheapest."""
    return search(problem, GreedyQueue(h), name="Greedy", limit=limit)


def astar(
    problem: Problem[S, A], h: Heuristic[S], *, weight: float = 1, limit: int | None = None
) -> Result[S, A]:
    """A*: the lowest g + h first. Finds the lowest cost, if h never overestimates.

    With a weight above 1 it usually expands less, and pays at most that many times the lowest cost.
    """
    if not 0 <= weight < inf:
        raise ValueError(f"The weight must be a number from 0 up, not {weight}.")
    name = "A*" if weight == 1 else f"A* (weight {weight:g})"
    f = add if weight == 1 else lambda g, h: g + weight * h
    return search(problem, PriorityQueue(f, h), name=name, limit=limit)
