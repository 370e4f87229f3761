"""What `solve` and `compare` share: from a file to a problem, and from a name to a search."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from searchlib import heuristics
from searchlib.algorithms.result import Result
from searchlib.algorithms.search import astar, bfs, dfs, greedy, ucs
from searchlib.heuristics import tiles
from searchlib.maps.layout import Layout
from searchlib.maps.moves import Cell
from searchlib.maps.reading import load
from searchlib.problems.fuel import FuelProblem
from searchlib.problems.kinds import PROBLEMS, Puzzle, tell_puzzle
from searchlib.problems.king import KingProblem
from searchlib.problems.tour import TourProblem
from searchlib.solvers.ghosts import fixed_order_tour
from searchlib.solvers.legs import Search, run
from searchlib.solvers.meta_graph import meta_graph_search

SEARCHES: dict[str, Search] = {
    "dfs": dfs, "bfs": bfs, "ucs": ucs, "dijkstra": ucs, "greedy": greedy, "a-star": astar,
    "astar": astar,
}  # fmt: skip
HEURISTICS = {
    name.replace("_", "-"): make
    for name in heuristics.__all__
    if (make := getattr(heuristics, name)).__module__ != tiles.__name__  # no file holds tiles
}
FILE_HELP = "a map file, or the name of a bundled layout"


def add_puzzle_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--problem", **one_of(PROBLEMS, "the puzzle, by default told from the file", "KIND"))
    add("--heuristic", **one_of(HEURISTICS, "for greedy and A*"))
    add("--no-diagonal", action="store_true", help="allow only the four straight moves")
    add("--start", type=_cell, metavar="ROW,COL", help="in a maze; from 0,0 at the top left")
    add("--goal", type=_cell, metavar="ROW,COL", action="append", help="in a maze; may be repeated")
    add("--fixed-order", action="store_true", help="visit targets row by row, a search a leg")
    add("--limit", type=positive, metavar="N", help="the most states that a search may hold")
    add("--plot", type=_png, metavar="OUT.png", help="save a picture")


def one_of(choices: dict[str, Any], meaning: str, metavar: str = "NAME") -> dict[str, Any]:
    """The settings of an option that takes a name, in any case and with - or _."""
    return {
        "choices": list(choices),
        "type": lambda name: name.lower().replace("_", "-"),
        "metavar": metavar,
        "help": f"{meaning}: %(choices)s",
    }


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"give a whole number from 1 up, not {text!r}")
    return int(text)


def _cell(text: str) -> Cell:
    try:
        row, col = map(int, text.strip("() ").split(","))
    except ValueError:
        raise ArgumentTypeError(f"give a row and a column, such as 3,12, not {text!r}") from None
    return row, col


def _png(text: str) -> Path:
    if (path := Path(text)).suffix.lower() != ".png" or not path.parent.is_dir():
        raise ArgumentTypeError(f"give a .png file in a folder that exists, not {text!r}")
    return path


def read_puzzle(file: str, args: Namespace) -> tuple[str, Puzzle]:
    """The kind of puzzle in a file, and its problem."""
    layout = load(file)
    kind = args.problem or tell_puzzle(layout)
    if fault := _fault(layout, kind, args):
        raise ValueError(f"{file}: {fault}")
    options: dict[str, Any] = {"start": args.start, "goal": args.goal} if kind == "maze" else {}
    if args.no_diagonal and kind in ("maze", "fuel"):
        options["diagonal"] = "never"
    try:
        return kind, PROBLEMS[kind](layout, **options)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def _fault(layout: Layout, kind: str, args: Namespace) -> str | None:
    """Why the options do not suit this layout, in the command line's own words."""
    if layout.format == "king" and (kind != "king" or args.no_diagonal):
        return "a King's maze has its own rules, start and goals. Leave out the options for others."
    if kind != "maze" and (args.start or args.goal):
        return f"--start and --goal are for a maze, not for {kind}. Add --problem maze."
    if args.fixed_order and kind not in ("ghosts", "food", "corners"):
        return f"--fixed-order is for ghosts, food and corners, not for {kind}."
    if len(layout.starts) > 1 and not args.start:
        return "several Pacmen make a team game. Use searchlib play."
    if kind == "fuel" and layout.format == "grid" and layout.capacity is None:
        return "there is no tank. Put its size on line 1."
    if kind == "maze" and not (layout.starts or args.start):
        return "the map has no start. Give --start ROW,COL and --goal ROW,COL."
    if kind == "maze" and not (layout.goals or layout.pellets or args.goal):
        return "the map has no goal. Give --goal ROW,COL."
    return None


def run_search(search: Search, problem: Puzzle, args: Namespace) -> Result[Any, Any]:
    """One of the five searches, run in the way that this puzzle calls for."""

    def heuristic(leg: Puzzle) -> Any:
        informed = search in (greedy, astar)
        try:
            return HEURISTICS[args.heuristic or "best" if informed else "zero"](leg)
        except TypeError as error:
            raise ValueError(f"--heuristic {args.heuristic}: {error}") from None

    if isinstance(problem, FuelProblem):
        return meta_graph_search(problem, search=search, heuristic=heuristic, limit=args.limit)
    if isinstance(problem, TourProblem) and args.fixed_order:
        return fixed_order_tour(problem, search=search, heuristic=heuristic, limit=args.limit)
    if isinstance(problem, KingProblem) and search in (dfs, bfs):
        search = partial(search, early_goal_test=True)
    return run(search, problem, heuristic(problem), args.limit)
