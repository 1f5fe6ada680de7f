"""Wishes for the moment, and feedback on an answer."""

import pytest

from inglenook import Assistant, InputError, NotFoundError
from tests.support import CURRY, DINNERS, PRAWNS, SALAD, STEAK, said, texts

QUESTION = "What should I cook for dinner?"


@pytest.fixture
def memory(plain_memory):
    return plain_memory


@pytest.fixture
def assistant(memory, server):
    server.reply = lambda request: DINNERS
    return Assistant(memory, server.remote())


def test_a_wish_steers_its_conversation_and_leaves_the_profile_alone(memory, server, assistant):
    memory.remember("I'm vegetarian.")
    assistant.ask("Tonight I fancy a steak.")
    assert assistant.ask(QUESTION).choices[0] == STEAK
    memory.learn()
    assert texts(memory.records(["preference", "fact"])) == ["I'm vegetarian."]
    assert Assistant(memory, server.remote()).ask(QUESTION).choices[0] in (CURRY, SALAD)


def test_no_wish_waives_an_allergy(memory, assistant):
    memory.remember("I'm allergic to shellfish.")
    assert PRAWNS not in assistant.ask(f"Tonight I fancy prawns. {QUESTION}").choices


def test_a_pick_is_learned_once_and_never_leaves(memory, server, assistant):
    answer = assistant.ask(QUESTION)
    for _ in range(2):
        assistant.feedback(answer, pick=2)
    [record] = memory.learn().added
    assert (record.origin, len(record.sources)) == ("choice", 1)
    assert "chickpea" in record.text
    sharing = Assistant(memory, server.remote(), mode="anonymized")
    assert "chickpea" not in sharing.preview(QUESTION).body
    assert sharing.ask(QUESTION).choices[0] == CURRY


def test_feedback_changes_no_later_request(assistant):
    answer = assistant.ask(QUESTION)
    before = assistant.preview("And tomorrow?").body
    assistant.feedback(answer, pick=1, helpful=False, correction="I hate garlic.")
    assert assistant.preview("And tomorrow?").body == before


@pytest.mark.parametrize("helpful", [True, False])
def test_a_thumb_moves_learned_tastes_but_no_limit(memory, assistant, helpful):
    memory.observe(said("I love curry. I'm allergic to shellfish."))
    taste, limit = memory.learn().added
    assistant.feedback(assistant.ask(QUESTION), helpful=helpful)
    memory.learn()
    change = memory.get(taste.id).confidence - taste.confidence
    assert change > 0 if helpful else change < 0
    assert memory.get(limit.id).confidence == limit.confidence


def test_a_correction_revises_the_profile(memory, assistant):
    memory.observe(said("I love curry."))
    memory.learn()
    assistant.feedback(assistant.ask(QUESTION), correction="I don't like curry any more.")
    assert texts(memory.learn().retired) == ["I love curry."]


@pytest.mark.parametrize("given", [{}, {"pick": 3}, {"pick": True}, {"helpful": 1}])
def test_unclear_feedback_is_refused(assistant, given):
    with pytest.raises(InputError):
        assistant.feedback(assistant.ask(QUESTION), **given)


def test_feedback_goes_with_its_answer(memory, assistant):
    answer = assistant.ask(QUESTION)
    assistant.feedback(answer, pick=2)
    memory.learn()
    memory.forget(answer.id)
    assert texts(memory.records()) == [QUESTION]
    with pytest.raises(NotFoundError):
        assistant.feedback(answer, helpful=True)
