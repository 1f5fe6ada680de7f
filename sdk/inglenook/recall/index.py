"""Making records searchable, and searching them."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import islice

from inglenook.models import Models, load_embedder, load_reranker
from inglenook.progress import Pace
from inglenook.recall.aspects import with_subject
from inglenook.recall.entries import Indexable, Preparer, searchable_text
from inglenook.recall.fusion import newer_first
from inglenook.recall.matching import Matcher
from inglenook.recall.queries import for_question, for_statement
from inglenook.recall.ranking import Ranking
from inglenook.recall.reindexing import Reindexer
from inglenook.recall.vectors import Shelves, Vector
from inglenook.records import PROFILE_KINDS, Hit, Kind, Record
from inglenook.vault import Vault

_RERANKED = 30
_FIRST_OPINION = 30  # the reranker's logits for a whole point of the first ranking's score


class Index:
    def __init__(self, vault: Vault, models: Models) -> None:
        self._vault = vault
        self._models = models
        self._is_e5 = models.embedder is None
        self._preparer = Preparer(models)
        self._shelves = Shelves(vault.index, self._preparer.embedder)
        self._matcher = Matcher(vault.index)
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
            ranking = self._ranking(as_of)
            scores, conflicts = ranking.of(query, vector, kinds, wanted, preference)
            scores = dict(islice(newer_first(scores, conflicts).items(), wanted))
            records = self._vault.records.by_seq(scores)
        if rerank:
            scores = newer_first(self._reranked(query, records, scores), conflicts)
        return [Hit(records[seq], score) for seq, score in scores.items() if seq in records][:limit]

    def similar(self, record: Record, count: int) -> list[Record]:
        """Other preferences and facts, of any status, that may be about the same thing."""
        vector = self._embed(record.text, query=False)
        query = for_statement(with_subject(record), vector, is_e5=self._is_e5)
        with self._vault.reading():
            best = self._ranking(None).of_the_profile(query, count + 1, record.at)
            records = self._vault.records.by_seq(best)
        return [records[seq] for seq in best if records[seq].id != record.id][:count]

    def topics_of_query(self, text: str) -> dict[str, float]:
        """The chance that `text` is about each topic, likeliest first; none if it is unclear."""
        return dict(for_question(text, self._embed(text, query=True), is_e5=self._is_e5).topics)

    def read_closely(self, query: str, records: Iterable[Record]) -> list[float]:
        """The reranker's logit that each answers `query`."""
        return load_reranker(self._models).score(query, list(map(searchable_text, records)))

    def unload(self) -> None:
        self._shelves.unload()
        self._matcher.unload()

    def _ranking(self, as_of: datetime | None) -> Ranking:
        return Ranking(self._vault, self._shelves, self._matcher, as_of, is_e5=self._is_e5)

    def _steering(self, query: str) -> Vector | None:
        """The nearest preference's vector, if any passage was kept for a preference."""
        hits = self.search(query, 1, PROFILE_KINDS) if self._vault.files.noted() else []
        return self._embed(hits[0].record.text, query=True) if hits else None

    def _reranked(
        self, query: str, records: Mapping[int, Record], first: Mapping[int, float]
    ) -> dict[int, float]:
        """The reranker reads each text alone, so what its surroundings earned still counts."""
        logits = self.read_closely(query, records.values())
        is_profile = all(record.kind in PROFILE_KINDS for record in records.values())
        weight, best = 0 if is_profile else _FIRST_OPINION, max(first.values(), default=0)
        pairs = zip(records, logits, strict=True)
        return {seq: logit - weight * (best - first[seq]) for seq, logit in pairs}

    def _embed(self, text: str, *, query: bool) -> Vector:
        plain = unicodedata.normalize("NFKC", text)
        vector: Vector = load_embedder(self._models).embed([plain], query=query)[0]
        return vector
