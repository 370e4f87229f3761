"""Pictures and widgets. Each function here makes something to end a cell with."""

# These export nothing, but register how their puzzles are drawn.
from searchlib.views import router, team  # noqa: F401
from searchlib.views.audits import nearest_chain, spanning_tree
from searchlib.views.comparison import compare
from searchlib.views.controls import Controls
from searchlib.views.drawing import filmstrip, show
from searchlib.views.editing import editor
from searchlib.views.explorer import explore
from searchlib.views.exporting import export
from searchlib.views.fuel import fuel_gauge, tank_slider
from searchlib.views.ghosts import maze_sliders
from searchlib.views.heat import heuristic_map
from searchlib.views.listing import source
from searchlib.views.loop_chart import flowchart
from searchlib.views.playback import layers, player, race, search_tree
from searchlib.views.progress import progress_bar
from searchlib.views.quiz import be_the_algorithm
from searchlib.views.rounds import round_by_round
from searchlib.views.sweep import sweep_slider
from searchlib.views.tiles import slide_tiles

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
