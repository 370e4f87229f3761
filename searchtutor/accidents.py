"""Describing an exception or a hang, at the student's own line."""

import linecache
import re
from traceback import walk_tb

from searchtutor.guard import Place, is_students


def describe_error(error: BaseException, judge: object = None) -> str:
    """`judge` is the task's judge, whose lines are not the student's."""
    line = students_line(list(walk_tb(error.__traceback__)), judge)
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", str(error))[:300]
    if isinstance(error, AssertionError) and not line:
        return text or "Your answer is not right yet."
    lead = "Your code raised" if line else "Your answer does not have the form that is asked for."
    return f"{lead} {type(error).__name__}{': ' * bool(text)}{text}{line}"


def students_line(places: list[Place], judge: object = None) -> str:
    """The innermost line that the student wrote, with its text if Python still has that."""
    for frame, number in reversed(places):
        if is_students(frame) and frame.f_code is not getattr(judge, "__code__", None):
            source = linecache.getline(frame.f_code.co_filename, number or 0).strip()[:200]
            where = f"\nIt was at line {number}, in `{frame.f_code.co_name}`"
            return f"{where}:\n    {source}" if source else f"{where}."
    return ""
