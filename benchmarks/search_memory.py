"""The peak memory of hopeless searches: python benchmarks/search_memory.py [CASE...]

Each runs in a process of its own until it raises SearchLimit. Fails if one reaches 1 GB.
Needs Linux or macOS.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import searchlib as sl


def pellets():
    """A room of 200 pellets."""
    rows = ["P" + " " * 19, *["." * 20] * 10]
    return sl.FoodProblem(sl.parse("\n".join(["%" * 22, *(f"%{row}%" for row in rows), "%" * 22])))


def largest_map():
    """2048 x 2048, open, with the goal walled off."""
    rows = ["R" + "." * 2047, *["." * 2048] * 2045, "." * 2046 + "##", "." * 2046 + "#G"]
    return sl.MazeProblem(sl.parse("\n".join(rows)))


@dataclass
class Endless:
    """A user's problem with no goal: a binary tree of numbers, each dressed up as a state."""

    dress: object

    def __post_init__(self):
        self.start = 1, self.dress(1)

    def is_goal(self, state):
        return False

    def successors(self, state):
        return [((n, self.dress(n)), "on", 1) for n in (2 * state[0], 2 * state[0] + 1)]


CASES = {
    "pellets-ucs": lambda: sl.ucs(pellets()),
    "pellets-bfs": lambda: sl.bfs(pellets()),
    "pellets-astar": lambda: sl.astar(food := pellets(), sl.heuristics.farthest_target(food)),
    "map-dfs": lambda: sl.dfs(largest_map()),
    "map-bfs": lambda: sl.bfs(largest_map()),
    "map-ucs": lambda: sl.ucs(largest_map()),
    "own-numbers-ucs": lambda: sl.ucs(Endless(float)),
    "own-growing-dfs": lambda: sl.dfs(Endless(bool)),
    "own-strings-bfs": lambda: sl.bfs(Endless(lambda n: tuple(f"{n + i:99}" for i in range(20)))),
    "own-sets-bfs": lambda: sl.bfs(Endless(lambda n: frozenset((n, i) for i in range(100)))),
}


def measure(case):
    try:
        outcome = repr(CASES[case]())
    except sl.SearchLimit as limit:
        outcome = str(limit).partition(". ")[0]
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit, time.process_time(), outcome


def main(cases):
    peaks = []
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for case, (peak, seconds, outcome) in zip(cases, pool.map(measure, cases), strict=True):
            print(f"{case:16} {peak / 1e6:5.0f} MB {seconds:4.0f} s  {outcome}", flush=True)
            peaks.append(peak)
    return int(max(peaks) >= 1e9)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(CASES)))
