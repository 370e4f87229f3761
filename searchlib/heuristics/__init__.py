"""Guesses at the cost to go. Each takes a problem, and returns a function of one of its states."""

from searchlib.heuristics.choice import best, zero
from searchlib.heuristics.geometric import chebyshev, euclidean, manhattan, octile
from searchlib.heuristics.tiles import (
    linear_conflict,
    misplaced_tiles,
    pattern_database,
    tile_distance,
)
from searchlib.heuristics.tours import (
    every_order,
    farthest_pair,
    farthest_target,
    nearest_chain,
    spanning_tree,
)

__all__ = [
    "best",
    "chebyshev",
    "euclidean",
    "every_order",
    "farthest_pair",
    "farthest_target",
    "linear_conflict",
    "manhattan",
    "misplaced_tiles",
    "nearest_chain",
    "octile",
    "pattern_database",
    "spanning_tree",
    "tile_distance",
    "zero",
]
