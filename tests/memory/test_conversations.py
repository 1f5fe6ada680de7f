import pytest

from inglenook import Assistant, InputError
from tests.support import said, texts


def turn(question, answer="Noted."):
    return [*said(question), {"role": "assistant", "content": answer}]


def test_conversations_are_listed_latest_first(quick):
    quick.observe(turn("Where\n shall we go?"), "trip", at="2025-01-01T10:00+01:00")
    quick.observe(turn("A recipe " + "with lentils " * 9), "food", at="2025-02-01T10:00+00:00")
    quick.observe(turn("By train?"), "trip", at="2025-03-01T10:00-05:00")
    quick.remember("I like trains.")
    trip, food = quick.conversations()
    assert (trip.id, trip.title, trip.messages) == ("trip", "Where shall we go?", 4)
    assert trip.started.isoformat() == "2025-01-01T10:00:00+01:00"
    assert trip.updated.isoformat() == "2025-03-01T10:00:00-05:00"
    assert food.title == "A recipe with lentils with lentils with lentils with…"
    assert quick.conversations(1) == [trip]
    with pytest.raises(InputError):
        quick.conversations(0)


def test_messages_are_what_the_user_saw(quick):
    quick.observe([{"role": "system", "content": "Be brief."}], "talk")
    assistant = Assistant(quick, conversation="talk")
    answer = assistant.ask("Any snack ideas?")
    assistant.feedback(answer, helpful=False, correction="Nothing sweet.")
    quick.update(quick.messages("talk")[0].id, "Any lunch ideas?")
    assert texts(quick.messages("talk")) == ["Any lunch ideas?", answer.text]
    assert [(each.title, each.messages) for each in quick.conversations()] == [
        ("Any lunch ideas?", 2)
    ]
    assert quick.messages("another") == []


def test_a_title_goes_with_the_message_that_it_quotes(quick):
    first, *_ = quick.observe([*turn("My secret plan."), *turn("The weather?")], "talk")
    quick.forget(first.id)
    assert [each.title for each in quick.conversations()] == ["The weather?"]
    quick.forget(conversation="talk")
    assert quick.conversations() == []
