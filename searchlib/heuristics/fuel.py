"""A guess for a route on a tank that can run dry."""

from math import inf

from searchlib.algorithms.problem import TOLERANCE, Heuristic
from searchlib.problems.fuel import FuelProblem, FuelState


def endless_tank(problem: FuelProblem) -> Heuristic[FuelState]:
    """The cost to a goal if fuel were no concern, or infinite if no station or goal is in range."""
    to_goal = problem.to_goal
    to_safety = problem.moves.distances_to(problem.stations | problem.goal_cells)

    def h(state: FuelState) -> float:
        cell, fuel = state
        return to_goal.item(cell) if to_safety.item(cell) <= fuel + TOLERANCE else inf

    return h
