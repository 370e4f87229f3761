"""Render the lessons as web pages that need no kernel and no network: python tools/site.py [OUT]

The pages go to site/ by default. Each lesson is run afresh, with its players as plain HTML.
"""

import re
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from html import escape
from pathlib import Path

from nbconvert.filters import markdown2html, strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from notebooks import ROOT, execute

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<nav aria-label="Lessons">{links}</nav>
<main>{body}</main>
<nav aria-label="Lessons, again">{links}</nav>
</html>
"""
STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
CONTENTS = """<h1>A course on search</h1>
<ul class="contents">{items}</ul>
<p>The players on these pages work as they are. Menus, editors and exercises need Python, so here
they are pictures: run <code>searchlib lab</code> to use them.</p>
"""


def render_output(output: NotebookNode) -> str:
    data = output.get("data", {})
    text = escape(strip_ansi(output.get("text") or data.get("text/plain", "")))
    if "text/html" in data:
        return data["text/html"]
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width", "")
        return f'<img src="data:image/png;base64,{data["image/png"]}" width="{width}" alt="{text}">'
    if "text/markdown" in data:
        return markdown2html(data["text/markdown"])
    return f"<pre>{text}</pre>"


def render_cell(cell: NotebookNode) -> str:
    if cell.cell_type != "code":
        # A link to another lesson leads to its page; one to an exercise, to the notebook itself.
        html = markdown2html(cell.source)
        html = re.sub(r'href="(?:\./|\.\./notebooks/)?(\w+)\.ipynb', r'href="\1.html', html)
        return html.replace('href="../exercises/', 'download href="../exercises/')
    outputs = (f'<div class="output">{render_output(output)}</div>' for output in cell.outputs)
    return highlight(cell.source, PythonLexer(), HtmlFormatter()) + "\n".join(outputs)


def title_of(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.splitlines()[0].lstrip("# ")


def write_page(path: Path, title: str, links: list[str], body: str) -> None:
    style = HtmlFormatter().get_style_defs(".highlight") + STYLE
    page = PAGE.format(title=escape(title), style=style, links=" ".join(links), body=body)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8", newline="\n")


def build(lessons: dict[str, NotebookNode], out: Path) -> None:
    def link(name: str, form: str = "{}", folder: str = "") -> str:
        return f'<a href="{folder}{name}.html">{form.format(escape(title_of(lessons[name])))}</a>'

    names = list(lessons)
    for i, (name, lesson) in enumerate(lessons.items()):
        links = [
            link(names[i - 1], "← {}") if i else "<span></span>",
            '<a href="../index.html">Contents</a>',
            link(names[i + 1], "{} →") if name != names[-1] else "<span></span>",
        ]
        body = "\n".join(map(render_cell, lesson.cells))
        write_page(out / "lessons" / f"{name}.html", title_of(lesson), links, body)
    items = "".join(f"<li>{link(name, folder='lessons/')}</li>" for name in names)
    write_page(out / "index.html", "A course on search", [], CONTENTS.format(items=items))

    (out / "exercises").mkdir(exist_ok=True)
    for exercise in ROOT.glob("exercises/*.ipynb"):
        shutil.copy(exercise, out / "exercises")


def main(out: Path) -> None:
    paths = sorted(ROOT.glob("notebooks/*.ipynb"))
    with ProcessPoolExecutor(2) as pool:
        build(dict(zip((path.stem for path in paths), pool.map(execute, paths), strict=True)), out)
    print(f"Open {out / 'index.html'}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "site")
