"""A map as something to draw: a colour for each cell, and the marks that stand on them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from searchlib.algorithms.result import format_cost
from searchlib.maps.chess import column_name
from searchlib.maps.layout import Layout
from searchlib.maps.moves import Cell
from searchlib.problems.corners import CornersProblem
from searchlib.problems.fuel import FuelProblem
from searchlib.problems.ghosts import GhostProblem
from searchlib.problems.king import KingProblem
from searchlib.problems.maze import MazeProblem
from searchlib.problems.tour import TourProblem
from searchviews.scene import palette

MapProblem = MazeProblem | TourProblem | FuelProblem
TARGETS = ("pellet", "corner", "ghost")  # the marks that vanish once they are visited
MOST_LABELLED = 64 * 64  # on a larger map, no cell has room for text
GLYPHS = {
    "King": "♚", "Queen": "♛", "Rook": "♜", "Bishop": "♝", "Knight": "♞",
    "Ferz": "F", "Princess": "♝♞", "Empress": "♜♞",
}  # fmt: skip


@dataclass(frozen=True)
class Board:
    layout: Layout
    theme: palette.Theme
    colours: NDArray[np.float64]  # rows × cols × RGB, from 0 to 1
    marks: dict[str, Collection[Cell]]  # where each kind of thing stands, in the order of drawing
    labels: dict[Cell, str] = field(default_factory=dict)

    def at(self, state: Any) -> "Board":
        """The board as it is in one state: the walker moved, and visited targets gone."""
        board = self.with_targets(state.left) if hasattr(state, "left") else self
        walker = {kind: [cell_of(state)] for kind in ("pacman", "king") if kind in self.marks}
        return replace(board, marks=board.marks | walker)

    def with_targets(self, left: Collection[Cell]) -> "Board":
        kept = {kind: [c for c in self.marks.get(kind, ()) if c in left] for kind in TARGETS}
        return replace(self, marks={k: kept.get(k, cells) for k, cells in self.marks.items()})

    def numbers(self, cells: Collection[Cell]) -> NDArray[np.int32]:
        """The browser numbers cells row by row."""
        return np.array([r * self.layout.shape[1] + c for r, c in cells], np.int32)

    def for_browser(self) -> dict[str, Any]:
        rows, cols = self.layout.shape
        labels = self.labels if rows * cols <= MOST_LABELLED else {}
        chess = self.layout.format == "king"
        return {
            "type": "board",
            "rows": rows,
            "cols": cols,
            "theme": self.theme._asdict() | {"agents": palette.AGENTS},
            "colours": (self.colours * 255).round().astype(np.uint8),
            "terrain": self.layout.terrain.astype(np.float32),
            "marks": [[kind, self.numbers(cells)] for kind, cells in self.marks.items()],
            "labels": [[r * cols + c, text] for (r, c), text in labels.items()],
            "pieces": [
                [r * cols + c, GLYPHS[piece], piece] for (r, c), piece in self.layout.enemies
            ],
            "files": [column_name(col) for col in range(cols)] if chess else None,
        }


def cell_of(state: Any) -> Cell:
    cell: Cell = getattr(state, "cell", state)
    return cell


def board_of(thing: Layout | MapProblem) -> Board:
    """A problem's board shows what matters to that problem; a layout's shows everything."""
    layout = thing if isinstance(thing, Layout) else thing.layout
    theme = {"pacman": palette.PACMAN, "king": palette.CHESS}.get(layout.format, palette.PLAIN)
    priced = (layout.terrain != 1) & (layout.terrain < inf) & (layout.terrain.size <= MOST_LABELLED)
    labels = {(r, c): format_cost(layout.terrain[r, c], 1) for r, c in np.argwhere(priced).tolist()}
    return Board(layout, theme, _colours(layout, theme), _marks(thing, layout), labels)


def _marks(thing: Layout | MapProblem, layout: Layout) -> dict[str, Collection[Cell]]:
    walker = {"pacman": "pacman", "king": "king"}.get(layout.format, "start")
    marks: dict[str, Collection[Cell]]
    if isinstance(thing, CornersProblem):
        marks = {"corner": sorted(thing.targets)}
    elif isinstance(thing, GhostProblem):
        marks = {"exit": layout.goals, "ghost": layout.ghosts}
    elif isinstance(thing, TourProblem):
        marks = {"pellet": sorted(thing.targets)}
    elif isinstance(thing, MazeProblem) and not isinstance(thing, KingProblem):
        marks = {"goal": sorted(thing.goals)}
    else:
        marks = {
            "threat": sorted(layout.threats),
            "station": layout.stations,
            "exit" if layout.format == "pacman" else "goal": layout.goals,
            "pellet": layout.pellets,
            "capsule": layout.capsules,
            "ghost": layout.ghosts,
        }
    marks[walker] = layout.starts if isinstance(thing, Layout) else [cell_of(thing.start)]
    return {kind: cells for kind, cells in marks.items() if cells}


def _colours(layout: Layout, theme: palette.Theme) -> NDArray[np.float64]:
    terrain, walls = layout.terrain, layout.terrain == inf
    colours = np.full((*layout.shape, 3), palette.rgb(theme.floor))
    if layout.format == "king":
        colours[np.indices(layout.shape).sum(axis=0) % 2 == 1] = palette.rgb(palette.DARK_SQUARE)
    costs = np.where(walls, 1, np.maximum(terrain, 1))
    roughness = 0.62 * np.log(costs) / np.log(max(9, costs.max()))
    colours += roughness[..., np.newaxis] * (np.array(palette.rgb(theme.rough)) - colours)
    colours[walls] = palette.rgb(theme.wall)
    return colours
