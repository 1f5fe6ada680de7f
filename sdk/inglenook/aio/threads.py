"""Awaiting blocking calls. There is no pool, so none waits behind another and no thread idles."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Event, Thread
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class Threads:
    """Those of one memory and its assistants."""

    def __init__(self) -> None:
        self._running: dict[Thread, asyncio.Future[None]] = {}

    async def run(
        self,
        work: Callable[[], _Result],
        stop: Event,
        discard: Callable[[_Result], object] | None = None,
    ) -> _Result:
        """If the task is cancelled, sets `stop` and waits for `work` to end before raising.

        `discard` gets a result that came too late to be returned.
        """
        loop, outcome = asyncio.get_running_loop(), Future[_Result]()
        ended: asyncio.Future[None] = loop.create_future()

        def target() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:  # noqa: BLE001 (the task raises it)
                outcome.set_exception(error)
            post(loop, self._reap, thread)

        thread = Thread(target=target, name="inglenook-call")
        thread.start()
        self._running[thread] = ended
        cancellation = None
        while not ended.done():
            try:
                await asyncio.wait([ended])
            except asyncio.CancelledError as error:
                cancellation = error
                stop.set()
        if cancellation is None:
            return outcome.result()
        if discard and outcome.exception() is None:
            await self.run(lambda: discard(outcome.result()), stop)
        raise cancellation

    async def join(self) -> None:
        loop = asyncio.get_running_loop()
        if ours := [each for each in list(self._running.values()) if each.get_loop() is loop]:
            await asyncio.wait(ours)

    def _reap(self, thread: Thread) -> None:
        thread.join()  # it has nothing left to do
        self._running.pop(thread).set_result(None)


def post(loop: asyncio.AbstractEventLoop, callback: Callable[..., object], *values: Any) -> None:
    with suppress(RuntimeError):  # the loop has closed, so nobody is listening
        loop.call_soon_threadsafe(callback, *values)
