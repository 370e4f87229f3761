"""A small, readable library for learning search.

>>> import searchlib as sl
>>> problem = sl.MazeProblem(sl.parse("R.3.G"))
>>> sl.astar(problem, sl.heuristics.best(problem))
A*: cost 6, 4 expanded

The names below, and those that `searchlib.heuristics` and `searchlib.views` list, are kept from
one release to the next. The modules behind them are there to be read, and may change.
"""

from searchlib import heuristics
from searchlib.algorithms.audit import audit
from searchlib.algorithms.limits import SearchLimit
from searchlib.algorithms.problem import Problem
from searchlib.algorithms.result import Result
from searchlib.algorithms.search import astar, bfs, dfs, greedy, ucs
from searchlib.algorithms.trace import trace
from searchlib.maps.layout import Layout
from searchlib.maps.reading import load, parse
from searchlib.maps.source import LayoutError
from searchlib.problems.corners import CornersProblem
from searchlib.problems.food import FoodProblem
from searchlib.problems.fuel import FuelProblem
from searchlib.problems.ghosts import GhostProblem
from searchlib.problems.graph import Edge, GraphProblem
from searchlib.problems.king import KingProblem
from searchlib.problems.maze import MazeProblem

__all__ = [
    "CornersProblem",
    "Edge",
    "FoodProblem",
    "FuelProblem",
    "GhostProblem",
    "GraphProblem",
    "KingProblem",
    "Layout",
    "LayoutError",
    "MazeProblem",
    "Problem",
    "Result",
    "SearchLimit",
    "astar",
    "audit",
    "bfs",
    "dfs",
    "greedy",
    "heuristics",
    "load",
    "parse",
    "trace",
    "ucs",
]
