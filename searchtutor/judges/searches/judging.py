"""The judge of `dfs`, `bfs`, `ucs` and `astar`: find a failure, name it, shrink it, show it."""

import re
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from searchlib.algorithms.result import format_cost
from searchtutor.accidents import describe_error
from searchtutor.guard import settle_for, trying
from searchtutor.judges.searches import cases
from searchtutor.judges.searches.habits import habits
from searchtutor.judges.searches.naming import SIGNS, TREES
from searchtutor.judges.searches.rules import BFS, Algorithm, find_fault, first_astray
from searchtutor.judges.searches.runs import NotAState, Run
from searchtutor.judges.searches.trials import Outcome, Trial
from searchtutor.task import Judge
from searchtutor.verdict import Replay, Verdict

SMALL, LARGE = 120, 40  # how many random graphs of each kind
SHOWN = 40  # steps that the player shows after the first wrong one
_calls = count()


def search_judge(algorithm: Algorithm) -> Judge:
    def judge(search: Any, rng: Random) -> Verdict:
        trial = Trial(search, algorithm)
        if leak := _leak(trial):
            return leak
        probes = cases.PROBES + TREES + (cases.TIES if algorithm.by_cost else [])
        if failure := trial.failure(probes) or _random_failure(trial, rng):
            return _diagnose(trial, failure)
        tried = len(probes) + SMALL + LARGE
        verdict = Verdict(f"Right on all {tried} cases, in its answers and in its order.", 1)
        settle_for(verdict)
        for note in habits(trial):
            settle_for(verdict := replace(verdict, notes=[*verdict.notes, note]))
        return verdict

    return judge


def _random_failure(trial: Trial, rng: Random) -> Outcome | None:
    small = (cases.random_graph(rng, rng.randint(4, 7)) for _ in range(SMALL))
    large = (cases.random_graph(rng, rng.randint(10, 20)) for _ in range(LARGE))
    # On a large graph, a search that is only wasteful can look endless.
    return trial.failure(small) or trial.failure(large, "error", "route", "cost", "order")


def _leak(trial: Trial) -> Verdict | None:
    """Compare calls on states with unheard-of names, which no earlier call can have spoilt."""
    panels = {"The case": trial.sketch(cases.CHAIN)}
    trying(case := cases.CHAIN.describe(informed=False), panels)

    chain = _unheard_of(cases.CHAIN)
    first, second = trial.run(chain), trial.run(chain)
    message = f"Called twice, your search first {_summary(first)}, and then {_summary(second)}."
    if _summary(first) == _summary(second):
        trial.run(_unheard_of(cases.graph("SA2 SG1 SB2")))  # this leaves a state on the frontier
        panels = {"The case": trial.sketch(cases.NO_ROUTE)}
        trying(case := cases.NO_ROUTE.describe(informed=False), panels)
        error = trial.run(_unheard_of(cases.NO_ROUTE)).error
        if not (isinstance(error, NotAState) and re.fullmatch(r"[ABG]#\d+", str(error.args[1]))):
            return None
        message = "Your search asks about a state that is left over from an earlier call."
    return Verdict(message, bug="leaked-state", case=case, panels=panels)


def _unheard_of(plain: cases.Case) -> cases.Case:
    return plain.renamed(f"{{}}#{next(_calls)}".format)


def _only_on_old_names(trial: Trial, case: cases.Case) -> bool:
    """Does it fail this case every time, yet never when the states have new names?"""

    def fails(case: cases.Case) -> bool:
        return find_fault(trial.run(case), case, trial.algorithm) is not None

    lettered = case.edges and all(isinstance(node, str) for node in case.problem.nodes)
    if not lettered or not all(fails(case) for _ in range(20)):
        return False
    return not any(fails(_unheard_of(case)) for _ in range(20))


def _summary(run: Run) -> str:
    if run.error or run.ran_away:
        return "does not end" if run.ran_away else f"raises {type(run.error).__name__}"
    return "finds no route" if run.actions is None else f"returns {len(run.actions)} actions"


def _diagnose(trial: Trial, failure: Outcome) -> Verdict:
    settle_for(_verdict(trial, failure, None))
    if not failure.run.ran_away and _only_on_old_names(trial, failure.case):
        verdict = _verdict(trial, failure, "leaked-state")
        fresh = "It gets the same graph right if no earlier call has used the states' names."
        return replace(verdict, message=f"{verdict.message}\n{fresh}")
    for bug, sign in SIGNS:
        if (shown := sign(trial)) and shown.fault:
            settle_for(verdict := _verdict(trial, shown, bug))
            return (
                _verdict(trial, trial.shrunk(shown), bug)
                if shown.fault.kind == "order"
                else verdict
            )
    return _verdict(trial, trial.shrunk(failure), None)


def _verdict(trial: Trial, outcome: Outcome, bug: str | None) -> Verdict:
    (case, run, fault), algorithm = outcome, trial.algorithm
    assert fault
    message = describe_error(run.error) if run.error and fault.kind == "error" else fault.message
    replay = _replay(trial, outcome)
    if fault.kind == "cost" and replay and first_astray(run, case, algorithm.priority):
        message += f" {replay.note}"
    return Verdict(
        message,
        bug=bug,
        case=case.describe(algorithm.informed),
        panels=_panels(trial, outcome),
        replay=replay,
    )


def _panels(trial: Trial, outcome: Outcome) -> dict[str, object]:
    (case, run, fault), algorithm = outcome, trial.algorithm
    best = algorithm.expected(case)
    if isinstance(case, cases.MazeCase):
        return {"Expected": best, "Yours": run.route or run.trace(SHOWN)}

    def size(route: Any) -> str:
        steps = f"{len(route.actions)} step{'s' * (len(route.actions) != 1)}"
        return f"cost {format_cost(route.cost)}" if algorithm.by_cost else steps

    expected = size(best) if best.found else "no route"
    yours = "no route" if run.returned is None else "not a route"
    yours = size(run.route) if run.route and fault and fault.kind != "route" else yours
    yours = "never ends" if run.ran_away else "an exception" if run.error else yours
    any_will_do = best.found and not algorithm.by_cost and algorithm is not BFS
    return {
        f"Expected{', for example' * any_will_do}: {expected}": trial.sketch(case, best.actions),
        f"Yours: {yours}": trial.sketch(case, run.actions or (), run.order),
    }


def _replay(trial: Trial, outcome: Outcome) -> Replay | None:
    """The run, opened at its first impossible step; or else at its first repeat, or its end."""
    case, run, fault = outcome
    if not run.order:
        return None
    step, note = len(run.order), "This is where your search ended."
    if astray := first_astray(run, case, trial.algorithm.priority):
        step, note = astray.step, astray.explain(trial.algorithm)
    elif fault and fault.kind == "cost":
        note = f"After step {step} your search returns a route that this algorithm never would."
    elif run.ran_away:
        repeats = (i for i, state in enumerate(run.order) if state in run.order[:i])
        step = next(repeats, len(run.order) - 1) + 1
        note = f"At step {step} your search expands {run.order[step - 1]} again."
    return Replay(run.trace(step + SHOWN), step, note)
