"""IPython without a screen, so that cells mean what they meant in the notebook."""

# mypy: allow-untyped-calls

import ast
import asyncio
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

# These magics can define an answer. The others, such as %pip and %debug, are passed over.
MAGICS = {"capture", "file", "prun", "run", "time", "writefile"}


class Shell(InteractiveShell):
    """Ignores shell lines: a student's `!pip install` is not meant for the instructor's machine."""

    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        super().__init__(config=config, ipython_dir=".ipython")

    def system(self, *_: object, **__: object) -> list[str]:
        return []

    getoutput = system

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in MAGICS:
            return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in MAGICS:
            return super().run_cell_magic(magic_name, line, cell)

    def statements(self, source: str) -> Iterator[tuple[ast.stmt, CodeType]]:
        """A cell's statements, compiled one at a time. Raises SyntaxError."""
        python = self.transform_cell(source)
        filename = self.compile.cache(python, raw_code=source)  # lets a report quote a line
        compiler: Any = self.compile  # it remembers `from __future__` imports
        for statement in ast.parse(python, filename).body:
            with compiler.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = compiler(ast.Module([statement], []), filename, "exec")
            yield statement, code

    def execute(self, code: CodeType) -> None:
        with self.builtin_trap:
            result = eval(code, self.user_ns)
            if inspect.iscoroutine(result):
                asyncio.run(result)
