"""Drawing a map with matplotlib. Cell (row, col) is the unit square around x = col, y = row."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from math import inf
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from searchlib.maps.chess import column_name
from searchlib.maps.layout import Layout
from searchlib.maps.moves import Cell
from searchviews.scene import palette
from searchviews.scene.board import GLYPHS, TARGETS, Board
from searchviews.still.figure import legend_key, points_per_unit

PACMAN = Path.wedge(32, 328)
_HEM = [(-1, -1), (-0.5, -0.6), (0, -1), (0.5, -0.6), (1, -1), (1, 0)]
GHOST = Path([*((np.cos(a), np.sin(a)) for a in np.linspace(0, np.pi, 16)), *_HEM], closed=True)
EYES = Path.make_compound_path(*(Path.circle((x, 0.2), 0.26) for x in (-0.38, 0.38)))

# For each kind of mark: its shape, its size in cells, its colour, and the fewest points across.
STYLES: dict[str, tuple[str | Path, float, str, float]] = {
    "threat": ("X", 0.42, palette.RED, 0),
    "station": ("P", 0.95, palette.PINK, 7),
    "goal": ("*", 1.1, palette.GREEN, 12),
    "exit": ("*", 1.1, palette.GREEN, 9),
    "pellet": ("o", 0.3, "#ffe2b0", 0),
    "capsule": ("o", 0.55, "#ffe2b0", 0),
    "corner": ("D", 0.42, "#ffe2b0", 4),
    "ghost": (GHOST, 0.8, palette.PINK, 5),
    "pacman": (PACMAN, 0.85, palette.YELLOW, 6),
    "start": ("o", 0.7, palette.BLUE, 7),
    "king": ("o", 0.92, palette.BLUE, 7),
    "overestimate": ("X", 0.5, palette.INK, 0),
}
LEGEND = {"threat": "threatened", "pacman": "Pacman", "king": "our king"}


def board_size(layout: Layout) -> tuple[float, float]:
    """Inches: a small map has large cells, up to a point."""
    rows, cols = layout.shape
    cell = min(0.42, 6.6 / cols, 4.2 / rows)
    return cols * cell, rows * cell


def draw_board(
    ax: Axes, board: Board, *, expanded: Sequence[Cell] = (), frontier: Collection[Cell] = ()
) -> None:
    """A map and its marks, shaded by how often a search expanded each cell."""
    (rows, cols), theme = board.layout.shape, board.theme
    colours, counts = board.colours.copy(), np.zeros((rows, cols), int)
    np.add.at(counts.ravel(), board.numbers(expanded), 1)
    waiting = np.zeros((rows, cols), bool)
    waiting.ravel()[board.numbers(frontier)] = True
    for label, cells, colour in [
        ("expanded", counts == 1, theme.expanded),
        ("expanded again", counts > 1, theme.repeated),
        ("frontier", waiting & (counts == 0), theme.frontier),
    ]:
        if cells.any():  # a tint, so that terrain shows through it
            colours[cells] = to_rgb(colour) + 0.6 * (colours[cells] - to_rgb(theme.floor))
            legend_key(ax, label, colour, *(("o", theme.ink) if label == "frontier" else ()))
    ax.imshow(colours.clip(0, 1), interpolation="nearest" if max(rows, cols) < 700 else None)
    ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5))
    _frame(ax, board.layout)

    size = points_per_unit(ax)
    if size >= 5:
        rings = np.nonzero(waiting)[::-1]
        ax.plot(*rings, "o", ms=0.62 * size, mfc="none", mec=theme.ink, mew=0.6, alpha=0.6)
    longest = max(map(len, board.labels.values()), default=1)
    if size >= max(8, 3.8 * longest):
        covered = {cell for kind, cells in board.marks.items() for cell in cells}
        for (r, c), text in board.labels.items():
            if (r, c) not in covered:
                ax.text(
                    c,
                    r,
                    text,
                    size=min(10, size / max(1.7, 0.7 * longest)),
                    zorder=4,
                    color=theme.ink,
                    ha="center",
                    va="center_baseline",
                )
    for kind, places in board.marks.items():
        draw_marks(ax, kind, places)
    for (r, c), piece in board.layout.enemies:
        shrink = 0.85 if len(GLYPHS[piece]) == 1 else 0.52
        ax.text(
            c,
            r,
            GLYPHS[piece],
            size=size * shrink,
            ha="center",
            va="center_baseline",
            weight="bold",
            zorder=5,
            path_effects=[withStroke(linewidth=2, foreground="w")],
        )


def draw_marks(ax: Axes, kind: str, cells: Collection[Cell], colour: str = "") -> None:
    shape, share, usual, least = STYLES[kind]
    size = max(share * points_per_unit(ax), least)
    ys, xs = np.array(list(cells)).reshape(-1, 2).T
    team = kind == "pacman" and len(cells) > 1 and not colour
    fills = [palette.AGENTS[i % len(palette.AGENTS)] for i in range(len(cells))] if team else None
    if team:  # agents take their turns by column, then from the bottom up
        ys, xs = np.array(sorted(cells, key=lambda cell: (cell[1], -cell[0]))).T
    edge = (
        "white"
        if least and shape in ("*", "o", "P")
        else palette.GREY
        if kind in TARGETS
        else "none"
    )
    ax.scatter(
        xs,
        ys,
        size**2,
        fills or colour or usual,
        marker=shape,
        edgecolors=edge,
        linewidths=0.6,
        zorder=5,
        clip_on=False,
    )
    if kind == "ghost":
        ax.scatter(xs, ys, (0.64 * size) ** 2, "white", marker=EYES, linewidths=0, zorder=5)
    if kind == "king":
        for x, y in zip(xs, ys, strict=True):
            ax.text(
                x, y, "♚", size=0.8 * size, color="w", ha="center", va="center_baseline", zorder=6
            )
    if len(cells):
        ax.plot(
            [],
            [],
            linestyle="",
            marker=shape,
            color=colour or usual,
            mec=palette.GREY,
            mew=0.5,
            markersize=6 if kind == "pellet" else 9,
            label=LEGEND.get(kind, kind),
        )


def draw_line(
    ax: Axes, cells: Sequence[Cell], colour: str, label: str = "route", style: str = "-"
) -> None:
    """A walk. One that comes back on itself keeps to the right, so that both ways show."""
    points = np.array(cells, float).reshape(-1, 2)[:, ::-1]
    doubles_back = len(set(cells)) < len(cells)
    if doubles_back:
        points = np.array(
            [
                end + (b - a)[::-1] * (-0.17, 0.17) + (b - a) * inward
                for a, b in pairwise(points)
                for end, inward in ((a, 0.25), (b, -0.25))
            ]
        )
    width = np.clip(points_per_unit(ax) * (0.1 if doubles_back else 0.16), 1.2, 3)
    ax.plot(*points.T, style, color=colour, lw=width, solid_capstyle="round", label=label, zorder=3)


def draw_tag(ax: Axes, at: tuple[float, float], text: str, lift: float = 0) -> None:
    """A short text on a white tag, at a (row, col) or `lift` cells above it."""
    box = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": palette.GREY, "lw": 0.5}
    size = np.clip(0.45 * points_per_unit(ax), 6.5, 9.5)
    ax.text(
        at[1],
        at[0] - lift,
        text,
        size=size,
        color=palette.INK,
        ha="center",
        va="center",
        bbox=box,
        zorder=8,
        parse_math=False,
    )


def _frame(ax: Axes, layout: Layout) -> None:
    rows, cols = layout.shape
    ax.set_axis_on()
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_color(palette.GREY)
    size = points_per_unit(ax)
    if layout.format == "king" and size >= 7:
        ax.set_xticks(range(cols), list(map(column_name, range(cols))))
        ax.set_yticks(range(rows))
        ax.tick_params(length=0, pad=2, labelsize=min(8, 0.7 * size), labelcolor=palette.GREY)
        if (layout.terrain == inf).any():
            legend_key(ax, "obstacle", palette.CHESS.wall)
    elif layout.format == "pacman" and size >= 4:
        walls = layout.terrain == inf
        style: dict[str, Any] = {
            "colors": palette.PACMAN.edge,
            "lw": min(1.6, size / 11),
            "zorder": 1,
        }
        ys, xs = np.nonzero(walls[:, 1:] != walls[:, :-1])
        ax.vlines(xs + 0.5, ys - 0.5, ys + 0.5, capstyle="round", **style)
        ys, xs = np.nonzero(walls[1:] != walls[:-1])
        ax.hlines(ys + 0.5, xs - 0.5, xs + 0.5, capstyle="round", **style)
    elif size >= 8:
        ax.hlines(
            np.arange(rows) - 0.5, -0.5, cols - 0.5, palette.GREY, lw=0.4, alpha=0.3, zorder=1
        )
        ax.vlines(
            np.arange(cols) - 0.5, -0.5, rows - 0.5, palette.GREY, lw=0.4, alpha=0.3, zorder=1
        )
