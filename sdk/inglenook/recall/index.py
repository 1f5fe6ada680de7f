"""Making records searchable, and searching them."""

import unicodedata
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import get_args

import numpy as np

from inglenook.detect.foreign_names import capitalised_names
from inglenook.detect.language import is_english
from inglenook.detect.names import introduced_names
from inglenook.models import Models, load_embedder, load_reranker
from inglenook.progress import Pace
from inglenook.recall.aspects import Aspects, aspects_of, with_subject
from inglenook.recall.fusion import fuse, newer_first, personalise
from inglenook.recall.keywords import index_terms, query_terms
from inglenook.recall.nearest import Vector
from inglenook.recall.profile import Relevance
from inglenook.recall.queries import for_question, for_statement
from inglenook.recall.vectors import Shelves, packed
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
    aspects: Aspects | None


class Index:
    def __init__(self, vault: Vault, models: Models) -> None:
        self._vault = vault
        self._models = models
        self._is_e5 = models.embedder is None
        self._shelves = Shelves(vault.index)

    def prepare(self, records: Sequence[Record]) -> list[Indexable]:
        if not records:
            return []
        embedder = load_embedder(self._models)
        pieces = [embedder.split(_searchable_text(record)) for record in records]
        vectors = iter(embedder.embed([piece for each in pieces for piece in each], query=False))
        return [
            self._indexable(record, list(islice(vectors, len(each))))
            for record, each in zip(records, pieces, strict=True)
        ]

    def add(self, item: Indexable) -> None:
        """Indexes a stored record. Call it inside the transaction that stored it."""
        tables = self._vault.index
        tables.claim_embedder(load_embedder(self._models).name)
        tables.add(item.record, item.vectors, item.terms)
        tables.add_names(item.record.id, item.names)
        if item.aspects:
            self._set_aspects(item.record, item.aspects)
            self._vault.pending.add(item.record.id, "find_names")

    def catch_up(self, pace: Pace) -> None:
        """Finds the topics and mentions of an upgraded store's records. `add` does the rest."""
        records = self._vault.records
        for job in pace.over("Finding topics", self._vault.pending.jobs("prepare")):
            for item in self.prepare(records.with_ids([job.record_id])):
                with self._vault.writing():
                    is_ours = self._vault.pending.finish(job)
                    # An edit meanwhile has already stored those of the new wording.
                    if (
                        is_ours
                        and item.aspects
                        and records.get(job.record_id).text == item.record.text
                    ):
                        self._set_aspects(item.record, item.aspects)

    def search(
        self,
        query: str,
        limit: int,
        kinds: Sequence[Kind],
        *,
        rerank: bool = False,
        as_of: datetime | None = None,
    ) -> list[Hit]:
        vector = self._embed(query, query=True)
        wanted = max(limit, _RERANKED) if rerank else limit
        with self._vault.reading():
            self._check_embedder()
            hidden = self._hidden(kinds, as_of)
            ranking = self._ranking(query, vector, max(limit, _CANDIDATES), kinds, hidden, as_of)
            conflicts = self._conflicts(kinds, hidden)
            scores = dict(islice(newer_first(ranking, conflicts).items(), wanted))
            records = self._vault.records.by_seq(scores)
        if rerank:
            scores = newer_first(self._reranked(query, records), conflicts)
        return [Hit(records[seq], score) for seq, score in scores.items() if seq in records][:limit]

    def similar(self, record: Record, count: int) -> list[Record]:
        """Other preferences and facts, of any status, that may be about the same thing."""
        vector = self._embed(record.text, query=False)
        query = for_statement(with_subject(record), vector, is_e5=self._is_e5)
        with self._vault.reading():
            self._check_embedder()
            relevance = Relevance(self._vault, self._shelves, query, PROFILE_KINDS, set())
            best = relevance.best(count + 1, record.at)
            records = self._vault.records.by_seq(best)
        return [records[seq] for seq in best if records[seq].id != record.id][:count]

    def topics_of_query(self, text: str) -> dict[str, float]:
        """The chance that `text` is about each topic, likeliest first; none if it is unclear."""
        return dict(for_question(text, self._embed(text, query=True), is_e5=self._is_e5).topics)

    def unload(self) -> None:
        self._shelves.unload()

    def _indexable(self, record: Record, vectors: list[Vector]) -> Indexable:
        aspects = None
        if record.kind in PROFILE_KINDS:
            aspects = aspects_of(record, np.mean(vectors, axis=0) if self._is_e5 else None)
        return Indexable(
            record,
            [packed(vector) for vector in vectors],
            index_terms(_searchable_text(record)),
            _names(record),
            aspects,
        )

    def _set_aspects(self, record: Record, aspects: Aspects) -> None:
        self._vault.topics.set(record.id, aspects.topics, aspects.stems, aspects.aliases)

    def _ranking(
        self,
        text: str,
        vector: Vector,
        count: int,
        kinds: Sequence[Kind],
        hidden: Set[int],
        as_of: datetime | None,
    ) -> dict[int, float]:
        general: dict[int, float] = {}
        if any(kind not in PROFILE_KINDS for kind in kinds):
            keywords = self._vault.index.matching(query_terms(text), kinds, count, hidden)
            general = fuse(self._shelves.nearest(vector, kinds, count, hidden), keywords)
        if not (personal_kinds := [kind for kind in kinds if kind in PROFILE_KINDS]):
            return general
        query = for_question(text, vector, is_e5=self._is_e5)
        relevance = Relevance(self._vault, self._shelves, query, personal_kinds, hidden)
        personal = relevance.best(count, as_of or datetime.now(UTC))
        return personalise(general, personal, set(relevance.seqs.tolist()), relevance.bearing())

    def _hidden(self, kinds: Sequence[Kind], as_of: datetime | None) -> set[int]:
        hidden = self._vault.index.not_held(kinds, as_of)
        # These only repeat other records, so they must be asked for.
        if set(kinds) == set(get_args(Kind)):
            hidden.update(self._vault.index.derived_summaries())
        return hidden

    def _conflicts(self, kinds: Sequence[Kind], hidden: Set[int]) -> list[tuple[int, int]]:
        pairs = self._vault.index.conflicts(kinds)
        return [(older, newer) for older, newer in pairs if newer not in hidden]

    def _reranked(self, query: str, records: Mapping[int, Record]) -> dict[int, float]:
        texts = [_searchable_text(record) for record in records.values()]
        return dict(zip(records, load_reranker(self._models).score(query, texts), strict=True))

    def _embed(self, text: str, *, query: bool) -> Vector:
        plain = unicodedata.normalize("NFKC", text)
        vector: Vector = load_embedder(self._models).embed([plain], query=query)[0]
        return vector

    def _check_embedder(self) -> None:
        self._vault.index.check_embedder(load_embedder(self._models).name)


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
