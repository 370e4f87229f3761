"""What the grader and a worker tell each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

ENDINGS = {"time": "ran out of time", "memory": "ran out of memory", "exit": "made Python exit"}


class Code(NamedTuple):
    number: int
    source: str
    is_stub: bool  # an answer cell, just as it was handed out


@dataclass(frozen=True, kw_only=True)
class Job:
    cells: list[Code]
    tasks: list[str]  # still to be marked
    stopped: dict[str, str]  # steps that ended an earlier worker, each with a key of ENDINGS
    spent: float  # seconds that the cells took in earlier workers
    task_files: Sequence[Path]
    seed: int
    seconds: float  # for one statement
    grader: int  # its process id


@dataclass(frozen=True)
class Mark:
    status: str = "not-attempted"
    score: float = 0.0
    bug: str | None = None
    html: str = ""  # the checker's report
    message: str = ""  # plain text, where there is no report

    @property
    def attempted(self) -> bool:
        return self.status != "not-attempted"
