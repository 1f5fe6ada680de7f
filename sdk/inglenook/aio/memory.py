"""`AsyncMemory`."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self

from inglenook.aio.faces import Face, awaited, call
from inglenook.aio.parts import AsyncKeys, AsyncWorker
from inglenook.aio.threads import Threads
from inglenook.errors import InputError
from inglenook.learning.worker import Worker
from inglenook.memory import Memory

_Arguments = ParamSpec("_Arguments")


def _opening(
    opener: Callable[_Arguments, Memory],
) -> "staticmethod[_Arguments, Coroutine[Any, Any, AsyncMemory]]":
    @wraps(opener)
    async def twin(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> "AsyncMemory":
        function = getattr(Memory, opener.__name__)
        return AsyncMemory(await call(Threads(), function, args, kwargs, discard=Memory.close))

    return staticmethod(twin)


def _starting(
    starter: Callable[Concatenate[Memory, _Arguments], Worker],
) -> Callable[Concatenate[Face[Memory], _Arguments], Coroutine[Any, Any, AsyncWorker]]:
    @wraps(starter)
    async def twin(face: Face[Memory], /, *args: Any, **kwargs: Any) -> AsyncWorker:
        worker = await call(face._threads, starter, (face.sync, *args), kwargs, discard=Worker.stop)
        return AsyncWorker(worker, face._threads)

    return twin


class AsyncMemory(Face[Memory]):
    """`Memory` for asyncio. Await `create` or `open`, or wrap a `Memory` that is open already."""

    def __init__(self, memory: Memory) -> None:
        if not isinstance(memory, Memory):
            raise InputError("Get an AsyncMemory from `await AsyncMemory.open(...)`, or a Memory.")
        super().__init__(memory, Threads())

    create = _opening(Memory.create)
    open = _opening(Memory.open)
    restore = _opening(Memory.restore)
    learn_in_background = _starting(Memory.learn_in_background)

    lock = awaited(Memory.lock)
    unlock = awaited(Memory.unlock)
    backup = awaited(Memory.backup)
    remember = awaited(Memory.remember)
    confirm = awaited(Memory.confirm)
    observe = awaited(Memory.observe)
    import_file = awaited(Memory.import_file)
    add_documents = awaited(Memory.add_documents)
    export = awaited(Memory.export)
    learn = awaited(Memory.learn)
    search = awaited(Memory.search)
    context = awaited(Memory.context)
    records = awaited(Memory.records)
    conversations = awaited(Memory.conversations)
    messages = awaited(Memory.messages)
    get = awaited(Memory.get)
    update = awaited(Memory.update)
    history = awaited(Memory.history)
    forget = awaited(Memory.forget)
    ledger = awaited(Memory.ledger)

    @property
    def locked(self) -> bool:
        return self.sync.locked

    @property
    def keys(self) -> AsyncKeys:
        return AsyncKeys(self.sync.keys, self._threads)

    @property
    def ledger_days(self) -> Coroutine[Any, Any, int | None]:
        """Await it, and set it with `set_ledger_days`."""
        return call(self._threads, lambda: self.sync.ledger_days, (), {})

    async def set_ledger_days(self, days: int | None) -> None:
        await call(self._threads, lambda: setattr(self.sync, "ledger_days", days), (), {})

    async def close(self) -> None:
        """Calls that are under way raise `StoreError`, and their threads are waited for."""
        await call(self._threads, self.sync.close, (), {})
        await self._threads.join()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
