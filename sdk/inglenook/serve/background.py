"""Background learning as a switch, which keeps its position while the store is locked."""

from dataclasses import dataclass
from threading import Lock

from inglenook.learning.worker import Worker
from inglenook.memory import Memory
from inglenook.progress import Progress
from inglenook.records import LearnReport
from inglenook.serve.errors import failure_of


@dataclass(frozen=True, slots=True)
class Learning:
    """`changes` counts the records added or revised so far: when it moves, list them again."""

    enabled: bool
    busy: bool
    progress: Progress | None
    changes: int
    error: str | None


class BackgroundLearning:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._memory: Memory | None = None
        self._worker: Worker | None = None
        self._progress: Progress | None = None
        self._changes = 0
        self._switching = Lock()

    def switch(self, enabled: bool) -> None:
        with self._switching:
            self._enabled = enabled
            self._follow()

    def attach(self, memory: Memory) -> None:
        with self._switching:
            self._memory = memory
            self._follow()

    def detach(self) -> None:
        with self._switching:
            self._memory = None
            self._follow()

    def describe(self) -> Learning:
        worker = self._worker
        error = worker.error if worker else None
        busy = worker is not None and error is None and not worker.wait(0)
        return Learning(
            enabled=self._enabled,
            busy=busy,
            progress=self._progress if busy else None,
            changes=self._changes,
            error=failure_of(error).message if error else None,
        )

    def _follow(self) -> None:
        if self._enabled and self._memory is not None:
            self._worker = self._worker or self._memory.learn_in_background(
                progress=self._advanced, on_learned=self._learned
            )
        elif self._worker:
            self._worker.stop()
            self._worker = self._progress = None

    def _advanced(self, progress: Progress) -> None:
        self._progress = progress

    def _learned(self, report: LearnReport) -> None:
        self._progress = None
        changed = (report.added, report.reinforced, report.retired, report.flagged)
        self._changes += sum(map(len, changed))
