import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from inglenook import Memory, ModelError, Record
from inglenook.upkeep import Upkeep
from tests.support import DINNERS, KEY, said, texts

SOON = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=30)


@pytest.fixture
def memory(store, monkeypatch):
    """The commands open this store by its key, which spares each the cost of a passphrase."""
    open_store = Memory.open
    monkeypatch.setattr(Memory, "open", lambda path, **_: open_store(path, key=KEY))
    with Memory.create(store, key=KEY) as memory:
        yield memory


def plant(memory, text, kind="preference", at="2024-03-01", **fields):
    """Stores a record as learning would, whatever the reader makes of its words."""
    at = datetime.fromisoformat(at).replace(hour=12, tzinfo=UTC)
    record = Record(text=text, kind=kind, at=at, **{"origin": "stated", **fields})
    memory._scribe.store([record])
    return record


def moved(memory):
    leeds = plant(memory, "I live in Leeds.", "fact")
    porto = plant(memory, "I live in Porto.", "fact", "2025-06-10")
    memory._vault.revisions.retire(leeds.id, "superseded", porto.at, porto.id)
    return leeds, porto


def sections(printed):
    blocks = [block.splitlines() for block in printed.out.strip().split("\n\n")]
    return {heading: [line[20:] for line in lines] for heading, *lines in blocks}


def test_learn_says_what_changed(run, memory):
    memory.observe(said("I hate olives."))
    assert sections(run("learn")) == {"Read 1 message.": [], "Added": ["I hate olives."]}
    memory.observe(said("I hate olives."))
    assert sections(run("learn"))["Reinforced"] == ["I hate olives."]
    assert run("learn").out == "No new messages; nothing changed.\n"
    assert json.loads(run("learn", "--json").out)["messages"] == 0


def test_an_interrupted_learn_keeps_what_is_done(run, memory, monkeypatch):
    def interrupt(progress):
        raise KeyboardInterrupt

    memory.observe(said("I hate olives."))
    memory.observe(said("I love jazz."))
    learn = Memory.learn
    monkeypatch.setattr(Memory, "learn", lambda self, progress: learn(self, progress=interrupt))
    assert "is kept" in run("learn", status=130).err
    assert texts(memory.records("preference")) == ["I hate olives."]
    assert texts(learn(memory).added) == ["I love jazz."]


def test_profile_sorts_what_is_known_under_headings(run, memory):
    assert "Nothing is known" in run("profile").err
    moved(memory)
    plant(memory, "No nuts.", hard_limit=True, stance="dislike", sensitive=("health",))
    tea = plant(memory, "I love tea.", stance="like")
    no_tea = plant(memory, "Tea bores me.", at="2024-05-02", stance="dislike")
    memory._vault.revisions.flag(tea.id, no_tea.id)
    plant(memory, "Be brief.", stance="style", context="at work")
    plant(memory, "Ana is vegan.", subject="Ana", hard_limit=True)
    plant(memory, "Off to Rome.", "fact", stance="plan", since=SOON, expires=SOON + timedelta(1))
    plant(memory, "The window seat.", stance="like", confidence=0.5, expires=SOON)
    plant(memory, "\x1b[2J[bold]Mine.", origin="given")
    assert sections(run("profile")) == {
        "Hard limits": ["No nuts. (sensitive: health)"],
        "Likes": ["I love tea."],
        "Dislikes": ["Tea bores me."],
        "Other preferences": ["\ufffd[2J[bold]Mine."],
        "How you like answers": ["Be brief. (at work)"],
        "Facts": ["I live in Porto."],
        "Plans": [f"Off to Rome. ({SOON:%Y-%m-%d})"],
        "Other people": ["Ana is vegan. (about Ana; hard limit)"],
        "Guesses, which fade unless you say them again": [
            f"The window seat. (fades {SOON:%Y-%m-%d})"
        ],
        "These may conflict": [
            "I love tea. (older, said 2024-03-01)",
            "Tea bores me. (newer, said 2024-05-02)",
        ],
    }
    [pair] = json.loads(run("profile", "--json").out)["conflicts"]
    assert [each["id"] for each in pair] == [tea.id, no_tea.id]


def test_the_past_is_shown_when_asked_for(run, memory):
    moved(memory)
    then = ["I live in Leeds. (replaced 2025-06-10)"]
    assert sections(run("profile", "--all"))["No longer held"] == then
    assert sections(run("profile", "--all", "--as-of", "2025-01-01")) == {"Facts": then}
    found = run("search", "home", "--as-of", "2025-01-01").out
    assert "Leeds" in found
    assert "Porto" not in found
    assert "--as-of takes a date" in run("profile", "--as-of", "spring", status=1).err


def test_a_date_alone_takes_in_the_whole_day(run, memory):
    record = memory.remember("I keep bees.", at="2024-03-01T18:00")
    assert record.id in run("profile", "--as-of", "2024-03-01").out
    assert record.id not in run("profile", "--as-of", "2024-03-01T17:00").out


def test_why_shows_sources_history_and_conflicts(run, memory):
    long = "Some chatter. " * 100 + "I live in Porto."
    [message] = memory.observe(said(long), at="2025-06-10")
    leeds, porto = moved(memory)
    lyon = plant(memory, "My flat is in Lyon.", "fact", "2025-07-01")
    memory._vault.records.add_sources(porto.id, [message.id])
    memory._vault.records.change(porto.id, confidence=0.8)
    memory._vault.revisions.flag(porto.id, lyon.id)
    printed = run("why", porto.id)
    assert "learned from your own words on 2025-06-10. Confidence: 80%." in printed.out
    shown = sections(printed)
    assert re.fullmatch(r"….*I live in Porto\. \(you, 2025-06-10\)", *shown["Sources"])
    assert shown["History"] == [
        "I live in Leeds. (said 2024-03-01; replaced 2025-06-10)",
        "I live in Porto. (said 2025-06-10; current; this one)",
    ]
    assert shown["May conflict with"] == ["My flat is in Lyon. (said 2025-07-01)"]
    assert porto.id in run("why", leeds.id).out
    [taught] = json.loads(run("why", message.id, "--json").out)["taught"]
    assert taught["id"] == porto.id
    assert run("why", "nothing", status=1).err == "error: No record has this id.\n"


def test_why_traces_each_line_of_a_summary(run, memory):
    liked = [memory.remember(text) for text in ("I love spicy food.", "I love Thai curries.")]
    memory.learn()
    summary = max(memory.records("summary"), key=lambda each: len(each.sources))
    shown = sections(run("why", summary.id))
    lines = {heading: found for heading, found in shown.items() if heading.startswith("Line ")}
    assert len(lines) == len(liked)
    for heading, [source] in lines.items():
        assert ("spicy" in heading) == ("spicy" in source)


def test_edit_takes_the_wording_as_an_argument_or_from_standard_input(run, memory):
    leeds, porto = moved(memory)
    assert run("edit", porto.id, "I live in Braga.").out == f"Reworded {porto.id}.\n"
    run("edit", porto.id, typed="I live in Évora.\n")
    assert memory.get(porto.id).text == "I live in Évora."
    assert "reworded" in run("why", porto.id).out
    run("edit", porto.id, typed="\n", status=1)
    assert "superseded" in run("edit", leeds.id, typed="I live in York.", status=1).err
    assert texts(memory.records("fact")) == ["I live in Évora."]


def test_chat_takes_feedback_on_the_last_answer(run, memory, server):
    server.reply = lambda request: DINNERS
    typed = "/good\nDinner ideas?\n/pick 9\n/pick 2\n/good\n/bad I hate coriander.\n/what\n"
    printed = run("chat", "--remote", server.url, "--model", "m", typed=typed)
    assert "no answer yet" in printed.err
    assert "number of a suggestion: 1, 2, 3." in printed.err
    assert "/pick N" in printed.err
    assert "Learned: “I hate coriander.”" in printed.err
    signals = {each.metadata.get("feedback"): each.text for each in memory.records("message")}
    assert signals.keys() == {None, "pick", "helpful", "unhelpful", "correction"}
    assert f"2. {signals['pick']}" in printed.out
    assert len(server.bodies) == 1


def test_chat_goes_on_when_learning_fails(run, memory, server, monkeypatch):
    def fail(self, pace):
        raise ModelError("It broke.")

    monkeypatch.setattr(Upkeep, "catch_up", fail)
    printed = run("chat", "--remote", server.url, "--model", "m", typed="Hello.\nAnd again.\n")
    assert printed.err.count("Learning failed, and will be tried again. It broke.") == 1
    assert "run `inglenook learn`" in printed.err
    assert len(server.bodies) == 2
