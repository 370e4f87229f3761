"""Naming a search's bug. Each sign is a test of behaviour that gives the case that shows the bug.

One failing graph proves little, so most signs also demand that other probes are passed.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from searchlib.algorithms.problem import Heuristic, Node
from searchtutor.judges.searches import cases
from searchtutor.judges.searches.rules import ASTAR, BFS, DFS, UCS, Priority, first_astray, steps
from searchtutor.judges.searches.trials import Outcome, Trial

TREES = [cases.random_tree(Random(seed)) for seed in range(10)]


def _last_step(node: Node[Any], h: object = None) -> float:
    return node.g - node.parent.g if node.parent else 0


def _piled_up(node: Node[Any], h: Heuristic[Any]) -> float:
    return node.g + sum(h(earlier.state) for earlier in node.path())


# For each algorithm, the priorities that it is given by mistake.
MIX_UPS: dict[str, list[tuple[str, Priority]]] = {
    DFS.name: [("wrong-end-of-frontier", steps)],
    BFS.name: [("wrong-end-of-frontier", lambda node, h: -steps(node))],
    UCS.name: [("step-cost-as-priority", _last_step), ("max-heap", lambda node, h: -node.g)],
    ASTAR.name: [
        ("forgot-g", lambda node, h: h(node.state)),
        ("forgot-h", lambda node, h: node.g),
        ("h-accumulated", _piled_up),
        ("h-of-parent", lambda node, h: node.g + h((node.parent or node).state)),
        ("step-cost-as-priority", lambda node, h: _last_step(node) + h(node.state)),
        ("step-cost-as-priority", _last_step),
        ("max-heap", lambda node, h: -node.g - h(node.state)),
    ],
}


def _follows(trial: Trial, priority: Priority | None) -> bool:
    """Does it expand every tree in this order?"""
    runs = [trial.on(tree).run for tree in TREES]
    in_order = not any(map(first_astray, runs, TREES, [priority] * len(TREES)))
    return in_order and all(len(set(run.order)) > 3 for run in runs)


def _in_order(trial: Trial) -> bool:
    return _follows(trial, trial.algorithm.priority)


def mixed_up(bug: str, trial: Trial) -> Outcome | None:
    priorities = [priority for name, priority in MIX_UPS[trial.algorithm.name] if name == bug]
    if _in_order(trial) or not any(_follows(trial, priority) for priority in priorities):
        return None
    if bug in ("forgot-h", "wrong-end-of-frontier"):
        return trial.failure(cases.MISLEADING + cases.FORK + TREES, "order")
    about_h = bug in ("forgot-g", "h-accumulated", "h-of-parent")
    shows = cases.GUESSED + cases.MISLEADING if about_h else cases.TRIANGLE + cases.CHEAP_STEPS
    return trial.failure(shows, "cost") or trial.failure(cases.FORK + TREES)


def _places(outcome: Outcome) -> list[Any] | None:
    """Where each thing returned leads, if they are all states or all edges."""
    items, case = [x for x in outcome.run.actions or [] if x is not None], outcome.case
    if all(item in case.edges for item in items):
        return [edge[1] for edge in items]
    return items if all(item in case.problem.nodes for item in items) else None


def visit_order_not_path(trial: Trial) -> Outcome | None:
    outcomes = [trial.on(case) for case in cases.DEAD_END]
    if all({"A", *o.run.order} <= {"S", "G", *(_places(o) or [])} for o in outcomes):
        return next((o for o in outcomes if {"B", "C"} & {*(_places(o) or [])}), None)
    return None


def states_not_actions(trial: Trial) -> Outcome | None:
    outcomes = [trial.on(case) for case in cases.DEAD_END]
    routes = [list(states) for states in ("SAG", "AG", "SA", "GAS")]
    return outcomes[0] if all(o.run.actions in routes for o in outcomes) else None


def path_reversed(trial: Trial) -> Outcome | None:
    outcomes = [trial.on(case) for case in cases.DEAD_END]
    backwards = [("A", "G", 2)]
    if all(o.fault and (o.run.actions or [])[:1] == backwards for o in outcomes):
        return outcomes[0] if all(_places(o) == ["G", "A"] for o in outcomes) else None
    return None


def empty_list_for_no_path(trial: Trial) -> Outcome | None:
    outcome = trial.on(cases.NO_ROUTE)
    return outcome if outcome.run.actions == [] and not trial.on(cases.CHAIN).fault else None


def goal_test_on_push(trial: Trial) -> Outcome | None:
    outcomes = [trial.on(case) for case in cases.TRIANGLE]
    hasty = all(o.run.route and o.run.route.cost == 3 and "A" not in o.run.order for o in outcomes)
    return outcomes[0] if trial.algorithm.by_cost and hasty and _in_order(trial) else None


def first_path_wins(trial: Trial) -> Outcome | None:
    if not trial.algorithm.by_cost or trial.failure(cases.WORSE_LATER) or not _in_order(trial):
        return None
    outcomes = [trial.on(case) for case in cases.BETTER_LATER]
    stuck = all(o.run.route and o.run.route.cost == 4 and "A" in o.run.order for o in outcomes)
    return outcomes[0] if stuck else None


def parent_overwritten(trial: Trial) -> Outcome | None:
    if trial.algorithm.by_cost and trial.failure(cases.BETTER_LATER):
        return None
    outcome = trial.failure(cases.WORSE_LATER + cases.BETTER_LATER, "cost")
    if outcome is None or not _in_order(trial):
        return None
    # A search that overwrites the priority too would leave B until after C.
    telling = cases.both_ways("SA1 SB2 SC4 AB5 BG9")
    astray = [first_astray(trial.on(c).run, c, trial.algorithm.priority) for c in telling]
    return None if any(astray) else outcome


def no_visited_set(trial: Trial) -> Outcome | None:
    if trial.failure([cases.CHAIN, cases.NO_ROUTE], "runaway"):
        return None
    if trial.algorithm.by_cost and trial.failure(cases.BETTER_LATER, "cost"):
        return None  # it turns routes away, so it does remember something
    return trial.failure(cases.CYCLES[:3], "runaway")


def never_ends(trial: Trial) -> Outcome | None:
    return trial.failure([cases.CHAIN, cases.NO_ROUTE], "runaway")


def falsy_state(trial: Trial) -> Outcome | None:
    return None if trial.failure(cases.NO_ZERO_STATE) else trial.failure(cases.ZERO_STATE)


def heap_tie(trial: Trial) -> Outcome | None:
    for outcome in map(trial.on, [*cases.TIES * trial.algorithm.by_cost, cases.MIXED_COUSINS]):
        error = outcome.run.error
        if isinstance(error, TypeError) and "not supported between" in str(error):
            return None if trial.failure(cases.DEAD_END, "error") else outcome
    return None


def _mix_up(bug: str) -> tuple[str, Callable[[Trial], Outcome | None]]:
    return bug, partial(mixed_up, bug)


# The first sign that shows gives the name.
SIGNS: list[tuple[str, Callable[[Trial], Outcome | None]]] = [
    ("visit-order-not-path", visit_order_not_path),
    ("states-not-actions", states_not_actions),
    ("path-reversed", path_reversed),
    *map(_mix_up, dict.fromkeys(bug for known in MIX_UPS.values() for bug, _ in known)),
    ("goal-test-on-push", goal_test_on_push),
    ("first-path-wins", first_path_wins),
    ("never-ends", never_ends),
    ("no-visited-set", no_visited_set),
    ("parent-overwritten", parent_overwritten),
    ("empty-list-for-no-path", empty_list_for_no_path),
    ("falsy-state", falsy_state),
    ("heap-tie", heap_tie),
]
