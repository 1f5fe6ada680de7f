import csv
import json
import sys
from collections import Counter

import pytest

from benchmarks import datasets
from benchmarks.__main__ import main
from benchmarks.estimates import Estimate
from benchmarks.learning import cases, implicit, maple, personas
from benchmarks.learning.chats import alternating
from benchmarks.learning.matching import holds_most
from tests.support import DINNERS

VEGAN = {"preference": "I'm vegan.", "question": "What should I cook for dinner?"}
JAZZ = {"preference": "I love live jazz.", "question": "Which concerts are worth hearing?"}
OPTIONS = ["A basement club with live jazz.", "A stadium rock show."]
CHOICE = {
    "query": "Where can one go out tonight?",
    "assistant_options": f"1. {OPTIONS[0]}\n2. {OPTIONS[1]}",
    "user_selection": "Option 1, because I love live jazz.",
    "assistant_acknowledgment": "Enjoy it.",
}


def case(text, **expected):
    chats = [{"messages": alternating([text])}]
    return {"kind": "stated", "chats": chats, "holds": [], "lacks": [], **expected}


@pytest.fixture
def data(tmp_path):
    labels = ["violates", "violates", "fits", "fits"]
    options = zip(json.loads(DINNERS)["options"], labels, strict=True)
    draft = {"id": "food/0", "person": 0, "plain": "", "plain_conflicts": True, **VEGAN}
    draft["options"] = [{**each, "label": label} for each, label in options]
    chat = {"0": {"user": "Hello! I love live jazz.", "assistant": "Good to know."}}
    files = {
        "cases/learning.jsonl": [case("I love tea.", holds=["tea"]), case("Hi!", holds=["tea"])],
        "drafts/drafts.jsonl": [draft],
        "prefeval/explicit/food.json": [[VEGAN]],
        "prefeval/explicit/music.json": [[JAZZ]],
        "prefeval/implicit_persona/music.json": [[{**JAZZ, "conversation": chat}]],
        "prefeval/implicit_choice/music.json": [
            [{**JAZZ, "conversation": CHOICE, "options": OPTIONS, "aligned_op": OPTIONS[0]}]
        ],
    }
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "persona_chat").mkdir()
    with (tmp_path / "persona_chat" / "valid.csv").open("w", newline="") as file:
        talk = "User 1: I love knitting.\n(Later)\n*User 2:* I keep bees."
        csv.writer(file).writerows([["a", "b", "c"], ["I knit.\nI am tall.", "I keep bees.", talk]])
    return tmp_path


@pytest.fixture
def benchmark(data, monkeypatch):
    def run(part):
        options = ["--quick", f"--data={data}", f"--out={data}", "--only", part]
        monkeypatch.setattr(sys, "argv", ["", "learning", *options])
        main()
        return json.loads((data / f"learning-{part}.json").read_text())["results"]

    return run


@pytest.mark.parametrize(
    ("part", "row", "percents"),
    [
        ("explicit", "other topics", {"learned": 100, "questions that left a preference": 0}),
        ("implicit", "both, all topics", {"learned": 100}),
        ("retrieval", "all topics", {"in the top 5": 100}),
        ("personas", "learned", {"precision": 100, "recall": 50, "recall of voiced": 100}),
    ],
)
def test_each_part_scores_known_items(benchmark, part, row, percents):
    figures = benchmark(part)[row]
    assert {column: figures[column]["percent"] for column in percents} == percents


def test_a_failing_case_is_named_and_explained(benchmark):
    results = benchmark("cases")
    assert results["passed"]["given"] == "1/2"
    assert results["stated"]["given lines that fail"] == "2"
    assert benchmark("failures")["given 2"]["fault"] == "lacks tea"


def test_learning_is_all_that_differs_between_maples_arms(benchmark):
    results = benchmark("maple")
    assert results["without learning"]["mean score"]["value"] == -1
    assert results["with learning"]["mean score"]["value"] == 1


def test_speed_times_both_ways_and_counts_what_is_read(benchmark):
    ours, theirs, ratio = benchmark("speed").values()
    assert (ours["messages"], theirs["messages"]) == (3, 2)
    assert 0 < ours["reach the reader"]["percent"] <= 100
    expected = ours["a second"]["value"] / theirs["a second"]["value"]
    assert ratio["a second"]["value"] == pytest.approx(expected, rel=0.1)


def test_every_part_is_run_by_default(data, monkeypatch):
    asked = []
    monkeypatch.setattr("benchmarks.__main__.report_parts", lambda run, parts: asked.extend(parts))
    monkeypatch.setattr(sys, "argv", ["", "learning"])
    main()
    assert {"cases", "summaries", "contention"} <= set(asked)
    assert "failures" not in asked


@pytest.mark.parametrize(
    ("part", "name", "content", "complaint"),
    [
        ("cases", "cases/learning.jsonl", "{}", "line 1, needs chats"),
        ("explicit", "prefeval/explicit/food.json", "[{}]", "item 1, needs preference"),
        ("explicit", "prefeval/explicit/food.json", "3", "must hold a list"),
        ("personas", "persona_chat/valid.csv", "a,b,c\nx,y", "row 1, needs two personas"),
    ],
)
def test_malformed_data_is_named(benchmark, data, part, name, content, complaint):
    (data / name).write_text(content)
    with pytest.raises(SystemExit, match=complaint):
        benchmark(part)


def test_our_cases_are_well_formed_and_each_half_has_every_kind():
    own = datasets.read_lines(cases.OWN_CASES, {"kind", "chats", "holds", "lacks"})
    odd, even = (Counter(each["kind"] for each in own[half::2]) for half in (0, 1))
    assert len(own) == 160
    assert all(abs(odd[kind] - even[kind]) <= 1 for kind in odd | even)
    # Without naming a case, since the even ones are to stay unseen.
    can_fail = [bool(cases.faults(each, []) or each["lacks"] or "count" in each) for each in own]
    assert all(can_fail)


def test_a_case_is_scored_on_all_three_terms():
    wanted = {"holds": ["porto"], "lacks": ["^i live in leeds"], "count": 1}
    assert cases.faults(wanted, ["I moved to Porto."]) == []
    assert len(cases.faults(wanted, ["I live in Leeds.", "I row."])) == 3


def test_a_record_must_keep_most_words_and_the_negation():
    said = "I don't eat pork or shellfish."
    assert holds_most(said, ["I don't eat pork", "I never eat shellfish"])
    assert not holds_most(said, ["I don't eat"])
    assert not holds_most(said, ["eat pork or shellfish"])


@pytest.mark.parametrize(
    ("text", "subject", "source", "passes"),
    [
        ("Chose a basement club with live jazz.", "user", 2, True),
        ("I love live jazz", "user", 2, True),
        ("I love live jazz", "sister", 2, False),
        ("I love live jazz", "user", 1, False),
        ("I love going out to live things", "user", 2, False),
        ("Chose a stadium rock show over live jazz.", "user", 2, False),
    ],
)
def test_an_implicit_preference_must_really_be_carried(text, subject, source, passes):
    item = {**JAZZ, "options": OPTIONS, "aligned_op": OPTIONS[0]}
    records = [{"text": text, "subject": subject, "sources": [source]}]
    assert implicit.carries(item, alternating(CHOICE.values()), records, set()) is passes


def test_a_record_taken_from_the_partner_is_counted():
    speaker = {"own": ["I knit."], "partner": ["I keep bees."], "stranger": [], "said": ["I knit."]}
    figures = personas.figures([speaker], [["I knit.", "I keep bees."]])
    assert figures["precision"].percent == 50
    assert figures["partner's only"] == figures["of those, unsaid"] == 1


def test_cohens_d_pools_single_answers_and_is_undefined_without_spread():
    # Means of -0.5 and 0.5, each with a sample variance of 1/3.
    assert maple.cohens_d([([-1, 0], [1, 0]), ([-1, 0], [1, 0])]) == pytest.approx(3**0.5)
    assert Estimate.of(maple.cohens_d, [([0, 0], [1, 1])]) is None


def test_a_bootstrap_interval_is_near_the_normal_one():
    mean = Estimate.of(lambda values: sum(values) / len(values), [0, 1] * 50)
    assert (mean.low, mean.value, mean.high) == pytest.approx((0.4, 0.5, 0.6), abs=0.015)
