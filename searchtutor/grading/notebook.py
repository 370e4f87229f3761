"""Reads the little that grading needs of a notebook. Stored outputs are never looked at."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LARGEST = 200_000_000  # bytes


class Unreadable(ValueError):
    """A file cannot be graded. The message ends a sentence that begins with its name."""


@dataclass(frozen=True)
class Cell:
    number: int  # from 1 at the top, counting cells of every kind
    kind: str
    source: str
    for_answer: bool  # whether nbgrader's metadata marks it as a place to answer in


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...] = ()
    label: object = None  # the exercise that its metadata names, if any

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "code"]


def read_notebook(path: Path) -> Notebook:
    """Asks far less than nbformat's schema, which notebooks from other editors often fail."""
    try:
        if path.stat().st_size > LARGEST:
            raise Unreadable(f"is over {LARGEST // 10**6} MB: clear its outputs")
        data = json.loads(path.read_bytes())  # from bytes, json takes any byte order mark
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from error
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Unreadable(f"is corrupt: it is not valid JSON ({error})") from error
    cells = _field(data, "cells")
    if not isinstance(cells, list):
        raise Unreadable("is corrupt: it has no list of cells")
    return Notebook(
        tuple(_cell(number, cell) for number, cell in enumerate(cells, 1)),
        _field(data, "metadata", "searchlib", "notebook"),
    )


def _cell(number: int, data: object) -> Cell:
    source = _field(data, "source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    for_answer = bool(_field(data, "metadata", "nbgrader", "solution"))
    return Cell(
        number, _field(data, "cell_type"), text.replace("\r\n", "\n").strip("\n"), for_answer
    )


def _field(data: Any, *keys: str) -> Any:
    """data[key][key]..., or None where the file is not shaped like that."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
