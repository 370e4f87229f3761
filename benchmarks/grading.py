"""Time `searchlib grade` on 30 notebooks, two at a time: python benchmarks/grading.py

They go round the solutions in turn. A fifth are untouched, and three have a cell that never ends.
Fails if it takes 3 minutes, or if any mark is not the one deserved.
"""

import csv
import os
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from searchcli import main as searchlib
from searchtutor.catalog import TASKS

ROOT = Path(__file__).resolve().parents[1]


def hand_in(folder):
    """Write the class, and return the total that each student deserves."""
    deserved = {}
    for number, path in zip(range(30), cycle(sorted(ROOT.glob("solutions/*.ipynb")))):
        untouched = number % 5 == 4
        notebook = nbformat.read(ROOT / "exercises" / path.name if untouched else path, 4)
        if number % 10 == 0:
            notebook.cells.insert(2, nbformat.v4.new_code_cell("while True: pass"))
        nbformat.write(notebook, folder / f"student{number:02}.ipynb")
        full = sum(task.points for task in TASKS.values() if task.notebook == path.stem)
        deserved[f"student{number:02}"] = 0 if untouched else full
    return deserved


def main():
    with TemporaryDirectory() as folder, TemporaryDirectory() as out:
        deserved = hand_in(Path(folder))
        began = time.perf_counter()
        searchlib(["grade", folder, "--out", out, "--jobs", "2"])
        seconds = time.perf_counter() - began
        with Path(out, "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
            totals = {row["student"]: float(row["total"]) for row in csv.DictReader(file)}
    right = sum(totals[student] == total for student, total in deserved.items())
    print(f"{right} of 30 marks right, in {seconds:.0f} s ({sum(os.times()[:4]):.0f} s of CPU)")
    return int(right < 30 or seconds >= 180)


if __name__ == "__main__":
    sys.exit(main())
