"""Bringing what the store holds of one file into step with that file."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from inglenook import checks
from inglenook.documents.passages import Passage
from inglenook.documents.reading import read_bytes, read_passages, status_of
from inglenook.documents.sifting import Kept, Sieve
from inglenook.importers.files import UnreadableError
from inglenook.learning.scribe import Scribe
from inglenook.progress import checked, in_steps
from inglenook.recall import Index, Indexable
from inglenook.records import Record, new_id
from inglenook.vault import Vault
from inglenook.vault.erasure import Erasure
from inglenook.vault.files import Reading, name_of

_CLOCK_GRAIN_SECONDS = 2  # of the coarsest file system
_NO_TEXT = "It holds no text. Pictures of text, such as scans, are not read."


class Outcome(NamedTuple):
    state: Literal["added", "updated", "unchanged", "forgotten"]
    passages: int = 0
    left_out: int = 0


class Shelver:
    """For one call. `has_erased` says that the store is due for a purge."""

    def __init__(self, vault: Vault, index: Index, scribe: Scribe, sieve: Sieve | None) -> None:
        self._vault = vault
        self._index = index
        self._scribe = scribe
        self._sieve = sieve
        self._selection = vault.files.digest(sieve.basis.encode()) if sieve else ""
        self.has_erased = False

    def shelve(self, path: Path, root: Path) -> Outcome:
        """All of the file or none. `root` is the path that it was given by."""
        while not (outcome := self._attempt(path, root)):
            pass
        return outcome

    def _attempt(self, path: Path, root: Path) -> Outcome | None:
        """None if it must be tried again, as when another thread got to this file meanwhile."""
        files = self._vault.files
        status, before = status_of(path), files.reading(path)
        stamp = self._stamp(status)
        if before and stamp and (before.stamp, before.selection) == (stamp, self._selection):
            return Outcome("unchanged")
        data = read_bytes(path)
        now = Reading(before.salt if before else "", stamp, files.digest(data), self._selection)
        if before and before._replace(stamp=stamp) == now:
            with self._vault.writing():
                if files.reading(path) == before:
                    files.note(path, now)
            return Outcome("unchanged")
        if not before and self._take_over(path, now.content):
            return None
        if not before and path != root and files.is_a_barred_copy(path, now.content):
            return Outcome("forgotten")
        return self._replace(path, root, read_passages(path, data), before, now, _changed(status))

    def _take_over(self, path: Path, content: str) -> bool:
        """Whether it was a known file that has been moved. If so, its passages now follow it."""
        if content not in self._contents or not (twins := self._vanished.get(content)):
            return False
        files, old = self._vault.files, twins.pop()
        with self._vault.writing():
            if not (files.reading(path) or files.passages(path)):
                files.move(old, path)
        return True

    @cached_property
    def _contents(self) -> set[str]:
        return self._vault.files.contents()

    @cached_property
    def _vanished(self) -> dict[str, list[Path]]:
        """By their content."""
        files, vanished = self._vault.files, defaultdict(list)
        for path in map(Path, checked(files.names())):
            if not os.path.lexists(path) and (reading := files.reading(path)):
                vanished[reading.content].append(path)
        return vanished

    def _replace(
        self,
        path: Path,
        root: Path,
        passages: Sequence[Passage],
        before: Reading | None,
        now: Reading,
        changed: datetime,
    ) -> Outcome | None:
        vault, files = self._vault, self._vault.files
        kept = self._sieve.sift(passages) if self._sieve else [Kept(each) for each in passages]
        if kept and not now.salt:
            now = now._replace(salt=new_id())
        wanted = {
            files.passage_id(now.salt, it.passage.heading, it.passage.text): it for it in kept
        }
        records = [_record(id, path, each) for id, each in wanted.items()]
        held = {each.id: each.metadata for each in files.passages(path)}
        fresh = [each for each in records if held.get(each.id) != each.metadata]
        items = [item for step in in_steps("Indexing", fresh) for item in self._index.prepare(step)]
        with vault.writing():
            if files.reading(path) != before:
                return None
            if any(
                files.is_forgotten(it) for it in (path, *path.parents) if it.is_relative_to(root)
            ):
                return Outcome("forgotten")
            staying = wanted.keys() - {each.id for each in fresh}
            if stale := {each.id for each in files.passages(path)} - staying:
                vault.eraser.delete(Erasure(stale, may_return=True))
                self.has_erased = True
            written = self._write(items, wanted, changed)
            files.note(path, now if passages else now._replace(stamp="", content=""))
        if not passages:
            raise UnreadableError(_NO_TEXT)
        left_out = len(passages) - len(kept) + len(items) - written
        return Outcome("updated" if before or held else "added", written, left_out)

    def _write(self, items: Sequence[Indexable], wanted: dict[str, Kept], changed: datetime) -> int:
        vault, written = self._vault, 0
        for item in checked(items):
            reasons = [each.id for each in wanted[item.record.id].reasons]
            is_barred = vault.tombstones.bars(replace(item.record, at=changed))
            if not is_barred and vault.records.all_exist(reasons):
                self._scribe.write(item)
                vault.records.add_uses(item.record.id, reasons)  # its note quotes them
                written += 1
        return written

    def _stamp(self, status: os.stat_result) -> str:
        """Empty for a file written so lately that another edit might not move its time."""
        if time.time() - status.st_mtime < _CLOCK_GRAIN_SECONDS:
            return ""
        marks = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        return self._vault.files.digest(repr(marks).encode())


def _record(id: str, path: Path, kept: Kept) -> Record:
    text, heading, page = kept.passage
    fields = {"file": name_of(path), "page": page, "heading": heading, "note": kept.note}
    metadata = {name: value for name, value in fields.items() if value}
    at = checks.moment(None)
    return Record(id=id, text=text, kind="document", at=at, private=True, metadata=metadata)


def _changed(status: os.stat_result) -> datetime:
    return datetime.fromtimestamp(min(max(0, status.st_mtime), time.time()), UTC)
