"""The calls that are under way on one memory, so that locking or closing it can stop them."""

from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Condition, Event, RLock, get_ident
from time import monotonic
from typing import Any, Generic, Self, TypeVar
from weakref import WeakSet

from inglenook import checks
from inglenook.errors import CancelledError, LockedError, StoreError
from inglenook.progress import OnProgress, Pace, Stop, governing

# A call may be held in a callback that waits for the very thread that is locking.
PATIENCE_SECONDS = 5.0

_Item = TypeVar("_Item")


def refusal(*, locked: bool) -> StoreError:
    if locked:
        return LockedError("This memory is locked: unlock it with its passphrase or other secret.")
    return StoreError("This memory is closed.")


def paced(progress: OnProgress | None, cancel: Event | None) -> AbstractContextManager[Pace]:
    """A long call that belongs to no open memory."""
    return Calls().running(progress, cancel)


class _Call:
    def __init__(self, progress: OnProgress | None, cancel: Event | None) -> None:
        checks.callback(progress, "`progress`")
        checks.optional(cancel, Event, "`cancel`")
        self.stop = Stop(cancel)
        self.pace = Pace(progress, self.stop)
        self.halted_by_lock: bool | None = None

    def halt(self, *, locked: bool) -> None:
        self.halted_by_lock = locked
        self.stop.set()

    def raise_if_halted(self) -> None:
        if self.halted_by_lock is not None:
            raise refusal(locked=self.halted_by_lock) from None


class Calls:
    def __init__(self) -> None:
        self.is_locked = False
        self.is_closed = False
        self._changed = Condition()
        self._threads: dict[_Call, int] = {}
        self._streams: WeakSet[Stream[Any]] = WeakSet()

    def raise_unless_open(self) -> None:
        if self.is_closed or self.is_locked:
            raise refusal(locked=not self.is_closed)

    @contextmanager
    def running(
        self, progress: OnProgress | None = None, cancel: Event | None = None
    ) -> Iterator[Pace]:
        """One call. Its pace governs this thread, and is also cancelled by `halt`."""
        call = _Call(progress, cancel)
        with self._inside(call):
            yield call.pace

    def streaming(
        self, start: Callable[[Event], Iterator[_Item]], cancel: Event | None
    ) -> "Stream[_Item]":
        """A call that yields. `start` runs at once, with the event that it must stop on."""
        call = _Call(None, cancel)
        with self._inside(call):
            stream = Stream(self, call, start(call.stop))
            with self._changed:
                self._streams.add(stream)
        return stream

    def halt(self, *, closing: bool) -> None:
        """Refuses new calls, stops those under way, and waits a while for them to end."""
        with self._changed:
            self.is_closed |= closing
            self.is_locked = not self.is_closed
            streams, calls = list(self._streams), list(self._threads)
            for call in [*calls, *(stream.call for stream in streams)]:
                call.halt(locked=self.is_locked)
            others = [call for call in calls if self._threads[call] != get_ident()]
            deadline = monotonic() + PATIENCE_SECONDS
            self._changed.wait_for(
                lambda: self._threads.keys().isdisjoint(others), PATIENCE_SECONDS
            )
        for stream in streams:
            stream.end(max(0, deadline - monotonic()))

    def resume(self) -> None:
        self.is_locked = False

    @contextmanager
    def _inside(self, call: _Call) -> Iterator[None]:
        with self._changed:
            call.raise_if_halted()
            self.raise_unless_open()
            self._threads[call] = get_ident()
        try:
            with governing(call.pace):
                yield
        except CancelledError:
            call.raise_if_halted()
            raise
        finally:
            with self._changed:
                del self._threads[call]
                self._changed.notify_all()


class Stream(Generic[_Item]):
    """A generator that can be ended from another thread while nobody is reading it."""

    def __init__(self, calls: Calls, call: _Call, items: Iterator[_Item]) -> None:
        self.call = call
        self._calls = calls
        self._items = items
        self._reading = RLock()
        self._is_over = False

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> _Item:
        with self._reading:
            if self._is_over:
                raise StopIteration
            try:
                with self._calls._inside(self.call):
                    item = next(self._items)
                self.call.raise_if_halted()
            except BaseException:
                self.close()
                raise
            return item

    def close(self) -> None:
        with self._reading:
            self._is_over = True
            self.end(0)

    def end(self, timeout: float) -> None:
        """Lets go of all that it holds. If it is being read, the reader does so instead."""
        if not self._reading.acquire(timeout=timeout):
            return
        try:
            if not getattr(self._items, "gi_running", False):
                items, self._items = self._items, iter(())
                if isinstance(items, Generator):
                    items.close()
        finally:
            self._reading.release()
