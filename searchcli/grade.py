"""searchlib grade: mark a folder of notebooks, and write a gradebook and feedback pages."""

import math
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from searchcli.puzzles import positive
from searchcli.status import Status
from searchtutor.grading import gradebook, pages
from searchtutor.grading.marking import Grade, grade_class
from searchtutor.grading.scheme import (
    GradingError,
    Scheme,
    exercises_named,
    load_tasks,
    with_points,
)
from searchtutor.grading.submissions import find_students, stray_files
from searchtutor.task import Task


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Grading runs students' code with your rights: use a machine you can spare."
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="a subfolder or a notebook for each student")
    add("--out", type=Path, default="grades", metavar="FOLDER",
        help="where to write the results (default: grades)")  # fmt: skip
    add("--seed", type=int, default=0, metavar="N", help="a private seed for the random cases")
    add("--exercise", action="append", default=[], metavar="NAME",
        help="grade only this one, such as 01; may be repeated")  # fmt: skip
    add("--points", action="append", default=[], type=_points, metavar="TASK=N",
        help="what a task is worth; may be repeated")  # fmt: skip
    add("--tasks", action="append", default=[], type=Path, metavar="FILE",
        help="a Python file with tasks of your own; may be repeated")  # fmt: skip
    add("--timeout", type=positive, default=Scheme.seconds, metavar="SECONDS",
        help="CPU time for one statement of a cell (default: %(default)s)")  # fmt: skip
    add("--memory", type=positive, default=Scheme.megabytes, metavar="MB",
        help="memory for one notebook (default: %(default)s)")  # fmt: skip
    add("--jobs", type=positive, default=min(os.cpu_count() or 1, 4), metavar="N",
        help="notebooks to run at once (default: one a core, up to 4)")  # fmt: skip


def run(args: Namespace) -> int:
    folder, out = args.folder, args.out.resolve()
    if not folder.is_dir():
        raise GradingError(f"{folder} is not a folder. Give the one that holds the submissions.")
    files = [file.resolve() for file in args.tasks]
    tasks = with_points(load_tasks(files), dict(args.points))
    exercises = exercises_named(args.exercise, tasks)
    students = find_students(folder, tasks, ours={out / "feedback", out, *out.parents})
    for path in stray_files(folder):
        print(f"Passed over {path.name}: it is not a notebook.")
    if not students:
        raise GradingError(f"{folder} holds no notebook and no subfolder")
    exercises = exercises or sorted({s.exercise for each in students for s in each.submissions})
    tasks = [task for exercise in exercises for task in tasks if task.notebook == exercise]
    scheme = Scheme(
        tasks=tasks, task_files=files, seed=args.seed, seconds=args.timeout, megabytes=args.memory
    )
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    for earlier in out.glob("gradebook.csv"):
        earlier.open("a").close()  # if Excel has locked it, say so before the wait
    grades = grade_class(students, scheme, jobs=args.jobs, progress=_show_progress)
    _write_results(out, grades, tasks)
    _summarise(grades, tasks)
    print(f"Results are in {args.out}: index.html, gradebook.csv, bugs.csv and feedback/")
    return Status.OK


def _write_results(out: Path, grades: Sequence[Grade], tasks: Sequence[Task]) -> None:
    names = pages.page_names(grade.student for grade in grades)
    bugs = gradebook.commonest_bugs(grades, tasks)
    gradebook.write_gradebook(out / "gradebook.csv", grades, tasks, names)
    gradebook.write_bugs(out / "bugs.csv", bugs)
    pages.write_overview(out / "index.html", grades, tasks, bugs, names)
    for grade in grades:
        pages.write_feedback(out / names[grade.student], grade, tasks)


def _summarise(grades: Sequence[Grade], tasks: Sequence[Task]) -> None:
    for grade in grades:
        if grade.notes:
            line = f"{grade.student}: {' '.join(grade.notes)}"
            print("".join(letter if letter.isprintable() else "?" for letter in line))
    exercises = ", ".join(dict.fromkeys(task.notebook for task in tasks)) or "no exercise"
    mean = gradebook.format_points(sum(grade.points(*tasks) for grade in grades) / len(grades))
    possible = gradebook.format_points(sum(task.points for task in tasks))
    print(f"Graded {exercises} for a class of {len(grades)}. The mean is {mean} of {possible}.")
    if bugs := gradebook.commonest_bugs(grades, tasks)[:5]:
        print("Commonest bugs:", ", ".join(f"{count.bug} ({count.students})" for count in bugs))


def _show_progress(done: int, total: int) -> None:
    bar = "#" * (30 * done // max(total, 1))
    end = "\r" if sys.stderr.isatty() and done < total else "\n"
    print(f"[{bar:.<30}] {done}/{total} notebooks", end=end, file=sys.stderr, flush=True)


def _points(text: str) -> tuple[str, float]:
    task, _, number = text.rpartition("=")
    try:
        if task and 0 <= float(number) < math.inf:
            return task.strip(), float(number)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a task and its points, as in dfs=2.5")
