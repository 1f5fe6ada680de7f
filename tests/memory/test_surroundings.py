"""A message is found by what stands around it, by who said it, and by when."""

from datetime import datetime, timedelta

import pytest

from tests.support import said

NOW = datetime.now().astimezone()
TOWNS = ["Leeds", "Porto", "Graz", "Ghent", "Turku", "Split", "Lyon", "Cork", "Bern", "Malmö"]
ERRANDS = ["train", "hotel", "museum", "market", "harbour", "bakery", "library", "castle"]


def texts(memory, query, limit=3, **options):
    return [hit.record.text for hit in memory.search(query, limit, **options)]


def from_(name, text):
    return {"role": "user", "name": name, "content": text}


@pytest.fixture
def memory(plain_memory):
    """With 160 older messages, which are more than the candidates of one search."""
    for town in TOWNS:
        chat = [
            text
            for errand in ERRANDS
            for text in (
                f"Is there a {errand} in {town}?",
                f"That {errand} is a fine one.",
            )
        ]
        plain_memory.observe([each for text in chat for each in said(text)], at="2020-01-15")
    return plain_memory


@pytest.mark.parametrize("rerank", [False, True])
def test_a_reply_is_found_through_its_question(memory, rerank):
    memory.observe([{"role": "assistant", "content": "What is your tortoise called?"}], "pets")
    memory.observe(said("Something else entirely."), "elsewhere")
    memory.remember("I like rain.")
    memory.observe(said("Biscuit."), "pets")
    assert "Biscuit." in texts(memory, "name of my tortoise", rerank=rerank)


def test_a_neighbour_from_after_the_moment_asked_about_stays_hidden(memory):
    memory.observe(said("What shall we call the tortoise?"), "pets", at="2021-01-01")
    memory.observe(said("Biscuit."), "pets", at="2021-03-01")
    assert "Biscuit." in texts(memory, "tortoise", 200)
    assert "Biscuit." not in texts(memory, "tortoise", 200, as_of="2021-02-01")


def test_the_speaker_who_is_asked_about_comes_before_one_who_only_names_them(memory):
    own, about = "I took up the cello.", "Priya, I took up the cello too, like Priya did."
    memory.observe([from_("Priya Nair", own)])
    memory.observe([from_("Tomas", about)])
    assert texts(memory, "Priya cello", 2) == [own, about]


@pytest.mark.parametrize(
    ("query", "month"), [("the dentist in March 2022", 3), ("the dentist on 9 June 2022", 6)]
)
def test_a_named_time_chooses_among_like_messages(memory, query, month):
    for each in (1, 3, 6, 9):
        memory.observe(said("I saw the dentist."), at=f"2022-{each:02}-10")
    assert memory.search(query)[0].record.at.month == month


def test_a_time_alone_finds_what_was_said_then(memory):
    memory.observe(said("Sourdough needs a cold night."), at=NOW - timedelta(days=1))
    memory.observe(said("Sourdough needs a hot oven."), at=NOW)
    found = texts(memory, "What did we talk about yesterday?", 5)
    assert "Sourdough needs a cold night." in found
    assert "Sourdough needs a hot oven." not in found


def test_a_request_for_tonight_does_not_bring_up_all_of_today(memory):
    memory.observe(said("My printer is jammed."), at=NOW)
    assert "My printer is jammed." not in texts(memory, "Which bakery shall I try tonight?", 10)


def test_a_long_text_does_not_win_by_holding_every_word(memory):
    padding = " ".join(f"Then came the {errand} of {town}." for errand in ERRANDS for town in TOWNS)
    memory.observe(said(f"{padding} A kettle. {padding} It was descaled."))
    memory.observe(said("I descaled the kettle."))
    assert texts(memory, "kettle descaled", 1) == ["I descaled the kettle."]
