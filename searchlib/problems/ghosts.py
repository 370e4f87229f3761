"""Eat every ghost, then get out."""

from searchlib.maps.layout import Layout
from searchlib.problems.tour import TourProblem, expect_pacman


class GhostProblem(TourProblem):
    """Eat the ghosts, which stand still, then leave by the exit if there is one.

    A state is (cell, left), where `left` is a frozenset of the ghosts not yet eaten.
    """

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout, expect_pacman(layout).ghosts, exits=layout.goals)
