"""Models leave RAM when they are idle, but never from under a call."""

import math
import subprocess
import sys
import threading

import llama_cpp
import pytest

from inglenook import InputError, Memory, Models
from inglenook.models.llama import context
from inglenook.models.loading import language_model_file
from tests.support import KEY, SMALL_MODEL

PRELUDE = f"""
import sys, time, weakref
from inglenook import Assistant, Memory, Models
from inglenook.models import load_language_model, loading, wipe_model_state
from inglenook.models.keeping import Loaded

def in_ram():
    return sum(len(each.models) for each in vars(loading).values() if isinstance(each, Loaded))

models = Models(language_model={SMALL_MODEL!r}, unload_after=1)
"""


def run(program, *arguments):
    """In a process of its own, since other tests hold models."""
    subprocess.run([sys.executable, "-c", PRELUDE + program, *arguments], check=True, timeout=300)


def test_idle_models_are_freed_under_an_open_assistant_and_come_back(store):
    program = """
with Memory.create(sys.argv[1], key=bytes(32), models=models) as memory:
    memory.observe([{"role": "user", "content": "I'm vegan."}])
    memory.learn()
    assistant = Assistant(memory, max_tokens=8)
    assistant.ask("What is the capital of France?")
    assert in_ram()
    while in_ram():
        time.sleep(0.05)
    assert assistant.ask("And of Italy?").text
    assert memory.search("diet", kinds="preference")
"""
    run(program, str(store))


def test_a_model_in_use_is_neither_freed_nor_doubled_and_can_still_be_wiped():
    program = """
model = load_language_model(models)
freed = model._context.closing

def meanwhile(piece):
    models.unload()
    wipe_model_state()
    assert not model._context._cached
    assert load_language_model(models) is model

story = [{"role": "user", "content": "Tell me a story."}]
assert model.generate(story, max_tokens=3, on_text=meanwhile).output_tokens == 3
models.unload()
assert not freed.is_set()
del model
assert freed.is_set() and not in_ram()
"""
    run(program)


@pytest.mark.parametrize(("seconds", "threads"), [(600, 1), (math.inf, 1), (None, 0)])
def test_the_watch_is_one_thread_that_ends_with_its_memory(store, seconds, threads):
    before = set(threading.enumerate())
    with Memory.create(store, key=KEY, models=Models(unload_after=seconds)):
        assert len(set(threading.enumerate()) - before) == threads
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("seconds", [0, -1, math.nan, "60", True])
def test_a_senseless_delay_is_refused(seconds):
    with pytest.raises(InputError, match="unload_after"):
        Models(unload_after=seconds)


@pytest.mark.parametrize(("fits", "layers"), [(True, [-1]), (False, [-1, 0])])
def test_a_gpu_is_tried_first_where_the_build_has_one(installed, monkeypatch, fits, layers):
    asked, load = [], llama_cpp.llama_model_load_from_file

    def loading(path, parameters):
        asked.append(parameters.n_gpu_layers)
        return load(path, parameters) if fits or not parameters.n_gpu_layers else None

    monkeypatch.setattr(llama_cpp, "llama_supports_gpu_offload", lambda: True)
    monkeypatch.setattr(llama_cpp, "llama_model_load_from_file", loading)
    context.open_context(language_model_file(installed, SMALL_MODEL), None).free()
    assert asked == layers
