"""A table in Markdown, LaTeX or HTML. Whatever its cells hold stays text."""

import re
from html import escape

Rows = list[list[str]]  # the headings first

LATEX = {mark: "\\" + mark for mark in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "∞": r"$\infty$",
}  # fmt: skip
NARROW = 14  # characters; in LaTeX, a wider column wraps


class Markdown(str):
    """Text that shows as a table at the end of a cell."""

    def _repr_markdown_(self) -> str:
        return str(self)

    __repr__ = _repr_markdown_


def as_table(rows: Rows, format: str, note: str) -> str:
    """`note` is a sentence that goes under the table."""
    writers = {"markdown": _markdown, "latex": _latex, "html": _html}
    if format not in writers:
        raise ValueError(f"format must be 'markdown', 'latex' or 'html', not {format!r}.")
    on_one_line = [[" ".join(cell.split()) for cell in row] for row in rows]
    return writers[format](on_one_line, " ".join(note.split()))


def _markdown(rows: Rows, note: str) -> str:
    def text(cell: str) -> str:
        return re.sub(r"[\\`*_\[\]|$~]", r"\\\g<0>", escape(cell, quote=False))

    heading, *body = (f"| {' | '.join(map(text, row))} |" for row in rows)
    return Markdown("\n".join([heading, "|:--" * len(rows[0]) + "|", *body, "", text(note), ""]))


def _latex(rows: Rows, note: str) -> str:
    """It needs no package."""
    marks = str.maketrans(LATEX)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    room = max(0.3, 0.9 - sum(0.03 + 0.014 * width for width in widths if width <= NARROW))
    share = (
        room / sum(width**0.5 for width in widths if width > NARROW) if max(widths) > NARROW else 0
    )
    columns = "".join(
        "l" if width <= NARROW else rf"p{{{share * width**0.5:.2f}\linewidth}}" for width in widths
    )
    heading, *body = (" & ".join(cell.translate(marks) for cell in row) + r" \\" for row in rows)
    table = [rf"\begin{{tabular}}{{{columns}}}", heading, r"\hline", *body, r"\end{tabular}"]
    return "\n".join([*table, "", note.translate(marks), ""])


def _html(rows: Rows, note: str) -> str:
    def line(row: list[str], tag: str = "td") -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"

    table = ["<table>", line(rows[0], "th"), *map(line, rows[1:]), "</table>"]
    return "\n".join([*table, f"<p>{escape(note)}</p>", ""])
