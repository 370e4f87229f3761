"""The checker on whole answers in students' styles."""

from pathlib import Path

import pytest

import searchlib as sl

FILE = Path(__file__).parents[1] / "support" / "submissions" / "written_out.txt"
SHARED, *ANSWERS = FILE.read_text(encoding="utf-8").split("# %% ")


def report_on(answer):
    heading, source = answer.split("\n", 1)
    task, *labels = heading.split()
    exec(SHARED + source, names := {"__name__": "__main__"})
    return sl.check(task, names[task]), labels


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer.split("\n")[0])
def test_an_answer_gets_its_label(answer, request):
    if answer.split()[1] == "right":
        request.getfixturevalue("few_random_graphs")
    report, labels = report_on(answer)
    assert ("right" if report.passed else report.bug) in labels, report


def test_a_report_shows_the_twin_and_the_students_own_variables():
    pops_too_often = next(answer for answer in ANSWERS if "dfs no-route-not-handled" in answer)
    report, _ = report_on(pops_too_often)
    assert "right once there is a route: from S to G, with S→A (1), A→G (1)." in repr(report)
    assert list(report.verdict.panels) == ["Yours: an exception", "Right once there is a route"]
    held = report.verdict.variables
    assert (held["st"], held["seen"], held["p"]) == ("Pile(items=[])", "['S', 'A']", "[S→A]")
    assert "problem" not in held
