"""An import from start to end: read, merge in batches, report."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from inglenook.errors import InputError
from inglenook.importers.files import Files
from inglenook.importers.merging import Merger
from inglenook.importers.reading import Reading
from inglenook.importers.report import Failure, ImportReport, Skip, Tally
from inglenook.learning.scribe import Scribe
from inglenook.progress import Pace
from inglenook.recall import Index
from inglenook.vault import Secrets, Vault
from inglenook.vault.backup import is_backup, opened_backup
from inglenook.vault.transfer import Entry

_TASK = "Importing"
# `cancel` waits for a batch to be embedded, and other writers for it to be written.
_BATCH_ENTRIES = 200
_BATCH_CHARS = 50_000


class Importer:
    """Nothing notes how far an import came: run again, it finds the finished part present."""

    def __init__(
        self, vault: Vault, index: Index, scribe: Scribe, on_stored: Callable[[], object]
    ) -> None:
        self._vault = vault
        self._index = index
        self._scribe = scribe
        self._on_stored = on_stored

    def run(self, path: Path, secrets: Secrets, user_name: str | None, pace: Pace) -> ImportReport:
        has_secret = secrets != Secrets()
        if is_backup(path) != has_secret:
            fault = "is not a backup, so it takes no" if has_secret else "is a backup: give its"
            raise InputError(f"{path} {fault} passphrase or key.")
        if has_secret:
            return self._from_backup(path, secrets, pace)
        files = Files(path, pace)
        reading = Reading(files, user_name)
        report = self._merge(reading, files.position, files.total, pace, user_name)
        if not reading.is_an_export:
            raise InputError(_refusal(path, report))
        return report

    def _from_backup(self, path: Path, secrets: Secrets, pace: Pace) -> ImportReport:
        with opened_backup(path, secrets, self._vault.folder.parent, pace) as backup:
            done = 0

            def entries() -> Iterator[Entry]:
                nonlocal done
                for entry in backup.transfer.entries():
                    done += 1
                    yield entry

            return self._merge(entries(), lambda: done, backup.transfer.count(), pace)

    def _merge(
        self,
        found: Iterable[Entry | Skip | Failure],
        position: Callable[[], int],
        total: int,
        pace: Pace,
        user_name: str | None = None,
    ) -> ImportReport:
        tally, done = Tally(), 0
        merger = Merger(self._vault, self._index, self._scribe, tally, user_name)
        pace.report(_TASK, done, total)
        for batch in _batches(found, tally):
            pace.step()
            merger.merge(batch)
            self._on_stored()
            pace.report(_TASK, done := max(done, position()), total)
        pace.report(_TASK, total, total)
        return tally.report()


def _batches(found: Iterable[Entry | Skip | Failure], tally: Tally) -> Iterator[list[Entry]]:
    batch, chars = [], 0
    for each in found:
        if not isinstance(each, Entry):
            tally.note(each)
            continue
        batch.append(each)
        chars += len(each.record.text)
        if len(batch) == _BATCH_ENTRIES or chars >= _BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch


def _refusal(path: Path, report: ImportReport) -> str:
    if report.failed:
        return f"Nothing could be imported. {report.failed[0]}"
    return (
        f"{path} holds no export of ChatGPT, Claude, mem0 or Inglenook, "
        "and no OpenAI-style messages as JSON or JSON Lines."
    )
