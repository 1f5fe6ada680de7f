import pytest

from benchmarks.agent import arguments, experience
from benchmarks.run import Run
from tests.support import SMALL_MODEL


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", SMALL_MODEL)
    return Run("agent", tmp_path, tmp_path, quick=True, resume=False)


def test_memory_adds_to_arguments(run):
    rows = arguments.measure(run)
    assert rows["default; tuned on"]["wholly right"].percent == 100
    assert rows["no memory; tuned on"]["wholly right"].percent == 50


def test_experience(run):
    assert experience.measure(run)["lessons, tuned on"]["the fitting lesson is first"].percent > 50
