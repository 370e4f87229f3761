"""Sliding tiles: a board, a route as a strip of boards, and a slider that plays one."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from searchlib.algorithms.result import Result
from searchlib.problems.tiles import TileProblem, Tiles
from searchviews.live.controls import Controls
from searchviews.scene import palette
from searchviews.still.figure import (
    WIDTH,
    Picture,
    add_legend,
    legend_key,
    panels,
    points_per_unit,
    set_title,
)
from searchviews.still.show import draw, draw_route, size_of

TILE = 0.5  # inches
GAP = 0.8  # between boards, in tiles
MOST_BOARDS = 5  # in the picture of a route


def slide_tiles(result: Result[Tiles, str]) -> Controls:
    """The board beside its goal, with a slider for the moves of a route."""
    problem = getattr(result, "problem", None)
    if not isinstance(problem, TileProblem) or not isinstance(result, Result):
        raise TypeError("Expected the result of a search on a TileProblem.")
    states = result.states or [problem.start]

    def after(move: int) -> Picture:
        figure, [ax] = panels(1, _size(problem))
        _draw_boards(ax, problem, [(f"move {move}", states[move]), ("goal", problem.goal)])
        set_title(ax, repr(result))
        add_legend(figure)
        return Picture(figure, f"{result}. After {move} moves: {states[move]}")

    return Controls(after, move=range(len(states)))


@size_of.register
def _size(problem: TileProblem) -> tuple[float, float]:
    rows, cols = problem.shape
    across = MOST_BOARDS * (cols + GAP)
    tile = min(TILE, WIDTH / across)
    return tile * across, tile * (rows + GAP)


@draw.register
def _draw_problem(problem: TileProblem, ax: Axes) -> None:
    _draw_boards(ax, problem, [("start", problem.start), ("goal", problem.goal)])


@draw_route.register
def _draw_route(problem: TileProblem, ax: Axes, result: Result[Any, Any]) -> None:
    states = result.states or [problem.start]
    moves = np.linspace(0, len(states) - 1, min(len(states), MOST_BOARDS)).round().astype(int)
    boards = [(f"move {move}" if move else "start", states[move]) for move in moves]
    _draw_boards(ax, problem, boards)


def _draw_boards(ax: Axes, problem: TileProblem, boards: list[tuple[str, Tiles]]) -> None:
    rows, cols = problem.shape
    right = len(boards) * (cols + GAP) - GAP
    ax.set(xlim=(-0.15, right + 0.15), ylim=(rows + GAP - 0.15, -0.15), aspect="equal")
    size = points_per_unit(ax)
    for number, (label, tiles) in enumerate(boards):
        x = number * (cols + GAP)
        _rounded(ax, (x - 0.07, -0.07), cols + 0.14, rows + 0.14, palette.PLAIN.wall)
        ax.text(x + cols / 2, rows + 0.2, label, size=min(9, size / 2), ha="center", va="top")
        for place, tile in enumerate(tiles):
            if tile:
                row, col = divmod(place, cols)
                colour = palette.EXPANDED if tile == problem.goal[place] else palette.FRONTIER
                _rounded(ax, (x + col + 0.04, row + 0.04), 0.92, 0.92, colour)
                ax.text(
                    x + col + 0.5, row + 0.5, str(tile), size=0.45 * size, weight="bold",
                    color=palette.INK, ha="center", va="center_baseline",
                )  # fmt: skip
    legend_key(ax, "in its place", palette.EXPANDED)
    legend_key(ax, "out of place", palette.FRONTIER)


def _rounded(ax: Axes, at: tuple[float, float], width: float, height: float, colour: str) -> None:
    ax.add_patch(FancyBboxPatch(at, width, height, "round,pad=0,rounding_size=0.12", color=colour))
