"""One run of a student's search, with a record of what it asked the problem."""

from collections import deque
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from searchlib.algorithms.result import Result, follow
from searchlib.algorithms.trace import Question, Trace
from searchlib.problems.graph import Edge
from searchtutor.borrowing import call
from searchtutor.verdict import Wrong, brief

BUDGET = 4_000  # questions: hundreds of times what a small graph needs


class OverBudget(BaseException):
    """Ends a run that asks too much. `except Exception` does not catch it."""


class _Arrow(Edge[Any]):
    def __repr__(self) -> str:
        return f"{self.source}→{self.target}"


@dataclass(eq=False)
class Run:
    problem: Any
    calls: list[tuple[Question, Any]] = field(default_factory=list)
    returned: Any = None
    error: BaseException | None = None
    ran_away: bool = False

    @cached_property
    def order(self) -> list[Any]:
        """The states that it expanded."""
        return [state for question, state in self.calls if question != "is_goal"]

    @cached_property
    def actions(self) -> list[Any] | None:
        """What it returned, if that was a sequence or a Result with a route."""
        if isinstance(self.returned, Result):
            return list(self.returned.actions) if self.returned.found else None
        is_sequence = isinstance(self.returned, list | tuple | deque | np.ndarray)
        return list(self.returned) if is_sequence else None

    @cached_property
    def route(self) -> Result[Any, Any] | None:
        """Where its actions lead, if they can be taken."""
        with suppress(ValueError):
            if self.actions is not None:
                end = follow(self.problem, self.actions)
                return Result.at(end, self.problem, name="Yours", expanded=len(self.order))
        return None

    def route_fault(self, solvable: bool) -> str:
        """Why what it returned is no answer, whatever its cost; or nothing."""
        if self.actions is None:
            if self.returned is not None and not isinstance(self.returned, Result):
                wanted = "a list of actions" if solvable else "None, as there is no route"
                return f"Your search returned {brief(self.returned)}. Expected {wanted}."
            if solvable and self.problem.is_goal(self.problem.start):
                return "Your search found no route, but the start is a goal: that takes no actions."
            return "Your search found no route, but there is one." if solvable else ""
        returned = brief([_Arrow(*a) if isinstance(a, Edge) else a for a in self.actions])
        if not solvable:
            return f"There is no route, but your search returned `{returned}`, not None."
        end = self.problem.start
        for number, action in enumerate(self.actions, 1):
            ends = [after for after, own, _ in self.problem.successors(end) if own == action]
            if not ends:
                return f"Your search returned `{returned}`. Item {number} is no action from {end}."
            end = ends[0]
        return "" if self.problem.is_goal(end) else f"Your actions end at {end}, which is no goal."

    def trace(self, steps: int) -> Trace[Any, Any]:
        """The first so many expansions, for the player."""
        calls: list[tuple[Question, Any]] = [c for c in self.calls if c[0] != "is_goal"][:steps]
        arrived = self.route and self.problem.is_goal(self.route.states[-1])
        whole = arrived and len(calls) == len(self.order)
        questions, subjects = [call[0] for call in calls], [call[1] for call in calls]
        return Trace(
            self.problem, "Your search", questions, subjects, self.route if whole else None
        )


class Spy:
    """The problem as a search may see it: its three members, and nothing else."""

    def __init__(self, run: Run, budget: int) -> None:
        self._run, self._budget = run, budget
        self.start = run.problem.start
        self._offered = {self.start}

    def is_goal(self, state: Any) -> bool:
        self._note("is_goal", state)
        return bool(self._run.problem.is_goal(state))

    def successors(self, state: Any) -> list[Any]:
        self._note("successors", state)
        moves = list(self._run.problem.successors(state))
        self._offered.update(move[0] for move in moves)
        return moves

    def _note(self, question: Question, state: Any) -> None:
        if len(self._run.calls) >= self._budget:
            self._run.ran_away = True
            raise OverBudget
        with suppress(TypeError):  # it may not even be hashable
            if state in self._offered:
                self._run.calls.append((question, state))
                return
        raise NotAState(f"`{question}` was given {brief(state)}, which is no state here", state)


class NotAState(ValueError):
    def __str__(self) -> str:
        return str(self.args[0])


def record(search: Any, problem: Any, *args: Any, budget: int = BUDGET) -> Run:
    """Run `search(problem, *args)`. Its exception, if it raises one, is kept in the record."""
    run = Run(problem)
    try:
        run.returned = call(search, Spy(run, budget), *args)
        run.returned = (
            copy(run.returned) if isinstance(run.returned, list | deque) else run.returned
        )
    except (Wrong, MemoryError):
        raise
    except OverBudget:
        pass
    except Exception as error:
        if isinstance(error, NotImplementedError) and not run.calls:
            raise  # a stub; and not a search that still has the stub's last line
        run.error = error
        repeats = len(run.order) - len(set(run.order))
        run.ran_away |= isinstance(error, RecursionError) and repeats > 100
    return run
