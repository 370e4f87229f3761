"""Pictures of layouts, problems, results and traces.

A new kind of thing registers with `draw` and `size_of`. A new kind of problem registers with
`draw`, `size_of` and `draw_route`; one that does not is drawn as the tree of its states.
"""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from searchlib.algorithms.result import Result
from searchlib.algorithms.trace import Trace
from searchlib.maps.layout import Layout
from searchlib.problems.graph import GraphProblem
from searchlib.problems.tour import TourProblem
from searchviews.scene import stage
from searchviews.scene.board import MapProblem, board_of, cell_of
from searchviews.scene.diagram import Diagram
from searchviews.scene.graph_layout import graph_diagram
from searchviews.scene.log import Log
from searchviews.scene.tree_layout import tree_diagram
from searchviews.still.figure import Picture, add_legend, panels, set_title
from searchviews.still.graph_painter import diagram_size, draw_diagram
from searchviews.still.map_painter import board_size, draw_board, draw_line, draw_tag

MOST_NUMBERED = 16  # targets that are numbered in the order of their visits


class Moment(NamedTuple):
    """A search after some of its steps; past the last one, with its route."""

    log: Log
    step: int
    tree: bool = False  # drawn as its search tree, whatever the problem

    @property
    def is_over(self) -> bool:
        return self.step > len(self.log.order) and not self.log.cut

    def __repr__(self) -> str:
        trace, step = self.log.trace, min(self.step, len(self.log.order))
        if self.tree:
            return f"Search tree: {sum(e.born <= step for e in self.log.entries):,} routes"
        if self.step > step:
            return f"{trace} {self.log.notice}".strip()
        return f"{trace.name}: {step:,} expanded, {len(self.log.waiting(step)):,} waiting"


def show(*things: object, titles: Sequence[str] | None = None, cols: int | None = None) -> Picture:
    """Layouts, problems, results, traces or audits, side by side in one picture."""
    if not things or (titles is not None and len(titles) != len(things)):
        raise ValueError("Give one or more things to show, and a title for each or for none.")
    things = tuple(end_of(thing) if isinstance(thing, Trace) else thing for thing in things)
    facts = list(map(caption, things))
    shown = facts
    if titles is not None:
        shown = [
            f"{title}\n{fact}" if isinstance(thing, Result | Moment) else title
            for title, fact, thing in zip(titles, facts, things, strict=True)
        ]
        facts = [f"{title}: {fact}" for title, fact in zip(titles, facts, strict=True)]
    widths, heights = zip(*map(size_of, things), strict=True)
    lines = 1 + max(len(title.splitlines()) for title in shown)
    figure, axes = panels(len(things), (max(widths), max(heights)), cols=cols, title_lines=lines)
    for thing, title, ax in zip(things, shown, axes, strict=True):
        draw(thing, ax)
        set_title(ax, title)
    add_legend(figure)
    return Picture(figure, "\n".join(facts))


def filmstrip(trace: Trace[Any, Any], steps: Sequence[int], *, cols: int | None = None) -> Picture:
    """One search, after each of these numbers of expansions."""
    log = stage.log_of(trace)
    return show(*(Moment(log, step) for step in steps), cols=cols)


def end_of(trace: Trace[Any, Any]) -> Moment:
    log = stage.log_of(trace)
    return Moment(log, len(log.order) + 1)


def caption(thing: object) -> str:
    """A repr, unless that is only an address."""
    has_own = type(thing).__repr__ is not object.__repr__
    return repr(thing) if has_own else f"{type(thing).__name__}: the states nearest the start"


@singledispatch
def size_of(thing: Any) -> tuple[float, float]:
    """The inches that a thing would like."""
    if isinstance(thing, Layout | MapProblem):
        return board_size(thing if isinstance(thing, Layout) else thing.layout)
    if isinstance(thing, Moment) and _is_tree(thing):
        return diagram_size(_tree(thing))
    if isinstance(thing, Moment):
        return size_of(thing.log.trace.problem)
    if isinstance(thing, Result):
        as_chain = draw_route.dispatch(type(thing.problem)) is draw_route.dispatch(object)
        if as_chain and not stage.has_stage(thing.problem):
            return diagram_size(chain_diagram(thing.states or [thing.problem.start]))
        return size_of(thing.problem)
    return diagram_size(_diagram(thing))


@singledispatch
def draw(thing: Any, ax: Axes) -> None:
    if isinstance(thing, Layout | MapProblem):
        draw_board(ax, board_of(thing))
    elif isinstance(thing, Result):
        draw_route(thing.problem, ax, thing)
    else:
        draw_diagram(ax, _diagram(thing))


@singledispatch
def draw_route(problem: Any, ax: Axes, result: Result[Any, Any]) -> None:
    if isinstance(problem, MapProblem):
        draw_board(ax, board_of(problem))
        _draw_walk(ax, problem, result)
    elif stage.on_graph(problem):
        links = stage.link_numbers(problem)
        draw_diagram(ax, graph_diagram(problem), route={links[edge] for edge in result.actions})
    else:
        chain = chain_diagram(result.states or [problem.start])
        draw_diagram(ax, chain, route=range(1, len(chain.boxes)))


@draw.register
def _draw_moment(moment: Moment, ax: Axes) -> None:
    log, problem = moment.log, moment.log.trace.problem
    step = min(moment.step, len(log.order))
    done, waiting = log.order[:step], log.waiting(step)
    result = log.trace.result if moment.is_over else None
    if _is_tree(moment):
        status = {e.number: "replaced" if e.born <= step else "hidden" for e in log.entries}
        status |= {e.number: "expanded" for e in done} | {e.number: "frontier" for e in waiting}
        route = {entry.number for entry in log.route()} if result else set()
        draw_diagram(ax, _tree(moment), status, route)
    elif isinstance(problem, GraphProblem):
        number, links = (
            {node: i for i, node in enumerate(problem.nodes)},
            stage.link_numbers(problem),
        )
        status = {number[e.state]: "expanded" for e in done}
        status |= {number[e.state]: "frontier" for e in waiting}
        route = {links[edge] for edge in result.actions} if result else set()
        draw_diagram(
            ax, stage.annotated_graph(problem, stage.heuristic_of(log.trace)), status, route
        )
    elif isinstance(problem, MapProblem):
        board = board_of(problem)
        expanded, frontier = ([cell_of(e.state) for e in entries] for entries in (done, waiting))
        draw_board(ax, board, expanded=expanded, frontier=frontier)
        if result:
            _draw_walk(ax, problem, result)
        elif done and log.frontier is not None and not moment.is_over:
            cells = [cell_of(entry.state) for entry in done[-1].path()]
            draw_line(ax, cells, board.theme.ink, "route to the current state")


def chain_diagram(states: Sequence[object], most: int = 12) -> Diagram:
    """States one after another. A long chain is shown by its two ends."""
    names = list(map(str, states))
    if len(names) > most:
        names[most // 2 : -(most // 2) + 1] = [f"{len(names) - most + 1:,} more"]
    return tree_diagram([None, *range(len(names) - 1)], names, 700)


def _draw_walk(ax: Axes, problem: MapProblem, result: Result[Any, Any]) -> None:
    cells = list(map(cell_of, result.states))
    if cells:
        draw_line(ax, cells, board_of(problem).theme.route)
    if isinstance(problem, TourProblem) and 1 < len(problem.targets) <= MOST_NUMBERED:
        visits = [cell for cell in dict.fromkeys(cells) if cell in problem.targets]
        for number, (row, col) in enumerate(visits, 1):
            draw_tag(ax, (row - 0.5, col + 0.5), str(number))


def _is_tree(moment: Moment) -> bool:
    return moment.tree or not stage.has_stage(moment.log.trace.problem)


def _tree(moment: Moment) -> Diagram:
    return stage.search_tree_diagram(moment.log, 420 if moment.tree else 700)


def _diagram(problem: Any) -> Diagram:
    if not hasattr(problem, "successors"):
        kinds = "a layout, a problem, a result, a trace or an audit"
        raise TypeError(f"Cannot draw a {type(problem).__name__}. Give {kinds}.")
    return graph_diagram(problem) if stage.on_graph(problem) else stage.first_states(problem)
