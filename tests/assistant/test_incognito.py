import pytest

from inglenook import Assistant, InputError
from tests.support import CURRY, DINNERS, SALAD

DINNER = "What should I cook for dinner?"
NOTE = "I love jazz. Write a note to my friend Tobias."


def all_rows(memory):
    database = memory.keys._database
    tables = database.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
    kept = set(tables) - {"ledger", "sqlite_sequence"}
    return {table: database.run(f"SELECT * FROM {table}") for table in kept}


def hold_a_chat(assistant, server):
    server.reply = lambda request: "Dear [PERSON_1], hello."
    answers = [assistant.ask(NOTE, material="Write to tb@example.org.")]
    answers.append(assistant.ask("Is a zeppelin slow?", mode="local"))
    server.reply = lambda request: DINNERS
    answers.append(assistant.regenerate(assistant.ask(DINNER).id))
    answers.append(assistant.ask("Tell me more about the first one."))
    return answers


def test_it_reads_memory_and_stores_only_time_destination_and_size(plain_memory, server):
    plain_memory.remember("I'm vegan.")
    plain_memory.learn()
    before = all_rows(plain_memory)
    assistant = Assistant(plain_memory, server.remote(), incognito=True, approve=bool)
    note, _, dinner, _ = hold_a_chat(assistant, server)

    assert note.text == "Dear Tobias, hello."
    assert set(dinner.choices) == {CURRY, SALAD}
    assert note.sent[0].body.encode() == server.bodies[0]
    assert all_rows(plain_memory) == before
    rows = plain_memory.keys._database.run(
        "SELECT size, mode, body, masked, disclosed, conversation, question FROM ledger"
    )
    assert rows == [(len(body), "incognito", None, "[]", "[]", "", None) for body in server.bodies]


def test_it_sends_what_an_ordinary_conversation_would(plain_memory, server):
    plain_memory.remember("I'm vegan.")
    for incognito in (True, False):
        hold_a_chat(
            Assistant(plain_memory, server.remote(), incognito=incognito, approve=bool), server
        )
    assert server.bodies[:4] == server.bodies[4:]


def test_the_ledger_is_written_before_the_request_leaves(plain_memory, server):
    server.reply = lambda request: f"There are {len(plain_memory.ledger())} entries."
    answer = Assistant(plain_memory, server.remote(), incognito=True).ask("Why is the sky blue?")
    assert answer.text == "There are 1 entries."


def test_the_local_model_follows_the_conversation(memory):
    assistant = Assistant(memory, incognito=True, max_tokens=24)
    assistant.ask("The name of the boat is Zanzibar.")
    assert "Zanzibar" in assistant.ask("What is the name of the boat?").text
    assert memory.records(status=None) == []


def test_forgetting_reaches_what_it_holds(plain_memory, server):
    record = plain_memory.remember("I love spicy food.")
    server.reply = lambda request: "Since you love spicy food, make a vindaloo."
    assistant = Assistant(plain_memory, server.remote(), incognito=True)
    answer = assistant.ask(DINNER, mode="anonymized")
    assert "spicy" in assistant.preview("When do roses flower?").body
    plain_memory.forget(record.id)
    assert "spicy" not in assistant.preview("When do roses flower?").body
    with pytest.raises(LookupError):
        assistant.regenerate(answer.id)


def test_what_would_store_something_is_refused(plain_memory):
    with pytest.raises(InputError, match="resumed"):
        Assistant(plain_memory, conversation="earlier", incognito=True)
    assistant = Assistant(plain_memory, incognito=True)
    with pytest.raises(InputError, match="stores nothing"):
        assistant.feedback(assistant.ask("Hello there."), helpful=True)
