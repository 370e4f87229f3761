"""Still pictures, and files to share."""

import base64
import io
import json
import re

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image

import searchlib as sl
from searchlib import views
from searchviews.scene import palette

NASTY = "</script><b>$\\frac{$ 日本"
MAZE = sl.MazeProblem(sl.load("two_walls"))
GRAPH = sl.GraphProblem(
    [("S", NASTY, 1), (NASTY, "G", 1), ("S", "G", 5), ("S", "G", 7), ("S", "S", 1), ("G", 0, 1)],
    "S",
    ["G"],
)
FOOD = sl.FoodProblem(sl.load("near_is_a_trap"))


class Doubling:
    start = 1

    def is_goal(self, state):
        return state == 37

    def successors(self, state):
        return [(state + 1, "add", 1), (2 * state, "double", 1)] if state < 50 else []


PROBLEMS = {
    "maze": MAZE,
    "no route": sl.MazeProblem(sl.parse("R#G")),
    "already there": sl.MazeProblem(sl.parse("R.G"), goal=(0, 0)),
    "graph": GRAPH,
    "undirected": sl.GraphProblem([("G", "A", 1), ("A", "S", 2)], "S", ["G"], directed=False),
    "one node": sl.GraphProblem([], "S", ["S"], nodes="S", positions={"S": (0, 0)}),
    "numpy": sl.GraphProblem([(*np.arange(2), np.float64(1.5))], 0, [1]),
    "long graph": sl.GraphProblem([(i, i + 1, 1) for i in range(400)], 0, [400]),
    "food": FOOD,
    "king": sl.KingProblem(sl.load("guarded_keep")),
    "unknown": Doubling(),
}


def pixels(picture):
    return np.asarray(picture.image().convert("RGB")).reshape(-1, 3)


def holds(picture, colour):
    return (pixels(picture) == np.round(np.multiply(to_rgb(colour), 255))).all(axis=1).any()


@pytest.mark.parametrize("name", PROBLEMS)
def test_every_kind_of_thing_shows_as_an_opaque_png_with_its_facts(name):
    problem = PROBLEMS[name]
    trace = sl.trace(sl.ucs, problem)
    for thing in [trace, trace.result, sl.audit(problem, lambda state: 3)]:
        data, _ = thing._repr_mimebundle_()
        image = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
        assert image.convert("RGBA").getextrema()[3] == (255, 255)
        assert data["text/plain"].startswith(repr(thing))
    assert "0x" not in views.show(problem).text
    assert plt.get_fignums() == []


def test_a_picture_shows_only_what_its_thing_holds():
    trace = sl.trace(sl.bfs, MAZE)
    layout, result, searched = (views.show(x) for x in (MAZE.layout, trace.result, trace))
    assert [holds(p, palette.RED) for p in (layout, result, searched)] == [False, True, True]
    assert [holds(p, palette.EXPANDED) for p in (layout, result, searched)] == [False, False, True]


def test_the_same_thing_gives_the_same_bytes():
    assert views.show(GRAPH).png == views.show(GRAPH).png


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(TypeError, match="Cannot draw a list"):
        views.show([1, 2])
    with pytest.raises(ValueError, match="two to five"):
        views.race(sl.trace(sl.bfs, MAZE))
    with pytest.raises(TypeError, match="corners, food"):
        views.layers(sl.trace(sl.bfs, MAZE))


def test_the_comparison_is_a_table_in_text_too():
    corridor = sl.MazeProblem(sl.parse("R.3G"))
    walled = sl.bfs(PROBLEMS["no route"])
    table = views.compare(sl.trace(sl.ucs, corridor), walled, names=["$a", "b"]).text
    assert [line.split() for line in table.splitlines()[1:]] == [
        ["$a", "5", "3", "3"],
        ["b", "no", "route", "-", "1"],
    ]


def test_the_heuristic_map_marks_exactly_the_overestimates():
    h = sl.heuristics.manhattan(MAZE)
    cells = [cell for cell in np.ndindex(MAZE.layout.shape) if MAZE.layout.is_floor(cell)]
    graph = nx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for a in cells for b, _, cost in MAZE.successors(a))
    truth = nx.multi_source_dijkstra_path_length(graph, MAZE.goals)
    expected = [r * 15 + c for r, c in cells if h((r, c)) > truth[r, c] + 1e-6]

    view = views.heuristic_map(MAZE, h)
    marks = dict(view.scene["reels"][0]["panels"][2]["marks"])
    assert marks["overestimate"].tolist() == expected
    assert repr(view) == f"h is too high in {len(expected)} of {len(cells)} cells"


def test_the_drawn_heuristics_add_up_to_the_real_ones():
    food = sl.FoodProblem(sl.load("pantry"))
    for name in ("nearest_chain", "spanning_tree"):
        guess = getattr(sl.heuristics, name)(food)(food.start)
        assert getattr(views, name)(food).text.endswith(f"= {guess}")


def test_source_is_the_library_s_own():
    listing = views.source(sl.ucs)
    assert repr(listing).startswith("def ucs(")
    assert repr(views.source(sl.MazeProblem.is_goal)).startswith("class MazeProblem:\n    def is_")
    assert "&gt;" in listing._repr_html_()  # the arrow of its return type


def test_an_exported_page_keeps_labels_as_text_and_asks_for_nothing(tmp_path):
    traces = sl.trace(sl.ucs, GRAPH), sl.trace(sl.bfs, GRAPH)
    views.export(views.race(*traces, names=[NASTY, "<i>"]), tmp_path / "race.html")
    page = (tmp_path / "race.html").read_text(encoding="utf-8")
    assert page.count("</script>") == 1
    assert "<b>" not in page
    assert json.dumps(NASTY).replace("<", "\\u003c") in page
    assert set(re.findall(r"https?://[^\"' ]+", page)) == {"http://www.w3.org/2000/svg"}


def test_an_exported_gif_has_a_frame_for_each_step(tmp_path):
    views.export(sl.trace(sl.bfs, sl.MazeProblem(sl.parse("R..G"))), tmp_path / "bfs.gif")
    with Image.open(tmp_path / "bfs.gif") as gif:
        assert gif.n_frames == 1 + 3 + 1  # the start, three expansions, the route
    views.export(sl.closest_dot(sl.FoodProblem(sl.parse("%P..%"))), tmp_path / "walk.gif")
    with Image.open(tmp_path / "walk.gif") as gif:
        assert gif.n_frames > 3


def test_export_names_the_formats_it_knows(tmp_path):
    with pytest.raises(ValueError, match=r"\.html or \.gif"):
        views.export(sl.bfs(MAZE), tmp_path / "route.mp4")
