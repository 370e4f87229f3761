"""Where a tree's nodes go."""

from collections.abc import Sequence

from searchviews.scene.diagram import Box, Diagram, Link, Point, framed, short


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
    return framed(boxes, links)
