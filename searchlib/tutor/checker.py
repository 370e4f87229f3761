"""`check`: judge an answer, and report on it whatever it does."""

import linecache
import os
import re
from dataclasses import replace
from difflib import get_close_matches
from numbers import Real
from random import Random
from traceback import walk_tb
from typing import Any

import numpy as np

from searchlib.tutor.catalog import TASKS
from searchlib.tutor.guard import SECONDS, Place, Watch, is_students
from searchlib.tutor.report import Report
from searchlib.tutor.task import Task
from searchlib.tutor.verdict import Verdict, Wrong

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
    if isinstance(watch.error, NotImplementedError) and not watch.fallback:
        report = Report(found, Verdict(found.goal), attempted=False)
    else:
        verdict = watch.result or watch.fallback or _accident(watch, found)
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
        message = OVERRUNS[watch.exceeded] + _students_line(watch.places, task)
        slow = watch.exceeded == "time" and watch.progress  # it kept coming back, but too slowly
        return replace(context, message=message, bug=None if slow else "never-ends")
    if isinstance(error, Wrong):
        own = error.verdict
        return replace(own, case=own.case or context.case, panels=own.panels or context.panels)
    line = _students_line(list(walk_tb(error.__traceback__)), task)
    if isinstance(error, AssertionError) and not line:
        return replace(context, message=str(error) or "Your answer is not right yet.")
    lead = "Your code raised" if line else "Your answer does not have the form that is asked for:"
    return replace(context, message=f"{lead} {_named_error(error)}{line}")


def _named_error(error: BaseException) -> str:
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", str(error))[:300]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def _students_line(places: list[Place], task: Task) -> str:
    """The innermost line that the student wrote, with its text if Python still has that."""
    judge = getattr(task.judge, "__code__", None)
    for frame, number in reversed(places):
        if is_students(frame) and frame.f_code is not judge:
            source = linecache.getline(frame.f_code.co_filename, number).strip()[:200]
            where = f"\nIt was at line {number}, in `{frame.f_code.co_name}`"
            return f"{where}:\n    {source}" if source else f"{where}."
    return ""
