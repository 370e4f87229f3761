"""Finds each student's notebooks, and tells which exercise each one answers."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from unicodedata import normalize

from searchlib.maps.bundle import COURSE
from searchtutor.grading.notebook import Notebook, Unreadable, read_notebook
from searchtutor.task import Task

NOTEBOOK = re.compile(r"(.+)\.ipynb(\.json|\.txt)?", re.IGNORECASE)  # browsers add the last two


@dataclass(frozen=True)
class Submission:
    path: Path
    name: str  # its path within the student's folder
    home: Path | None  # the folder whose other files it may use; None in a flat class
    notebook: Notebook
    exercise: str

    def words(self) -> list[str]:
        """The text cells that the student wrote."""
        given = {cell.source for cell in handout(self.exercise).cells}
        return [
            cell.source
            for cell in self.notebook.cells
            if cell.kind in ("markdown", "raw") and cell.source.strip()
            if cell.source not in given and (given or cell.for_answer)
        ]


@dataclass
class Student:
    id: str
    submissions: list[Submission] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on files that cannot be graded


def find_students(folder: Path, tasks: Sequence[Task], *, ours: Collection[Path]) -> list[Student]:
    """A student for each subfolder and each loose notebook. `ours` are the folders we write."""
    students: dict[str, Student] = {}
    for entry in _entries(folder):
        if entry.is_dir():
            name, files = entry.name, files_in(entry)
        elif match := NOTEBOOK.fullmatch(entry.name):
            name, files = match[1], [entry]
        else:
            continue
        notebooks = [path for path in files if NOTEBOOK.fullmatch(path.name)]
        if entry.resolve() in ours and not notebooks:
            continue
        name = normalize("NFC", name)  # macOS stores an accent apart from its letter
        student = students.setdefault(name, Student(name))
        for path in notebooks:
            _add(student, path, entry if entry.is_dir() else None, tasks)
        if files and not notebooks:
            names = ", ".join(path.name for path in files[:5])
            student.notes.append(f"The folder holds no .ipynb file, only {names}.")
    return sorted(students.values(), key=lambda student: (student.id.casefold(), student.id))


def stray_files(folder: Path) -> list[Path]:
    """Loose files that are not notebooks. Each may be a student who handed in the wrong thing."""
    return [e for e in _entries(folder) if not e.is_dir() and not NOTEBOOK.fullmatch(e.name)]


def _add(student: Student, path: Path, root: Path | None, tasks: Sequence[Task]) -> None:
    name = path.relative_to(root or path.parent).as_posix()
    try:
        notebook = read_notebook(path)
        exercise = exercise_of(notebook, path.name, tasks)
    except Unreadable as reason:
        student.notes.append(f"{name} {reason}.")
    else:
        home = path.parent if root else None
        student.submissions.append(Submission(path, name, home, notebook, exercise))


def exercise_of(notebook: Notebook, filename: str, tasks: Sequence[Task]) -> str:
    """Go by the code first: files get renamed, and metadata gets lost or copied from elsewhere."""
    if notebook.code and {cell.source for cell in notebook.code} <= _lessons_code():
        raise Unreadable("has no code but a lesson's")
    code = "\n".join(cell.source for cell in notebook.code)
    checked = set(re.findall(r"""check\(\s*["']([^"'\n]+)""", code))
    defined = set(re.findall(r"^(?:def +|class +|(?=\w+ *[=:]))(\w+)", code, re.MULTILINE))

    def evidence(exercise: str) -> tuple[int, bool]:
        own = [task for task in tasks if task.notebook == exercise]
        signs = sum((task.name in checked) + (task.variable in defined) for task in own)
        return signs + (notebook.label == exercise), exercise in filename

    best = max(sorted({task.notebook for task in tasks}), key=evidence)
    if not any(evidence(best)):
        raise Unreadable("is none of the exercises: it has no task's answer or check in it")
    return best


@cache
def handout(exercise: str) -> Notebook:
    """The exercise as students got it. Empty for a notebook of the instructor's own."""
    path = COURSE / "exercises" / f"{exercise}.ipynb"
    return read_notebook(path) if path.is_file() else Notebook()


@cache
def _lessons_code() -> set[str]:
    lessons = map(read_notebook, COURSE.glob("notebooks/*.ipynb"))
    return {cell.source for lesson in lessons for cell in lesson.code} | {""}


def _entries(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if not _is_litter(path.name)]


def files_in(folder: Path) -> list[Path]:
    """Every file at any depth, less the litter."""
    paths = sorted(path for path in folder.rglob("*") if not path.is_dir())
    return [path for path in paths if not any(map(_is_litter, path.relative_to(folder).parts))]


def _is_litter(name: str) -> bool:
    """What Jupyter, Python and operating systems leave about."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
