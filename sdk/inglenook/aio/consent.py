"""Asking `approve` and `review` on the loop, from the thread that is about to send."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from inspect import isawaitable
from threading import Event

from inglenook.answers import Preview
from inglenook.errors import CancelledError, InputError
from inglenook.progress import POLL_SECONDS, checkpoint

AsyncConsent = Callable[[Preview], bool | Awaitable[bool]]


class Consents:
    """Those of one assistant."""

    def __init__(self) -> None:
        self._calls: dict[Event, asyncio.AbstractEventLoop] = {}

    @contextmanager
    def during(self, stop: Event) -> Iterator[None]:
        self._calls[stop] = asyncio.get_running_loop()
        try:
            yield
        finally:
            del self._calls[stop]

    def blocking(self, consent: AsyncConsent | None, what: str) -> Callable[[Preview], bool] | None:
        if consent is None:
            return None
        if not callable(consent):
            raise InputError(f"{what} must be a function, or None.")

        async def ask(preview: Preview) -> bool:
            verdict = consent(preview)
            return await verdict if isawaitable(verdict) else verdict

        def wait_for(preview: Preview) -> bool:
            loop = self._loop()
            verdict = asyncio.run_coroutine_threadsafe(ask(preview), loop)
            try:
                # `done` is asked too, since `wait` overlooks a future that the loop has cancelled.
                while not (futures.wait([verdict], POLL_SECONDS).done or verdict.done()):
                    checkpoint()
                    self._loop()
                return not verdict.cancelled() and verdict.result()
            finally:
                verdict.cancel()

        return wait_for

    def _loop(self) -> asyncio.AbstractEventLoop:
        """That of a call which is still awaited."""
        for stop, loop in self._calls.copy().items():
            if not (stop.is_set() or loop.is_closed()):
                return loop
        raise CancelledError("Cancelled.")
