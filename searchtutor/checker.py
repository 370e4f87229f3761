"""`check`: judge an answer, and report on it whatever it does."""

import os
from dataclasses import replace
from difflib import get_close_matches
from numbers import Real
from random import Random
from typing import Any

import numpy as np

from searchtutor.accidents import describe_error, students_line
from searchtutor.catalog import TASKS
from searchtutor.guard import SECONDS, Watch
from searchtutor.report import Report
from searchtutor.task import Task
from searchtutor.verdict import Verdict, Wrong

OVERRUNS = {
    "stall": "Your code did not come back, so it was stopped.",
    "time": f"Your code was still running after {SECONDS:g} seconds, so it was stopped.",
    "memory": "Your code kept filling the memory, so it was stopped.",
}


class NotPassed(AssertionError):
    """What `check` raises under SEARCHLIB_STRICT=1."""


def check(task: str | Task, answer: object, *, seed: int = 0) -> Report:
    """Judge an answer by what it does. `seed` chooses the random cases.

    Raises ValueError for an unknown task. With SEARCHLIB_STRICT=1 in the environment, raises
    AssertionError for an answer that does not pass.
    """
    found = task if isinstance(task, Task) else _named(task)
    watch = Watch(lambda: _as_verdict(found.judge(answer, Random(seed))))
    watch.supervise()
    if isinstance(watch.error, NotImplementedError):
        report = Report(found, Verdict(found.goal), attempted=False)
    else:
        verdict = watch.result or watch.fallbacks.get(watch.exceeded) or _accident(watch, found)
        if watch.printed.used and verdict.score < 1:
            hidden = "What your code printed is hidden. To see it, call your code yourself."
            verdict = replace(verdict, notes=[*verdict.notes, hidden])
        report = Report(found, verdict)
    watch.error, watch.places = None, []  # their frames may hold a great deal of memory
    if os.environ.get("SEARCHLIB_STRICT") == "1" and not report.passed:
        raise NotPassed(repr(report))
    return report


def _named(name: object) -> Task:
    if not isinstance(name, str):
        raise TypeError('Give the task first and the answer second, as in check("dfs", dfs).')
    if name not in TASKS:
        near = get_close_matches(name.lower().replace("_", "-"), TASKS, n=1)
        advice = f"Did you mean {near[0]!r}?" if near else f"The tasks are: {', '.join(TASKS)}."
        raise ValueError(f"There is no task {name!r}. {advice}")
    return TASKS[name]


def _as_verdict(outcome: Any) -> Verdict:
    if isinstance(outcome, Verdict):
        return outcome
    score, message = outcome if isinstance(outcome, tuple) else (outcome, "")
    score = 1 if score is None else score
    if not (isinstance(score, Real | np.bool_) and 0 <= float(score) <= 1):
        raise Wrong(f"The task's judge must return a score from 0 to 1, not {outcome!r}.")
    return Verdict(str(message), float(score))


def _accident(watch: Watch, task: Task) -> Verdict:
    """The verdict when the judge did not get as far as returning one."""
    error, context = watch.error, watch.context
    if watch.exceeded or error is None:
        message = OVERRUNS[watch.exceeded] + students_line(watch.places, task.judge)
        slow = watch.exceeded == "time" and watch.progress  # it kept coming back, but too slowly
        return replace(context, message=message, bug=None if slow else "never-ends")
    if isinstance(error, Wrong):
        own = error.verdict
        return replace(own, case=own.case or context.case, panels=own.panels or context.panels)
    return replace(context, message=describe_error(error, task.judge))
