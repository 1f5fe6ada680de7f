"""Turning work that calls back with text into an iterator, with no thread left behind."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event
from typing import Generic, Self, TypeVar

from inglenook.progress import Pace, Stop, governing

Result = TypeVar("Result")


class Relay(Generic[Result]):
    """Runs `work` on a thread at its own pace, so a slow reader is invisible to a server."""

    def __init__(
        self, work: Callable[[Callable[[str], None], Event], Result], cancel: Event | None
    ) -> None:
        self._pieces: SimpleQueue[str | None] = SimpleQueue()
        self._stop = Stop(cancel)
        self._pool = ThreadPoolExecutor(1, "inglenook")
        self._future = self._pool.submit(self._run, work)
        self._future.add_done_callback(lambda _: self._pieces.put(None))

    def _run(self, work: Callable[[Callable[[str], None], Event], Result]) -> Result:
        with governing(Pace(cancel=self._stop)):
            return work(self._pieces.put, self._stop)

    def __iter__(self) -> Iterator[str]:
        while (piece := self._pieces.get()) is not None:
            if self._future.done():
                self.result()  # a failure makes the backlog worthless
            yield piece

    def result(self) -> Result:
        return self._future.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._pool.shutdown()
