"""Resuming, an app's own format, a mode per turn, and material."""

import json

import pytest

from inglenook import Assistant, InputError, Memory, Models
from inglenook.tailor.formats import format_in
from tests.support import DINNERS, KEY, STEAK, last_message, texts

DINNER = "What should I cook for dinner?"
NOTE = "Write a note to my friend Tobias at tb@example.org."
LETTER = "Hello, my name is Marta Kowalski. I'm vegan and I have diabetes. Mail marta@example.org."
NO_MODEL = Models(language_model=None)


def test_the_next_request_is_the_same_bytes_after_a_restart(store, server):
    settings = {"remote": server.remote(), "system": "You help Ada at ada@example.org."}
    follow_up = "Would my friend Tobias like a gift from my sister Ines?"
    with Memory.create(store, key=KEY, models=NO_MODEL) as memory:
        memory.remember("I'm vegan.")
        assistant = Assistant(memory, **settings)
        assistant.ask(NOTE)
        assistant.ask("I have gout. Is rhubarb in season?", mode="local")
        assistant.ask("Proofread this.", material=LETTER)
        server.reply = lambda request: DINNERS
        assistant.regenerate(assistant.ask(DINNER).id)
        expected = assistant.preview(follow_up).body
    with Memory.open(store, key=KEY, models=NO_MODEL) as memory:
        [conversation] = memory.conversations()
        Assistant(memory, conversation=conversation.id, **settings).ask(follow_up)
    assert server.bodies[-1].decode() == expected
    assert len(json.loads(expected)["messages"]) == 8


@pytest.mark.parametrize(
    "reply",
    [
        DINNERS,
        f'{{\n  "answer": "{STEAK} Cook it at 400°F, [your name]!",\n  "n": 1.50\n}}',
        '["steak", "prawns"]',
        f'```json\n{{"text": "{STEAK}"}}\n```',
    ],
)
def test_an_app_that_asks_for_json_gets_it_intact(plain_memory, server, reply):
    for text in ("I'm vegan.", "My name is Ada.", "Always use metric units."):
        plain_memory.remember(text)
    server.reply = lambda request: reply
    answer = Assistant(plain_memory, server.remote(), system="Reply only with JSON.").ask(DINNER)
    assert answer.text == reply
    assert "not checked" in answer.notices[0]
    assert b"not_for" not in server.bodies[0]


def test_values_go_back_into_json_escaped_but_into_no_link(plain_memory, server):
    server.reply = lambda request: '{"to": "[TEXT_1]", "see": "https://x.org/?q=[TEXT_1]"}'
    name = 'Big "Al" Jones'
    assistant = Assistant(
        plain_memory, server.remote(), None, None, "Output JSON.", always_hide=name
    )
    assert json.loads(assistant.ask(f"Greet {name} for me.").text) == {
        "to": name,
        "see": "https://x.org/?q=[TEXT_1]",
    }


def test_prose_is_tailored_even_if_json_was_asked_for(plain_memory, server):
    plain_memory.remember("I'm vegan.")
    server.reply = lambda request: f"{STEAK} Or make a lentil salad with roast peppers."
    system = "If asked for settings, reply in JSON."
    assert "steak" not in Assistant(plain_memory, server.remote(), system=system).ask(DINNER).text


@pytest.mark.parametrize(
    ("system", "kind"),
    [
        ("Respond in YAML.", "data"),
        ("No prose. JSON only.", "data"),
        ('Like this: {"mood": "calm"}', "data"),
        ("Don't chat, output CSV rows.", "data"),
        ("Return facts about the dish, without any prose, in JSON.", "data"),
        ("Output format:\nJSON", "data"),
        ("You can use HTML.", None),
        ("You know Python and JSON well.", None),
        ("Answer in bullet points.", "layout"),
        ("Never reply in JSON.", None),
        ("Answer questions about JSON.", None),
        ("You are a kind cook. Be brief.", None),
    ],
)
def test_which_system_prompts_set_a_format(system, kind):
    found = format_in(system)
    assert (found and ("data" if found.shape else "layout")) == kind


def test_a_local_turn_never_leaves(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote())
    secret = assistant.ask("How do I hide a surprise zeppelin?", mode="local", material="A blimp.")
    assert assistant.preview(DINNER, mode="local").body is None
    assert assistant.regenerate(secret.id).mode == "local"
    assert assistant.ask(DINNER).mode == "blind"
    Assistant(plain_memory, server.remote()).ask(DINNER)
    assert server.bodies[0] == server.bodies[1]


def test_one_turn_can_share_more_and_the_next_does_not_repeat_it(plain_memory, server):
    plain_memory.remember("I love spicy food.")
    assistant = Assistant(plain_memory, server.remote(), "local")
    assistant.ask(DINNER, mode="anonymized")
    assistant.ask("What should I cook for lunch?", mode="blind")
    assert [b"spicy" in body for body in server.bodies] == [True, False]
    assert [entry.mode for entry in plain_memory.ledger()] == ["anonymized", "blind"]


def test_material_is_masked_restored_and_never_learned(plain_memory, server):
    server.reply = lambda request: request["messages"][-1]["content"].split("\n")[3]
    assistant = Assistant(plain_memory, server.remote())
    preview = assistant.preview("Proofread this.", material=LETTER)
    answer = assistant.ask("Proofread this.", material=LETTER)
    assert preview.body.encode() == server.bodies[0] == plain_memory.ledger()[0].body.encode()
    assert not any(word in preview.body for word in ("Marta", "marta", "diabetes"))
    assert answer.text == LETTER
    assert plain_memory.learn().added == ()
    assert "Marta" not in str(plain_memory._vault.index.names())

    server.reply = lambda request: DINNERS
    later = assistant.ask("What should I cook for dinner, and how much ibuprofen is safe?")
    assert (later.choices[0], later.used) == (STEAK, ())


def test_material_is_not_cut_to_the_users_taste(plain_memory, server):
    plain_memory.remember("I'm vegan.")
    server.reply = lambda request: STEAK
    assistant = Assistant(plain_memory, server.remote())
    assert assistant.ask("Fix the typos.", material=STEAK.replace("ea", "ae")).text == STEAK
    assert assistant.ask("Make it friendlier.").text == STEAK
    assert STEAK not in assistant.ask("What should I cook from this?", material=STEAK).text


def test_material_stays_in_the_history_whatever_its_size(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote(), history_tokens=40)
    assistant.ask("Summarise this.", material="The harbour froze in March. " * 20)
    assistant.ask("Why did the harbour freeze?")
    first, second = (json.loads(body)["messages"] for body in server.bodies)
    assert second[1] == first[1]


def test_the_local_model_reads_material_in_a_follow_up_too(memory):
    assistant = Assistant(memory, max_tokens=24)
    assistant.ask("Say OK.", material="The name of the boat is Zanzibar.")
    assert "Zanzibar" in assistant.ask("What is the name of the boat?").text


def test_material_that_cannot_be_checked_stays_here(plain_memory, server):
    german = "Schreibe bitte eine kurze Nachricht an meine Nachbarin."
    answer = Assistant(plain_memory, server.remote()).ask("Translate this.", material=german)
    assert (answer.mode, server.bodies) == ("local", [])


def test_material_sends_the_same_bytes_for_anyone(plain_memory, memory, server):
    for text in ("I'm vegan.", "My name is Ada Osei.", "Keep your answers short."):
        plain_memory.remember(text)
    server.reply = lambda request: DINNERS
    for person in (plain_memory, memory):
        assistant = Assistant(person, server.remote())
        assistant.ask("What should I cook from this?", material=LETTER)
        assistant.ask("When do roses flower?")
    assert server.bodies[:2] == server.bodies[2:]


def test_forgetting_a_subject_reaches_material(plain_memory):
    assistant = Assistant(plain_memory)
    assistant.ask("Proofread this.", material=LETTER)
    assert "Proofread this." in texts(plain_memory.forget(about="Marta Kowalski").records)
    assert plain_memory._vault.turns.with_material(bool) == set()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"material": "x" * 100_001}, "material is over the limit of 100,000"),
        ({"material": 7}, "material must be a string"),
        ({"mode": "loud"}, "mode must be one of"),
        ({"mode": "blind"}, "needs a Remote"),
        ({"replacing": 7}, "replacing"),
    ],
)
def test_a_bad_turn_is_refused_before_anything_is_stored(plain_memory, given, cause):
    with pytest.raises(InputError, match=cause):
        Assistant(plain_memory).stream("Hello.", **given)
    assert plain_memory.records() == []


def test_material_is_set_apart_from_the_message(plain_memory, server):
    body = Assistant(plain_memory, server.remote()).preview("Shorten this.", material="Rain.").body
    assert last_message(body) == "Shorten this.\n\n<material>\nRain.\n</material>"
