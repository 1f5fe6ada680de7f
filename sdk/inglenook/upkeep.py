"""All the work that is kept off the request path, done on demand or in the background."""

from collections.abc import Callable
from threading import Lock

from inglenook.digest import Digest
from inglenook.errors import InputError
from inglenook.learning.learner import Learner
from inglenook.learning.worker import Worker
from inglenook.progress import OnProgress, Pace, governing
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
        if self._vault.eraser.has_a_purge_to_finish:
            pace.step()
            with governing(pace):
                self._vault.eraser.purge()
        with governing(Pace(cancel=pace.cancel)):  # each job reports in its own units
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
        if worker := self._worker:
            worker.wake()

    def stop(self) -> None:
        if worker := self._worker:
            worker.stop()
            if self._worker is worker:
                self._worker = None  # its last error may hold the user's words

    def _has_work(self) -> bool:
        vault = self._vault
        is_queued = vault.pending.count() or vault.summaries.stale()
        return bool(is_queued) or vault.eraser.has_a_purge_to_finish
