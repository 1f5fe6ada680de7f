"""Adding files and folders to a memory."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from inglenook import checks
from inglenook.documents.report import DocumentReport
from inglenook.documents.shelving import Outcome, Shelver
from inglenook.documents.sifting import Sieve
from inglenook.documents.walking import MAX_ENTRIES, Walk
from inglenook.importers.files import UnreadableError
from inglenook.learning.scribe import Scribe
from inglenook.models import Models
from inglenook.progress import Pace, unreported
from inglenook.recall import Index
from inglenook.records import PROFILE_KINDS
from inglenook.vault import Vault
from inglenook.vault.files import name_of

_TASK = "Reading documents"


class Library:
    """`scrub` clears from RAM and from the file whatever has just been erased."""

    def __init__(
        self, vault: Vault, index: Index, scribe: Scribe, models: Models, scrub: Callable[[], None]
    ) -> None:
        self._vault = vault
        self._index = index
        self._scribe = scribe
        self._models = models
        self._scrub = scrub

    def add(self, paths: object, preferences_only: object, pace: Pace) -> DocumentReport:
        vault, sieve = self._vault, None
        listed = checks.several([None] if paths is None else paths, "`paths`", MAX_ENTRIES)
        given = [checks.path(each, "Each path") for each in listed]
        if checks.flag(preferences_only, "`preferences_only`"):
            sieve = Sieve(vault.records.select(PROFILE_KINDS, ["current"]), self._models)
        walk = Walk(given, vault.files.is_forgotten)
        with vault.writing():
            for path in given:
                vault.files.readmit(path)
        shelver = Shelver(vault, self._index, self._scribe, sieve)
        with unreported():
            try:
                outcomes = list(self._shelved(walk, shelver, pace))
            finally:
                if shelver.has_erased:
                    self._scrub()
        return self._report(given, walk, outcomes)

    def _shelved(self, walk: Walk, shelver: Shelver, pace: Pace) -> Iterator[Outcome]:
        pace.report(_TASK, 0, len(walk.files))
        for path in pace.over(_TASK, list(walk.files)):
            try:
                yield (outcome := shelver.shelve(path, walk.files[path]))
                walk.ignored += [name_of(path)] * (outcome.state == "forgotten")
            except UnreadableError as error:
                walk.fail(path, str(error))

    def _report(
        self, given: Sequence[Path], walk: Walk, outcomes: Sequence[Outcome]
    ) -> DocumentReport:
        states = Counter(each.state for each in outcomes)
        known = {name for each in given for name in self._vault.files.within(each).values()}
        found = {name_of(path) for path in walk.files if os.path.lexists(path)}
        return DocumentReport(
            added=states["added"],
            updated=states["updated"],
            unchanged=states["unchanged"],
            passages=sum(each.passages for each in outcomes),
            left_out=sum(each.left_out for each in outcomes),
            failed=tuple(walk.failed),
            ignored=tuple(walk.ignored),
            missing=tuple(sorted(name for name in known - found if not os.path.lexists(name))),
        )
