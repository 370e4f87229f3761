"""Runs a notebook's cells from the top, and gathers what might be each task's answer.

As in Jupyter, an error ends its cell. Unlike Jupyter, the cells below still run, and a cell that
lacked a name gets another turn after them, in case it was only in the wrong place.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple
from unittest.mock import MagicMock

from searchtutor.grading.messages import Code
from searchtutor.grading.shell import Shell

Permit = Callable[[int, ast.stmt], bool]  # whether to run this statement of the cell so numbered
MISSING = object()
# A missing keyboard, package or file: the student had it, so the rest of the cell did run for them.
ELSEWHERE = (EOFError, ImportError, OSError)


class Candidate(NamedTuple):
    answer: object
    names: dict[str, Any]  # the notebook's globals, as they must be while it is checked


class Replay:
    def __init__(self, variables: Collection[str], permit: Permit) -> None:
        self.shell, self.permit = Shell(), permit
        self.names: dict[str, Any] = self.shell.user_ns
        self.errors: dict[int, BaseException] = {}  # by cell
        self.ranks: dict[str, int] = {}  # of the cell that gave each name its value
        self.values: dict[str, dict[int, object]] = {name: {} for name in variables}  # by rank
        self.handed_in: dict[str, list[Candidate]] = defaultdict(list)  # by task

    def run(self, cells: list[Code]) -> None:
        while cells:
            for cell in cells:
                self._run_cell(cell)
            waiting = [c for c in cells if isinstance(self.errors.get(c.number), NameError)]
            cells = waiting if len(waiting) < len(cells) else []

    def check(self, task: Any, answer: object = None, **_: object) -> MagicMock:
        """Stands in for `sl.check` while the cells run. It judges nothing, and notes the answer."""
        self.handed_in[getattr(task, "name", task)].append(Candidate(answer, dict(self.names)))
        return MagicMock()

    def defined(self, variable: str) -> Iterator[Candidate]:
        """Each value that cells gave the variable, from the bottom of the notebook up."""
        for _, value in sorted(self.values[variable].items(), reverse=True):
            yield Candidate(value, self.names | {variable: value})

    def restore(self, names: dict[str, Any]) -> None:
        """In place, since the student's functions hold this very dict as their globals."""
        self.names.clear()
        self.names.update(names)

    def _run_cell(self, cell: Code) -> None:
        before = dict(self.names)
        self.errors.pop(cell.number, None)
        try:
            for statement, code in self.shell.statements(cell.source):
                try:
                    if self.permit(cell.number, statement):
                        self.shell.execute(code)
                except ELSEWHERE as error:
                    self.errors[cell.number] = error.with_traceback(None)
        except BaseException as error:  # sys.exit() too
            self.errors[cell.number] = error.with_traceback(None)  # frames may hold gigabytes
        self._settle(before, rank=0 if cell.is_stub else cell.number)

    def _settle(self, before: dict[str, Any], rank: int) -> None:
        """A lower cell's definition beats a higher one's, and any beats an untouched stub's."""
        for name, value in list(self.names.items()):
            if value is before.get(name, MISSING):
                continue
            if name in self.values:
                self.values[name][rank] = value
            if name in before and rank < self.ranks.get(name, 0):
                self.names[name] = before[name]
            else:
                self.ranks[name] = rank
