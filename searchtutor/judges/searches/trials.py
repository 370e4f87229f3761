"""A student's search on trial: each case is run once, and remembered."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from searchlib.algorithms.search import bfs
from searchtutor.guard import trying
from searchtutor.judges.searches.cases import Case, MazeCase
from searchtutor.judges.searches.rules import Algorithm, Fault, find_fault
from searchtutor.judges.searches.runs import BUDGET, Run, record
from searchtutor.verdict import Sketch


class Outcome(NamedTuple):
    case: Case
    run: Run
    fault: Fault | None


class Trial:
    def __init__(self, search: Any, algorithm: Algorithm) -> None:
        self.search, self.algorithm = search, algorithm
        self._outcomes: dict[Case, Outcome] = {}

    def run(self, case: Case, budget: int = BUDGET) -> Run:
        guess = [lambda state: case.h(state)] if self.algorithm.informed else []
        return record(self.search, case.problem, *guess, budget=budget)

    def on(self, case: Case) -> Outcome:
        if case not in self._outcomes:
            trying(case.describe(self.algorithm.informed), {"The case": self.sketch(case)})
            run = self.run(case)
            self._outcomes[case] = Outcome(case, run, find_fault(run, case, self.algorithm))
        return self._outcomes[case]

    def failure(self, cases: Iterable[Case], *kinds: str) -> Outcome | None:
        """The first of these cases that it fails: in one of these ways, if any are given."""
        outcomes = map(self.on, cases)
        return next((o for o in outcomes if o.fault and (not kinds or o.fault.kind in kinds)), None)

    def shrunk(self, outcome: Outcome) -> Outcome:
        """Simplify a case for as long as it fails in the same way."""
        while outcome.fault and (simpler := self._simpler(outcome, outcome.fault)):
            outcome = simpler
        return outcome

    def _simpler(self, outcome: Outcome, fault: Fault) -> Outcome | None:
        for other in map(self.on, outcome.case.simpler()):
            same_form = (other.run.actions is None) == (outcome.run.actions is None)
            same_form &= bfs(other.case.problem).found == bfs(outcome.case.problem).found
            same_error = type(other.run.error) is type(outcome.run.error)
            if other.fault and other.fault.kind == fault.kind and same_form and same_error:
                return other
        return None

    def sketch(self, case: Case, edges: Iterable[Any] = (), expanded: Iterable[Any] = ()) -> object:
        if isinstance(case, MazeCase):
            return case.problem
        guessing = self.algorithm.informed and any(case.guesses.values())
        h = {node: case.h(node) for node in case.problem.nodes} if guessing else None
        return Sketch(case.problem, h, [e for e in edges if e in case.edges], list(expanded))
