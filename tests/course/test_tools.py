"""The tools that execute notebooks and render the site."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

TOOLS = Path(__file__).parents[2] / "tools"
PLAYER = 'import searchlib as sl\nsl.trace(sl.bfs, sl.MazeProblem(sl.parse("R..G")))'


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def refresh(*paths):
    command = [sys.executable, TOOLS / "notebooks.py", *paths]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def test_executing_stores_pictures_and_a_second_run_changes_nothing(tmp_path):
    path = write(tmp_path / "a.ipynb", new_code_cell("print(1, flush=True)\nprint(2)\n" + PLAYER))
    assert refresh(path).returncode == 0
    first = path.read_bytes()
    printed, shown = nbformat.read(path, as_version=4).cells[0].outputs
    assert printed.text == "1\n2\n" and set(shown.data) == {"image/png", "text/plain"}
    assert "unchanged" in refresh(path).stdout and path.read_bytes() == first


def test_a_notebook_that_fails_or_warns_is_reported_and_left_alone(tmp_path):
    fails = write(tmp_path / "fails.ipynb", new_code_cell("1 / 0"))
    warns = write(tmp_path / "warns.ipynb", new_code_cell("import warnings; warnings.warn('hm')"))
    before = fails.read_bytes(), warns.read_bytes()
    done = refresh(fails, warns)
    assert done.returncode == 1 and "ZeroDivisionError" in done.stderr and "hm" in done.stderr
    assert (fails.read_bytes(), warns.read_bytes()) == before


@pytest.fixture
def site(monkeypatch):
    monkeypatch.syspath_prepend(TOOLS)
    return runpy.run_path(str(TOOLS / "site.py"))


def test_the_sites_pages_link_to_each_other_and_hold_their_own_players(site, tmp_path):
    cells = new_markdown_cell("# 1 < 2\n[Next](b.ipynb)"), new_code_cell("print('<b>')\n" + PLAYER)
    first = site["execute"](write(tmp_path / "a.ipynb", *cells))
    site["build"]({"a": first, "b": new_notebook(cells=[new_markdown_cell("# B")])}, tmp_path)

    html = (tmp_path / "lessons/a.html").read_text(encoding="utf-8")
    assert '<a href="b.html">Next</a>' in html and "<title>1 &lt; 2</title>" in html
    assert "<script>" in html and "<pre>&lt;b&gt;" in html
    for page in tmp_path.rglob("*.html"):
        for target in re.findall(
            r' (?:href|src)="(?!data:)([^#"]+)', page.read_text(encoding="utf-8")
        ):
            assert (page.parent / target).is_file()
