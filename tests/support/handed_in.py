"""Notebooks as students would hand them in, made from solutions/ and exercises/."""

from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
NAMES = sorted(path.stem for path in ROOT.glob("solutions/*.ipynb"))
FIRST = "01_depth_first"
BACKWARDS = """
def dfs(problem):
    stack, seen = [(problem.start, [])], set()
    while stack:
        state, path = stack.pop()
        if problem.is_goal(state):
            return path
        if state not in seen:
            seen.add(state)
            stack += [(after, [action, *path]) for after, action, _ in problem.successors(state)]
"""


def read(folder, name=FIRST):
    return nbformat.read(ROOT / folder / f"{name}.ipynb", as_version=4)


def is_answer(cell):
    return cell.metadata.get("nbgrader", {}).get("solution", False)


def answered(name=FIRST, *, blank=None, dfs=None):
    """The blank exercise with the solution's answers typed in, or this source for `dfs`."""
    notebook = blank or read("exercises", name)
    for cell, model in zip(notebook.cells, read("solutions", name).cells, strict=True):
        if is_answer(model):
            cell.source = dfs if dfs and "def dfs(" in model.source else model.source
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path
