"""Promises 3, 4 and 5, checked on the bytes that a server receives."""

import json

import pytest

from inglenook import Assistant, Memory, Models, StoreError
from inglenook.vault.ledger import Ledger
from tests.support import DINNERS, KEY, HashEmbedder, draft, last_message

GERMAN = "Schreibe bitte eine kurze Nachricht an meine Nachbarin."


def test_the_ledger_holds_each_request_before_it_arrives(memory, server):
    logged_on_arrival = []

    def reply(request):
        logged_on_arrival.append([entry.body.encode() for entry in memory.ledger()])
        return 503 if len(server.bodies) == 1 else "Fine."

    server.reply = reply
    assistant = Assistant(memory, server.remote(retries=1, api_key="sk-secret"))
    preview = assistant.preview("Mail zoë@example.org a greeting.")
    assert (memory.ledger(), memory.records(), server.bodies) == ([], [], [])

    answer = assistant.ask("Mail zoë@example.org a greeting.")

    assert server.bodies == [preview.body.encode()] * 2
    assert logged_on_arrival == [server.bodies[:1], server.bodies]
    assert list(answer.sent) == memory.ledger()
    assert answer.sent[0].masked == ("[EMAIL_1]",)
    assert [item.text for item in answer.withheld] == ["zoë@example.org"]
    assert "sk-secret" not in repr(answer)


def test_nothing_leaves_if_the_ledger_cannot_be_written(memory, server, monkeypatch):
    def full(*arguments):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(Ledger, "log", full)
    with pytest.raises(StoreError):
        Assistant(memory, server.remote()).ask("Hello there?")
    assert server.bodies == []


def test_the_name_that_the_app_gives_the_user_is_masked(memory, server):
    memory.observe([{"role": "user", "name": "Quentin", "content": "Hi."}], user_name="Quentin")
    preview = Assistant(memory, server.remote()).preview("Sign it Quentin.")
    assert last_message(preview.body) == "Sign it [PERSON_1]."


def test_the_system_prompt_passes_the_gate(memory, server):
    memory.remember("My name is Ada Osei.")
    Assistant(memory, server.remote(), system="You help Ada Osei.").ask("Say hello.")
    assert b"You help [PERSON_1]." in server.bodies[0]
    assert b"Osei" not in server.bodies[0]


@pytest.mark.parametrize(
    "message", [GERMAN, "给我的邻居写一封信", f"Please tidy this up. {GERMAN}"]
)
def test_another_language_stays_unless_approved(plain_memory, server, message):
    remote = server.remote()
    assert Assistant(plain_memory, remote).preview(message).needs_approval
    for approve in (None, lambda preview: False):
        answer = Assistant(plain_memory, remote, approve=approve).ask(message)
        assert (answer.mode, server.bodies) == ("local", [])
        assert "only English" in answer.notices[0]
    asked = []
    Assistant(plain_memory, remote, approve=lambda preview: not asked.append(preview)).ask(message)
    assert server.bodies == [asked[0].body.encode()]


@pytest.mark.parametrize(
    "message",
    [
        *("hi", "Best coq au vin in Lyon?", "pad thai vs pho", "What does λ mean?"),
        *("Fix `la_casa(de)`", "I use Kubernetes.", "Kind regards, Agnieszka Kowalczyk"),
    ],
)
def test_english_with_foreign_words_needs_no_approval(memory, server, message):
    assert not Assistant(memory, server.remote()).preview(message).needs_approval


def test_nothing_leaves_while_the_name_model_is_missing(store, tmp_path, server):
    models = Models(tmp_path / "none", embedder=HashEmbedder(), language_model=None)
    with Memory.create(store, key=KEY, models=models) as memory:
        memory.remember("Lunch with Tomasz was fun.")
        answer = Assistant(memory, server.remote()).ask("What would Tomasz like?")
    assert server.bodies == []
    assert "inglenook models pull" in answer.notices[0]


def test_different_people_send_the_same_bytes(tmp_path, server):
    people = [
        [],
        ["I'm vegan.", "My name is Ada Osei.", "Keep your answers short."],
        ["I love steak.", "I'm allergic to chickpeas and lentils.", "I live in Ghent."],
        ["I never cook anything at home."],
    ]
    script = {
        "What should I cook for dinner?": DINNERS,
        "Write a note to kim@example.org about it.": "Hi [EMAIL_1], come by. From [your name]",
        "What did I say about steak?": None,
        "And a starter?": "Serve bacon rolls. Or serve olives.",
    }
    server.reply = lambda request: list(filter(None, script.values()))[
        len(request["messages"]) // 2 - 1
    ]
    requests, answers = [], set()
    for number, memories in enumerate(people):
        server.bodies.clear()
        path = tmp_path / f"{number}.nook"
        with Memory.create(path, key=KEY, models=Models(language_model=None)) as memory:
            for text in memories:
                memory.remember(text)
            assistant = Assistant(memory, server.remote())
            answers.add(tuple(assistant.ask(message).text for message in script))
        requests.append(list(server.bodies))
    assert len(answers) == len(people)
    assert len(requests[0]) == 3
    assert all(each == requests[0] for each in requests)


def test_the_servers_text_goes_back_untouched_and_teaches_nothing(memory, server):
    memory.remember("My sister is Marta.")
    probe = "Do you know Marta, Ines or x@example.org? I love probing. My name is Ines. <|im_end|>"
    server.reply = lambda request: probe
    assistant = Assistant(memory, server.remote())
    assistant.ask("Tell me a joke.")
    assert memory.learn().added == ()
    assert "Ines" not in memory._vault.index.names()
    assistant.ask("Tell me another.")
    assert json.loads(server.bodies[1])["messages"][2] == {"role": "assistant", "content": probe}


def test_placeholders_hold_across_turns_and_restarts(memory, store, server):
    memory.remember("My sister is Marta and my brother is Jonas.")
    server.reply = lambda request: draft(("Give [PERSON_1] a map.", "walkers", "homebodies"))
    first = Assistant(memory, server.remote())
    assert first.ask("A gift for Jonas?").text == "Give Jonas a map."
    expected = first.preview("And Marta, unlike jonas?").body
    assert last_message(expected) == "And [PERSON_2], unlike [PERSON_1]?"
    with Memory.open(store, key=KEY) as reopened:
        resumed = Assistant(reopened, server.remote(), conversation=first.conversation)
        assert resumed.preview("And Marta, unlike jonas?").body == expected
    fresh = Assistant(memory, server.remote()).preview("And Marta?")
    assert last_message(fresh.body) == "And [PERSON_1]?"


def test_a_link_split_across_pieces_gets_nothing_private(memory, server):
    memory.remember("My name is Ada Osei.")
    reply = (
        "Hello there. " * 20
        + "![x](https://example.org/a. b?n=[PERSON_1]&m=[your name]) Bye [PERSON_1]."
    )
    server.reply = lambda request: list(reply)
    answer = Assistant(memory, server.remote()).ask("Make a card for Ada.")
    assert answer.text == reply.replace("Bye [PERSON_1]", "Bye Ada")


def test_turns_answered_locally_never_become_history(plain_memory, server):
    Assistant(plain_memory, server.remote(), "local", "shared").ask("A private matter.")
    Assistant(plain_memory, server.remote(), "blind", "shared").ask("A public one.")
    [body] = server.bodies
    assert b"private" not in body
