"""Working through the queue: each message is learned, and leaves it, in one transaction."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from inglenook.errors import ModelMissingError
from inglenook.learning.feedback import FEEDBACK, weigh
from inglenook.learning.known_names import catch_up_on_names
from inglenook.learning.lessons import lessons_in
from inglenook.learning.lifetimes import description
from inglenook.learning.revision import Changes, Reviser
from inglenook.learning.scribe import Scribe
from inglenook.models import Models
from inglenook.progress import Pace
from inglenook.recall import Index
from inglenook.records import LearnReport, Record
from inglenook.vault import Vault
from inglenook.vault.pending import Job


class Learner:
    """`is_style` says whether a text is only about how answers should be written."""

    def __init__(
        self,
        vault: Vault,
        index: Index,
        scribe: Scribe,
        models: Models,
        is_style: Callable[[str], bool],
    ) -> None:
        self._is_style = is_style
        self._vault = vault
        self._index = index
        self._scribe = scribe
        self._models = models

    def learn(self, pace: Pace) -> LearnReport:
        changes, pending = Changes(), self._vault.pending
        for job in pace.over("Revising the profile", pending.jobs("revise")):
            for record in self._waiting(job):
                self._place(job, record, changes)
        read = sum(
            self._learn(job, message, changes, pace)
            for job in pace.over("Reading messages", pending.jobs("learn"))
            for message in self._waiting(job)
        )
        # Only the gate needs the names, and it insists on them; a local-only app does without.
        with suppress(ModelMissingError):
            catch_up_on_names(self._vault, self._models, pace)
        return self._report(read, changes)

    def _waiting(self, job: Job) -> list[Record]:
        """The job's record, unless another learner has been there first."""
        is_waiting = self._vault.pending.is_waiting(job)
        return self._vault.records.with_ids([job.record_id] * is_waiting)

    def _place(self, job: Job, record: Record, changes: Changes) -> None:
        reviser = Reviser(self._vault, self._index, self._scribe, changes)
        reviser.study(record)
        with self._vault.writing():
            if self._vault.pending.finish(job):
                # An upgraded store's records have yet to be described.
                self._vault.records.change(record.id, **description(record.text))
                if (latest := self._vault.records.get(record.id)).status == "current":
                    reviser.place(latest)

    def _learn(self, job: Job, message: Record, changes: Changes, pace: Pace) -> bool:
        vault, reviser = self._vault, Reviser(self._vault, self._index, self._scribe, changes)
        lessons = lessons_in(vault, message, self._is_style)
        items = self._index.prepare(lessons.records)
        for record in lessons.records:
            pace.step()
            reviser.study(record)
        with vault.writing():
            if not vault.pending.finish(job):
                return False
            vault.games.note(message, lessons.plays)
            if message.role == FEEDBACK:
                changes.reinforced.update(weigh(vault, message))
            for item in items:
                quoted = lessons.quoting.get(item.record.id)
                if vault.tombstones.bars(item.record):
                    continue
                if quoted is None:
                    reviser.file(item)
                elif vault.records.all_exist([quoted]):  # it may have been forgotten meanwhile
                    reviser.file(item)
                    if item.record.id in changes.added:
                        vault.records.add_uses(item.record.id, [quoted])
        return True

    def _report(self, read: int, changes: Changes) -> LearnReport:
        def records(ids: Iterable[str]) -> tuple[Record, ...]:
            return tuple(self._vault.records.with_ids(ids))

        return LearnReport(
            messages=read,
            added=tuple(each for each in records(changes.added) if each.stance != "denial"),
            reinforced=records(changes.reinforced - changes.added),
            retired=records(changes.retired),
            flagged=tuple(each for each in records(changes.flagged) if each.conflicts),
        )
