"""The judge of a problem class: take the same actions in it and in a model, and compare.

The student's states may be anything, so only goals, actions and costs are ever compared.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from searchtutor.borrowing import ANSWERS, call
from searchtutor.guard import trying
from searchtutor.judges.values import Panels, same
from searchtutor.task import Judge
from searchtutor.verdict import Verdict, Wrong, brief, require

BANNED = (*ANSWERS, "searchlib.problems.")
MOST_VISITS = 1500  # for one case: many times its model's states
SLACK = 1.25  # how many more states than the model's are no fault


class Puzzle(NamedTuple):
    """One case: what the student's class is given, and a problem that is known to be right."""

    args: tuple[Any, ...]
    model: Any
    case: str
    panels: Panels


class View(NamedTuple):
    """What a problem says about one state."""

    is_goal: bool
    moves: dict[Any, tuple[Any, float]]  # for each action: the next state and the cost


class Visit(NamedTuple):
    """Where one history leads, in the student's problem and in the model."""

    history: tuple[Any, ...]
    state: Any
    true_state: Any
    view: View
    difference: str


def problem_judge(puzzles: Callable[[Random], Iterable[Puzzle]]) -> Judge:
    def judge(make: Any, rng: Random) -> Verdict:
        every, wasteful = list(puzzles(rng)), None
        for puzzle in every:
            trying(puzzle.case, puzzle.panels)
            problem = call(make, *puzzle.args, banned=BANNED)
            for member in ("start", "is_goal", "successors"):
                require(hasattr(problem, member), f"Your problem has no `{member}`.")
            most = MOST_VISITS // 8 if wasteful else MOST_VISITS  # its states may be endless
            visits = list(islice(_walk(problem, puzzle.model), most))
            _expect_no_memory(problem, visits)
            _expect_no_difference(visits)
            wasteful = wasteful or _waste(visits, puzzle)
        return wasteful or Verdict(f"Right in every state of all {len(every)} cases.", 1)

    return judge


def _walk(problem: Any, model: Any) -> Iterator[Visit]:
    """Breadth-first, so that the first difference has the shortest history."""
    queue: list[tuple[tuple[Any, ...], Any, Any]] = [((), _hashable(problem.start), model.start)]
    seen = {queue[0][1:]}
    for history, state, true_state in queue:
        view = _view(problem, state)
        moves = {action: (after, cost) for after, action, cost in model.successors(true_state)}
        truth = View(model.is_goal(true_state), moves)
        yield Visit(history, state, true_state, view, _difference(view, truth, state, true_state))
        for action, (true_next, _) in () if truth.is_goal else truth.moves.items():
            if action in view.moves and (pair := (view.moves[action][0], true_next)) not in seen:
                seen.add(pair)
                queue.append(((*history, action), *pair))


def _view(problem: Any, state: Any) -> View:
    is_goal, moves = bool(call(problem.is_goal, state, banned=BANNED)), {}
    offered = call(problem.successors, state, banned=BANNED)
    require(isinstance(offered, Iterable), f"`successors` returns {brief(offered)}, not moves.")
    for move in offered:
        is_triple = isinstance(move, tuple | list) and len(move) == 3
        require(is_triple, f"A move is (next state, action, cost), not {brief(move)}.")
        after, action, cost = move
        require(action not in moves, f"The action {brief(action)} is offered twice from {state}.")
        moves[action] = _hashable(after), cost
    return View(is_goal, moves)


def _hashable(state: Any) -> Any:
    try:
        hash(state)
    except TypeError:
        message = f"The state `{brief(state)}` cannot be put in a set."
        raise Wrong(message, bug="unhashable-state") from None
    return state


def _difference(view: View, truth: View, state: Any, true_state: Any) -> str:
    """A move that changes nothing may be offered or left out, and so may any move from a goal."""
    if view.is_goal != truth.is_goal:
        return f"`is_goal` should be {truth.is_goal}"
    if truth.is_goal:
        return ""
    for action, (after, _) in view.moves.items():
        if action not in truth.moves and after != state:
            return f"{brief(action)} should not be offered"
    for action, (after, cost) in truth.moves.items():
        if action not in view.moves and after != true_state:
            return f"{action!r} should be offered"
        if action in view.moves and not same(view.moves[action][1], cost):
            return f"{action!r} should cost {cost:g}, not {brief(view.moves[action][1])}"
    return ""


def _expect_no_memory(problem: Any, visits: list[Visit]) -> None:
    for visit in visits:
        again = _view(problem, visit.state)
        by_identity = copy(visit.state) != visit.state  # then no two answers are ever equal
        if again.is_goal != visit.view.is_goal or not (by_identity or again == visit.view):
            question = "is_goal" if again.is_goal != visit.view.is_goal else "successors"
            raise Wrong(
                f"Asked twice about the state `{brief(visit.state)}`, with other questions in "
                f"between, your `{question}` gives two different answers.",
                bug="progress-on-self",
            )


def _expect_no_difference(visits: list[Visit]) -> None:
    bad = next((visit for visit in visits if visit.difference), None)
    if bad is None:
        return
    twin = next((v for v in visits if v.state == bad.state and not v.difference), None)
    if twin:
        raise Wrong(
            f"Your state is `{brief(bad.state)}` both {_when(twin)} and {_when(bad)}. Yet the "
            f"futures differ: only in the second case, {bad.difference}.",
            bug="state-forgets",
        )
    raise Wrong(f"Your state is `{brief(bad.state)}` {_when(bad)}. There, {bad.difference}.")


def _waste(visits: list[Visit], puzzle: Puzzle) -> Verdict | None:
    first: dict[Any, Visit] = {}
    twins = [(first[v.true_state], v) for v in visits if first.setdefault(v.true_state, v) is not v]
    if len({visit.state for visit in visits}) <= SLACK * len(first) + 2:
        return None
    one, other = twins[0]
    message = (
        f"Every move is right. But your state is `{brief(one.state)}` {_when(one)}, and "
        f"`{brief(other.state)}` {_when(other)}, though the same futures lie ahead of both."
    )
    return Verdict(message, 0.5, "state-remembers-too-much", puzzle.case, puzzle.panels)


def _when(visit: Visit) -> str:
    return f"after {', '.join(map(str, visit.history))}" if visit.history else "at the start"
