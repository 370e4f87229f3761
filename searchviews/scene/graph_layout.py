"""Where a graph's nodes, edges and labels go."""

from collections import Counter, defaultdict
from math import cos, dist, pi, sin
from typing import Any

from searchlib.algorithms.result import format_cost
from searchlib.problems.graph import GraphProblem
from searchviews.scene.diagram import Box, Diagram, Link, Point, framed, short

MOST_LABELLED = 40  # a graph with more nodes is drawn as dots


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
    return framed(list(boxes.values()), links)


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
