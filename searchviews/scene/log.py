"""A trace, replayed into the life of each route: when it joined the frontier, and when it left."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from searchlib.algorithms.frontiers import Stack
from searchlib.algorithms.problem import Node
from searchlib.algorithms.trace import Step, Trace

MOST_STEPS = 250_000  # a longer trace is cut: more would make the browser slow to load it
NEVER = 2**31 - 1


@dataclass(slots=True, eq=False)
class Entry:
    """A node of the search tree. Steps count from 1, and step 0 is before the first expansion."""

    number: int
    state: Any
    parent: "Entry | None"
    action: Any
    g: float
    born: int
    gone: int = NEVER  # the step that expanded or replaced it
    expanded: bool = False

    def path(self) -> "list[Entry]":
        entries = [self]
        while (parent := entries[-1].parent) is not None:
            entries.append(parent)
        return entries[::-1]


class Log:
    """With one of our frontiers the log is exact. For any other search, nobody outside can tell
    which route it kept, so a state hangs under the one that first offered it.
    """

    def __init__(self, trace: Trace[Any, Any], most: int = MOST_STEPS) -> None:
        self.trace, self.frontier = trace, trace.frontier
        self.entries: list[Entry] = []
        self.order: list[Entry] = []  # the entry that each step expanded
        self.backward: list[bool] = []
        self._newest: list[dict[Any, Entry]] = [{}, {}]  # for each state, forwards and backwards
        self._offers: dict[Any, tuple[Entry, Any, float]] = {}
        expanded = trace.order
        self._kept = self._states_kept(expanded)

        self._add(trace.problem.start, None, None, 0, backward=False)
        if not trace.questions and self.frontier is None:
            self.entries[0].gone = 0  # a bare result, or a solver that searched other problems
        for step in islice(trace.steps(), most):
            self._replay(step)
        self.cut = len(expanded) > most
        self.notice = f"Showing the first {most:,} of {len(expanded):,} steps." if self.cut else ""

    def waiting(self, step: int) -> list[Entry]:
        """The frontier after this many expansions."""
        return [entry for entry in self.entries if entry.born <= step < entry.gone]

    def route(self) -> list[Entry]:
        """The entries on the final route."""
        states = self.trace.result.states if self.trace.result and not self.cut else []
        newest = self._newest[True] | self._newest[False]
        return [newest[state] for state in states if state in newest]

    def _states_kept(self, expanded: list[Any]) -> set[Any] | None:
        """Our frontiers may turn a state away, as A* does when h is infinite."""
        if self.frontier is None:
            return None
        route = self.trace.result.states if self.trace.result else []
        return {*expanded, *route, *(node.state for node in self.frontier)}

    def _replay(self, step: Step[Any]) -> None:
        newest = self._newest[step.backward]
        entry = newest.get(step.state)
        if entry is None or entry.expanded:
            parent, action, g = self._offers.get(step.state, (None, None, 0))
            entry = self._add(step.state, parent if entry else None, action, g, step.backward)
            entry.born += 1  # it was never seen to wait
        self.order.append(entry)
        self.backward.append(step.backward)
        entry.gone, entry.expanded = len(self.order), True

        for state, action, cost in step.moves:
            known, g = newest.get(state), entry.g + cost
            if self._kept is None:
                self._offers[state] = entry, action, g
            elif state not in self._kept:
                continue
            if known is None or self._replaces(known, g):
                if known:
                    known.gone = min(known.gone, len(self.order))
                self._add(state, entry, action, g, step.backward)

    def _replaces(self, known: Entry, g: float) -> bool:
        if isinstance(self.frontier, Stack):  # its own answer would be the one at the search's end
            return not known.expanded
        if self.frontier is None or g >= known.g:
            return False
        return self.frontier.replaces(Node(known.state, known.g), g)

    def _add(
        self, state: Any, parent: Entry | None, action: Any, g: float, backward: bool
    ) -> Entry:
        entry = Entry(len(self.entries), state, parent, action, g, born=len(self.order))
        self.entries.append(entry)
        self._newest[backward][state] = entry
        return entry
