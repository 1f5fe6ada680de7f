"""`recall` and `speed` at their quick sizes. No time is asserted, only that each was taken."""

import json
import os
import shutil
import sys

import pytest

from benchmarks.__main__ import main
from benchmarks.speed import peers
from tests.support import SMALL_MODEL


def run(monkeypatch, out, *arguments):
    monkeypatch.setenv("INGLENOOK_LANGUAGE_MODEL", SMALL_MODEL)
    monkeypatch.setattr(sys, "argv", ["", *arguments, "--quick", f"--data={out}", f"--out={out}"])
    main()


def results(out, name):
    return json.loads((out / f"{name}.json").read_text())["results"]


def write_history(folder, questions):
    turns = [f"The {thing} was fine." for thing in "abcdefghijklmnopqrstuvwxyz"]
    turns[20] = "I adopted a tortoise."
    chat = {
        "session_1_date_time": "9:05 am on 3 March, 2022",
        "session_1": [
            {"speaker": "Ana", "dia_id": f"D1:{number}", "text": text}
            for number, text in enumerate(turns)
        ],
        "session_2_date_time": "1:30 pm on 9 June, 2022",
        "session_2": [{"speaker": "Bo", "dia_id": "D2:1", "text": "Quarterly taxes are due."}],
    }
    (folder / "locomo").mkdir()
    sample = {"conversation": chat, "qa": questions}
    (folder / "locomo" / "locomo10.json").write_text(json.dumps([sample]))


def test_recall_is_the_share_of_usable_evidence_that_is_found(tmp_path, monkeypatch):
    asked = {"question": "What pet did Ana adopt?"}
    write_history(
        tmp_path,
        [
            {**asked, "category": 4, "evidence": ["D1:20", "D9:9"]},
            {**asked, "category": 1, "evidence": ["D1:20", "D2:1"]},
            {**asked, "category": 5, "evidence": ["D2:1"]},
            {**asked, "category": 2, "evidence": []},
        ],
    )
    run(monkeypatch, tmp_path, "recall")
    rows = results(tmp_path, "recall")
    found = {name: figure["value"] for name, figure in rows["default"].items()}
    assert found == {"all": 75, "fitted half": 75, "multi-hop": 50, "single-hop": 100}
    assert rows["n"]["all"] == 2
    assert (tmp_path / "recall.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_of_another_kind_is_named(tmp_path, monkeypatch):
    write_history(tmp_path, [{"question": "What?"}])
    with pytest.raises(SystemExit, match=r"locomo10\.json is not in LoCoMo's format"):
        run(monkeypatch, tmp_path, "recall")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("speed")


@pytest.mark.parametrize(
    ("part", "row", "column"),
    [
        ("storing", "onto 200 records", "ratio"),
        ("opening", "open to first result", "of twice the read, plus the load"),
        ("request", "blind, 200 records", "p95 ms"),
        ("generation", "its prefix reused", "ms to the first token"),
    ],
)
def test_each_part_of_speed_runs(out, monkeypatch, part, row, column):
    run(monkeypatch, out, "speed", "--only", part)
    rows = results(out, f"speed-{part}")
    assert rows[row][column]["value"] > 0
    if part == "generation" and (shutil.which("llama-bench") or "INGLENOOK_TEST_ALL" in os.environ):
        assert rows["writing"]["llama-bench"]["value"] > 0


def test_search_is_timed_beside_whichever_peers_are_installed(out, monkeypatch):
    run(monkeypatch, out, "speed", "--only", "search")
    rows = results(out, "speed-search")
    assert rows["Inglenook, 200"]["of exact search's"]["value"] >= 0.95
    assert {name.partition(",")[0] for name in rows if "times ours" in rows[name]} == set(
        peers.installed()
    )
    assert (out / "speed-search.png").exists()
