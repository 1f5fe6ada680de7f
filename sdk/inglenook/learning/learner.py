"""Reading new messages and writing what they say about the user."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event

from inglenook.errors import ModelMissingError
from inglenook.learning.known_names import catch_up_on_names
from inglenook.learning.scribe import Scribe
from inglenook.learning.statements import Statement, find_statements, gist, style_order
from inglenook.models import Models
from inglenook.progress import OnProgress, Pace, Progress, raise_if_cancelled
from inglenook.recall import Index, Indexable
from inglenook.records import LearnReport, Record
from inglenook.vault import Vault
from inglenook.vault.pending import Job

_MESSAGES_PER_COMMIT = 16
_FOUND_CONFIDENCE = 0.8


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
        progress, cancel = pace.progress, pace.cancel
        for job in self._vault.pending.jobs("revise"):
            self._vault.pending.finish(job)
        jobs = self._vault.pending.jobs("learn")
        read, added, repeated = 0, set[str](), set[str]()
        for start in range(0, len(jobs), _MESSAGES_PER_COMMIT):
            pace.step()
            batch = jobs[start : start + _MESSAGES_PER_COMMIT]
            findings = self._read(batch)
            with self._vault.writing():
                for job in filter(self._vault.pending.finish, batch):
                    read += 1
                    for item in findings[job.record_id]:
                        record_id = self._file(item)
                        (added if record_id == item.record.id else repeated).add(record_id)
            if progress:
                progress(Progress("Reading messages", start + len(batch), len(jobs)))
        # Only the gate needs the names, and it insists on them; a local-only app does without.
        with suppress(ModelMissingError):
            catch_up_on_names(self._vault, self._models, pace)
        return LearnReport(
            messages=read,
            added=tuple(self._vault.records.with_ids(added)),
            reinforced=tuple(self._vault.records.with_ids(repeated - added)),
        )

    def _read(self, jobs: Sequence[Job]) -> dict[str, list[Indexable]]:
        messages = self._vault.records.with_ids(job.record_id for job in jobs)
        findings: dict[str, list[Indexable]] = {message.id: [] for message in messages}
        found = [
            _record(statement, message)
            for message in messages
            for statement in dict.fromkeys(
                style_order(message.text, self._is_style) or find_statements(message.text)
            )
        ]
        for item in self._index.prepare(found):
            findings[item.record.sources[0]].append(item)
        return findings

    def _file(self, item: Indexable) -> str:
        """Adds the record, or gives its source to the one that already says so."""
        known = next(iter(self._vault.records.with_gist(gist(item.record.text))), None)
        if known is None:
            self._scribe.write(item)
            return item.record.id
        self._vault.records.add_sources(known.id, item.record.sources)
        return known.id


def _record(statement: Statement, message: Record) -> Record:
    return Record(
        text=statement.text,
        kind=statement.kind,
        subject=statement.subject,
        at=message.at,
        origin="stated",
        confidence=_FOUND_CONFIDENCE,
        hard_limit=statement.hard_limit,
        sources=(message.id,),
        conversation=message.conversation,
    )
