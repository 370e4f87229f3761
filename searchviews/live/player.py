"""The player, and its variations: the race, the search tree and the layers."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from searchlib.algorithms.result import Result
from searchlib.algorithms.trace import Trace
from searchviews.cell_output import view_of
from searchviews.live.markup import Scene, packed, parts
from searchviews.live.widget import SceneWidget, View
from searchviews.scene import stage
from searchviews.scene.board import board_of, cell_of
from searchviews.scene.layers import split
from searchviews.scene.log import Log
from searchviews.scene.reel import Reel, search_reel
from searchviews.still.figure import Bundle, Picture, add_legend, panels, set_title
from searchviews.still.map_painter import board_size, draw_board, draw_line
from searchviews.still.show import Moment, show

Watchable = Trace[Any, Any] | Result[Any, Any]


class Player(View):
    """Plays reels in the browser, on one timeline. `still(frame)` draws a frame with matplotlib."""

    def __init__(
        self,
        reels: Sequence[Reel],
        still: Callable[[int], Picture],
        *,
        step: int | None = None,
        note: str = "",
    ) -> None:
        self.still = cache(still)
        searched = max(len(reel["order"]) for reel in reels) + 1
        walk = reels[0]["walk"]
        self.last_frame = searched + (len(walk["captions"]) if walk else 0)
        self.frame = searched if step is None else max(0, min(step, self.last_frame))
        self.scene: Scene = {"reels": list(reels), "frame": self.frame, "note": note}

    def picture(self) -> Picture:
        return self.still(self.frame)

    def _build(self) -> SceneWidget:
        return SceneWidget(self.scene)

    def html(self) -> Markup:
        """HTML that plays with no kernel. It shows a still wherever its script cannot run."""
        return Markup(parts().player(packed(self.scene), self.picture(), repr(self)))

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data, metadata = self.picture()._repr_mimebundle_()
        return data | {"text/html": str(self.html())}, metadata


@view_of.register(Trace)
def player(trace: Watchable, *, step: int | None = None, note: str = "") -> Player:
    """Play a trace, or walk a result's route. It opens after `step` expansions, or at the end."""
    log = stage.log_of(_as_trace(trace))

    def still(frame: int) -> Picture:
        move = frame - len(log.order) - 2
        return show(Moment(log, frame)) if move < 0 else _walker(log, move)

    return Player([search_reel(log)], still, step=step, note=note)


def search_tree(trace: Trace[Any, Any]) -> Player:
    """The player, with the search tree growing beside the maze or graph."""
    log = stage.log_of(_as_trace(trace))
    reel = search_reel(log, tree=True) | {"walk": None}
    forms = [False] if "names" in reel else [False, True]
    return Player([reel], lambda frame: show(*(Moment(log, frame, tree) for tree in forms)))


def race(*traces: Trace[Any, Any], names: Sequence[str] | None = None) -> Player:
    """Two to five searches side by side. Each makes one expansion a frame."""
    if not 2 <= len(traces) <= 5:
        raise ValueError(f"A race takes two to five traces, not {len(traces)}.")
    if names is not None and len(names) != len(traces):
        raise ValueError(f"Give a name for each of the {len(traces)} traces, or none.")
    logs = [stage.log_of(_as_trace(trace)) for trace in traces]
    reels = [search_reel(log) | {"walk": None, "tables": None} for log in logs]
    for reel, name in zip(reels, names or (), strict=False):
        reel["title"] = name
    return Player(reels, lambda frame: show(*(Moment(log, frame) for log in logs), titles=names))


def layers(trace: Trace[Any, Any]) -> Player:
    """The player, with a small map for each set of targets left, or for each band of fuel."""
    log = stage.log_of(_as_trace(trace))
    return Player([search_reel(log, layered=True)], lambda frame: _layered(Moment(log, frame)))


def _as_trace(thing: Watchable) -> Trace[Any, Any]:
    if isinstance(thing, Result):
        return Trace(thing.problem, thing.name, result=thing)
    if not isinstance(thing, Trace):
        raise TypeError(f"Expected a trace, as in sl.trace(sl.bfs, problem), not {thing!r}.")
    return thing


def _walker(log: Log, move: int) -> Picture:
    problem: Any = log.trace.problem
    states = log.trace.result.states[: move + 1] if log.trace.result else []
    figure, [ax] = panels(1, board_size(problem.layout))
    board = board_of(problem).at(states[-1])
    draw_board(ax, board)
    draw_line(ax, list(map(cell_of, states)), board.theme.route)
    set_title(ax, text := f"{log.trace.name}: move {move}")
    add_legend(figure)
    return Picture(figure, text)


def _layered(moment: Moment) -> Picture:
    log, step = moment.log, min(moment.step, len(moment.log.order))
    shown, of_entry, notice = split(log)
    groups = log.order[:step], log.waiting(step)
    route = log.route() if moment.is_over else []
    figure, axes = panels(len(shown), board_size(shown[0].board.layout), title_lines=1)
    facts = [f"{moment} {notice}".strip()]
    for i, (layer, ax) in enumerate(zip(shown, axes, strict=True)):
        done, waiting = (
            [cell_of(e.state) for e in group if of_entry[e.number] == i] for group in groups
        )
        draw_board(ax, layer.board, expanded=done, frontier=waiting)
        for here, there in pairwise(route):
            if of_entry[here.number] == i:
                draw_line(ax, [cell_of(here.state), cell_of(there.state)], layer.board.theme.route)
        facts.append(f"{layer.title}: {len(done):,} expanded")
        set_title(ax, facts[-1])
    figure.suptitle(
        facts[0], y=1 + 0.3 / figure.get_figheight(), va="bottom", size=10, weight="bold"
    )
    add_legend(figure)
    return Picture(figure, "\n".join(facts))
