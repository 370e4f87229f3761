"""Graphs and trees as boxes and lines, placed in pixels from the top left."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import cos, dist, pi, sin
from typing import Any

from searchlib.algorithms.result import format_cost
from searchlib.problems.graph import GraphProblem

Point = tuple[float, float]
MOST_LABELLED = 40  # a graph with more nodes is drawn as dots
LONGEST_LABEL = 22


@dataclass
class Box:
    x: float
    y: float
    width: float
    height: float
    name: str  # in full, for hovering
    label: str = ""  # what fits in the box
    role: str = ""  # "start", "goal" or both
    note: str = ""  # written outside it, after the role
    side: int = 1  # where: 1 is below, -1 above

    def holds(self, point: Point, margin: float) -> bool:
        """Is the point this near to the box, whose ends are round?"""
        straight = (self.width - self.height) / 2
        nearest = min(max(point[0], self.x - straight), self.x + straight), self.y
        return dist(point, nearest) < self.height / 2 + margin


@dataclass
class Link:
    points: list[Point]
    label: str = ""
    arrow: bool = False
    at: int = 0  # the point that carries the label


@dataclass
class Diagram:
    width: float
    height: float
    boxes: list[Box]
    links: list[Link]

    def for_browser(self) -> dict[str, Any]:
        return {"type": "diagram", **asdict(self)}


def short(name: object) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"


def graph_diagram(graph: GraphProblem[Any]) -> Diagram:
    """A box for each of the graph's nodes, and a link for each of its edges, in their order."""
    placed = all(node in graph.positions for node in graph.nodes)
    labelled = len(graph.nodes) <= MOST_LABELLED
    spots = _scaled(graph) if placed else _in_columns(graph, labelled)
    boxes = {}
    for node in graph.nodes:
        label = short(node) if labelled else ""
        size = (max(34, 8 * len(label) + 16), 34) if labelled else (9, 9)
        roles = {"start": node == graph.start, "goal": graph.is_goal(node)}
        role = " and ".join(name for name, holds in roles.items() if holds)
        boxes[node] = Box(*spots[node], *size, str(node), label, role=role)

    pairs = [frozenset(edge[:2]) for edge in graph.edges]
    total, done, links = Counter(pairs), Counter[frozenset[Any]](), []
    for (source, target, cost), pair in zip(graph.edges, pairs, strict=True):
        a, b = boxes[source], boxes[target]
        others = [box for box in boxes.values() if labelled and box is not a and box is not b]
        if a is b:
            curve = _loop(a, 15 + 8 * done[pair])
        else:
            fan = 70 * (done[pair] - (total[pair] - 1) / 2)  # edges between one pair spread apart
            curve = _clear_curve(a, b, fan if (a.x, a.y) < (b.x, b.y) else -fan, others)
        done[pair] += 1
        outside = [point for point in curve if not a.holds(point, 1) and not b.holds(point, 2)]
        points = outside if len(outside) > 1 else curve
        links.append(Link(points, format_cost(cost, 2) if labelled else "", graph.directed))
    for link in links if labelled else []:
        link.at = _clearest(
            link, [p for other in links if other is not link for p in other.points[::4]]
        )
    for box in boxes.values() if labelled else []:
        box.side = min((1, -1), key=lambda side: _crowding(box, side, links))
    return _framed(list(boxes.values()), links)


def tree_diagram(parents: Sequence[int | None], names: Sequence[str], width: float) -> Diagram:
    """A tree whose parents come before their children. Link i leads to box i, if it has a parent.

    It grows downwards if its labels fit that way, else sideways, else downwards as dots.
    """
    depths, leaves = [0] * len(parents), [0] * len(parents)
    for i, parent in enumerate(parents):
        depths[i] = 0 if parent is None else depths[parent] + 1
    for i, parent in reversed(list(enumerate(parents))):
        leaves[i] = max(leaves[i], 1)
        if parent is not None:
            leaves[parent] += leaves[i]
    free: dict[int | None, int] = {None: 0}  # the next free slot under each box
    slots = []
    for i, parent in enumerate(parents):
        free[i] = free[parent]
        free[parent] += leaves[i]
        slots.append(free[i] + leaves[i] / 2)

    across, levels = free[None], max(depths) + 1
    widest = max(26, 7.5 * max(len(short(name)) for name in names) + 14)
    if across * (widest + 6) <= width * 1.25 and levels <= 14:
        gap = min(widest + 30, max(widest + 6, width / across))
        spots = [(s * gap, d * min(56, 480 / levels)) for s, d in zip(slots, depths, strict=True)]
    elif levels * (widest + 14) <= width * 1.25 and across <= 18:
        spots = [(d * (widest + 14), s * 30) for s, d in zip(slots, depths, strict=True)]
    else:
        dx, dy = min(24, width / across), min(24, 340 / levels)
        spots = [(s * dx, d * dy) for s, d in zip(slots, depths, strict=True)]
        widest = 0
    size: Point = (widest, 24) if widest else (7, 7)
    boxes = [
        Box(x, y, *size, name, short(name) if widest else "")
        for (x, y), name in zip(spots, names, strict=True)
    ]
    links = [Link([] if p is None else [spots[p], spots[i]]) for i, p in enumerate(parents)]
    return _framed(boxes, links)


def _scaled(graph: GraphProblem[Any]) -> dict[Any, Point]:
    xs, ys = zip(*(graph.positions[node] for node in graph.nodes), strict=True)
    reach = min(640, 240 * len(graph.nodes) ** 0.5)
    scale = reach / (max(max(xs) - min(xs), 1.5 * (max(ys) - min(ys))) or 1)
    return {node: (x * scale, -y * scale) for node, x, y in zip(graph.nodes, xs, ys, strict=True)}


def _in_columns(graph: GraphProblem[Any], labelled: bool) -> dict[Any, Point]:
    """The start on the left, the goals on the right, and the rest by their steps from the start."""
    depth: dict[Any, int] = {}
    for root in (graph.start, *graph.nodes):
        queue = [] if root in depth else [root]
        depth.setdefault(root, 0 if root == graph.start else 1)
        for node in queue:
            for other, _, _ in graph.successors(node):
                if other not in depth:
                    depth[other] = depth[node] + 1
                    queue.append(other)
    columns = defaultdict(list)
    for node, steps in depth.items():
        columns[len(depth) if steps and graph.is_goal(node) else steps].append(node)
    tallest = max(map(len, columns.values()))
    widest = max(8 * len(short(node)) for node in depth)
    dx, dy = (
        (120 + widest, min(120, max(76, 420 / tallest)))
        if labelled
        else (620 / len(columns), 400 / tallest)
    )
    return {
        node: (x * dx, (y - (len(columns[steps]) - 1) / 2) * dy)
        for x, steps in enumerate(sorted(columns))
        for y, node in enumerate(columns[steps])
    }


def _clear_curve(a: Box, b: Box, bend: float, others: list[Box]) -> list[Point]:
    """The straightest curve from one box to another that misses the rest."""
    length = dist((a.x, a.y), (b.x, b.y)) or 1
    samples = [i / 60 for i in range(61)] if a.label else [i / 12 for i in range(13)]
    curves = []
    for extra in (0, 80, -80, 130, -130, 190, -190):
        side = (bend + extra) / length
        dx, dy = b.x - a.x, b.y - a.y
        bulges = [(t, 2 * t * (1 - t) * side) for t in samples]
        curves.append([(a.x + t * dx - s * dy, a.y + t * dy + s * dx) for t, s in bulges])
        if not any(box.holds(point, 13) for box in others for point in curves[-1][::3]):
            return curves[-1]
    return curves[0]


def _clearest(link: Link, others: list[Point]) -> int:
    """A point near the middle of the link, where no other link crosses it."""
    spots = [int(len(link.points) * share) for share in (0.47, 0.33, 0.62, 0.22, 0.72)]
    return max(spots, key=lambda i: min([17, *(dist(link.points[i], point) for point in others)]))


def _crowding(box: Box, side: int, links: list[Link]) -> int:
    """How much of the links and their labels a note on this side of the box would cover."""
    y = box.y + side * (box.height / 2 + 12)
    labels = [link.points[link.at] for link in links]
    lines = sum(abs(a - box.x) < 34 and abs(b - y) < 10 for link in links for a, b in link.points)
    return lines + 100 * sum(abs(a - box.x) < 44 and abs(b - y) < 16 for a, b in labels)


def _loop(box: Box, radius: float) -> list[Point]:
    y = box.y - box.height / 2 - radius + 9
    return [(box.x - radius * sin(i * pi / 20), y + radius * cos(i * pi / 20)) for i in range(41)]


def _framed(boxes: list[Box], links: list[Link]) -> Diagram:
    """Move everything so that it lies just inside the frame, with room for notes."""
    points = [point for link in links for point in link.points]
    for box in boxes:
        points += [(box.x + s * box.width / 2, box.y + s * box.height / 2) for s in (-1, 1)]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - 24, min(ys) - 24
    for box in boxes:
        box.x, box.y = box.x - left, box.y - top
    for link in links:
        link.points = [(round(x - left, 1), round(y - top, 1)) for x, y in link.points]
    return Diagram(max(xs) - left + 24, max(ys) - top + 24, boxes, links)
