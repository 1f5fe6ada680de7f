"""History, follow-ups, and promise 4 over random people and conversations."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.replay import throwaway_memory
from inglenook import Assistant
from tests.support import CURRY, DINNERS, SALAD, STEAK, draft, last_message, said

DINNER = "What should I cook for dinner?"
SECOND = "Tell me more about the second one."
LISTED = f"1. {STEAK}\n2. {CURRY}\n3. {SALAD}"

MEMORIES = [
    "I'm vegan.",
    "I love steak.",
    "I'm allergic to chickpeas and lentils.",
    "I never cook anything at home.",
    "My name is Ada Osei.",
    "My sister Ines lives in Ghent.",
    "I work at Halden Freight.",
    "I take lithium for bipolar disorder.",
    "Keep your answers short.",
    "Always use metric units.",
    "Mi vecina se llama Remedios y vive al lado.",
]
MESSAGES = [
    DINNER,
    SECOND,
    "How long does it take?",
    "I have gout. What should I eat for lunch?",
    "Write a note to my friend Tobias at tb@example.org.",
    "Would Tobias like a picnic in Paris?",
    "Where can I swim near me?",
    "What did I say about steak?",
    "What does [PERSON_1] mean?",
    "Schreibe bitte eine kurze Nachricht an meine Nachbarin.",
]
REPLIES = [
    DINNERS,
    draft(STEAK),
    LISTED,
    "Hi [PERSON_1], come by. From [your name]",
    "Do you know Ada Osei or Ines? Roast a 3 pound chicken at 400°F.",
    "{}",
    400,
]


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    memories=st.lists(st.sampled_from(MEMORIES), min_size=1, max_size=5, unique=True),
    turns=st.lists(
        st.tuples(st.sampled_from(MESSAGES), st.sampled_from(REPLIES)), min_size=2, max_size=5
    ),
    redaction=st.sampled_from(["standard", "strict"]),
    learns=st.booleans(),
)
def test_anyone_sends_the_bytes_that_a_stranger_would(server, memories, turns, redaction, learns):
    def requests(texts):
        server.bodies.clear()
        with throwaway_memory() as memory:
            for number, text in enumerate(texts):
                memory.observe(said(text)) if number % 2 else memory.remember(text)
            assistant = Assistant(memory, server.remote(), redaction=redaction)
            for message, reply in turns:
                if learns and texts:
                    memory.learn()
                server.reply = lambda request, reply=reply: reply
                assistant.ask(message)
            assert [entry.body.encode() for entry in memory.ledger()] == server.bodies
        return list(server.bodies)

    assert requests(memories) == requests([])


@pytest.mark.parametrize("reply", [DINNERS, LISTED])
@pytest.mark.parametrize("follow_up", [SECOND, "How long does it take?"])
def test_a_follow_up_on_a_choice_stays_here(plain_memory, server, reply, follow_up):
    server.reply = lambda request: reply
    assistant = Assistant(plain_memory, server.remote())
    assistant.ask(DINNER)
    assert assistant.preview(follow_up).needs_approval
    answer = assistant.ask(follow_up)
    assert (answer.mode, len(server.bodies)) == ("local", 1)
    assert "chosen for you" in answer.notices[0]


def test_the_local_model_sees_what_the_user_saw(memory, server):
    server.reply = lambda request: DINNERS
    assistant = Assistant(memory, server.remote(), max_tokens=8)
    first = assistant.ask(DINNER)
    assistant.ask(SECOND)
    [shown, follow_up] = [each for each in memory.records() if each.role == "assistant"]
    assert shown.text == first.text
    assert follow_up in memory.forget(shown.id, dry_run=True).records


@pytest.mark.parametrize("reply", [DINNERS, LISTED])
def test_an_approved_follow_up_names_the_option_that_the_user_saw(plain_memory, server, reply):
    plain_memory.remember("I'm vegan.")
    server.reply = lambda request: reply
    first = Assistant(plain_memory, server.remote())
    top = (first.ask(DINNER).choices or [CURRY])[0]
    resumed = Assistant(plain_memory, server.remote(), None, first.conversation, approve=bool)
    resumed.ask("Tell me more about the first one.")
    assert last_message(server.bodies[1]).endswith(f"I mean:\n- {top}")
    assert top != STEAK
    assert "I mean" not in resumed.preview("When do roses flower?").body


def test_a_follow_up_on_plain_prose_is_sent(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote())
    assistant.ask("Why is the sky blue?")
    assert assistant.ask("Who discovered that?").mode == "blind"


def test_a_follow_up_on_a_local_answer_stays_here(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote())
    assistant.ask("What did I say about my landlord?")
    assert (assistant.ask("When was that?").mode, server.bodies) == ("local", [])


def test_history_is_the_latest_whole_turns_within_the_budget(plain_memory, server):
    server.reply = lambda request: "Quite so. " * 20
    assistant = Assistant(plain_memory, server.remote(), history_tokens=120)
    for flower in ("roses", "tulips", "asters", "lilies"):
        assistant.ask(f"When do {flower} flower?")
    asked = [turn["content"] for turn in json.loads(server.bodies[-1])["messages"][1::2]]
    assert asked == [f"When do {flower} flower?" for flower in ("tulips", "asters", "lilies")]


def test_a_position_still_points_at_the_options_after_other_turns(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote())
    for question, reply in ((DINNER, DINNERS), ("Why is the sky blue?", "Scattering.")):
        server.reply = lambda request, reply=reply: reply
        assistant.ask(question)
    assert assistant.preview(SECOND).needs_approval
    assert not assistant.preview("Who discovered that?").needs_approval
