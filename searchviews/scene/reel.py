"""A reel is all that the browser needs to play one search. It is sent once, mostly as arrays.

Frames 0 to `steps` show the search, the next shows its outcome, and any more show the walk.
`js/run.js` reads what is written here.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from searchlib.algorithms.frontiers import PriorityQueue
from searchlib.algorithms.problem import Node
from searchlib.algorithms.result import Result, format_cost
from searchlib.algorithms.trace import Trace
from searchlib.maps.moves import Cell
from searchlib.problems.fuel import FuelProblem
from searchlib.problems.graph import GraphProblem
from searchlib.problems.tour import TourProblem
from searchviews.scene import layers, stage
from searchviews.scene.board import Board, MapProblem, board_of, cell_of
from searchviews.scene.log import Entry, Log

Reel = dict[str, Any]


def search_reel(log: Log, *, tree: bool = False, layered: bool = False) -> Reel:
    """The search on its map or graph; also as a tree, or in layers, if asked."""
    trace, problem, entries = log.trace, log.trace.problem, log.entries
    reel = blank_reel(trace.name, _outcome(log)) | _lives(log)
    reel["notices"] = [log.notice]
    result = None if log.cut else trace.result
    states, actions = (result.states, result.actions) if result else ([], [])

    if isinstance(problem, MapProblem):
        board = board_of(problem)
        reel["place"] = board.numbers([cell_of(entry.state) for entry in entries])
        reel["route"] = board.numbers(list(map(cell_of, states)))
        reel["panels"] = [board.for_browser()]
        reel |= _rest_of_state(problem, entries)
        if result and result.found and (reel["rest"] or not log.order):
            reel["walk"] = _walk(problem, board, result)
    elif isinstance(problem, GraphProblem) and stage.on_graph(problem):
        boxes, links = (
            {node: i for i, node in enumerate(problem.nodes)},
            stage.link_numbers(problem),
        )
        reel["place"] = _integers(boxes[entry.state] for entry in entries)
        reel["link"] = _integers(links.get(entry.action, -1) for entry in entries)
        reel["route"] = _integers(links[edge] for edge in actions)
        reel["panels"] = [stage.annotated_graph(problem, stage.heuristic_of(trace)).for_browser()]
        reel["tables"] = [[_row(trace, node) for node in nodes] for nodes in trace.waiting]
    else:
        numbers: dict[Any, int] = {}
        reel["place"] = _integers(numbers.setdefault(e.state, len(numbers)) for e in entries)
        reel["names"] = list(map(str, numbers))

    if layered:
        split = layers.split(log)
        reel["layer"] = _integers(split.of_entry)
        reel["notices"].append(split.notice)
        reel["panels"] = [
            layer.board.for_browser() | {"title": layer.title, "layer": i}
            for i, layer in enumerate(split.layers)
        ]
        reel["walk"] = None
    if tree or not reel["panels"]:
        diagram = stage.search_tree_diagram(log, 420 if reel["panels"] else 700)
        reel["panels"].append(diagram.for_browser() | {"tree": True})
        if len(entries) > stage.MOST_IN_TREE:
            shown = f"{stage.MOST_IN_TREE} of {len(entries):,}"
            reel["notices"].append(f"The tree shows its first {shown} nodes.")
    return reel


def walk_reel(
    title: str, board: Board, routes: Sequence[Sequence[Cell]], captions: Sequence[str]
) -> Reel:
    """No search, only walkers. Caption i is shown when each is at cell i of its route."""
    walk = {"routes": [board.numbers(route) for route in routes], "captions": list(captions)}
    return blank_reel(title, "") | {"panels": [board.for_browser()], "walk": walk}


def blank_reel(title: str, outcome: str) -> Reel:
    none = _integers([])
    arrays = ("order", "place", "parent", "born", "gone", "route", "routeEntries")
    return {"title": title, "outcome": outcome, "notices": [], "panels": [], "walk": None} | (
        dict.fromkeys(arrays, none)
    )


def _lives(log: Log) -> Reel:
    """Each entry of the log, a column a field."""
    entries, frontier = log.entries, log.frontier
    reel: Reel = {
        "order": _integers(entry.number for entry in log.order),
        "backward": _integers(log.backward) if any(log.backward) else None,
        "parent": _integers(entry.parent.number if entry.parent else -1 for entry in entries),
        "born": _integers(entry.born for entry in entries),
        "gone": _integers(entry.gone for entry in entries),
        "routeEntries": _integers(entry.number for entry in log.route()),
    }
    if frontier is not None:
        reel["g"] = np.array([entry.g for entry in entries], np.float32)
    if isinstance(frontier, PriorityQueue) and (h := stage.heuristic_of(log.trace)):
        guesses = [h(entry.state) for entry in entries]
        reel["h"] = np.array(guesses, np.float32)
        reel["f"] = np.array(list(map(frontier.f, (e.g for e in entries), guesses)), np.float32)
    return reel


def _rest_of_state(problem: MapProblem, entries: list[Entry]) -> Reel:
    if isinstance(problem, TourProblem):
        return {"rest": "left", "amount": _integers(len(entry.state.left) for entry in entries)}
    if isinstance(problem, FuelProblem):
        return {"rest": "fuel", "amount": np.array([e.state.fuel for e in entries], np.float32)}
    return {"rest": None}


def _walk(problem: MapProblem, board: Board, result: Result[Any, Any]) -> dict[str, Any]:
    legs, captions = getattr(result, "legs", ()), []
    for i, state in enumerate(result.states):
        leg = min(len(legs), 1 + bisect_left(legs, i))
        where = f"Leg {leg} of {len(legs)}. " if legs else ""
        captions.append(
            f"{where}Move {i} of {len(result.actions)}: at {stage.name_of(problem, state)}."
        )
    walk = {"routes": [board.numbers(list(map(cell_of, result.states)))], "captions": captions}
    if isinstance(problem, FuelProblem):
        return walk | {
            "fuel": [float(s.fuel) for s in result.states],
            "tank": float(problem.capacity),
        }
    return walk


def _row(trace: Trace[Any, Any], node: Node[Any]) -> list[str]:
    numbers = [node.g]
    if isinstance(trace.frontier, PriorityQueue):
        guess = trace.frontier.h(node.state)
        numbers += [guess, trace.frontier.f(node.g, guess)]
    return [str(node.state), *(format_cost(number, 2) for number in numbers)]


def _outcome(log: Log) -> str:
    result = log.trace.result
    if log.cut or not result:
        return f"The search went on from here. {log.trace}" if log.cut else log.trace.trouble
    work = f"after {result.expanded:,} expansion{'s' * (result.expanded != 1)}"
    if not result.found:
        return f"No route, {work}."
    moves = f"{len(result.actions):,} move{'s' * (len(result.actions) != 1)}"
    return f"Found a route of {moves} that costs {format_cost(result.cost, 2)}, {work}."


def _integers(values: Iterable[int]) -> Any:
    return np.fromiter(values, np.int32)
