"""Promise 6: forgotten is gone."""

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from inglenook import Assistant, Memory, NotFoundError
from inglenook.vault.erasure import Eraser
from tests.support import CURRY, DINNERS, KEY, said, texts

CANARY = "zorblat"
PAGE, RESERVED, LOG_HEADER, FRAME_HEADER = 4096, 80, 32, 24


def decrypted_pages(memory, store):
    """Every page of the database and its log, free and stale ones included."""
    database, log = (store / "memory.db").read_bytes(), (store / "memory.db-wal").read_bytes()
    pages = [database[start : start + PAGE] for start in range(0, len(database), PAGE)]
    starts = range(LOG_HEADER + FRAME_HEADER, len(log), PAGE + FRAME_HEADER)
    pages += [log[start : start + PAGE] for start in starts]
    key = algorithms.AES(memory.keys._database.data_key)
    return b"".join(
        Cipher(key, modes.CBC(page[-RESERVED:][:16])).decryptor().update(page[:-RESERVED])
        for page in pages
    ).lower()


@pytest.mark.parametrize("scope", ["about", "conversation", "since", "everything"])
def test_no_scope_leaves_a_trace_in_any_decrypted_page(plain_memory, server, tmp_path, scope):
    memory, store, name = plain_memory, tmp_path / "plain.nook", CANARY.title()
    server.reply = lambda request: "Cook something plain for [PERSON_1]."
    assistant = Assistant(memory, server.remote())
    answer = assistant.ask(f"My sister {name} is allergic to nuts. What should I cook for her?")
    assistant.feedback(answer, correction=f"I love cooking with {name}.")
    memory.observe(said("Go on.") * 14, assistant.conversation)
    memory.learn()
    assert CANARY in "".join(texts(memory.records("summary"))).lower()
    assert CANARY.encode() in decrypted_pages(memory, store)

    meant = {"about": "my sister", "conversation": assistant.conversation, "since": "2020-01-01"}
    receipt = memory.forget(**{scope: meant.get(scope, True)})

    assert CANARY.encode() not in decrypted_pages(memory, store)
    assert len(receipt.requests) == 1


def test_no_decrypted_page_keeps_a_trace(plain_memory, server, tmp_path):
    memory, store = plain_memory, tmp_path / "plain.nook"
    for number in range(30):
        memory.observe(said(f"Filler message number {number}."))
    server.reply = lambda request: f"Noted, no {CANARY} berries."
    assistant = Assistant(memory, server.remote())
    assistant.ask(f"I hate {CANARY} berries. Any snack ideas?")
    assistant.ask("And for tomorrow?")
    [record] = memory.learn().added
    memory.update(record.id, f"My sister {CANARY.title()} and I really hate {CANARY} berries.")
    assert CANARY.encode() in decrypted_pages(memory, store)

    receipt = memory.forget(record.id)

    assert CANARY.encode() not in decrypted_pages(memory, store)
    assert not any(CANARY in hit.record.text for hit in memory.search(CANARY, limit=100))
    assert [entry.body for entry in memory.ledger()] == [None, None]
    assert list(receipt.requests) == memory.ledger()
    assert CANARY not in assistant.preview("One more question.").body
    assert len(memory.records()) == 31


def test_a_purge_cut_short_is_finished_on_opening(memory, store, monkeypatch):
    record = memory.remember(f"I hate {CANARY} berries.")
    with monkeypatch.context() as crashed:
        crashed.setattr(Eraser, "purge", lambda self: None)
        memory.forget(record.id)
    assert CANARY.encode() in decrypted_pages(memory, store)
    with Memory.open(store, key=KEY) as reopened:
        assert CANARY.encode() not in decrypted_pages(reopened, store)


def test_answers_that_used_a_record_go_with_it(memory, server):
    vegan = memory.remember("I'm vegan.")
    server.reply = lambda request: DINNERS
    assistant = Assistant(memory, server.remote())
    assert CURRY in assistant.ask("What should I cook for dinner?").text
    next_request = assistant.preview("And tomorrow?").body

    receipt = memory.forget(vegan.id)

    assert texts(memory.records()) == ["What should I cook for dinner?"]
    assert receipt.requests == ()
    assert assistant.preview("And tomorrow?").body == next_request


def test_the_source_and_its_reply_go_but_its_other_lessons_stay(memory):
    memory.observe(
        [
            {"role": "user", "content": "I hate olives. I live in Ghent."},
            {"role": "assistant", "content": "No olives, then."},
            {"role": "user", "content": "What is a prime?"},
            {"role": "assistant", "content": "A number with two divisors."},
        ]
    )
    olives, _ = memory.learn().added
    memory.forget(olives.id)
    assert memory.learn().added == ()
    assert texts(memory.records(["message", "preference", "fact"])) == [
        "What is a prime?",
        "A number with two divisors.",
        "I live in Ghent.",
    ]


def test_an_unread_telling_and_later_echoes_go_too(memory):
    record = memory.remember("I hate olives.")
    turns = ["I hate olives!", "Noted.", "A snack?", "As olives are out, nuts.", "Why?", "Protein."]
    memory.observe(
        {"role": ("user", "assistant")[number % 2], "content": text}
        for number, text in enumerate(turns)
    )
    memory.forget(record.id)
    memory.learn()
    assert texts(memory.records()) == ["A snack?", "Why?", "Protein."]


def test_a_message_takes_along_what_only_it_taught(memory):
    [first] = memory.observe(said("I hate olives. I live in Ghent."))
    memory.observe(said("I live in Ghent!"))
    memory.learn()
    memory.forget(first.id)
    assert texts(memory.records(["preference", "fact"])) == ["I live in Ghent."]


def test_a_dry_run_lists_the_same_and_erases_nothing(memory):
    record = memory.remember("I like rain.")
    memory.update(record.id, "I like snow.")
    earlier = memory.history(record.id)[0]
    preview = memory.forget(earlier.id, dry_run=True)
    assert preview.dry_run
    assert len(memory.records(status=None)) == 2
    assert memory.forget(earlier.id).records == preview.records
    assert memory.records(status=None) == []
    with pytest.raises(NotFoundError):
        memory.forget(record.id)
