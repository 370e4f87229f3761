"""Where the course's own files are: inside an installed package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent


def bundled_layouts() -> dict[str, Path]:
    """The file behind each name that `load` knows. Its folder is named after its puzzle."""
    paths = sorted(COURSE.glob("layouts/*/*"))
    return {path.stem: path for path in paths if path.suffix in (".txt", ".lay")}
