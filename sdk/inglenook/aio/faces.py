"""Making the async form of a blocking method, with its signature, its types and its docstring."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial, wraps
from inspect import signature
from threading import Event
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from inglenook import checks
from inglenook.aio.threads import Threads, post
from inglenook.progress import Stop

_Sync = TypeVar("_Sync")
_Result = TypeVar("_Result")
_Arguments = ParamSpec("_Arguments")

_CALLBACKS = ("progress", "on_learned", "on_error")


class Face(Generic[_Sync]):
    def __init__(self, sync: _Sync, threads: Threads) -> None:
        self._sync = sync
        self._threads = threads

    @property
    def sync(self) -> _Sync:
        """The blocking object behind this one."""
        return self._sync

    def _during(self, stop: Event) -> AbstractContextManager[object]:
        """Entered on the loop around each call."""
        return nullcontext()


async def call(
    threads: Threads,
    function: Callable[..., _Result],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    discard: Callable[[_Result], object] | None = None,
) -> _Result:
    return await threads.run(*_bound(function, args, kwargs), discard)


def awaited(
    method: Callable[Concatenate[_Sync, _Arguments], _Result],
) -> Callable[Concatenate[Face[_Sync], _Arguments], Coroutine[Any, Any, _Result]]:
    @wraps(method)
    async def twin(face: Face[_Sync], /, *args: Any, **kwargs: Any) -> _Result:
        bound: Callable[..., _Result] = getattr(face.sync, method.__name__)
        work, stop = _bound(bound, args, kwargs)
        with face._during(stop):
            return await face._threads.run(work, stop)

    return twin


def streamed(
    method: Callable[Concatenate[_Sync, _Arguments], Iterator[_Result]],
) -> Callable[Concatenate[Face[_Sync], _Arguments], AsyncGenerator[_Result, None]]:
    """The method's iterator must have `close`, and never yield None."""

    @wraps(method)
    async def twin(face: Face[_Sync], /, *args: Any, **kwargs: Any) -> AsyncGenerator[Any, None]:
        start, stop = _bound(getattr(face.sync, method.__name__), args, kwargs)
        with face._during(stop):
            items = await face._threads.run(start, stop, lambda late: late.close())
            try:
                while item := await face._threads.run(partial(next, items, None), stop):
                    yield item
            finally:
                await face._threads.run(items.close, stop)

    return twin


def _bound(
    function: Callable[..., _Result], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Callable[[], _Result], Event]:
    """The call, with its callbacks moved to this loop, and the event that cancels it."""
    loop, given = asyncio.get_running_loop(), dict(kwargs)
    for name in _CALLBACKS:
        if (callback := given.get(name)) is not None:
            checks.callback(callback, f"`{name}`")
            given[name] = partial(post, loop, callback)
    checks.optional(given.get("cancel"), Event, "`cancel`")
    stop = Stop(given.get("cancel"))
    if "cancel" in signature(function).parameters:
        given["cancel"] = stop
    return partial(function, *args, **given), stop
