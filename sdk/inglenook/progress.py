"""How long calls report progress and notice cancellation.

A job that has steps of its own is handed a `Pace`. The loops beneath it (a model's batches, a scan
of the store, a wait for a lock) call `checkpoint`, which finds the pace that governs their thread.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Event
from time import monotonic
from typing import TypeVar

from inglenook.errors import CancelledError

POLL_SECONDS = 0.05
_ITEMS_PER_STEP = 64


@dataclass(frozen=True, slots=True)
class Progress:
    """`done` of `total` units of `task`, a short phrase that is fit to show."""

    task: str
    done: int
    total: int


OnProgress = Callable[[Progress], object]
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Pace:
    """What a long job checks between its steps. `give_way` waits while a question is waiting."""

    progress: OnProgress | None = None
    cancel: Event | None = None
    give_way: Callable[[], object] | None = None

    def step(self) -> None:
        """Call it before each run of a model, and never inside a transaction."""
        if self.give_way:
            self.give_way()
        raise_if_cancelled(self.cancel)

    def report(self, task: str, done: int, total: int) -> None:
        if self.progress:
            self.progress(Progress(task, done, total))

    def meter(self, task: str) -> Callable[[int, int], None]:
        """For work that calls back with how much is done, of how much."""

        def measure(done: int, total: int) -> None:
            self.report(task, done, total)
            raise_if_cancelled(self.cancel)

        return measure

    def over(self, task: str, items: Sequence[_Item]) -> Iterator[_Item]:
        for done, item in enumerate(items, start=1):
            self.step()
            yield item
            self.report(task, done, len(items))


class Stop(Event):
    """Also set whenever the caller's own event is. Setting it leaves that one alone."""

    def __init__(self, cancel: Event | None) -> None:
        super().__init__()
        self._cancel = cancel

    def is_set(self) -> bool:
        return super().is_set() or (self._cancel is not None and self._cancel.is_set())

    def wait(self, timeout: float | None = None) -> bool:
        deadline = monotonic() + (float("inf") if timeout is None else timeout)
        while not self.is_set() and (left := deadline - monotonic()) > 0:
            super().wait(min(left, POLL_SECONDS))
        return self.is_set()


_UNGOVERNED = Pace()
_governing = ContextVar("inglenook_pace", default=_UNGOVERNED)


@contextmanager
def governing(pace: Pace) -> Iterator[None]:
    """Never yield inside it: the pace would go on to govern the generator's reader."""
    token = _governing.set(pace)
    try:
        yield
    finally:
        _governing.reset(token)


def unreported() -> AbstractContextManager[None]:
    """For a job that counts its progress in its own units. It can still be cancelled."""
    return governing(Pace(cancel=current_pace().cancel))


def uninterrupted() -> AbstractContextManager[None]:
    """For work that must be finished once it is begun."""
    return governing(_UNGOVERNED)


def current_pace() -> Pace:
    return _governing.get()


def is_cancelled() -> bool:
    cancel = current_pace().cancel
    return cancel is not None and cancel.is_set()


def checkpoint() -> None:
    """Call it wherever an exception leaves all in order, as inside a transaction."""
    raise_if_cancelled(current_pace().cancel)


def checked(items: Iterable[_Item]) -> Iterator[_Item]:
    for item in items:
        checkpoint()
        yield item


def in_steps(task: str, items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    """A few at a time, at the pace that governs this thread."""
    for start in range(0, len(items), _ITEMS_PER_STEP):
        checkpoint()
        yield items[start : start + _ITEMS_PER_STEP]
        current_pace().report(task, min(start + _ITEMS_PER_STEP, len(items)), len(items))


def one_by_one(task: str, items: Sequence[_Item]) -> Iterator[_Item]:
    for step in in_steps(task, items):
        yield from checked(step)


def raise_if_cancelled(cancel: Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise CancelledError("Cancelled.")
