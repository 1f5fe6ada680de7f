from datetime import UTC, datetime

import pytest

from inglenook import Memory, Models
from inglenook.digest.shortening import sense, without_reason
from tests.support import KEY, said, texts
from tests.vault.test_forgetting import CANARY, decrypted_pages

ALLERGY, CURRY, JAZZ = "I'm allergic to shellfish.", "I love a hot curry.", "I love jazz records."


def summary(memory, topic="food"):
    found = [each for each in memory.records(["summary"]) if each.metadata["topic"] == topic]
    return found[0] if found else None


def lines(record):
    return [line["text"] for line in record.metadata["lines"]]


def learned(memory, *statements):
    records = [memory.remember(text) for text in statements]
    memory.learn()
    return records


def test_each_topic_has_a_summary_whose_lines_name_their_records(memory):
    allergy, curry, _ = learned(memory, ALLERGY, CURRY, JAZZ)
    food = summary(memory)
    assert food.text == f"Food and drink:\n- {ALLERGY}\n- {CURRY}"
    assert [line["records"] for line in food.metadata["lines"]] == [[allergy.id], [curry.id]]
    assert set(food.sources) == {allergy.id, curry.id}
    assert lines(summary(memory, "music")) == [JAZZ]


def test_two_wordings_of_one_statement_share_a_line(memory):
    both = learned(memory, "I love mushroom soup.", "Honestly, I really enjoy mushroom soup.")
    [line] = summary(memory).metadata["lines"]
    assert set(line["records"]) == {each.id for each in both}


def test_a_new_statement_rebuilds_only_its_own_summary(memory):
    learned(memory, CURRY, JAZZ)
    food, music = summary(memory), summary(memory, "music")
    learned(memory, ALLERGY)
    assert lines(memory.get(food.id)) == [ALLERGY, CURRY]
    assert summary(memory, "music") == music


def test_a_superseded_statement_leaves_the_summary(memory):
    for month, text in enumerate(["I'm vegan.", "I'm not vegan any more."], start=1):
        memory.observe(said(text), at=datetime(2024, month, 1, tzinfo=UTC))
        memory.learn()
        assert lines(summary(memory)) == [text]


def test_an_edit_moves_a_line_to_its_new_topic(memory):
    [record] = learned(memory, CURRY)
    memory.update(record.id, JAZZ)
    memory.learn()
    assert summary(memory) is None
    assert lines(summary(memory, "music")) == [JAZZ]


@pytest.mark.parametrize("is_reworded", [False, True])
def test_forgetting_a_source_leaves_no_word_of_it(memory, store, is_reworded):
    doomed, curry = learned(memory, f"I hate {CANARY} soup and onions.", CURRY)
    assert CANARY in summary(memory).text
    if is_reworded:
        memory.update(summary(memory).id, f"Curry yes, {CANARY} no.")
        memory.learn()
    memory.forget(doomed.id)
    assert CANARY.encode() not in decrypted_pages(memory, store)
    memory.learn()
    assert summary(memory).sources == (curry.id,)


@pytest.mark.parametrize("is_reworded", [False, True])
def test_forgetting_a_summary_spares_its_sources(memory, is_reworded):
    learned(memory, ALLERGY, CURRY)
    if is_reworded:
        memory.update(summary(memory).id, "Spice yes, prawns no.")
    memory.forget(summary(memory).id)
    assert texts(memory.records(["preference"])) == [ALLERGY, CURRY]


def test_the_users_rewording_stands_until_a_source_changes(memory):
    [curry] = learned(memory, CURRY)
    memory.update(summary(memory).id, "The hotter the better.")
    memory.learn()
    assert summary(memory).text == "The hotter the better."
    memory.update(curry.id, "I love a mild curry.")
    memory.learn()
    assert lines(summary(memory)) == ["I love a mild curry."]


def test_a_private_record_is_in_no_summary(memory):
    memory.remember(ALLERGY, private=True)
    learned(memory, CURRY)
    assert lines(summary(memory)) == [CURRY]
    assert not any("shellfish" in text for text in texts(memory.records(["summary"])))


def test_search_finds_a_summary_only_when_asked_for_one(memory):
    learned(memory, CURRY, JAZZ)
    assert {hit.record.kind for hit in memory.search("curry")} == {"preference"}
    assert CURRY in memory.search("curry", kinds=["summary"])[0].record.text


def test_another_process_finishes_the_summaries(memory, store):
    memory.remember(CURRY)
    with Memory.open(store, key=KEY, models=Models(language_model=None)) as other:
        other.learn()
    assert lines(summary(memory)) == [CURRY]


@pytest.mark.parametrize(
    ("text", "shortened"),
    [
        ("I dislike opera because it drags.", "I dislike opera."),
        ("I dislike opera because it drags, except Puccini.", None),
        ("I avoid bread because of my diabetes.", None),
        ("I like films that flopped because of bad marketing.", None),
        ("I like cats not because they are clean.", None),
    ],
)
def test_a_reason_goes_only_if_it_says_nothing_more(text, shortened):
    assert without_reason(text) == (shortened or text)


@pytest.mark.parametrize(
    "pair",
    [
        ("I prefer tea to coffee.", "I prefer coffee to tea."),
        ("I'm not totally vegan.", "I'm not vegan."),
        ("I run 1.5 km.", "I run 15 km."),
        ("I like few sports.", "I like a few sports."),
    ],
)
def test_statements_that_differ_are_never_merged(pair):
    assert sense(pair[0]) != sense(pair[1])
