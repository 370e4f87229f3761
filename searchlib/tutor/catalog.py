"""Every task of the course, by name."""

from searchlib.tutor.task import Task

TASKS: dict[str, Task] = {}
