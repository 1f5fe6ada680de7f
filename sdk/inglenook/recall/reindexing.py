"""Making the index again: after a change of embedder, an upgrade, or damage."""

from collections.abc import Callable, Sequence

from inglenook.errors import StoreError
from inglenook.progress import Pace
from inglenook.recall.entries import Indexable, Preparer, terms_of
from inglenook.records import PROFILE_KINDS
from inglenook.vault import Vault
from inglenook.vault.pending import Job, Task

_BATCH = 32
_RECORDS_PER_READ = 1000


class Reindexer:
    """Vectors of two embedders cannot be compared, so a store holds those of one at a time.

    An open memory may take the store over once, and only from the embedder that it found there.
    Two processes with different embedders therefore settle on that of the later one.
    """

    def __init__(self, vault: Vault, preparer: Preparer) -> None:
        self._vault = vault
        self._preparer = preparer
        self._may_replace = vault.index.embedder()

    def catch_up(self, pace: Pace) -> None:
        self._take_over(pace)
        self._work("embed", "Re-embedding", self._store_vectors, pace)
        self._work("prepare", "Finding topics", self._store_aspects, pace)

    def rebuild(self, pace: Pace) -> bool:
        """Indexes all words anew in one transaction, and queues the rest for the store's embedder.

        Returns whether that is this one.
        """
        vault, index = self._vault, self._vault.index
        if is_ours := index.embedder() in (None, self._preparer.embedder):
            self._preparer.try_embedder()
        with vault.writing():
            vault.checkup.clear_derived()
            seqs = index.indexed()
            for start in range(0, len(seqs), _RECORDS_PER_READ):
                records = vault.records.by_seq(seqs[start : start + _RECORDS_PER_READ])
                for record in records.values():
                    index.add(record, [], terms_of(record))
                    if record.kind in PROFILE_KINDS:
                        vault.pending.add(record.id, "find_names")
                pace.report("Indexing words", start + len(records), len(seqs))
            index.start_embedding(index.embedder())
        return is_ours

    def _take_over(self, pace: Pace) -> None:
        index, ours = self._vault.index, self._preparer.embedder
        if self._may_replace not in (None, ours):
            pace.step()
            self._preparer.try_embedder()  # one that does not work must not cost the old vectors
            with self._vault.writing():
                if index.embedder() == self._may_replace:
                    index.start_embedding(ours)
            self._may_replace = None
        self._raise_if_replaced()

    def _raise_if_replaced(self) -> None:
        theirs, ours = self._vault.index.embedder(), self._preparer.embedder
        if theirs not in (None, ours):
            raise StoreError(
                f"Another process has indexed this store with the embedder {theirs!r}. "
                f"To learn with {ours!r} instead, open the store again."
            )

    def _work(self, task: Task, label: str, store: Callable[[Indexable], None], pace: Pace) -> None:
        jobs = self._vault.pending.jobs(task)
        for start in range(0, len(jobs), _BATCH):
            pace.step()
            self._do(jobs[start : start + _BATCH], store)
            pace.report(label, min(start + _BATCH, len(jobs)), len(jobs))

    def _do(self, jobs: Sequence[Job], store: Callable[[Indexable], None]) -> None:
        vault = self._vault
        waiting = {job.record_id: job for job in jobs if vault.pending.is_waiting(job)}
        items = self._preparer.prepare(vault.records.with_ids(waiting))
        with vault.writing():
            self._raise_if_replaced()
            for item in items:
                if vault.pending.finish(waiting[item.record.id]):
                    store(item)

    def _store_vectors(self, item: Indexable) -> None:
        self._vault.index.add_vectors(item.record, item.vectors)
        self._vault.index.add_names(item.record.id, item.names)
        self._store_aspects(item)

    def _store_aspects(self, item: Indexable) -> None:
        if aspects := item.aspects:
            self._vault.topics.set(item.record.id, aspects.topics, aspects.stems, aspects.aliases)
