"""The judge of a heuristic: audit every reachable state, then count what it saves."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from math import log
from numbers import Real
from random import Random
from typing import Any

from searchlib.algorithms.audit import Audit, audit
from searchlib.algorithms.problem import TOLERANCE, no_guess
from searchlib.algorithms.search import astar
from searchlib.algorithms.trace import trace
from searchtutor.borrowing import call
from searchtutor.guard import settle_for, still_going, trying
from searchtutor.task import Judge
from searchtutor.verdict import Verdict, Wrong, brief, require

VALID, NEARLY = 0.25, 0.95  # the scores of a valid heuristic that saves nothing, and nearly enough
WATCHED = 13  # watching for the library slows a call, so only one in this many is watched


def heuristic_judge(
    probes: Callable[[], Sequence[Any]],
    random_problem: Callable[[Random], Any],
    *,
    par: int,
    tries: int = 24,
) -> Judge:
    """Full marks need A* to expand at most `par` states on the last of the probes."""

    def judge(make: Any, rng: Random) -> Verdict:
        audits = [_audit(make, problem) for problem in probes()]
        strength = _strength(audits[-1], par)
        settle_for(_fault(audits) or strength, ("time",))  # a slow one may not finish the rest
        audits += [_audit(make, random_problem(rng)) for _ in range(tries)]
        return _fault(audits) or strength

    return judge


def _audit(make: Any, problem: Any) -> Audit[Any]:
    trying("", panels := {"The problem": problem})
    h, calls = call(make, problem), count()
    require(callable(h), f"Your function must return a function h(state), not {brief(h)}.")

    def guess(state: Any) -> float:
        still_going()
        try:
            watched = next(calls) % WATCHED == 0
            value = call(h, state) if watched else h(state)
            if not (isinstance(value, Real) and float(value) >= -TOLERANCE):
                raise Wrong(f"Your guess is {brief(value)}. It must be a number from 0 up.")
        except Exception:
            trying(f"At the state {state}.", panels)
            raise
        return float(value)

    return audit(problem, guess)


def _fault(audits: list[Audit[Any]]) -> Verdict | None:
    """An overestimate anywhere comes first, since it is always an inconsistency too."""
    too_high = [each for each in audits if each.overestimate]
    faulty = too_high or [each for each in audits if each.bad_step]
    if not faulty:
        return None
    smallest = min(faulty, key=lambda each: len(each.estimates))
    bug = "overestimates" if too_high else "inconsistent"
    return Verdict(smallest.evidence()[0], bug=bug, panels={"The evidence": smallest})


def _strength(checked: Audit[Any], par: int) -> Verdict:
    problem, h = checked.problem, checked.estimates.__getitem__
    mine, blind = (astar(problem, guess).expanded for guess in (h, no_guess))
    facts = (
        f"Admissible and consistent on every state tried. A* expands {mine:,} states with it, "
        f"and {blind:,} with no guess."
    )
    if mine <= par:
        return Verdict(facts, 1)
    saved = max(0, log(blind / mine) / log(blind / par))
    return Verdict(
        f"{facts} Full marks need {par:,} or fewer.",
        round(VALID + (NEARLY - VALID) * saved, 2),
        bug="too-weak",
        panels={"With your heuristic": trace(astar, problem, h)},
    )


def all_of(make: Callable[[Any], Any], inputs: Iterable[Any]) -> Callable[[], list[Any]]:
    """Probes that are made afresh for each check, so that no answer can spoil them."""
    return lambda: list(map(make, inputs))
