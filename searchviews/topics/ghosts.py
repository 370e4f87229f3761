"""Ghost mazes: sliders for the generator, and the charts of an experiment."""

from collections.abc import Sequence
from statistics import fmean

import ipywidgets
import numpy as np
from matplotlib.axes import Axes

from searchlib.maps.generator import ghost_maze
from searchlib.solvers.ghosts import Experiment
from searchviews.cell_output import view_of
from searchviews.live.controls import Controls
from searchviews.scene import palette
from searchviews.still.figure import Picture, add_legend, canvas, legend_key, tidy_chart

# For each of the generator's numbers: where its slider begins, its least and its most.
SLIDERS = {
    "rows": (15, 5, 51),
    "cols": (25, 5, 71),
    "ghosts": (6, 0, 30),
    "openings": (0, 0, 100),
    "seed": (1, 0, 99),
}


def maze_sliders() -> Controls:
    """A ghost maze, with a slider for each number that the generator takes."""
    sliders = {
        name: ipywidgets.IntSlider(value, min=least, max=most, continuous_update=False)
        for name, (value, least, most) in SLIDERS.items()
    }
    return Controls(ghost_maze, **sliders)


@view_of.register
def _charts(experiment: Experiment) -> Picture:
    figure = canvas(height=3.5)
    cost, work = figure.subplots(1, 2, sharey=True)
    trials, mazes = experiment.trials, len(experiment.seeds)
    ratios = [f"\n{fmean(experiment.ratios(name)):.2f} × optimal" for name in trials]
    _draw_bars(cost, [[trial.cost for trial in row] for row in trials.values()], ratios)
    _draw_bars(work, [[trial.expanded for trial in row] for row in trials.values()])
    cost.set_yticks(range(len(trials)), list(trials))
    cost.invert_yaxis()
    cost.set_title("Cost of the tour", size=10)
    work.set_title("States expanded", size=10)
    legend_key(cost, "mean, in fixed order", palette.SKY)
    legend_key(cost, "mean, in the best order", palette.ORANGE)
    cost.plot([], [], "o", color=palette.INK, ms=3, label=f"one maze of {mazes}")
    add_legend(figure)
    return Picture(figure, repr(experiment))


def _draw_bars(ax: Axes, rows: list[list[float]], notes: Sequence[str] = ()) -> None:
    """A bar for each mean, under a dot for each maze. The last row is the optimal tour."""
    for y, values in enumerate(rows):
        ax.barh(y, fmean(values), 0.7, color=palette.SKY if y < len(rows) - 1 else palette.ORANGE)
        spread = y + np.linspace(-0.25, 0.25, len(values) + 2)[1:-1]
        ax.plot(values, spread, "o", color=palette.INK, ms=2.5, mew=0, alpha=0.6)
        mean = f"mean {fmean(values):,.0f}{notes[y] if notes else ''}"
        ax.annotate(mean, (max(values), y), (6, 0), textcoords="offset points", va="center", size=8)
    ax.set_xlim(0, 1.36 * max(map(max, rows)))
    tidy_chart(ax)
