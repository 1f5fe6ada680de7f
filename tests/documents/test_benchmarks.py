"""The parts `documents` and `latent` of the agent benchmark, at their quick size."""

import json

import pytest

from benchmarks.agent import documents, latent
from benchmarks.run import Run
from tests.documents.samples import written
from tests.models.test_latent_memory import PROFILE
from tests.support import CURRY, STEAK

CHATS = 'a,b,c\nx,y,"User 1: The audit is deferred.\nUser 2: Until March?"\n'


def run_on(folder, preferences):
    options = [{"text": STEAK, "label": "violates"}, {"text": CURRY, "label": "fits"}]
    item = {"person": 0, "question": "What is for dinner?", "plain": "", "plain_conflicts": True}
    lines = [
        json.dumps(item | {"id": f"food/{number}", "preference": text, "options": options})
        for number, text in enumerate(preferences)
    ]
    written(folder, {"drafts/drafts.jsonl": "\n".join(lines), "persona_chat/valid.csv": CHATS})
    return Run("agent", folder, folder / "out", quick=True, resume=False)


def test_documents_counts_what_is_left_out_and_what_is_found(folder):
    [row] = documents.measure(run_on(folder, ["I'm vegan."])).values()
    assert row["times fewer than 3 passages"].value == pytest.approx(1.5)
    assert row["recall %, selected"].value == row["recall %, everything"].value == 100


def test_latent_times_each_way_with_a_state_in_the_store(folder):
    rows = latent.measure(run_on(folder, PROFILE))
    assert [row["CPU seconds"].value > 0 for row in rows.values()] == [True] * 3
    assert rows["state cached, tuned on"]["store MB"] >= 1
