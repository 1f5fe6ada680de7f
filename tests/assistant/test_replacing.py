"""Editing and regenerating turns."""

import pytest

from inglenook import Assistant, InputError, NotFoundError
from tests.support import DINNERS, said, texts

DINNER = "What should I cook for dinner?"
PROFILE = ["preference", "fact"]


@pytest.fixture
def assistant(plain_memory, server):
    return Assistant(plain_memory, server.remote())


def profile(memory):
    memory.learn()
    return texts(memory.records(PROFILE))


@pytest.mark.parametrize("learned_first", [True, False])
def test_an_edit_takes_back_that_turn_and_the_later_ones(
    plain_memory, assistant, server, learned_first
):
    assistant.ask("I love jazz. Who was Mingus?")
    edited = assistant.ask("I'm vegan. When do roses flower?")
    assistant.ask("I hate cycling. When do tulips flower?")
    if learned_first:
        assert len(profile(plain_memory)) == 3
    assistant.ask("When do asters flower?", replacing=edited.id)

    assert profile(plain_memory) == ["I love jazz."]
    asked = texts(plain_memory.messages(assistant.conversation))[::2]
    assert asked == ["I love jazz. Who was Mingus?", "When do asters flower?"]
    assert not any("vegan" in hit.record.text for hit in plain_memory.search("vegan roses"))
    assert [entry.body.encode() for entry in plain_memory.ledger()] == server.bodies

    fresh = Assistant(plain_memory, server.remote())
    for question in asked:
        fresh.ask(question)
    assert server.bodies[3] == server.bodies[5]


def test_what_an_edited_turn_had_superseded_comes_back(plain_memory, assistant):
    plain_memory.observe(said("I live in Kendal."), at="2025-02-01")
    answer = assistant.ask("I live in Whitby now.")
    assistant.ask("I live in Ghent now.")
    assert profile(plain_memory) == ["I live in Ghent now."]
    assistant.ask("Where is Whitby?", replacing=answer.id)
    [home] = plain_memory.records(PROFILE)
    assert (home.text, home.until, home.replaced_by) == ("I live in Kendal.", None, None)
    assert profile(plain_memory) == ["I live in Kendal."]


def test_it_stays_superseded_by_what_was_said_elsewhere(plain_memory, assistant):
    plain_memory.observe(said("I live in Kendal."), at="2025-02-01")
    answer = assistant.ask("I live in Whitby now.")
    plain_memory.observe(said("I live in Ghent now."))
    plain_memory.learn()
    assistant.ask("Where is Whitby?", replacing=answer.id)
    [home] = plain_memory.records(PROFILE)
    assert texts(plain_memory.history(home.id)) == ["I live in Kendal.", "I live in Ghent now."]


def test_what_was_also_said_elsewhere_stays_and_is_still_forgotten_whole(plain_memory, assistant):
    plain_memory.observe(said("I love jazz."), at="2025-02-01")
    [before] = plain_memory.learn().added
    answer = assistant.ask("I love jazz.")
    plain_memory.learn()
    assistant.ask("Who was Bach?", replacing=answer.id)
    after = plain_memory.get(before.id)
    assert (after.status, after.sources) == ("current", before.sources)
    assert after.last_said == before.at
    plain_memory.forget(before.id)
    assert "jazz" not in str([plain_memory.records(status=None), plain_memory.ledger()])


def test_regenerating_asks_the_same_and_learns_once(plain_memory, assistant, server):
    first = assistant.ask("I love jazz. Summarise this.", material="The harbour froze.")
    plain_memory.learn()
    server.reply = lambda request: "Another answer."
    second = assistant.regenerate(first.id)
    assert server.bodies[0] == server.bodies[1]
    assert texts(plain_memory.messages(assistant.conversation))[1:] == [second.text]
    assert profile(plain_memory) == ["I love jazz."]
    assistant.ask("Who was Bach?", replacing=second.id, material="")
    assert b"harbour" not in server.bodies[2]


def test_a_pick_goes_with_its_answer_but_a_correction_holds(plain_memory, assistant, server):
    server.reply = lambda request: DINNERS
    answer = assistant.ask(DINNER)
    assistant.feedback(answer, pick=0, correction="I'm allergic to prawns.")
    assert len(profile(plain_memory)) == 2
    assistant.regenerate(answer.id)
    assert profile(plain_memory) == ["I'm allergic to prawns."]
    with pytest.raises(InputError, match="replaced"):
        assistant.feedback(answer, helpful=True)


@pytest.mark.parametrize("scope", ["conversation", "about", "everything"])
def test_forgetting_reaches_a_replaced_turn(plain_memory, assistant, scope):
    assistant.ask("Who was Bach?", replacing=assistant.ask("What is a zeppelin?").id)
    value = {"conversation": assistant.conversation, "about": "zeppelin", "everything": True}
    plain_memory.forget(**{scope: value[scope]})
    assert "zeppelin" not in str([plain_memory.records(status=None), plain_memory.ledger()])
    assert len(plain_memory.ledger()) == 2


def test_only_a_standing_turn_of_this_conversation_can_be_replaced(plain_memory, assistant):
    elsewhere = Assistant(plain_memory).ask("Who was Bach?")
    for wrong in (elsewhere.id, plain_memory.remember("I love jazz.").id, "nothing"):
        with pytest.raises(NotFoundError, match="this conversation"):
            assistant.regenerate(wrong)
    assistant.ask("Who was Mingus?")
    question, _ = plain_memory.messages(assistant.conversation)
    assistant.ask("Who was Monk?", replacing=question.id)
    with pytest.raises(InputError, match="already been replaced"):
        assistant.regenerate(question.id)


def test_an_answer_that_was_replaced_as_it_came_is_not_stored(plain_memory, assistant, server):
    slow = assistant.stream("Who was Mingus?")
    next(slow)
    [question] = plain_memory.messages(assistant.conversation)
    assistant.ask("Who was Monk?", replacing=question.id)
    list(slow)
    assert len(plain_memory.messages(assistant.conversation)) == 2
    assert "Mingus" not in assistant.preview("Who was Bach?").body
