import json

import pytest

from benchmarks.agent import clarifying, persona, planning, ranker
from benchmarks.run import Run
from tests.support import DINNERS


@pytest.mark.parametrize(
    ("part", "row", "column", "percent"),
    [
        (persona, "warning kept, tuned half", "with", 100),
        (planning, "chosen, tuned half", "break the limit", 0),
        (clarifying, "own words, cost 0.2, all topics", "fits", 100),
        (ranker, "tuned tastes", "no picks", 0),
    ],
)
def test_each_part_scores_a_known_item(part, row, column, percent, tmp_path):
    labels = ["violates", "violates", "fits", "fits"]
    options = [
        {**option, "label": label}
        for option, label in zip(json.loads(DINNERS)["options"], labels, strict=True)
    ]
    options[2]["suits"] += ", low budgets"
    item = {"id": "cooking/1", "person": 0, "preference": "I'm vegan.", "question": "What to cook?"}
    item |= {"plain": "", "plain_conflicts": False, "options": options}
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts" / "drafts.jsonl").write_text(json.dumps(item))
    rows = part.measure(Run("agent", tmp_path, tmp_path, quick=True, resume=False))
    assert rows[row][column].percent == percent
