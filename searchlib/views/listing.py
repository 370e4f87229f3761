"""The library's own source, shown in a lesson, so that no lesson has to retype it."""

import inspect
from textwrap import dedent
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer


class Listing:
    def __init__(self, text: str) -> None:
        self.text = text

    def _repr_html_(self) -> str:
        # The colours are inline, on a paper of their own, so that they read in a dark theme too.
        paper = "background:#f8f8f8;color:#1f2937;padding:10px 14px;margin:0;overflow-x:auto"
        style = HtmlFormatter(noclasses=True, prestyles=f"{paper};white-space:pre")
        return str(highlight(self.text, PythonLexer(), style))

    def __repr__(self) -> str:
        return self.text


def source(*things: Any) -> Listing:
    """The source of functions, methods or classes."""
    return Listing("\n\n".join(dedent(inspect.getsource(thing)) for thing in things).rstrip())
