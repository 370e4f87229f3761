"""Whatever an answer does, `check` comes back with a report."""

import queue
import sys
import threading
import time

import pytest

import searchlib as sl
from searchtutor import guard
from searchtutor.catalog import TASKS


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(guard, "STALL", 0.3)


def spins(problem):
    while True:
        pass


def swallows_everything(problem):
    while True:
        try:  # noqa: SIM105
            spins(problem)
        except BaseException:
            pass


def floods(problem):
    while True:
        print("x" * 1000)
        print("y", file=sys.stderr)


def hoards(problem):
    kept = []
    while True:
        kept.append([0] * 100_000)


def asks_for_ever(problem):
    while not problem.is_goal(problem.start):
        pass


@pytest.mark.parametrize("answer", [spins, swallows_everything, floods, hoards, asks_for_ever])
def test_a_runaway_is_stopped(answer, impatient, capsys):
    report = sl.check("bfs", answer)
    assert (report.status, report.bug) == ("failed", "never-ends")
    assert not [t for t in threading.enumerate() if isinstance(t, guard.Watch)]
    assert capsys.readouterr() == ("", "")


def test_an_answer_that_waits_for_ever_is_left_behind(impatient):
    waiting = queue.Queue()
    report = sl.check("bfs", lambda problem: waiting.get())
    assert report.bug == "never-ends" and "waiting.get()" in repr(report)
    waiting.put(None)
    for thread in threading.enumerate():
        if isinstance(thread, guard.Watch):
            thread.join()


def test_memory_is_watched(monkeypatch):
    monkeypatch.setattr(guard, "MEMORY", 100_000_000)
    assert "filling the memory" in repr(sl.check("bfs", hoards))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can refuse an allocation")
def test_one_huge_allocation_is_refused_and_the_limit_is_lifted_afterwards():
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    assert "MemoryError" in repr(sl.check("bfs", lambda problem: [0] * 200_000_000))
    assert resource.getrlimit(resource.RLIMIT_DATA) == before


def test_a_heuristic_that_hangs_is_stopped(impatient):
    assert sl.check("food-heuristic", lambda problem: spins).bug == "never-ends"


def test_a_slow_answer_is_stopped_and_not_called_endless(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.3)
    report = sl.check("food-heuristic", lambda problem: lambda state: time.sleep(0.01) or 0)
    assert (report.status, report.bug) == ("failed", None)


def test_an_exception_is_shown_at_the_students_own_line():
    def bfs(problem):
        return problem.successors(problem.start)[7]

    text = repr(sl.check("bfs", bfs))
    assert "IndexError" in text and "in `bfs`" in text and "start)[7]" in text


def recurses(*args):
    return recurses(*args)


ODD = [None, 42, "NNE", object(), {1: 2}, {1}, float("nan"), [[], []], [None], ([], {}), ("a", [1])]


@pytest.mark.parametrize("task", TASKS)
def test_no_odd_answer_passes_or_breaks_a_task(task):
    returning = [lambda *args, value=value: value for value in ODD]
    for answer in [None, 3, lambda *args: sys.exit(1), recurses, *returning]:
        report = sl.check(task, answer)
        assert (report.status, report.score) == ("failed", 0), report
        assert " at 0x" not in repr(report)
