import asyncio
import inspect
import threading
from contextlib import aclosing
from threading import Event

import pytest

from inglenook import (
    Answer,
    Assistant,
    AsyncAssistant,
    AsyncMemory,
    AsyncModels,
    CancelledError,
    InputError,
    LockedError,
    Memory,
    Models,
    StoreError,
    TextEvent,
    UnlockError,
)
from inglenook.aio.parts import AsyncKeys, AsyncWorker
from inglenook.learning.worker import Worker
from inglenook.vault import Keys
from tests.support import CURRY, DINNERS, KEY, said, texts
from tests.vault.stores import QUICK, WordEmbedder, models_with

WAIT = 120
FACES = {
    Memory: AsyncMemory,
    Assistant: AsyncAssistant,
    Models: AsyncModels,
    Keys: AsyncKeys,
    Worker: AsyncWorker,
}


@pytest.fixture(autouse=True)
def no_thread_is_left():
    before = set(threading.enumerate())
    yield
    assert [each for each in set(threading.enumerate()) - before if "inglenook" in each.name] == []


class HeldEmbedder(WordEmbedder):
    def __init__(self):
        super().__init__(64)
        self.entered, self.released, self.calls = Event(), Event(), 0

    def embed(self, texts, *, query):
        self.calls += 1
        self.entered.set()
        assert self.released.wait(WAIT)
        return super().embed(texts, query=query)


async def until(event):
    async with asyncio.timeout(WAIT):
        while not event.is_set():
            await asyncio.sleep(0.005)


@pytest.mark.parametrize("sync", FACES)
def test_every_public_member_has_an_async_form_with_the_same_arguments(sync):
    members = {
        name: each for name, each in inspect.getmembers_static(sync) if not name.startswith("_")
    }
    assert members
    for name, member in members.items():
        if isinstance(member, property):
            assert isinstance(getattr(FACES[sync], name), property)
        elif callable(method := getattr(sync, name)):
            twin = getattr(FACES[sync], name)
            assert inspect.iscoroutinefunction(twin) or inspect.isasyncgenfunction(twin), name
            assert inspect.signature(twin).parameters == inspect.signature(method).parameters


def test_a_memory_from_start_to_end_with_callbacks_on_the_loop(store):
    threads = []

    def note(value):
        threads.append(threading.current_thread())

    async def main():
        async with await AsyncMemory.create(store, key=KEY, models=QUICK, progress=note) as memory:
            async with await memory.learn_in_background(on_learned=note) as worker:
                await memory.observe(said("I like rain."), progress=note)
                assert await worker.wait(WAIT)
            assert not await worker.wait()
            await memory.set_ledger_days(7)
            assert await memory.ledger_days == 7
            assert await memory.keys.methods() == ["key"]
            await memory.lock()
            with pytest.raises(LockedError):
                await memory.records()
            await memory.unlock(key=KEY)
            assert texts(await memory.records("preference")) == ["I like rain."]
            with pytest.raises(InputError):
                await memory.learn(progress=main)
        with pytest.raises(StoreError, match="closed"):
            await memory.records()
        with pytest.raises(UnlockError):
            await AsyncMemory.open(store, key=bytes(32))
        assert await AsyncModels(QUICK).list()

    asyncio.run(main())
    assert threads == [threading.current_thread()] * 4


@pytest.mark.parametrize("way", ["task", "event", "close"])
def test_a_call_is_stopped_and_waited_for(store, way):
    embedder, cancel = HeldEmbedder(), Event()

    async def main():
        memory = await AsyncMemory.create(store, key=KEY, models=models_with(embedder))
        call = asyncio.create_task(memory.observe(said("Hello.") * 500, cancel=cancel))
        await until(embedder.entered)
        if way == "close":
            closing = asyncio.create_task(memory.close())
            while not memory.sync._calls.is_closed:
                await asyncio.sleep(0.005)
        for _ in range(2):
            {"task": call.cancel, "event": cancel.set, "close": list}[way]()
            await asyncio.sleep(0.02)
        assert not call.done()
        embedder.released.set()
        errors = {"task": asyncio.CancelledError, "event": CancelledError, "close": StoreError}
        with pytest.raises(errors[way]):
            await call
        await (closing if way == "close" else memory.close())

    asyncio.run(main())
    assert embedder.calls == 1
    assert cancel.is_set() == (way == "event")


def test_a_store_that_opens_too_late_is_closed_again(store, monkeypatch):
    Memory.create(store, key=KEY).close()
    real, opened, ready, released = Memory.open, [], Event(), Event()

    def slow(*args, **kwargs):
        opened.append(real(*args, **kwargs))
        ready.set()
        released.wait(WAIT)
        return opened[0]

    async def main():
        opening = asyncio.create_task(AsyncMemory.open(store, key=KEY))
        await until(ready)
        opening.cancel()
        released.set()
        with pytest.raises(asyncio.CancelledError):
            await opening

    monkeypatch.setattr(Memory, "open", slow)
    asyncio.run(main())
    with pytest.raises(StoreError, match="closed"):
        opened[0].records()


def test_streaming_with_consent_given_on_the_loop(plain_memory, server):
    server.reply, reviewed = lambda request: DINNERS, []

    async def review(preview):
        await asyncio.sleep(0)
        reviewed.append(threading.current_thread())
        return True

    async def main():
        memory = AsyncMemory(plain_memory)
        await memory.remember("I'm vegan.")
        assistant = AsyncAssistant(memory, server.remote(), review=review)
        *events, answer = [each async for each in assistant.stream("What shall I cook tonight?")]
        assert isinstance(answer, Answer)
        assert CURRY in answer.text
        assert "".join(each.text for each in events if isinstance(each, TextEvent)) == answer.text
        await assistant.feedback(answer, helpful=True)
        assert len(await memory.messages(assistant.conversation)) == 2

    asyncio.run(main())
    assert reviewed == [threading.current_thread()]


@pytest.mark.parametrize("way", ["cancel", "break"])
def test_leaving_a_stream_ends_the_request(plain_memory, server, way):
    asked, released = Event(), Event()

    def stall(request):
        yield "Lighthouses are tall. They stand by the sea.\n\n" * 12
        asked.set()
        released.wait(WAIT)

    async def read(assistant):
        async with aclosing(assistant.stream("Tell me about lighthouses.")) as events:
            async for event in events:
                if way == "break" and isinstance(event, TextEvent):
                    break

    async def main():
        reading = asyncio.create_task(read(AsyncAssistant(AsyncMemory(plain_memory), remote)))
        await until(asked)
        if way == "cancel":
            reading.cancel()
        await asyncio.wait([reading], timeout=WAIT / 4)
        assert reading.done()
        assert reading.cancelled() if way == "cancel" else reading.result() is None

    server.reply, remote = stall, server.remote()
    try:
        asyncio.run(main())
    finally:
        released.set()


def test_cancelling_withdraws_an_open_question_and_sends_nothing(plain_memory, server):
    asked, withdrawn = Event(), Event()

    async def review(preview):
        asked.set()
        try:
            await asyncio.sleep(WAIT)
        finally:
            withdrawn.set()

    async def main():
        assistant = AsyncAssistant(AsyncMemory(plain_memory), server.remote(), review=review)
        asking = asyncio.create_task(assistant.ask("What shall I cook tonight?"))
        await until(asked)
        asking.cancel()
        with pytest.raises(asyncio.CancelledError):
            await asking
        assert withdrawn.is_set()

    asyncio.run(main())
    assert server.bodies == []
