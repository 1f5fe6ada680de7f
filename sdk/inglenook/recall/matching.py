"""Scoring records by the words that they share with a query.

This is BM25 without the count of repeats. FTS5 only lists who holds each term, since its own
ranking looks up every match twice and takes ten times as long.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import get_args

import numpy as np

from inglenook.recall.vectors import Scores
from inglenook.records import Kind
from inglenook.vault.index_tables import Extent, IndexTables

_KINDS: tuple[Kind, ...] = get_args(Kind)
_LENGTH_PENALTY = 0.375  # for a record of the mean length, what BM25 gives with b = 0.5
_LEAST_RARITY = 1e-6


class Matcher:
    """Keeps each record's kind and length in RAM. Use it inside a transaction."""

    def __init__(self, tables: IndexTables) -> None:
        self._tables = tables
        self.unload()

    def scores(self, terms: Sequence[str], kinds: Iterable[Kind], extent: Extent) -> Scores:
        """They are 0 for other kinds, and for records that hold none of `terms`."""
        self._catch_up(extent)
        shared = np.zeros(extent.last_record + 1, np.float32)
        for holders in self._tables.holders(terms):
            odds = (self._count - len(holders) + 0.5) / (len(holders) + 0.5)
            shared[holders] += np.log(max(odds, 1)) + _LEAST_RARITY
        is_wanted = np.array([kind in kinds for kind in _KINDS])
        return np.asarray(shared * self._brevity * is_wanted.take(self._kinds))

    def unload(self) -> None:
        self._state: Hashable = None
        self._count = 0
        self._kinds = np.zeros(1, np.uint8)
        self._lengths = np.zeros(1, np.float32)
        self._brevity: Scores = np.zeros(1, np.float32)

    def _catch_up(self, extent: Extent) -> None:
        if (state := (extent.lineage, extent.removals)) != self._state:
            self.unload()
        known = len(self._kinds) - 1
        if known == extent.last_record:
            return
        added = (0, extent.last_record - known)
        kinds, lengths = np.pad(self._kinds, added), np.pad(self._lengths, added)
        for code, kind in enumerate(_KINDS):
            seqs, characters = self._tables.lengths_after(kind, known)
            kinds[seqs], lengths[seqs] = code, characters
        self._state, self._kinds, self._lengths = state, kinds, lengths
        self._count = int(np.count_nonzero(lengths))
        mean = max(1, float(lengths.sum())) / max(1, self._count)
        self._brevity = np.reciprocal(1 + _LENGTH_PENALTY / mean * lengths)
