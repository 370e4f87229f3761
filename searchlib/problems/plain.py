"""A problem that needs no class of its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from searchlib.algorithms.problem import A, Move, S


@dataclass(repr=False)
class PlainProblem(Generic[S, A]):
    """A problem made of its three members.

    >>> from searchlib import bfs
    >>> bfs(PlainProblem(1, (10).__eq__, lambda n: [(n + 1, "+1", 1), (2 * n, "*2", 1)])).states
    [1, 2, 4, 5, 10]
    """

    start: S
    is_goal: Callable[[S], bool]
    successors: Callable[[S], Iterable[Move[S, A]]]
    name: str = "The puzzle"

    def __repr__(self) -> str:
        return self.name
