"""The class's marks as CSV files. docs/teaching.md states their format, which must not change."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from searchlib.algorithms.result import format_cost
from searchtutor.grading.marking import Grade
from searchtutor.grading.scheme import AFTER, BEFORE
from searchtutor.task import Task

FORMULA = re.compile(r"\s*[=+\-@].*|['\t\r\n].*", re.DOTALL)
NUMBER_OR_DATE = re.compile(r"[\d.][\d.,:/eE+\-]*")
PLAIN_INTEGER = re.compile(r"0|[1-9]\d{0,10}")  # which a spreadsheet shows as it is


class BugCount(NamedTuple):
    bug: str
    students: int
    tasks: list[str]


def write_gradebook(
    path: Path, grades: Sequence[Grade], tasks: Sequence[Task], pages: dict[str, str]
) -> None:
    """`pages` has the path of each student's feedback."""
    rows: list[list[str | float]] = [[*BEFORE, *(task.name for task in tasks), *AFTER]]
    possible = sum(task.points for task in tasks)
    for grade in grades:
        bugs = [f"{task.name}: {bug}" for task in tasks if (bug := grade.mark(task).bug)]
        points = [grade.points(*tasks), possible, *map(grade.points, tasks)]
        notes = " ".join(grade.notes + [note for paper in grade.papers for note in paper.notes[:3]])
        rows.append([grade.student, *points, "; ".join(bugs), notes, pages[grade.student]])
    _write(path, rows)


def commonest_bugs(grades: Sequence[Grade], tasks: Sequence[Task]) -> list[BugCount]:
    """A student who made one mistake in two tasks counts once."""
    students, where = defaultdict(set), defaultdict(set)
    for grade in grades:
        for task in tasks:
            if bug := grade.mark(task).bug:
                students[bug].add(grade.student)
                where[bug].add(task.name)
    counts = [BugCount(bug, len(students[bug]), sorted(where[bug])) for bug in students]
    return sorted(counts, key=lambda count: (-count.students, count.bug))


def write_bugs(path: Path, counts: Sequence[BugCount]) -> None:
    rows = [(bug, students, "; ".join(tasks)) for bug, students, tasks in counts]
    _write(path, [BugCount._fields, *rows])


def as_text(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, or turn into a number or a date.

    >>> [as_text(text) for text in ("ada", "20417", "=1+1", "007", "1e5")]
    ['ada', '20417', "'=1+1", "'007", "'1e5"]
    """
    changed = NUMBER_OR_DATE.fullmatch(text) and not PLAIN_INTEGER.fullmatch(text)
    return f"'{text}" if changed or FORMULA.fullmatch(text) else text


def format_points(points: float) -> str:
    return format_cost(points, 2)


def _write(path: Path, rows: Iterable[Iterable[str | float]]) -> None:
    # Excel takes a file for UTF-8 only if it begins with a byte order mark.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file).writerows(
            [as_text(value) if isinstance(value, str) else format_points(value) for value in row]
            for row in rows
        )
