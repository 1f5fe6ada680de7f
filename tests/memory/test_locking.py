import gc
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from inglenook import (
    Assistant,
    LockedError,
    Memory,
    StoreError,
    TextEvent,
    UnlockError,
    calls,
)
from inglenook.models import load_language_model
from tests.support import KEY, said, texts
from tests.vault.stores import assert_sound, found, opened

WAIT = 120


def holders(*needles):
    """The types of the live objects that lead straight to any of these strings or bytes."""
    gc.collect()
    waiting, seen, kinds = gc.get_objects(), {id(needles), *map(id, needles)}, set()
    while waiting:
        if id(each := waiting.pop()) in seen:
            continue
        seen.add(id(each))
        for part in gc.get_referents(each) + (list(each) if type(each) is dict else []):
            if type(part) not in (str, bytes, bytearray):
                if not gc.is_tracked(part):
                    waiting.append(part)
            elif id(part) not in seen and any(
                needle in part for needle in needles if (type(needle) is str) == (type(part) is str)
            ):
                kinds.add(type(each).__name__)
    return kinds


def test_a_locked_memory_refuses_every_use_until_it_is_unlocked(quick, store, tmp_path, server):
    tea = quick.remember("I like tea.")
    assistant, keys = Assistant(quick), quick.keys
    code = keys.new_recovery_code()
    quick.lock()
    quick.lock()
    assert quick.locked
    assert not (store / "memory.db-wal").exists()
    uses = [
        *(quick.records, quick.conversations, quick.ledger, quick.learn, quick.learn_in_background),
        *(keys.methods, keys.new_recovery_code, lambda: keys.rotate(key=KEY)),
        *(lambda use=use: use(tea.id) for use in (quick.get, quick.confirm, quick.forget)),
        *(lambda use=use: use("Tea?") for use in (quick.search, quick.remember, assistant.ask)),
        lambda: quick.export(tmp_path / "out"),
        lambda: quick.backup(tmp_path / "out", key=KEY),
        lambda: Assistant(quick, server.remote()).ask("Tea?"),
    ]
    for use in uses:
        with pytest.raises(LockedError, match="unlock it"):
            use()
    assert server.bodies == []
    with pytest.raises(UnlockError):
        quick.unlock(key=bytes(32))
    assert quick.locked

    with opened(store) as elsewhere:
        elsewhere.remember("I like rain.")
        elsewhere.keys.rotate(key=KEY, recovery_code=code)
    quick.unlock(recovery_code=code)
    assert not quick.locked
    assert found(quick, "rain", 1) == ["I like rain."]
    assert assistant.ask("Which tea do I like?").text
    keys.set_key(KEY)
    assert_sound(quick)


def test_unlocking_always_checks_the_secret_and_never_undoes_a_close(quick):
    quick.unlock(key=KEY)
    with pytest.raises(UnlockError):
        quick.unlock(key=bytes(32))
    assert quick.records() == []
    quick.lock()
    quick.close()
    quick.lock()
    assert not quick.locked
    for use in (quick.records, lambda: quick.unlock(key=KEY)):
        with pytest.raises(StoreError, match="closed"):
            use()


def test_locking_drops_the_key_the_index_and_every_word(memory, server, monkeypatch):
    # Made of parts, so that neither this module nor this frame holds what is looked for.
    seed = secrets.token_hex(4).translate(str.maketrans("0123456789", "ghijklmnop"))
    backwards = memory._vault._db.data_key[::-1]

    def needles():
        return f"orb{seed}", backwards[::-1].hex(), backwards[::-1]

    def use():
        word = f"Zorb{seed}"
        memory.observe(said(f"I hate {word} berries. My sister is {word}."))
        memory.remember(f"My site is https://{word}.example.org/a, and I am {word}@example.org.")
        memory.learn()
        memory.search(word, rerank=True)
        memory.context(word)
        memory.forget(about=word, dry_run=True)
        assistants[0].ask(f"Is there a snack for {word}?")
        assistants[1].ask(f"Write to {word} at https://{word}.example.org/a in 5 miles.")
        memory.remember(f"I love a hot curry, {word.lower()} most of all.")
        assistants[1].preview("What should I make for dinner tonight?", mode="cover")
        server.bodies.clear()

        def fail(pace, held=word):
            raise RuntimeError(held)

        with monkeypatch.context() as patch:
            patch.setattr(memory._index, "catch_up", fail)
            memory.learn_in_background().wait(WAIT)

    assistants = [Assistant(memory, max_tokens=4), Assistant(memory, server.remote())]
    use()
    cache = load_language_model(memory._models)._context
    assert holders(needles()[0])
    assert holders(needles()[2])
    assert cache._cached
    assert memory._index._shelves._shelves
    memory.lock()
    assert holders(*needles()) == set()
    assert not cache._cached
    assert not memory._index._shelves._shelves


def test_locking_stops_the_worker_and_a_call_on_another_thread(quick):
    before, begun = set(threading.enumerate()), Event()
    worker = quick.learn_in_background()

    def stall(progress):
        begun.set()
        while not quick.locked:
            time.sleep(0.005)

    with ThreadPoolExecutor(1) as pool:
        storing = pool.submit(quick.observe, said("Hello.") * 500, progress=stall)
        assert begun.wait(WAIT)
        quick.lock()
        with pytest.raises(LockedError):
            storing.result()
    assert not worker.running
    assert set(threading.enumerate()) <= before
    quick.unlock(key=KEY)
    assert quick.records() == []
    quick.observe(said("I like rain."))
    assert quick.learn_in_background().wait(WAIT)
    assert texts(quick.records("preference")) == ["I like rain."]


def test_a_call_held_in_a_callback_neither_blocks_a_lock_nor_outlives_it(quick, monkeypatch):
    monkeypatch.setattr(calls, "PATIENCE_SECONDS", 0.01)
    begun, released = Event(), Event()
    with ThreadPoolExecutor(1) as pool:
        storing = pool.submit(
            quick.observe, said("Hello."), progress=lambda _: (begun.set(), released.wait(WAIT))
        )
        assert begun.wait(WAIT)
        quick.lock()
        quick.unlock(key=KEY)
        released.set()
        with pytest.raises(LockedError):
            storing.result()
    assert quick.records() == []


def test_a_callback_may_lock_in_the_middle_of_a_write(quick):
    with pytest.raises(LockedError):
        quick.observe(said("Hi."), progress=lambda step: step.task == "Storing" and quick.lock())
    quick.unlock(key=KEY)
    assert quick.records() == []


@pytest.mark.parametrize("ending", [Memory.lock, Memory.close])
def test_a_stream_that_nobody_is_reading_is_ended(quick, ending):
    ended = []

    def events(stop):
        try:
            yield from range(5)
        finally:
            ended.append(stop.is_set())

    stream = quick._calls.streaming(events, None)
    assert next(stream) == 0
    ending(quick)
    assert ended == [True]
    with pytest.raises(StoreError, match="locked" if ending is Memory.lock else "closed"):
        next(stream)


@pytest.mark.parametrize("is_being_read", [True, False])
def test_locking_hangs_up_on_a_remote(plain_memory, server, is_being_read):
    asked, released, before = Event(), Event(), set(threading.enumerate())

    def stall(request):
        yield "Lighthouses are tall. They stand by the sea.\n\n" * 12
        asked.set()
        released.wait(WAIT)

    server.reply, assistant = stall, Assistant(plain_memory, server.remote())
    events = assistant.stream("Tell me about lighthouses.")
    next(each for each in events if isinstance(each, TextEvent))
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(list, events) if is_being_read else None
        assert asked.wait(WAIT)
        plain_memory.lock()
        left = [each.name for each in set(threading.enumerate()) - before]
        released.set()
        with pytest.raises(LockedError):
            reading.result() if reading else next(events)
    assert [name for name in left if name.startswith("inglenook")] == []
    plain_memory.unlock(key=KEY)
    assert texts(plain_memory.messages(assistant.conversation)) == ["Tell me about lighthouses."]
    server.reply = lambda request: "Quite tall."
    assert assistant.ask("How tall is the tallest lighthouse?").text == "Quite tall."


def test_locking_stops_a_long_prompt_after_one_batch(memory, monkeypatch):
    context, batches = load_language_model(memory._models)._context, []
    read = context._read
    with ThreadPoolExecutor(1) as pool:

        def lock_meanwhile(*arguments):
            batches.append(pool.submit(memory.lock))
            while not memory.locked:
                time.sleep(0.005)
            read(*arguments)

        monkeypatch.setattr(context, "_read", lock_meanwhile)
        with pytest.raises(LockedError):
            Assistant(memory).ask("Is this long? " + "We walked along the river. " * 60)
    assert len(batches) == 1
    assert not context._cached
