"""What the grader and a worker tell each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple


class Code(NamedTuple):
    number: int
    source: str
    rank: float  # of two cells that define a name, the higher rank has the last word


class Job(NamedTuple):
    cells: list[Code]
    tasks: list[str]  # still to be marked
    task_files: list[Path]
    seed: int
    root: Path  # a copy of the student's folder
    desk: Path  # where in it the notebook was


class Step(NamedTuple):
    """Work that is timed by itself. A worker asks before each, and is told any reason not to."""

    kind: Literal["start", "definition", "statement", "check"]
    place: str = ""
    code: str = ""


class Resume(NamedTuple):
    """The step within this one has ended."""

    step: Step


@dataclass(frozen=True)
class Trouble:
    """A statement that did not run to its end."""

    note: str
    code: str = ""


@dataclass(frozen=True)
class Mark:
    status: str = "not-attempted"
    score: float = 0.0
    bug: str | None = None
    message: str = ""  # the checker's report as plain text, or why there is none
    reported: bool = False  # whether the checker gave a report

    @property
    def attempted(self) -> bool:
        return self.status != "not-attempted"


class Marked(NamedTuple):
    task: str
    mark: Mark
    html: str = ""
