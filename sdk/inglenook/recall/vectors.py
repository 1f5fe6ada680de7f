"""Vectors in RAM, shelved by kind of record. The store holds the originals.

Every search reads them all. That is exact, needs no index to be built or repaired, and takes
about 5 ms for 100,000.
"""

from collections.abc import Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor

import numkong
import numpy as np
from numpy.typing import NDArray

from inglenook.errors import ModelError
from inglenook.progress import current_pace
from inglenook.records import Kind
from inglenook.vault.index_tables import Extent, IndexTables

Vector = NDArray[np.float32]
Scores = NDArray[np.float32]
"""One for each record number, with `ABSENT` for those that take no part."""

ABSENT = -np.inf

_STORED = np.dtype("<f2")  # half the size, and far finer than the embedder's own noise
_ROWS_PER_READ = 256  # few enough to stay in the processor's cache
_WORTH_A_THREAD = 20_000  # rows
_ROOM_TO_GROW = 1.25


def packed(vector: Vector) -> bytes:
    return vector.astype(_STORED).tobytes()


class Shelves:
    """Use it inside a transaction: the store's lock also guards the shelves."""

    def __init__(self, tables: IndexTables, embedder: str) -> None:
        self._tables = tables
        self._embedder = embedder
        self._shelves: dict[Kind, _Shelf] = {}
        self._lineage: Hashable = None

    def similarities(self, query: Vector, kinds: Iterable[Kind], extent: Extent) -> Scores:
        """A long record counts by its best piece."""
        best = np.full(extent.last_record + 1, ABSENT, np.float32)
        for shelf in self._filled(kinds, extent):
            np.maximum.at(best, shelf.owners, shelf.similarities(query))
        return best

    def unembedded(self, kinds: Iterable[Kind]) -> list[int]:
        """The records that have no vector of this embedder's yet."""
        return self._tables.unembedded(self._embedder, kinds)

    def unload(self) -> None:
        self._shelves = {}

    def _filled(self, kinds: Iterable[Kind], extent: Extent) -> list["_Shelf"]:
        if extent.embedder != self._embedder or extent.lineage != self._lineage:
            self._shelves, self._lineage = {}, extent.lineage
        if extent.embedder != self._embedder:
            return []
        filled = []
        for kind in kinds:
            shelf = self._shelves.get(kind)
            if shelf is None or not shelf.is_whole(extent):
                shelf = self._shelves[kind] = _Shelf(self._tables, kind, extent.removals)
            shelf.catch_up(extent)
            if len(shelf.owners):
                filled.append(shelf)
        return filled


class _Shelf:
    def __init__(self, tables: IndexTables, kind: Kind, removals: int) -> None:
        self._tables = tables
        self._kind = kind
        self._removals = removals
        self._read_up_to = 0
        self._count = 0
        self._owners = np.empty(0, np.intp)
        self._matrix = np.empty((0, 0), np.float16)

    @property
    def owners(self) -> NDArray[np.intp]:
        """The number of each vector's record."""
        return self._owners[: self._count]

    def similarities(self, query: Vector) -> Vector:
        if len(query) != self._matrix.shape[1]:
            raise ModelError("The embedder's vectors differ in length from the stored ones.")
        halved = query.astype(np.float16)[np.newaxis]
        products = numkong.cdist(halved, self._matrix[: self._count], "dot")
        return np.asarray(products, np.float32).reshape(-1)

    def is_whole(self, extent: Extent) -> bool:
        """Whether the store still has all of its vectors. Numbers are never used twice."""
        if extent.removals != self._removals:
            if self._tables.count_vectors(self._kind, 0, self._read_up_to) != self._count:
                return False
            self._removals = extent.removals
        return True

    def catch_up(self, extent: Extent) -> None:
        """Reads the vectors that any process has added since the last call."""
        if extent.last_vector <= self._read_up_to:
            return
        tables, kind = self._tables, self._kind
        total = self._count + tables.count_vectors(kind, self._read_up_to, extent.last_vector)
        measure = current_pace().meter(f"Loading the {kind} index")
        is_long = total - self._count >= _WORTH_A_THREAD
        # The first touch of new memory can take as long as decrypting, so another core does it.
        with ThreadPoolExecutor(1, "inglenook") as helper:
            while self._count < total:
                rows = tables.vectors_after(kind, self._read_up_to, _ROWS_PER_READ)
                seqs, owners, blobs = zip(*rows, strict=True)
                if total > len(self._owners):
                    self._grow(int(_ROOM_TO_GROW * total), len(blobs[0]) // _STORED.itemsize)
                start, end = self._count, self._count + len(rows)
                place, self._owners[start:end] = self._matrix[start:end], owners
                vectors = np.frombuffer(b"".join(blobs), _STORED).reshape(place.shape)
                if is_long:
                    helper.submit(np.copyto, place, vectors)
                else:
                    np.copyto(place, vectors)
                self._count, self._read_up_to = end, seqs[-1]
                measure(end, total)
        self._read_up_to = extent.last_vector

    def _grow(self, rows: int, width: int) -> None:
        owners, matrix = np.empty(rows, np.intp), np.empty((rows, width), np.float16)
        if count := self._count:
            owners[:count], matrix[:count] = self._owners[:count], self._matrix[:count]
        self._owners, self._matrix = owners, matrix
