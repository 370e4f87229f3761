"""Guesses for sliding tiles. Each is consistent, and at least as high as the one before it."""

from bisect import bisect
from functools import lru_cache
from operator import getitem

from searchlib.algorithms.problem import Heuristic
from searchlib.maps.moves import Cell
from searchlib.problems.tiles import TileProblem, Tiles


def misplaced_tiles(problem: TileProblem) -> Heuristic[Tiles]:
    """How many tiles are out of place: exact if a tile could jump anywhere."""
    homes, cols = _homes(problem), problem.shape[1]
    return lambda tiles: sum(homes[t] != divmod(place, cols) for place, t in enumerate(tiles) if t)


def tile_distance(problem: TileProblem) -> Heuristic[Tiles]:
    """Each tile's rows plus columns from home: exact if tiles could slide through each other."""
    homes, (rows, cols) = _homes(problem), problem.shape
    away = [  # for each place, how far from home each tile would be there; the gap is no tile
        [0] + [abs(row - r) + abs(col - c) for r, c in homes[1:]]
        for row in range(rows)
        for col in range(cols)
    ]
    return lambda tiles: sum(map(getitem, away, tiles))


def linear_conflict(problem: TileProblem) -> Heuristic[Tiles]:
    """Tile distance, plus 2 for each tile that must leave its home line to let others pass."""
    distance, homes, (rows, cols) = tile_distance(problem), _homes(problem), problem.shape

    @lru_cache(maxsize=50_000)
    def must_leave(line: Tiles, axis: int, number: int) -> int:
        at_home = [homes[tile] for tile in line if tile and homes[tile][axis] == number]
        return len(at_home) - _longest_in_order(at_home)

    def h(tiles: Tiles) -> float:
        across = sum(must_leave(tiles[r * cols : (r + 1) * cols], 0, r) for r in range(rows))
        down = sum(must_leave(tiles[c::cols], 1, c) for c in range(cols))
        return distance(tiles) + 2 * (across + down)

    return h


def _longest_in_order(cells: list[Cell]) -> int:
    """The most cells that can stay, if those that stay must be in rising order."""
    lowest_ends: list[Cell] = []  # of a rising run of one cell, of two, and so on
    for cell in cells:
        length = bisect(lowest_ends, cell)
        lowest_ends[length : length + 1] = [cell]
    return len(lowest_ends)


def _homes(problem: TileProblem) -> list[Cell]:
    if not isinstance(problem, TileProblem):
        kind = problem.__class__.__name__
        raise TypeError(f"This heuristic is for sliding tiles, not for a {kind}.")
    return [divmod(problem.goal.index(tile), problem.shape[1]) for tile in sorted(problem.goal)]
