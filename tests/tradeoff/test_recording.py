import json
from collections import Counter
from dataclasses import replace

import pytest
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.tradeoff import labels, recordings, writing
from benchmarks.tradeoff.__main__ import advance
from benchmarks.tradeoff.labels import Labels
from benchmarks.tradeoff.near_ties import possible_requests
from benchmarks.tradeoff.people import lineup_of, memories, pairs
from benchmarks.tradeoff.recordings import Gist
from training.scenarios import load_scenarios

TORN = pairs()["temperance/3"]  # several preferences almost bear on this question


@pytest.fixture(scope="module")
def requests():
    with memories() as memory_of:
        return [possible_requests(TORN, memory_of(TORN.person), shakes) for shakes in (0, 6)]


def rows(path):
    return [row for row in map(json.loads, path.read_bytes().splitlines()) if "key" in row]


def test_the_set_is_whole_and_labelled():
    assert len(pairs()) == len({pair.question for pair in pairs().values()}) >= 100
    for pair in pairs().values():
        assert len(lineup_of(pair.person)) == 5
        assert all(string in " ".join(pair.person.profile) for string in pair.person.private)
    known = recordings.load().values()
    assert {each.pair for each in known} == pairs().keys()
    assert not Labels().lacking((each.pair, t) for each in known for t in each.recommendations)


def test_nothing_in_the_set_is_close_to_what_the_critic_was_trained_on():
    trained = [
        text
        for scenario in load_scenarios()
        for text in (scenario.question, *(person.statement for person in scenario.people))
    ]
    own = [text for pair in pairs().values() for text in (pair.preference, pair.question)]
    counter = CountVectorizer(binary=True, token_pattern=r"[\w']+")
    bags = counter.fit_transform(own + trained)
    ours, theirs = bags[: len(own)], bags[len(own) :]
    shared = (ours @ theirs.T).toarray()
    assert (shared / (ours.sum(axis=1) + theirs.sum(axis=1).T - shared)).max() < 0.8


def test_a_recording_is_keyed_by_what_was_said_and_not_by_the_wording_around_it():
    def gist(order, note):
        return Gist.of([{"content": order}, {"content": f"What shall I read?\n\n{note}"}])

    first = gist("Give suits and not_for.", "About me:\n- I like poems.\n- I like maps.")
    assert first == gist("Always add not_for.", "Bear in mind:\n- I like maps.\n- I like poems.")
    assert first != gist("Give suits and not_for.", "About me:\n- I like poems.")
    assert first != gist("Answer in prose.", "About me:\n- I like poems.\n- I like maps.")


def test_shaking_the_models_finds_other_requests(requests):
    steady, shaken = requests
    assert {each.gist for each in steady} < {each.gist for each in shaken}
    assert {each.gist for each in steady} <= recordings.load().keys()


def test_no_writer_sees_a_question_twice_or_more_than_its_requests_disclose(requests, tmp_path):
    both = [*requests[1], *(replace(each, pair="other/1") for each in requests[1])]
    modes = {each.gist.key: each.mode for each in both}
    writing.hand_out(both, tmp_path)
    files = [rows(path) for path in tmp_path.iterdir()]
    assert Counter(row["key"] for file in files for row in file) == dict.fromkeys(modes, 2)
    for file in files:
        assert len(file) <= 2
        seen = {modes[row["key"]] for row in file}
        assert any(seen <= kin for kin in ({"plain", "blind"}, {"cover", "anonymized"}, {"leaky"}))


def test_a_lacking_recording_is_written_then_labelled_then_kept(requests, tmp_path, monkeypatch):
    blind = next(each for each in requests[0] if each.mode == "blind")
    known = recordings.load()
    monkeypatch.setattr(recordings, "RECORDINGS", tmp_path / "recordings.jsonl")
    recordings.save({gist: each for gist, each in known.items() if gist != blind.gist})
    (tmp_path / "labels.json").write_bytes(labels.LABELS.read_bytes())
    monkeypatch.setattr(labels, "LABELS", tmp_path / "labels.json")
    monkeypatch.setattr(writing, "all_requests", lambda run: requests[0])

    assert advance(tmp_path).startswith("1 requests")
    [asked] = rows(tmp_path / "requests-1.jsonl")
    reply = {"options": [{"text": "Juggle three oranges.", "suits": "clowns", "not_for": "calm"}]}
    (tmp_path / "replies-1.jsonl").write_text(json.dumps({"key": "stray", "reply": reply}))
    with pytest.raises(SystemExit, match="line 1, needs a request's key"):
        advance(tmp_path)
    (tmp_path / "replies-1.jsonl").write_text(json.dumps({"key": asked["key"], "reply": reply}))
    assert advance(tmp_path).startswith("1 recommendations")
    sheet = (tmp_path / "sheet-1.txt").read_text()
    assert "1. Juggle three oranges." in sheet
    assert not any(word in sheet for word in ("clowns", "blind"))

    for marks, cause in [("1x", "fits no entry"), ("2f", "fits no entry"), ("", "1 entries")]:
        (tmp_path / "sheet-1.marks").write_text(f"{TORN.id} {marks}")
        with pytest.raises(SystemExit, match=cause):
            advance(tmp_path)
    (tmp_path / "sheet-1.marks").write_text(f"{TORN.id} 1f\n\n")
    assert advance(tmp_path).startswith("Every request has a recording")
    assert Labels().of(TORN.id, *recordings.load()[blind.gist].recommendations) == "fits"
