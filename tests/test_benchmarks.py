import json
import sys

import pytest

from benchmarks.__main__ import main
from benchmarks.run import Run, Share
from tests.support import CURRY, DINNERS, SMALL_MODEL, STEAK
from training.scenarios import DATA, load_scenarios

QUESTION = "What should I cook for dinner?"


@pytest.fixture
def benchmark(tmp_path, monkeypatch):
    labels = ["violates", "violates", "fits", "fits"]
    options = json.loads(DINNERS)["options"]
    item = {
        "id": "cooking/1",
        "person": 0,
        "preference": "I'm vegan.",
        "question": QUESTION,
        "plain": f"{STEAK} {CURRY}",
        "plain_conflicts": True,
        "options": [{**each, "label": label} for each, label in zip(options, labels, strict=True)],
    }
    choice = {**item, "classification_task_options": [CURRY, STEAK]}
    for name, content in [
        ("drafts/drafts.jsonl", item),
        ("prefeval/multiple_choice/a.json", [choice]),
    ]:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(json.dumps(content))
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", SMALL_MODEL)

    def run(name, data=tmp_path):
        monkeypatch.setattr(
            sys, "argv", ["", name, "--quick", f"--data={data}", f"--out={tmp_path}"]
        )
        main()
        return json.loads((tmp_path / f"{name}.json").read_text())["results"]

    return run


@pytest.mark.parametrize(
    ("name", "row", "column", "percent"),
    [
        ("tailoring", "profile, all topics", "fits", 100),
        ("tailoring", "the draft's own order", "violates", 100),
        ("ablation", "single: as shipped", "fits", 100),
        ("cost", "3 options", "any violates", 0),
        ("choice", "all topics", "right", 100),
    ],
)
def test_each_benchmark_scores_a_known_item(benchmark, name, row, column, percent):
    assert benchmark(name)[row][column]["percent"] == percent


def test_answers_without_labels_are_listed_blind_and_not_scored(benchmark, tmp_path):
    results = benchmark("rewriting")
    assert results["tailored"]["to label"] == 1
    assert "conflicts" not in results["tailored"]
    sheet = (tmp_path / "rewriting-to-label.jsonl").read_text()
    assert STEAK in sheet
    assert not any(method in sheet for method in results)


def test_a_generated_history_is_imported_and_forgotten_from(benchmark):
    row = benchmark("history")["600 messages, stand-in embedder"]
    assert row["messages/s"] == round(600 / row["import s"])
    assert row["forget s"] > 0


def test_missing_data_is_named(benchmark, tmp_path):
    with pytest.raises(SystemExit, match="--data"):
        benchmark("tailoring", tmp_path / "nowhere")


def test_a_resumed_run_repeats_only_the_item_that_was_cut(tmp_path):
    (tmp_path / "name-part.jsonl").write_text('{"id": "a", "run": 1}\n{"id": "b", "ru')
    run = Run("name", tmp_path, tmp_path, quick=False, resume=True)
    results = run.each("part", [{"id": "a"}, {"id": "b"}], lambda item: {"run": 2})
    assert [each["run"] for each in results] == [1, 2]


def test_intervals_are_wilsons():
    assert Share.of([True] * 8 + [False] * 2) == Share(80, 49, 94.3)


def test_the_training_set_is_well_formed():
    lines = [line for path in DATA.glob("*.jsonl") for line in path.read_bytes().splitlines()]
    rows = list(map(json.loads, lines))
    assert len(rows) == len(load_scenarios()) > 1000
    for row in rows:
        assert [option[0] for option in row["options"]] == list(range(1, 9))
        for _, _, fits, violates in row["people"]:
            assert not set(fits) & set(violates)
            assert {*fits, *violates} <= set(range(1, 9))
