"""Vectors in RAM, shelved by kind of record. The store holds the originals."""

from collections.abc import Iterable, Sequence, Set

import numpy as np
from numpy.typing import NDArray

from inglenook.errors import ModelError
from inglenook.recall.nearest import Vector, nearest_rows
from inglenook.records import Kind
from inglenook.vault.index_tables import IndexTables

_STORED = np.dtype("<f2")  # half the size, and far finer than the embedder's own noise
_ROWS_PER_READ = 4096


def packed(vector: Vector) -> bytes:
    return vector.astype(_STORED).tobytes()


class Shelves:
    """Use it inside a transaction: the store's lock also guards the shelves."""

    def __init__(self, tables: IndexTables, embedder: str) -> None:
        self._tables = tables
        self._embedder = embedder
        self._shelves: dict[Kind, _Shelf] = {}
        self._removals = 0

    def nearest(
        self, query: Vector, kinds: Iterable[Kind], count: int, hidden: Set[int]
    ) -> dict[int, float]:
        """Cosine similarity by record number; a long record counts by its best piece."""
        found: dict[int, float] = {}
        for shelf in self._filled(kinds, query):
            found |= shelf.nearest(query, count, hidden)
        return dict(sorted(found.items(), key=lambda item: -item[1])[:count])

    def similarities(
        self, queries: Sequence[Vector], kinds: Iterable[Kind], hidden: Set[int]
    ) -> tuple[NDArray[np.int64], Vector]:
        """Every record's number, in order, and for each query a row of their similarities.

        One that is waiting for its vector counts as middling, and so ranks by all else.
        """
        kinds = list(kinds)
        shelves = self._filled(kinds, queries[0])
        owners = np.array([seq for shelf in shelves for seq in shelf.records], np.int64)
        waiting = self._tables.unembedded(self._embedder, "kind", kinds)
        seqs = np.union1d(owners, np.array(waiting, np.int64))
        places = np.searchsorted(seqs, owners)
        best = np.full((len(queries), len(seqs)), -np.inf, np.float32)
        for row, query in zip(best, queries if shelves else (), strict=False):
            pieces = np.concatenate([np.vecdot(shelf.vectors, query) for shelf in shelves])
            np.maximum.at(row, places, pieces)
        if (lacks := np.isinf(best[0])).any():
            best[:, lacks] = best[:, ~lacks].mean(axis=1, keepdims=True) if shelves else 0
        shown = ~np.isin(seqs, list(hidden))
        return seqs[shown], best[:, shown]

    def lacking(self, seqs: Iterable[int]) -> set[int]:
        """Those of `seqs` that have no vector of this embedder's yet."""
        return set(self._tables.unembedded(self._embedder, "seq", seqs))

    def unload(self) -> None:
        self._shelves = {}

    def _filled(self, kinds: Iterable[Kind], query: Vector) -> list["_Shelf"]:
        if self._tables.embedder() != self._embedder:
            self.unload()
            return []
        removals = self._tables.removals()
        if removals != self._removals:
            self._shelves, self._removals = {}, removals
        filled = []
        for kind in kinds:
            shelf = self._shelves.get(kind)
            if shelf is None or shelf.was_rolled_back():
                shelf = self._shelves[kind] = _Shelf(self._tables, kind)
            shelf.catch_up()
            if shelf.records:
                filled.append(shelf)
        if any(shelf.vectors.shape[1] != len(query) for shelf in filled):
            raise ModelError("The embedder's vectors differ in length from the stored ones.")
        return filled


class _Shelf:
    def __init__(self, tables: IndexTables, kind: Kind) -> None:
        self.records: list[int] = []
        self._tables = tables
        self._kind = kind
        self._last_seq = 0
        self._last_mark: object = None
        self._matrix: Vector = np.empty((0, 0), np.float32)

    @property
    def vectors(self) -> Vector:
        return self._matrix[: len(self.records)]

    def was_rolled_back(self) -> bool:
        """Whether it read vectors inside a transaction that then failed."""
        return bool(self.records) and self._tables.vector_mark(self._last_seq) != self._last_mark

    def catch_up(self) -> None:
        """Reads the vectors that any process has added since the last call."""
        while rows := self._tables.vectors_after(self._kind, self._last_seq, _ROWS_PER_READ):
            seqs, records, blobs = zip(*rows, strict=True)
            self._append(np.frombuffer(b"".join(blobs), _STORED).reshape(len(rows), -1))
            self.records += records
            self._last_seq, self._last_mark = seqs[-1], self._tables.vector_mark(seqs[-1])

    def nearest(self, query: Vector, count: int, hidden: Set[int]) -> dict[int, float]:
        wanted = count + len(hidden)
        while True:
            wanted = min(wanted, len(self.records))
            found: dict[int, float] = {}
            for row, similarity in nearest_rows(self.vectors, query, wanted):
                if self.records[row] not in hidden:
                    found.setdefault(self.records[row], similarity)
            if len(found) >= count or wanted == len(self.records):
                return found
            wanted *= 2

    def _append(self, vectors: NDArray[np.floating]) -> None:
        size = len(self.records)
        needed = size + len(vectors)
        if needed > len(self._matrix):
            grown = np.empty((2 * needed, vectors.shape[1]), np.float32)
            if size:
                grown[:size] = self._matrix[:size]
            self._matrix = grown
        self._matrix[size:needed] = vectors
