"""Several conversations on one language model, and cancelling what a model is busy with."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from inglenook import Assistant, CancelledError, Models
from inglenook.models import load_language_model, loading, wipe_model_state

WAIT = 120
STORY = [{"role": "user", "content": "Tell me a story about a lighthouse."}]


def wait_until(condition):
    deadline = time.monotonic() + WAIT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_conversations_are_served_in_order_and_a_waiting_one_can_leave(memory, monkeypatch):
    model, served = load_language_model(memory._models), []
    fitting_prompt, leave = model._fitting_prompt, Event()

    def noting(messages):
        served.append(messages[-1]["content"])
        return fitting_prompt(messages)

    monkeypatch.setattr(model, "_fitting_prompt", noting)
    countries, turns = ["France", "Peru", "Japan", "Italy"], []
    with ThreadPoolExecutor(len(countries)) as pool:
        with model._line.turn():
            for country in countries:
                ask, question = Assistant(memory, max_tokens=12).ask, f"Capital of {country}?"
                turns.append(
                    pool.submit(ask, question, cancel=leave if country == "Peru" else None)
                )
                wait_until(lambda: len(model._line) == 1 + len(turns))
            leave.set()
            assert isinstance(turns.pop(1).exception(WAIT), CancelledError)
            assert served == []
        model.generate(STORY, max_tokens=1)  # asking again at once wins nothing
    assert len(served) == 4
    for word, prompt in zip(["France", "Japan", "Italy", "lighthouse"], served, strict=True):
        assert word in prompt
    for city, turn in zip(["Paris", "Tokyo", "Rome"], turns, strict=True):
        assert city in turn.result().text


def test_a_wipe_neither_waits_for_a_reply_nor_leaves_its_prompt(small_model):
    pieces = []
    with ThreadPoolExecutor(1) as pool:

        def wipe_from_another_thread(piece):
            pieces.append(piece)
            if len(pieces) == 2:
                pool.submit(wipe_model_state).result(WAIT)
                assert not small_model._context._cached

        reply = small_model.generate(STORY, max_tokens=5, on_text=wipe_from_another_thread)
    assert reply.output_tokens == 5
    assert not small_model._context._cached


def test_loading_reports_and_stops_between_tensors(installed, monkeypatch):
    monkeypatch.setattr(loading._language_models, "models", {})
    cancel, reports = Event(), []

    def watch(progress):
        if progress.task == "Loading the language model":
            reports.append(cancel.is_set())
            if 0 < progress.done < progress.total:
                cancel.set()

    with pytest.raises(CancelledError):
        installed.load(progress=watch, cancel=cancel)
    assert not any(reports)
    assert not loading._language_models.models


def test_a_pull_from_a_silent_server_can_be_cancelled(tmp_path, monkeypatch):
    cancel = Event()
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{listener.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        listener.settimeout(WAIT)
        pulling = pool.submit(Models(tmp_path).pull, "hf:owner/repo/a.gguf@main", cancel=cancel)
        with listener.accept()[0] as silent:
            assert silent.recv(4) == b"HEAD"
            cancel.set()
            assert isinstance(pulling.exception(30), CancelledError)  # half of the read timeout
