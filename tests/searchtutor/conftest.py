import pytest

from searchtutor.judges.searches import judging


@pytest.fixture
def few_random_graphs(monkeypatch):
    """For tests of many searches. The fixed probes are all still run."""
    for name, count in {"SMALL": 10, "LARGE": 2, "CROWDED": 3}.items():
        monkeypatch.setattr(judging, name, count)
