"""All the work that is kept off the request path, done on demand or in the background."""

from collections.abc import Callable
from threading import Lock

from inglenook.digest import Digest
from inglenook.errors import InputError
from inglenook.learning.learner import Learner
from inglenook.learning.worker import Worker
from inglenook.progress import OnProgress, Pace
from inglenook.recall import Index
from inglenook.records import LearnReport
from inglenook.vault import Vault


class Upkeep:
    def __init__(self, vault: Vault, index: Index, learner: Learner, digest: Digest) -> None:
        self._vault = vault
        self._index = index
        self._learner = learner
        self._digest = digest
        self._worker: Worker | None = None
        self._starting = Lock()

    def catch_up(self, pace: Pace) -> LearnReport:
        self._index.catch_up(pace)
        report = self._learner.learn(pace)
        self._digest.catch_up(pace)
        return report

    def rebuild(self, pace: Pace) -> None:
        """Makes all derived data anew. Vectors of another embedder are left for it to make."""
        if self._index.rebuild(pace):
            self._index.catch_up(pace)
            self._digest.catch_up(pace)

    def start(
        self,
        progress: OnProgress | None,
        on_learned: Callable[[LearnReport], object] | None,
        on_error: Callable[[BaseException], object] | None,
    ) -> Worker:
        self._has_work()  # a closed store says so now, and not on the worker's thread
        with self._starting:
            if self._worker and self._worker.running:
                raise InputError("This memory is already learning in the background.")
            self._worker = Worker(
                self.catch_up,
                self._has_work,
                progress=progress,
                on_learned=on_learned,
                on_error=on_error,
            )
            return self._worker

    def wake(self) -> None:
        if self._worker:
            self._worker.wake()

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()

    def _has_work(self) -> bool:
        return bool(self._vault.pending.count() or self._vault.summaries.stale())
