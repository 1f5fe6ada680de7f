"""Making records searchable, and searching them."""

import unicodedata
from collections.abc import Mapping, Sequence, Set
from datetime import UTC, datetime
from itertools import islice
from typing import get_args

from inglenook.models import Models, load_embedder, load_reranker
from inglenook.progress import Pace
from inglenook.recall.aspects import with_subject
from inglenook.recall.entries import Indexable, Preparer, searchable_text
from inglenook.recall.fusion import fuse, newer_first, personalise
from inglenook.recall.keywords import query_terms
from inglenook.recall.nearest import Vector
from inglenook.recall.profile import Relevance
from inglenook.recall.queries import for_question, for_statement
from inglenook.recall.reindexing import Reindexer
from inglenook.recall.steering import steered
from inglenook.recall.vectors import Shelves
from inglenook.records import PROFILE_KINDS, Hit, Kind, Record
from inglenook.vault import Vault

_CANDIDATES = 100
_RERANKED = 30


class Index:
    def __init__(self, vault: Vault, models: Models) -> None:
        self._vault = vault
        self._models = models
        self._is_e5 = models.embedder is None
        self._preparer = Preparer(models)
        self._shelves = Shelves(vault.index, self._preparer.embedder)
        self._reindexer = Reindexer(vault, self._preparer)

    def prepare(self, records: Sequence[Record]) -> list[Indexable]:
        return self._preparer.prepare(records)

    def add(self, item: Indexable) -> None:
        """Indexes a stored record. Call it inside the transaction that stored it."""
        vault, record = self._vault, item.record
        is_ours = vault.index.claim_embedder(self._preparer.embedder)
        vault.index.add(record, item.vectors if is_ours else [], item.terms)
        vault.index.add_names(record.id, item.names)
        if not is_ours:
            vault.pending.add(record.id, "embed")
        if aspects := item.aspects:
            vault.topics.set(record.id, aspects.topics, aspects.stems, aspects.aliases)
            vault.pending.add(record.id, "find_names")

    def catch_up(self, pace: Pace) -> None:
        """Does what an upgrade, a rebuild or a change of embedder has left to do."""
        self._reindexer.catch_up(pace)

    def rebuild(self, pace: Pace) -> bool:
        return self._reindexer.rebuild(pace)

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
        preference = self._steering(query) if tuple(kinds) == ("document",) else None
        wanted = max(limit, _RERANKED) if rerank else limit
        with self._vault.reading():
            hidden = self._hidden(kinds, as_of)
            count = max(limit, _CANDIDATES)
            ranking = self._ranking(query, vector, count, kinds, hidden, as_of, preference)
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
            relevance = Relevance(self._vault, self._shelves, query, PROFILE_KINDS, set())
            best = relevance.best(count + 1, record.at)
            records = self._vault.records.by_seq(best)
        return [records[seq] for seq in best if records[seq].id != record.id][:count]

    def topics_of_query(self, text: str) -> dict[str, float]:
        """The chance that `text` is about each topic, likeliest first; none if it is unclear."""
        return dict(for_question(text, self._embed(text, query=True), is_e5=self._is_e5).topics)

    def unload(self) -> None:
        self._shelves.unload()

    def _ranking(
        self,
        text: str,
        vector: Vector,
        count: int,
        kinds: Sequence[Kind],
        hidden: Set[int],
        as_of: datetime | None,
        preference: Vector | None,
    ) -> dict[int, float]:
        general: dict[int, float] = {}
        if any(kind not in PROFILE_KINDS for kind in kinds):
            keywords = self._vault.index.matching(query_terms(text), kinds, count, hidden)
            nearest = self._shelves.nearest(vector, kinds, count, hidden)
            if preference is not None:
                noted = self._vault.files.noted()
                nearest = steered(nearest, self._shelves, vector, preference, noted, hidden)
            general = fuse(nearest, keywords, self._shelves.lacking(keywords))
        if not (personal_kinds := [kind for kind in kinds if kind in PROFILE_KINDS]):
            return general
        query = for_question(text, vector, is_e5=self._is_e5)
        relevance = Relevance(self._vault, self._shelves, query, personal_kinds, hidden)
        personal = relevance.best(count, as_of or datetime.now(UTC))
        return personalise(general, personal, set(relevance.seqs.tolist()), relevance.bearing())

    def _steering(self, query: str) -> Vector | None:
        """The nearest preference's vector, if any passage was kept for a preference."""
        hits = self.search(query, 1, PROFILE_KINDS) if self._vault.files.noted() else []
        return self._embed(hits[0].record.text, query=True) if hits else None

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
        texts = [searchable_text(record) for record in records.values()]
        return dict(zip(records, load_reranker(self._models).score(query, texts), strict=True))

    def _embed(self, text: str, *, query: bool) -> Vector:
        plain = unicodedata.normalize("NFKC", text)
        vector: Vector = load_embedder(self._models).embed([plain], query=query)[0]
        return vector
