"""Pictures and widgets. Each function here makes something to end a cell with."""

# These export nothing, but register how their puzzles are drawn.
from searchviews.live.controls import Controls
from searchviews.live.editor import editor
from searchviews.live.explorer import explore
from searchviews.live.export import export
from searchviews.live.player import layers, player, race, search_tree
from searchviews.live.progress import progress_bar
from searchviews.live.quiz import be_the_algorithm
from searchviews.still.show import filmstrip, show
from searchviews.topics import router, team  # noqa: F401
from searchviews.topics.audits import nearest_chain, spanning_tree
from searchviews.topics.comparison import compare
from searchviews.topics.fuel import fuel_gauge, tank_slider
from searchviews.topics.ghosts import maze_sliders
from searchviews.topics.heat import heuristic_map
from searchviews.topics.listing import source
from searchviews.topics.loop_chart import flowchart
from searchviews.topics.rounds import round_by_round
from searchviews.topics.sweep import sweep_slider
from searchviews.topics.tiles import slide_tiles

__all__ = [
    "Controls",
    "be_the_algorithm",
    "compare",
    "editor",
    "explore",
    "export",
    "filmstrip",
    "flowchart",
    "fuel_gauge",
    "heuristic_map",
    "layers",
    "maze_sliders",
    "nearest_chain",
    "player",
    "progress_bar",
    "race",
    "round_by_round",
    "search_tree",
    "show",
    "slide_tiles",
    "source",
    "spanning_tree",
    "sweep_slider",
    "tank_slider",
]
