"""Working out what a record is found by: its vectors, words, names and aspects."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from inglenook.detect.foreign_names import capitalised_names
from inglenook.detect.language import is_english
from inglenook.detect.names import introduced_names
from inglenook.models import Models, load_embedder
from inglenook.models.catalogue import EMBEDDER
from inglenook.recall.aspects import Aspects, aspects_of
from inglenook.recall.keywords import index_terms
from inglenook.recall.vectors import Vector, packed
from inglenook.records import BORROWING_ORIGINS, PROFILE_KINDS, USER, Record, is_passage


@dataclass(frozen=True, slots=True)
class Indexable:
    """A record with the slow work done, so that the store is locked only to write it."""

    record: Record
    vectors: list[bytes]
    terms: str
    names: dict[str, str]
    aspects: Aspects | None


class Preparer:
    def __init__(self, models: Models) -> None:
        self._models = models
        self.embedder = EMBEDDER if models.embedder is None else models.embedder.name

    def prepare(self, records: Sequence[Record]) -> list[Indexable]:
        if not records:
            return []
        embedder = load_embedder(self._models)
        pieces = [embedder.split(text) if (text := _meaning(each)) else [] for each in records]
        vectors = iter(embedder.embed([piece for each in pieces for piece in each], query=False))
        return [
            self._indexable(record, list(islice(vectors, len(each))))
            for record, each in zip(records, pieces, strict=True)
        ]

    def try_embedder(self) -> None:
        load_embedder(self._models).embed(["A trial."], query=False)

    def _indexable(self, record: Record, vectors: list[Vector]) -> Indexable:
        aspects = None
        if record.kind in PROFILE_KINDS:
            is_e5 = self._models.embedder is None
            aspects = aspects_of(record, np.mean(vectors, axis=0) if is_e5 else None)
        packed_vectors = [packed(vector) for vector in vectors]
        return Indexable(record, packed_vectors, terms_of(record), _names(record), aspects)


def terms_of(record: Record) -> str:
    return index_terms(searchable_text(record))


def _meaning(record: Record) -> str:
    """A derived summary keeps changing, so only a topic's is embedded, by its fixed title."""
    if record.origin != "derived":
        return searchable_text(record)
    return str(record.metadata["title"]) if record.conversation is None else ""


def _other_speaker(record: Record) -> str | None:
    return record.subject if record.role == USER and record.subject != USER else None


def searchable_text(record: Record) -> str:
    if is_passage(record):
        heading, note = (str(record.metadata.get(name, "")) for name in ("heading", "note"))
        return "\n".join(filter(None, [heading, record.text, note]))
    speaker = _other_speaker(record)
    return f"{speaker}: {record.text}" if speaker else record.text


def _names(record: Record) -> dict[str, str]:
    # A server, or a file's author, that could add names could then probe how they are masked.
    if record.role not in (None, USER) or is_passage(record):
        return {}
    if record.origin in ("derived", *BORROWING_ORIGINS):
        return {}
    speaker = _other_speaker(record)
    names = introduced_names(record.text)
    if record.kind in PROFILE_KINDS and not is_english(record.text):
        names |= capitalised_names(record.text)
    return names | ({speaker: "PERSON"} if speaker else {})
