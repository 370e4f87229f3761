"""A guess for a route on a tank that can run dry."""

from math import inf

from searchlib.algorithms.problem import TOLERANCE, Heuristic
from searchlib.problems.fuel import FuelProblem, FuelState


def endless_tank(problem: FuelProblem) -> Heuristic[FuelState]:
    """The cost to a goal if fuel were no concern, or infinite if the tank is sure to run dry."""
    to_goal, needed = problem.to_goal, problem.fuel_needed

    def h(state: FuelState) -> float:
        cell, fuel = state
        return to_goal.item(cell) if needed.item(cell) <= fuel + TOLERANCE else inf

    return h
