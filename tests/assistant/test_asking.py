import itertools
import socket
import threading

import pytest

from inglenook import (
    Answer,
    Assistant,
    CancelledError,
    InputError,
    Memory,
    ModelMissingError,
    Models,
    Remote,
    RemoteError,
    StatusEvent,
    TextEvent,
)
from tests.support import CURRY, DINNERS, KEY, SALAD, HashEmbedder, said, texts


def test_the_whole_path(memory, server):
    server.reply = lambda request: DINNERS
    memory.observe(said("I'm vegan, by the way."))
    memory.learn()
    assistant = Assistant(memory, server.remote())

    answer = assistant.ask("What should I cook for dinner?")

    assert set(answer.choices) == {CURRY, SALAD}
    assert texts(answer.used) == ["I'm vegan."]
    assert (answer.mode, answer.draft, answer.notices) == ("blind", DINNERS, ())
    assert b"I'm vegan" not in server.bodies[0]
    turn = [each for each in memory.records() if each.conversation == assistant.conversation]
    assert [(each.role, each.text) for each in turn] == [
        ("user", "What should I cook for dinner?"),
        ("assistant", answer.text),
    ]


def test_a_stream_ends_with_the_answer_that_its_text_adds_up_to(memory, server):
    server.reply = lambda request: DINNERS
    *events, answer = Assistant(memory, server.remote()).stream("Dinner ideas?")
    assert isinstance(answer, Answer)
    assert events[0] == StatusEvent("drafting")
    assert "".join(each.text for each in events if isinstance(each, TextEvent)) == answer.text


def test_local_mode_answers_from_the_real_model_and_sends_nothing(memory, server):
    record = memory.remember("I live in Ghent.", "fact")
    assistant = Assistant(memory, server.remote(), "local", max_tokens=24)
    assert assistant.preview("What is the capital of France?").body is None
    answer = assistant.ask("What is the capital of France?")
    assert "Paris" in answer.text
    assert (answer.mode, answer.sent, server.bodies) == ("local", (), [])
    assert answer.used == ()
    assert assistant.ask("Where can I swim near me?").used == (record,)


def test_a_message_too_long_for_the_local_model_is_not_cut_silently(memory):
    answer = Assistant(memory, max_tokens=8).ask("Count these. " + "one two three " * 1500)
    assert any("too long for the local model" in notice for notice in answer.notices)


def test_without_a_language_model_memory_still_speaks(plain_memory):
    plain_memory.remember("I'm vegan.")
    answer = Assistant(plain_memory).ask("Dinner ideas?")
    assert "without a language model" in answer.text
    assert "I'm vegan." in answer.text


def test_a_missing_language_model_names_the_command(store, tmp_path):
    models = Models(tmp_path / "none", language_model="smollm2-1.7b", embedder=HashEmbedder())
    with Memory.create(store, key=KEY, models=models) as memory:
        with pytest.raises(ModelMissingError, match="inglenook models pull"):
            Assistant(memory).ask("Hello?")
        assert texts(memory.records()) == ["Hello?"]


def silence():
    threading.Event().wait(3)
    yield "late"


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (lambda: 500, "server"),
        (lambda: 401, "auth"),
        (silence, "timeout"),
        (lambda: itertools.repeat("and on. " * 2000), "too_long"),
        (lambda: '{"status": 7}', "malformed"),
    ],
)
def test_a_failing_remote_falls_back_or_raises(plain_memory, server, reply, reason):
    server.reply = lambda request: reply()
    remote = server.remote(timeout=0.3 if reason == "timeout" else 60)
    with pytest.raises(RemoteError) as caught:
        Assistant(plain_memory, remote, fallback=False).ask("Hello there?")
    assert caught.value.reason == reason
    answer = Assistant(plain_memory, remote).ask("Hello there?")
    assert (answer.mode, len(answer.sent)) == ("local", 1)
    assert "The remote model failed" in answer.notices[0]
    assert "and on" not in answer.text


def test_the_local_model_takes_over_from_a_remote_that_is_down(memory):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        remote = Remote(f"http://127.0.0.1:{unheard.getsockname()[1]}", model="m", retries=0)
        answer = Assistant(memory, remote, max_tokens=24).ask("What is the capital of France?")
    assert "Paris" in answer.text
    assert "The remote model failed" in answer.notices[0]


def workers():
    names = (each.name for each in threading.enumerate())
    return [name for name in names if name.startswith("inglenook") and name != "inglenook-idle"]


def test_cancelling_stops_a_silent_remote(memory, server):
    cancel = threading.Event()
    server.reply = lambda request: cancel.set() or silence()
    with pytest.raises(CancelledError):
        Assistant(memory, server.remote()).ask("Hello there?", cancel=cancel)
    assert workers() == []


def test_an_abandoned_stream_frees_the_model(memory):
    stream = Assistant(memory).stream("Tell me a long story about a fox.")
    next(each for each in stream if isinstance(each, TextEvent))
    stream.close()
    assert workers() == []
    assert "Paris" in Assistant(memory, max_tokens=24).ask("What is the capital of France?").text


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda memory: Assistant(memory).stream(" "), "empty"),
        (lambda memory: Assistant(memory).preview("x" * 1_000_001), "1 MB"),
        (lambda memory: Assistant(memory, mode="blind"), "needs a Remote"),
        (lambda memory: Assistant(memory, mode="loud"), "mode must be one of"),
        (lambda memory: Assistant(memory, "https://example.org"), "Remote"),
        (lambda memory: Assistant(memory, options=0), "options"),
        (lambda memory: Remote("http://example.org/v1", model="m"), "https"),
    ],
)
def test_bad_arguments_are_named(memory, call, cause):
    with pytest.raises(InputError, match=cause):
        call(memory)


def test_a_remote_does_not_show_its_key():
    assert "sk-secret" not in repr(Remote("https://example.org/v1", "m", "sk-secret"))
