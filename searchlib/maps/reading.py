"""The door: `load` and `parse`, which tell a file's format and hand it to its reader."""

import os
import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from searchlib.maps import grid, king, movingai, pacman
from searchlib.maps.bundle import bundled_layouts
from searchlib.maps.layout import Layout
from searchlib.maps.source import MOST_CELLS, TOO_LARGE, LayoutError, Source

READERS = {"movingai": movingai.read, "king": king.read, "grid": grid.read, "pacman": pacman.read}
MOST_CHARACTERS = 4 * MOST_CELLS  # room for the largest map, with indentation and line ends
NOT_UTF8 = "this is not UTF-8 text. Save it as plain text, with the encoding UTF-8."


def load(name_or_path: str | os.PathLike[str], *, format: str | None = None) -> Layout:
    """Read a file, or one of the bundled layouts by its name. Raises LayoutError."""
    label, path = os.fspath(name_or_path), Path(name_or_path)
    try:
        if not path.is_file():
            path = bundled_layouts().get(label, path)
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise LayoutError(f"{label}: {NOT_UTF8}") from None
    except (OSError, ValueError) as error:
        raise LayoutError(_cannot_open(label, error)) from None
    return replace(_read(Source(text, label), format), name=path.stem)


def parse(text: str, *, format: str | None = None) -> Layout:
    """Read a layout from text. Raises LayoutError.

    >>> parse('''
    ...     R.#
    ...     .3G
    ... ''')
    Layout: 2 × 3, 1 goal
    """
    if not isinstance(text, str):
        raise TypeError(f"parse() takes text, not a {type(text).__name__}. For a file, use load().")
    return _read(Source(text.removeprefix("\ufeff"), "the layout"), format)


def _read(source: Source, format: str | None) -> Layout:
    text = source.text
    if len(text) > MOST_CHARACTERS:
        raise source.error(None, f"the text is too long to be a map. {TOO_LARGE}")
    if not text or text.isspace():
        raise source.error(None, "it is empty. Draw a map in it, such as R..G")
    if "\0" in text:
        raise source.error(None, NOT_UTF8)
    format = _tell_format(source) if format is None else format
    if format not in READERS:
        raise source.error(None, f"{format!r} is not a format. Use one of {', '.join(READERS)}.")
    if format != "king" and _rough_cells(text) > MOST_CELLS:
        raise source.error(None, f"the map has over {MOST_CELLS:,} cells. {TOO_LARGE}")
    return READERS[format](source)


def _rough_cells(text: str) -> int:
    """A low estimate of a map's size that needs no list of its rows. It allows for a header."""
    marks = len(text) - sum(map(text.count, " \t\r\n")) - 100
    above, _, last_row = text.strip().rpartition("\n")  # spaces inside a row may be cells too
    return max(marks, (above.count("\n") - 4) * len(last_row.strip()))


def _tell_format(source: Source) -> str:
    lowered = source.text.lower()
    if re.search(r"type[ \t]+octile", lowered):
        return "movingai"
    if ":" in lowered and re.search(r"(rows|cols)[ \t]*:", lowered):
        return "king"
    if "R" in source.text:
        return "grid"
    if "P" in source.text:
        return "pacman"
    raise source.error(None, "the map has no start. Mark one cell with R, or with P for Pacman.")


def _cannot_open(label: str, error: Exception) -> str:
    if "\n" in label:
        return "This looks like a map, not the name of one. Give it to parse() instead of load()."
    if not isinstance(error, FileNotFoundError):
        return f"{label}: cannot be read as a file ({getattr(error, 'strerror', error)})."
    path = Path(label)
    known = {file.name: str(file) for file in path.parent.glob("*") if file.is_file()}
    known |= {name: name for name in bundled_layouts()}
    nearest = get_close_matches(path.name, known, n=1)
    cure = f"Did you mean {known[nearest[0]]!r}?" if nearest else "Check the name and the folder."
    return f"{label}: there is no such file, and no bundled layout of that name. {cure}"
