"""A report as HTML, and in a live notebook with the player beneath it."""

import re
from base64 import b64encode
from functools import cached_property
from html import escape

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from searchlib.algorithms.audit import Audit
from searchtutor.bugs import BUGS
from searchtutor.report import Report
from searchtutor.verdict import Plan, Sketch
from searchviews.cell_output import view_of
from searchviews.live.player import player
from searchviews.scene import palette, stage
from searchviews.scene.diagram import Diagram
from searchviews.still.figure import Bundle, Picture, legend_key, points_per_unit
from searchviews.still.graph_painter import diagram_size, draw_diagram
from searchviews.still.show import draw, size_of
from searchviews.topics import show

LOOKS = {
    "passed": ("✓", palette.GREEN),
    "partial": ("◐", palette.ORANGE),
    "failed": ("✗", palette.RED),
    "not-attempted": ("○", palette.GREY),
}


class ReportView:
    def __init__(self, report: Report) -> None:
        self.report = report

    @cached_property
    def panels(self) -> dict[str, object]:
        target = self.report.task.target
        if self.report.attempted or target is None:
            return dict(self.report.verdict.panels)
        things = target()
        return things if isinstance(things, dict) else {"The target": things}

    @cached_property
    def _picture(self) -> Picture:
        first = next(iter(self.panels.values()))
        if isinstance(first, Audit | Picture):
            return first if isinstance(first, Picture) else view_of(first)
        return show(*self.panels.values(), titles=list(self.panels))

    def picture(self) -> Picture:
        return self._picture

    def html(self) -> str:
        """Text takes the page's own colour, so it suits light and dark themes alike."""
        report = self.report
        mark, colour = LOOKS[report.status]
        parts = [f'<b><span style="color:{colour}">{mark}</span> {escape(report.headline)}</b>']
        parts += [_prose(text) for text in (report.verdict.case, report.verdict.message) if text]
        if self.panels:
            picture = self.picture()
            parts.append(
                f'<img src="data:image/png;base64,{b64encode(picture.png).decode()}" '
                f'alt="{escape(picture.text)}" width="{picture.width}" '
                'style="max-width:100%;height:auto;border-radius:4px">'
            )
        if report.bug:
            parts.append(f"<b>Bug: {report.bug}.</b> {_prose(BUGS[report.bug].why)}")
        parts += [f"<b>Note.</b> {_prose(note)}" for note in report.notes]
        parts += [_hints(report.hints)] if report.hints else []
        body = "".join(f'<div style="margin:6px 0">{part}</div>' for part in parts)
        style = (
            f"border-left:4px solid {colour};background:{colour}14;padding:4px 14px;"
            "line-height:1.5;max-width:840px;overflow-wrap:anywhere"
        )
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data, metadata = self.picture()._repr_mimebundle_() if self.panels else ({}, {})
        data |= {"text/plain": repr(self.report), "text/html": self.html()}
        if replay := self.report.verdict.replay:
            played = player(replay.trace, step=replay.step, note=replay.note)
            data["text/html"] += str(played.html())
        return data, metadata


def _prose(text: str) -> str:
    """Escaped text. What is in backticks is code, and so is an indented line."""
    lines = [
        f'<code style="white-space:pre">{line}</code>'
        if line.startswith("    ")
        else re.sub("`([^`]+)`", r"<code>\1</code>", line)
        for line in escape(text).splitlines()
    ]
    return "<br>".join(lines)


def _hints(hints: tuple[str, ...]) -> str:
    """Each hint folds the next inside it, so they open one at a time, with no script."""
    html = ""
    for number, hint in reversed(list(enumerate(hints, 1))):
        summary = f'<summary style="cursor:pointer">Hint {number} of {len(hints)}</summary>'
        html = (
            f'<details>{summary}<div style="margin:2px 0 6px">{_prose(hint)}</div>{html}</details>'
        )
    return html


def _diagram(sketch: Sketch) -> Diagram:
    return stage.annotated_graph(sketch.graph, sketch.h.__getitem__ if sketch.h else None)


@size_of.register
def _sketch_size(sketch: Sketch) -> tuple[float, float]:
    return diagram_size(_diagram(sketch))


@draw.register
def _draw_sketch(sketch: Sketch, ax: Axes) -> None:
    links = stage.link_numbers(sketch.graph)
    status = {i: "expanded" for i, node in enumerate(sketch.graph.nodes) if node in sketch.expanded}
    draw_diagram(ax, _diagram(sketch), status, {links[edge] for edge in sketch.edges})


@size_of.register
def _plan_size(plan: Plan) -> tuple[float, float]:
    return 0.34 * len(plan.rows[0]), 0.34 * len(plan.rows)


@draw.register
def _draw_plan(plan: Plan, ax: Axes) -> None:
    ax.set(xlim=(-0.05, len(plan.rows[0]) + 0.05), ylim=(len(plan.rows) + 0.05, -0.05))
    ax.set_aspect("equal")
    text = {"size": points_per_unit(ax) / 2, "weight": "bold", "ha": "center", "va": "center"}
    for row, line in enumerate(plan.rows):
        for col, mark in enumerate(line):
            colour = palette.PLAIN.wall if mark == "#" else palette.PLAIN.floor
            colour = palette.FRONTIER if (row, col) in plan.cells else colour
            ax.add_patch(Rectangle((col, row), 1, 1, fc=colour, ec="#c9ced6", lw=0.6))
            if mark not in "#.":
                ax.text(col + 0.5, row + 0.53, mark, text, color=palette.INK)
    if plan.cells:
        legend_key(ax, plan.label, palette.FRONTIER)
