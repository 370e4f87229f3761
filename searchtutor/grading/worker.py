"""The process in which a student's code runs. Its arguments are the paths of a job and a log."""

import ast
import builtins
import json
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from textwrap import shorten
from traceback import format_exception_only
from typing import TextIO

import psutil

import searchlib
from searchtutor.checker import check
from searchtutor.grading.messages import ENDINGS, Job, Mark
from searchtutor.grading.replay import Candidate, Replay
from searchtutor.grading.scheme import load_tasks
from searchtutor.guard import Watch
from searchtutor.task import Task

CHECKING = 15  # seconds. The checker stops itself sooner, unless a bare `except:` defeats it.
HURRY, GIVE_UP = 6, 18  # for all of a notebook's cells, in multiples of a statement's time limit
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)


class Worker:
    def __init__(self, job: Job, log: TextIO) -> None:
        self.job, self.log = job, log
        self.began = time.monotonic() - job.spent
        self.notes: dict[str, None] = {}  # in order, and each once

    def work(self) -> None:
        known = load_tasks(self.job.task_files)
        tasks = [known[name] for name in self.job.tasks]
        replay = Replay([task.variable for task in tasks], self.permit)
        vars(searchlib)["check"] = replay.check
        replay.names["sl"] = searchlib  # in case the first cell was deleted
        sys.path += [*(str(file.parent) for file in self.job.task_files), str(Path.cwd())]
        replay.run(self.job.cells)
        os.environ.pop("SEARCHLIB_STRICT", None)  # a wrong answer is to get a report, not raise
        self.tell(notes=[*self.notes, *_error_notes(replay.errors)])
        for task in tasks:
            self.tell(task=task.name, mark=asdict(self.mark(task, replay)))
            if any(isinstance(thread, Watch) for thread in threading.enumerate()):
                break  # an answer is still running, so the other tasks get a fresh process
        self.tell(done=True)

    def mark(self, task: Task, replay: Replay) -> Mark:
        """The better of the last answer defined, and the last one that was given to `sl.check`.

        They differ when a student renames a function, or reuses a helper's name further down.
        """
        last = dict(replay.names)
        tried: list[tuple[Candidate, Mark]] = []

        def first_attempt(candidates: Iterable[Candidate]) -> Mark:
            mark = Mark(message=f"No cell that ran defines {task.variable}.")
            for candidate in candidates:
                known = next((m for other, m in tried if _same(candidate, other)), None)
                replay.restore(candidate.names)
                mark = known or self.judge(task, candidate.answer, len(tried))
                replay.restore(last)
                tried.append((candidate, mark))
                if mark.attempted:
                    break
            return mark

        defined = first_attempt(replay.defined(task.variable))
        if defined.score == 1:
            return defined
        handed_in = first_attempt(reversed(replay.handed_in[task.name]))
        return max(defined, handed_in, key=lambda mark: (mark.score, mark.attempted))

    def judge(self, task: Task, answer: object, attempt: int) -> Mark:
        step = f"check {task.name} {attempt}"
        if step in self.job.stopped:
            cause = self.job.stopped[step]
            bug = "never-ends" if cause == "time" else None
            return Mark("failed", bug=bug, message=f"While it was checked, it {ENDINGS[cause]}.")
        self.begin(step, CHECKING + self.job.seconds)
        try:
            report = check(task, answer, seed=self.job.seed)
        except BaseException as error:
            return Mark("failed", message=f"It could not be checked ({_describe(error)}).")
        mark = Mark(report.status, report.score, report.bug, message=repr(report))
        with suppress(Exception):  # a picture that cannot be drawn must cost no marks
            mark = replace(mark, html=report.html())
        return mark

    def permit(self, cell: int, statement: ast.stmt) -> bool:
        """Whether a statement may run. If so, its time starts now."""
        step = f"Cell {cell}, line {statement.lineno}"
        limit = GIVE_UP if isinstance(statement, DEFINITIONS) else HURRY
        if step in self.job.stopped:
            note = f"{step} {ENDINGS[self.job.stopped[step]]}, and was skipped."
        elif time.monotonic() - self.began > limit * self.job.seconds:
            note = "The cells took too long in all, so not every statement was run."
        else:
            self.begin(step, self.job.seconds)
            return True
        self.notes[note] = None
        return False

    def begin(self, step: str, seconds: float) -> None:
        self.tell(step=step, seconds=seconds, memory=psutil.Process().memory_info().rss)

    def tell(self, **event: object) -> None:
        self.log.write(json.dumps(event) + "\n")
        self.log.flush()


def _same(one: Candidate, other: Candidate) -> bool:
    """Whether checking `one` would only repeat the check of `other`."""
    return one.answer is other.answer and all(
        one.names.get(name) is other.names.get(name) for name in [*one.names, *vars(builtins)]
    )


def _error_notes(errors: dict[int, BaseException]) -> list[str]:
    """Each error once, at the first cell that raised it. Using a stub is no news."""
    first: dict[str, int] = {}
    for number, error in sorted(errors.items()):
        if not isinstance(error, NotImplementedError):
            first.setdefault(_describe(error), number)
    return [f"Cell {number} raised an error ({text})." for text, number in first.items()]


def _describe(error: BaseException) -> str:
    return shorten(format_exception_only(error)[-1][:1000], 200)


def _end_with(grader: psutil.Process) -> None:
    """An endless loop must not outlive a grader that was killed."""
    grader.wait()
    os._exit(1)


if __name__ == "__main__":
    job: Job = pickle.loads(Path(sys.argv[1]).read_bytes())
    threading.Thread(target=_end_with, args=[psutil.Process(job.grader)], daemon=True).start()
    with Path(sys.argv[2]).open("a", encoding="utf-8") as log:
        Worker(job, log).work()
