"""A feedback page for each student, and one page for the class. Each is a single file."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from searchtutor.grading.gradebook import BugCount, format_points
from searchtutor.grading.marking import Grade, Paper
from searchtutor.task import Task

STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"  # no script can run
LONGEST = 10_000  # characters of a student's words


def page_names(students: Iterable[str]) -> dict[str, str]:
    """A path for each student's page, which is legal and distinct on every file system."""
    names: dict[str, str] = {}
    for student in students:
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', "_", student)[:60]
        while f"feedback/{stem}.html".casefold() in map(str.casefold, names.values()):
            stem += "_"
        names[student] = f"feedback/{stem}.html"
    return names


def write_feedback(path: Path, grade: Grade, tasks: Sequence[Task]) -> None:
    rows = [
        _cell(task.name)
        + _cell(_out_of(grade, task))
        + _cell(grade.mark(task).status.replace("-", " "), grade.mark(task).status)
        + _cell(grade.mark(task).bug or "")
        for task in tasks
    ]
    parts = [
        f'<p class="total">{_out_of(grade, *tasks)} points</p>',
        _trouble(grade.notes),
        _table(["Task", "Points", "Result", "Bug"], rows),
        *(_paper(paper, grade, tasks) for paper in grade.papers),
    ]
    _write(path, f"Feedback for {grade.student}", parts)


def write_overview(
    path: Path,
    grades: Sequence[Grade],
    tasks: Sequence[Task],
    bugs: Sequence[BugCount],
    pages: dict[str, str],
) -> None:
    bug_rows = [_cell(b.bug) + _cell(str(b.students)) + _cell(", ".join(b.tasks)) for b in bugs]
    rows = [
        f'<td><a href="{quote(pages[grade.student])}">{escape(grade.student)}</a></td>'
        + _cell(format_points(grade.points(*tasks)))
        + "".join(_cell(format_points(grade.points(t)), grade.mark(t).status) for t in tasks)
        + _cell(" ".join(grade.notes), "aside")
        for grade in grades
    ]
    parts = [
        "<h2>Commonest bugs</h2>",
        _table(["Bug", "Students", "Tasks"], bug_rows) if bugs else "<p>No bug was named.</p>",
        f"<h2>Marks, out of {format_points(sum(task.points for task in tasks))}</h2>",
        _table(["Student", "Total", *(task.name for task in tasks), "Notes"], rows),
    ]
    _write(path, "The class", parts, "wide")


def _paper(paper: Paper, grade: Grade, tasks: Sequence[Task]) -> str:
    submission = paper.submission
    parts = [
        f"<h2>{escape(submission.exercise)}</h2>",
        f'<p class="aside">Graded from {escape(submission.name)}.</p>',
        _trouble(paper.notes),
    ]
    for task in tasks:
        if mark := paper.marks.get(task.name):
            points = f'<span class="aside">{_out_of(grade, task)}</span>'
            parts += [f"<h3>{escape(task.name)} {points}</h3>"]
            parts += [mark.html or f'<p class="words">{escape(mark.message)}</p>']
    words = "\n\n".join(submission.words())
    if len(words) > LONGEST:
        words = words[:LONGEST] + " [...]"
    parts += ['<h3>In words <span class="aside">for the instructor to mark</span></h3>']
    parts += [f'<p class="words">{escape(words)}</p>' if words else "<p>Nothing was written.</p>"]
    return "\n".join(parts)


def _out_of(grade: Grade, *tasks: Task) -> str:
    possible = sum(task.points for task in tasks)
    return f"{format_points(grade.points(*tasks))} of {format_points(possible)}"


def _trouble(notes: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(note)}</li>" for note in notes)
    return f'<ul class="trouble">{items}</ul>' if notes else ""


def _cell(text: str, style: str = "") -> str:
    return f'<td class="{escape(style)}">{escape(text)}</td>'


def _table(headings: Sequence[str], rows: Sequence[str]) -> str:
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "\n".join(f"<tr>{row}</tr>" for row in [head, *rows])
    return f'<div class="scroll"><table class="marks">\n{body}\n</table></div>'


def _write(path: Path, title: str, parts: Sequence[str], style: str = "") -> None:
    body = "\n".join(parts)
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{STYLE}</style>
<main class="{style}">
<h1>{escape(title)}</h1>
{body}
</main>
</html>
"""
    path.write_text(page, encoding="utf-8", errors="backslashreplace")
