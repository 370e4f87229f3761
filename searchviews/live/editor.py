"""The editor: paint on a layout, and the search runs again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from searchlib import heuristics
from searchlib.algorithms.search import astar
from searchlib.algorithms.trace import Trace, trace
from searchlib.maps.layout import Layout
from searchlib.maps.moves import Cell
from searchlib.problems.food import FoodProblem
from searchlib.problems.fuel import FuelProblem
from searchlib.problems.kinds import PROBLEMS, tell_puzzle
from searchlib.problems.maze import MazeProblem, expect_layout
from searchlib.problems.tour import TourProblem
from searchlib.solvers.closest_dot import closest_dot
from searchlib.solvers.pareto import pareto_search
from searchviews.live import brushes
from searchviews.live.markup import Scene
from searchviews.live.widget import SceneWidget, View
from searchviews.scene import stage
from searchviews.scene.board import MapProblem, board_of
from searchviews.scene.reel import blank_reel, search_reel
from searchviews.still.figure import Picture
from searchviews.still.show import show

MOST_CELLS = 256 * 256
MOST_PELLETS = 14  # beyond this, the best route is too slow to find after every stroke


class Editor(View):
    """`layout` is the layout as it now stands, and `trace` is the search on it, if there is one."""

    def __init__(
        self, layout: Layout, problem: Callable[[Layout], Any], search: Callable[[Any], Any] | None
    ) -> None:
        self._problem, self._search = problem, search
        self._history = [layout]
        self._strokes = 0
        self._rerun()

    @property
    def layout(self) -> Layout:
        return self._history[-1]

    def paint(self, brush: str, cells: Sequence[Cell], *, cost: int = 5) -> None:
        """Make a stroke, as the mouse does. Raises ValueError if it is not allowed."""
        self._history.append(brushes.paint(self.layout, brush, cells, cost))
        self._rerun()

    def undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
        self._rerun()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the layout as text that `load` reads back."""
        Path(path).write_text(self.layout.to_text(), encoding="utf-8", newline="\n")

    def picture(self) -> Picture:
        return show(self.trace or self.layout)

    def _rerun(self) -> None:
        self.trace: Trace[Any, Any] | None = None
        self._trouble = ""
        try:
            problem = self._problem(self.layout)
            self.trace = trace(self._search, problem) if self._search else _usual_search(problem)
        except Exception as error:  # the search may be a student's, and painting must go on
            self._trouble = f"{type(error).__name__}: {error}"
        self._refresh()

    def _refresh(self, note: str = "") -> None:
        self._strokes += 1
        if self._widget is not None:
            self._widget.show(self._scene(note))

    def _scene(self, note: str = "") -> Scene:
        board = board_of(self.layout)
        reel = blank_reel("No search", self._trouble)
        if self.trace and isinstance(self.trace.problem, MapProblem):
            reel = search_reel(stage.log_of(self.trace))
            board = replace(board, marks=board.marks | board_of(self.trace.problem).marks)
        elif self.trace:  # a problem that we cannot place on the map
            reel = blank_reel(self.trace.name, repr(self.trace))
        tools = {
            "brushes": brushes.BRUSHES[self.layout.format],
            "dearest": brushes.DEAREST.get(self.layout.format),
            "canUndo": len(self._history) > 1,
            "strokes": self._strokes,  # even a refused stroke must reach the browser
        }
        return {"reels": [reel | {"panels": [board.for_browser()]}], "note": note, "editor": tools}

    def _build(self) -> SceneWidget:
        return SceneWidget(self._scene(), self._receive)

    def _receive(self, message: dict[str, Any]) -> None:
        if message.get("undo"):
            return self.undo()
        cells = [divmod(cell, self.layout.shape[1]) for cell in message["cells"]]
        try:
            self.paint(message["brush"], cells, cost=message["cost"])
        except ValueError as refusal:
            self._refresh(str(refusal))


def editor(
    layout: Layout,
    *,
    problem: Callable[[Layout], Any] | None = None,
    search: Callable[[Any], Any] | None = None,
) -> Editor:
    """Edit a layout. After each stroke it runs `search(problem(layout))`.

    By default the problem is the one that the layout suggests, and the search is A*.
    """
    if expect_layout(layout).terrain.size > MOST_CELLS:
        raise ValueError("The editor takes maps of up to 256 x 256 cells.")
    return Editor(layout, problem or _usual_problem, search)


def _usual_problem(layout: Layout) -> Any:
    if layout.format == "movingai":  # it holds no start or goal, so we cross it from end to end
        floor = [(r, c) for r, c in np.argwhere(layout.terrain < inf).tolist()]
        return MazeProblem(layout, start=floor[0], goal=floor[-1])
    return PROBLEMS[tell_puzzle(layout)](layout)


def _usual_search(problem: Any) -> Trace[Any, Any]:
    if isinstance(problem, FuelProblem):
        return trace(pareto_search, problem)
    if isinstance(problem, FoodProblem) and len(problem.targets) > MOST_PELLETS:
        return trace(closest_dot, problem)
    limit = 20_000 if isinstance(problem, TourProblem) else None
    return trace(astar, problem, heuristics.best(problem), limit=limit)
