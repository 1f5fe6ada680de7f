"""How long calls report progress and notice cancellation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import TypeVar

from inglenook.errors import CancelledError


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


def raise_if_cancelled(cancel: Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise CancelledError("Cancelled.")
