import json
import sys

import pytest

from benchmarks import presidio
from benchmarks.__main__ import main
from benchmarks.labelled import LabelledText, read_conll, read_presidio
from benchmarks.leaks import score
from inglenook.detect.spans import Span

CONLL = "Ingrid\tB-person\nHolm\tI-person\nlikes\tO\nBergen\tO\n\nrain\tB-product\n!\tO\n"
SENTENCE = {
    "full_text": "Ask Ingrid Holm",
    "spans": [
        {
            "entity_type": "PERSON",
            "entity_value": "Ingrid Holm",
            "start_position": 4,
            "end_position": 15,
        }
    ],
}


def test_it_runs_alone_without_presidio(tmp_path, monkeypatch, capsys):
    draft = dict.fromkeys(["preference", "plain", "plain_conflicts", "options"]) | {"person": 0}
    questions = ['Is "Bergen" wet?', "What should I give my sister Ingrid?"]
    for name, content in {
        "pii/presidio_synth.json": json.dumps([SENTENCE]),
        "pii/wnut17_dev.conll": CONLL,
        "drafts/drafts.jsonl": "\n".join(
            json.dumps({**draft, "id": each, "question": each}) for each in questions
        ),
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    monkeypatch.setattr(presidio, "PACKAGES", ("a_package_that_is_not_installed",))
    arguments = ["", "redaction", "--quick", f"--data={tmp_path}", f"--out={tmp_path}"]
    monkeypatch.setattr(sys, "argv", arguments)
    main()
    results = json.loads((tmp_path / "redaction.json").read_text())["results"]
    assert "not installed" in capsys.readouterr().err
    assert not any("Presidio" in row for row in results)
    assert results["synthetic, lower-cased: strict"]["missed"]["percent"] == 0
    wnut = results["WNUT, as written: strict"]
    shares = [wnut[column]["percent"] for column in ("missed", "odd: missed", "other words")]
    assert shares == [50, 100, 50]
    assert results["questions: standard"]["unchanged"]["percent"] == 50


def test_a_span_is_missed_if_any_letter_shows():
    labels = (Span(0, 7, "PERSON"), Span(11, 17, "DATE_TIME"), Span(18, 22, "GPE"))
    item = LabelledText("Ann Lee on Monday Rome is far", labels)
    masks = [Span(0, 3, "X"), Span(11, 17, "X"), Span(23, 24, "X")]
    assert score(item, masks) == {
        "missed": [True, True],
        "untouched": [False, True],
        "other words": [False, True, False],
    }
    assert score(item, [*masks, Span(4, 7, "X")])["missed"] == [False, True]


def test_lower_casing_keeps_the_offsets():
    assert LabelledText("İzmir Ann", ()).lower().text == "izmir ann"


@pytest.mark.parametrize(
    "content", [CONLL, "\ufeff" + CONLL.replace("\n", "\r\n"), CONLL.replace("\t", " ") + "\n\n"]
)
def test_tags_become_spans(tmp_path, content):
    (tmp_path / "tags").write_bytes(content.encode())
    assert read_conll(tmp_path / "tags") == [
        LabelledText("Ingrid Holm likes Bergen", (Span(0, 11, "person"),)),
        LabelledText("rain !", (Span(0, 4, "product"),)),
    ]


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_conll, "Ingrid\tO\nHolm\n", "line 2"),
        (read_conll, "\n", "empty"),
        (read_presidio, "{}", "list"),
        (read_presidio, json.dumps([SENTENCE, {"spans": []}]), "item 2"),
        (read_presidio, json.dumps([{**SENTENCE, "full_text": " Ask Ingrid Holm"}]), "positions"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, read, content, message):
    (tmp_path / "data").write_text(content)
    with pytest.raises(SystemExit, match=message):
        read(tmp_path / "data")
