"""Marks notebooks. When a step hangs or crashes, a fresh process runs the notebook without it."""

import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from searchtutor.grading.messages import ENDINGS, Code, Job, Mark
from searchtutor.grading.scheme import GradingError, Scheme
from searchtutor.grading.submissions import NOTEBOOK, Student, Submission, files_in, handout
from searchtutor.grading.supervisor import START, supervise
from searchtutor.task import Task

BESIDE = 20_000_000  # bytes of a student's other files that are copied for the notebook to use


@dataclass
class Paper:
    """One notebook, marked."""

    submission: Submission
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # on cells that did not run to their end

    def merit(self, tasks: Sequence[Task]) -> tuple[float, int]:
        points = sum(self.marks[task.name].score * task.points for task in tasks)
        return points, sum(mark.attempted for mark in self.marks.values())


@dataclass
class Grade:
    """One student's row of the gradebook."""

    student: str
    papers: list[Paper] = field(default_factory=list)  # at most one for each exercise
    notes: list[str] = field(default_factory=list)

    def mark(self, task: Task) -> Mark:
        marks = (paper.marks[task.name] for paper in self.papers if task.name in paper.marks)
        return next(marks, Mark(message="No notebook was graded for this task."))

    def points(self, *tasks: Task) -> float:
        """Each task is rounded by itself, so that the gradebook's rows add up."""
        return sum(round(self.mark(task).score * task.points, 2) for task in tasks)


def grade_class(
    students: Sequence[Student], scheme: Scheme, *, jobs: int, progress: Callable[[int, int], None]
) -> list[Grade]:
    """Calls `progress(done, total)` as each notebook is finished."""
    due = [s for student in students for s in student.submissions if scheme.tasks_of(s.exercise)]
    cancelled, papers = Event(), {}
    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(mark_notebook, s, scheme, cancelled) for s in due]
            progress(0, len(due))
            for future in as_completed(futures):
                papers[future.result().submission.path] = future.result()
                progress(len(papers), len(due))
        finally:  # after Ctrl-C, leave no worker running
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [_grade(student, papers, scheme) for student in students]


def _grade(student: Student, papers: dict[Path, Paper], scheme: Scheme) -> Grade:
    """Of several notebooks for one exercise, the best counts."""
    grade = Grade(student.id, notes=list(student.notes))
    missing = []
    for exercise in sorted({task.notebook for task in scheme.tasks}):
        tasks = scheme.tasks_of(exercise)
        copies = [papers[s.path] for s in student.submissions if s.exercise == exercise]
        if not copies:
            missing.append(exercise)
            continue
        best = max(copies, key=lambda paper: paper.merit(tasks))
        grade.papers.append(best)
        for name, mark in best.marks.items():
            if mark.attempted and not mark.html:  # the checker gave no report: worth a look
                grade.notes.append(f"{name}: {mark.message}")
        if len(copies) > 1:
            grade.notes.append(
                f"Of {len(copies)} notebooks for {exercise}, {best.submission.name} did best."
            )
    if missing:
        grade.notes.append(f"No notebook for {', '.join(missing)}.")
    return grade


def mark_notebook(submission: Submission, scheme: Scheme, cancelled: Event) -> Paper:
    stubs = {cell.source for cell in handout(submission.exercise).code if cell.for_answer}
    cells = [Code(c.number, c.source, c.source in stubs) for c in submission.notebook.code]
    names = [task.name for task in scheme.tasks_of(submission.exercise)]
    paper, spent = Paper(submission), 0.0
    stopped: dict[str, str] = {}
    while left := [name for name in names if name not in paper.marks]:
        job = Job(
            cells=cells, tasks=left, stopped=stopped, spent=spent, seconds=scheme.seconds,
            task_files=scheme.task_files, seed=scheme.seed, grader=os.getpid(),
        )  # fmt: skip
        with TemporaryDirectory(prefix="searchlib-", ignore_cleanup_errors=True) as scratch:
            desk = Path(scratch, "exercises")
            _lay_out(desk, submission.home)
            run = supervise(job, desk, scheme.megabytes, cancelled)
        for event in run.events:
            paper.notes = event.get("notes", paper.notes)
            if "mark" in event:
                paper.marks[event["task"]] = Mark(**event["mark"])
        if run.step == START:
            raise GradingError(f"a worker {ENDINGS[run.cause]} before any student's code ran")
        if run.step:
            stopped[run.step] = run.cause
            spent += run.seconds if run.step.startswith("Cell") else 0
    return paper


def _lay_out(desk: Path, home: Path | None) -> None:
    """Copy the files beside a notebook, so that it can use them and cannot change them."""
    desk.mkdir()
    if home is None:
        return
    room = BESIDE
    for path in files_in(home):
        with suppress(OSError):  # a broken link, say
            if not NOTEBOOK.fullmatch(path.name) and path.stat().st_size <= room:
                copy = desk / path.relative_to(home)
                copy.parent.mkdir(parents=True, exist_ok=True)
                room -= shutil.copyfile(path, copy).stat().st_size
