"""The heuristic map: h, the true cost to go, and the gap between them, cell by cell."""

from dataclasses import replace
from functools import cache
from math import inf, nan
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize, to_hex, to_rgb

from searchlib.algorithms.audit import Audit, audit
from searchlib.algorithms.problem import TOLERANCE, Heuristic
from searchlib.algorithms.result import format_cost
from searchlib.maps.moves import Cell, Grid
from searchlib.problems.tour import TourProblem
from searchviews.live.player import Player
from searchviews.scene import palette
from searchviews.scene.board import MOST_LABELLED, Board, MapProblem, board_of, cell_of
from searchviews.scene.reel import blank_reel
from searchviews.still.figure import Picture, add_legend, panels, set_title
from searchviews.still.map_painter import board_size, draw_board


class Heat(NamedTuple):
    title: str
    values: Grid  # nan where no state was seen
    scale: ScalarMappable
    board: Board


def heuristic_map(problem: MapProblem, h: Heuristic[Any]) -> Player:
    """Three heat maps, with a cross wherever h is too high.

    With targets to visit, it shows one set of them: that of the audit's overestimate, or else the
    start's. With fuel, it shows each cell with the fullest tank that reaches it.
    """
    if not isinstance(problem, MapProblem):
        raise TypeError("A heuristic map needs a problem on a map. For any other, use sl.audit.")
    report = audit(cast(Any, problem), h)
    states, board = _one_state_a_cell(report, board_of(problem))
    guess, truth = np.full(problem.layout.shape, nan), np.full(problem.layout.shape, nan)
    for cell, state in states.items():
        guess[cell] = report.estimates[state]
        seen = report.complete or report.true_costs[state] < inf
        truth[cell] = report.true_costs[state] if seen else nan
    with np.errstate(invalid="ignore"):  # infinity less infinity is no gap
        gap = truth - guess
    too_high = [(r, c) for r, c in np.argwhere(gap < -TOLERANCE).tolist()]

    costs = ScalarMappable(Normalize(0, _largest(guess, truth)), _paler("YlGnBu", 0, 0.62))
    gaps = ScalarMappable(Normalize(-_largest(gap), _largest(gap)), _paler("PuOr", 0.18, 0.82))
    crossed = replace(board, marks={"overestimate": too_high} | board.marks) if too_high else board
    heats = [
        _heat("h", guess, costs, board),
        _heat("true cost", truth, costs, board),
        _heat("true cost − h", gap, gaps, crossed),
    ]
    text = f"h is too high in {len(too_high):,} of {len(states):,} cells"
    text += "" if report.complete else " (a sample: true costs may be lower than shown)"

    reel = blank_reel("Heuristic map", text) | {
        "panels": [
            heat.board.for_browser() | {"title": heat.title, "scale": _scale(heat)}
            for heat in heats
        ],
        "numbers": [[heat.title, heat.values.astype(np.float32)] for heat in heats],
    }
    picture = cache(lambda: _picture(heats, text))
    return Player([reel], lambda frame: picture())


def _one_state_a_cell(report: Audit[Any], board: Board) -> tuple[dict[Cell, Any], Board]:
    states = list(report.estimates)
    if isinstance(report.problem, TourProblem):
        left = (report.overestimate.state if report.overestimate else report.problem.start).left
        states, board = [state for state in states if state.left == left], board.with_targets(left)
    marks = {kind: cells for kind, cells in board.marks.items() if kind != "pacman"}
    return {cell_of(state): state for state in sorted(states)}, replace(board, marks=marks)


def _heat(title: str, values: Grid, scale: ScalarMappable, board: Board) -> Heat:
    known = ~np.isnan(values)
    colours = np.where(
        board.layout.terrain[..., np.newaxis] < inf, 0.86, to_rgb(palette.PLAIN.wall)
    )
    colours[known] = scale.to_rgba(values[known])[:, :3]
    cells = np.argwhere(known & (known.size <= MOST_LABELLED)).tolist()
    labels = {(r, c): _label(values[r, c]) for r, c in cells}
    shaded = replace(board, theme=palette.PLAIN, colours=colours, labels=labels)
    return Heat(title, values, scale, shaded)


def _label(value: float) -> str:
    return format_cost(value if abs(value) < 10 else np.round(value), 1).replace("inf", "∞")


def _largest(*grids: Grid) -> float:
    return max(float(np.abs(grid[np.isfinite(grid)]).max(initial=1)) for grid in grids)


def _paler(name: str, low: float, high: float) -> Any:
    """The pale part of a colour map, on which numbers can be read."""
    return ListedColormap(colormaps[name](np.linspace(low, high, 64)))


def _scale(heat: Heat) -> dict[str, Any]:
    low, high = heat.scale.get_clim()
    stops = [to_hex(colour) for colour in heat.scale.cmap(np.linspace(0, 1, 7)).tolist()]
    return {"low": format_cost(low, 1), "high": format_cost(high, 1), "stops": stops}


def _picture(heats: list[Heat], text: str) -> Picture:
    figure, axes = panels(3, board_size(heats[0].board.layout), cols=3)
    for heat, ax in zip(heats, axes, strict=True):
        draw_board(ax, heat.board)
        set_title(ax, heat.title)
        inch = 1 / figure.get_figheight()
        bar = ax.inset_axes((0.1, -0.24 * inch, 0.8, 0.08 * inch))
        figure.colorbar(heat.scale, cax=bar, orientation="horizontal").ax.tick_params(labelsize=8)
    figure.suptitle(text, y=1 + 0.3 * inch, va="bottom", size=10, weight="bold")
    add_legend(figure, drop=0.42)
    return Picture(figure, text)
