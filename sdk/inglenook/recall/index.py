"""Making records searchable, and searching them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from inglenook.detect.foreign_names import capitalised_names
from inglenook.detect.language import is_english
from inglenook.detect.names import introduced_names
from inglenook.models import Models, load_embedder, load_reranker
from inglenook.progress import Pace
from inglenook.recall.fusion import fuse
from inglenook.recall.keywords import index_terms, query_terms, stems
from inglenook.recall.nearest import Vector
from inglenook.recall.topics import question_topics, statement_topics
from inglenook.recall.vectors import VectorShelf, packed
from inglenook.records import BORROWING_ORIGINS, PROFILE_KINDS, USER, Hit, Kind, Record
from inglenook.vault import Vault

_CANDIDATES = 100
_RERANKED = 30


@dataclass(frozen=True, slots=True)
class Indexable:
    """A record with the slow work done, so that the store is locked only to write it."""

    record: Record
    vectors: list[bytes]
    terms: str
    names: dict[str, str]


class Index:
    def __init__(self, vault: Vault, models: Models) -> None:
        self._vault = vault
        self._models = models
        self._shelves: dict[Kind, VectorShelf] = {}
        self._removals = 0

    def prepare(self, records: Sequence[Record]) -> list[Indexable]:
        if not records:
            return []
        embedder = load_embedder(self._models)
        texts = [_searchable_text(record) for record in records]
        pieces = [embedder.split(text) for text in texts]
        vectors = iter(embedder.embed([piece for each in pieces for piece in each], query=False))
        return [
            Indexable(
                record,
                [packed(vector) for vector in islice(vectors, len(each))],
                index_terms(text),
                _names(record),
            )
            for record, text, each in zip(records, texts, pieces, strict=True)
        ]

    def add(self, item: Indexable) -> None:
        """Indexes a stored record. Call it inside the transaction that stored it."""
        tables = self._vault.index
        tables.claim_embedder(load_embedder(self._models).name)
        tables.add(item.record, item.vectors, item.terms)
        tables.add_names(item.record.id, item.names)
        if item.record.kind in PROFILE_KINDS:
            self._vault.pending.add(item.record.id, "find_names")
            if item.record.status == "current":
                self._vault.pending.add(item.record.id, "prepare")

    def search(
        self,
        query: str,
        limit: int,
        kinds: Sequence[Kind],
        *,
        rerank: bool = False,
        as_of: datetime | None = None,
    ) -> list[Hit]:
        if rerank:
            return self._reranked(query, self.search(query, max(limit, _RERANKED), kinds))[:limit]
        embedder = load_embedder(self._models)
        vector = embedder.embed([unicodedata.normalize("NFKC", query)], query=True)[0]
        count = max(limit, _CANDIDATES)
        # The store's lock also guards the shelves.
        with self._vault.reading():
            self._vault.index.check_embedder(embedder.name)
            keywords = self._vault.index.matching(query_terms(query), kinds, count)
            scores = fuse(self._nearest(vector, kinds, count), keywords)
            best = list(scores)[:limit]
            records = self._vault.records.by_seq(best)
        return [Hit(records[seq], scores[seq]) for seq in best]

    def similar(self, record: Record, count: int) -> list[Record]:
        """Preferences and facts of any status that may be about the same thing, likeliest first."""
        return [hit.record for hit in self.search(record.text, count, PROFILE_KINDS)]

    def catch_up(self, pace: Pace) -> None:
        """Finds the topics and mentions of the preferences and facts that lack them."""
        for job in pace.over("Finding topics", self._vault.pending.jobs("prepare")):
            for record in self._vault.records.with_ids([job.record_id]):
                topics = statement_topics(stems(record.text), None)
                with self._vault.writing():
                    if self._vault.pending.finish(job):
                        self._vault.topics.set(record.id, topics)

    def topics_of_query(self, text: str) -> dict[str, float]:
        """The chance that `text` is about each topic, likeliest first; none if it is unclear."""
        return question_topics(stems(text), None)

    def unload(self) -> None:
        self._shelves = {}

    def _nearest(self, vector: Vector, kinds: Sequence[Kind], count: int) -> dict[int, float]:
        removals = self._vault.index.removals()
        if removals != self._removals:
            self._shelves, self._removals = {}, removals
        found: dict[int, float] = {}
        for kind in kinds:
            shelf = self._shelves.setdefault(kind, VectorShelf(kind))
            shelf.catch_up(self._vault.index)
            found |= shelf.nearest(vector, count)
        return dict(sorted(found.items(), key=lambda item: -item[1])[:count])

    def _reranked(self, query: str, hits: Sequence[Hit]) -> list[Hit]:
        texts = [_searchable_text(hit.record) for hit in hits]
        scores = load_reranker(self._models).score(query, texts)
        rescored = (Hit(hit.record, score) for hit, score in zip(hits, scores, strict=True))
        return sorted(rescored, key=lambda hit: -hit.score)


def _other_speaker(record: Record) -> str | None:
    return record.subject if record.role == USER and record.subject != USER else None


def _searchable_text(record: Record) -> str:
    speaker = _other_speaker(record)
    return f"{speaker}: {record.text}" if speaker else record.text


def _names(record: Record) -> dict[str, str]:
    # A server that could add names could then probe how they are masked.
    if record.role not in (None, USER) or record.origin in BORROWING_ORIGINS:
        return {}
    speaker = _other_speaker(record)
    names = introduced_names(record.text)
    if record.kind in PROFILE_KINDS and not is_english(record.text):
        names |= capitalised_names(record.text)
    return names | ({speaker: "PERSON"} if speaker else {})
