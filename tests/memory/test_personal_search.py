from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from inglenook import InputError, Memory, Models
from inglenook.recall.fitted import WEIGHTS
from inglenook.recall.topics import TITLES
from tests.support import KEY, HashEmbedder, said

PROFILE = ["preference", "fact"]
LIFE = {
    "dinner in Rome?": "I'm coeliac.",
    "How should I get to Dublin?": "Flying terrifies me.",
    "What shall we watch tonight?": "Horror gives me nightmares.",
    "Which laptop should I buy?": "I only use Linux.",
    "Put together a playlist.": "I adore jazz.",
    "Plan my workouts for the week.": "My knees can't take jumping.",
}


def found(memory, query, kinds=PROFILE, **options):
    return [hit.record.text for hit in memory.search(query, kinds=kinds, **options)]


def remember(memory, *statements):
    return [memory.remember(text) for text in statements]


def year(number):
    return datetime(number, 6, 1, tzinfo=UTC)


def test_a_question_finds_what_bears_on_it_with_no_word_in_common(memory):
    remember(memory, *LIFE.values())
    assert {question: found(memory, question)[0] for question in LIFE} == LIFE


def test_an_apps_own_embedder_gets_topics_too(store):
    with Memory.create(store, key=KEY, models=Models(embedder=HashEmbedder())) as memory:
        remember(memory, *LIFE.values())
        assert found(memory, "What should I cook?")[0] == "I'm coeliac."


def test_messages_that_echo_a_question_do_not_bury_the_profile(memory):
    remember(memory, *LIFE.values())
    memory.observe([m for day in range(1, 20) for m in said(f"Dinner in Rome on May {day}?")])
    assert "I'm coeliac." in found(memory, "dinner in Rome?", kinds=None, limit=3)


@pytest.mark.parametrize(
    ("link", "query", "wanted", "other"),
    [
        ("My daughter is called Mia.", "What does my daughter like?", "Mia likes owls.", "Tom"),
        ("My car is an Octavia.", "Is my car all right?", "Octavia is making a noise.", "Boiler"),
    ],
)
def test_records_are_linked_through_people_and_things(memory, link, query, wanted, other):
    def lead():
        scores = {hit.record.text: hit.score for hit in memory.search(query)}
        return scores[wanted] - scores[decoy]

    decoy = f"{other} {wanted.partition(' ')[2]}"
    *_, linking = remember(memory, *LIFE.values(), wanted, decoy, link)
    linked = lead()
    assert set(found(memory, query)[:2]) == {link, wanted}
    memory.forget(linking.id)
    assert lead() < linked - 1


def test_of_equals_the_more_recent_comes_first(memory):
    new, old = (memory.remember("I like tea.", at=at) for at in (None, year(2020)))
    assert [hit.record.id for hit in memory.search("tea")] == [new.id, old.id]


def test_of_equals_the_surer_comes_first(memory):
    sure, unsure = remember(memory, "I like tea.", "I like tea.")
    with memory._vault.writing():
        memory._vault.records.change(unsure.id, confidence=0.7)
    assert [hit.record.id for hit in memory.search("tea")] == [sure.id, unsure.id]


def test_relevance_outweighs_recency(memory):
    memory.remember("I'm coeliac.", at=year(2005))
    remember(memory, "I adore jazz.", "I only use Linux.")
    assert found(memory, "dinner in Rome?")[0] == "I'm coeliac."


def test_as_of_finds_what_was_true_then(memory):
    record = memory.remember("I live in Tartu.", "fact", at=year(2020))
    memory.observe(said("Where should I live?"), at=year(2022))
    memory.update(record.id, "I live in Bergen.")
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    assert found(memory, "live", None, as_of=year(2019)) == []
    assert found(memory, "live", None, as_of="2021-01-01") == ["I live in Tartu."]
    assert set(found(memory, "live", None, as_of=year(2023))) == {
        "I live in Tartu.",
        "Where should I live?",
    }
    assert found(memory, "live") == found(memory, "live", as_of=tomorrow) == ["I live in Bergen."]
    with pytest.raises(InputError, match="as_of"):
        memory.search("live", as_of="last spring")


def test_the_weights_were_fitted_for_these_topics():
    with np.load(WEIGHTS) as file:
        assert file["topics"].tobytes().decode().split() == list(TITLES)
