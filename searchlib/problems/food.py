"""Eat every pellet."""

from searchlib.maps.layout import Layout
from searchlib.problems.tour import TourProblem, expect_pacman


class FoodProblem(TourProblem):
    """A state is (cell, left), where `left` is a frozenset of the pellets not yet eaten."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout, expect_pacman(layout).pellets)
