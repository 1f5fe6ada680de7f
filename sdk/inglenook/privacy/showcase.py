"""The preferences that may leave, as an outsider would see them, and a search of only those.

The store's own index is no use here. It matches hidden names, follows aliases through private
records and weighs words by all that is stored, so its hits would answer guesses about them.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inglenook.detect.lexicon import Lexicon
from inglenook.detect.spans import Span
from inglenook.errors import ModelError
from inglenook.models import Models, load_critic, load_embedder
from inglenook.models.critic.packing import describe_question
from inglenook.privacy.masking import Masker
from inglenook.privacy.placeholders import Placeholders
from inglenook.privacy.policy import Policy
from inglenook.privacy.sharing import may_leave
from inglenook.progress import checked
from inglenook.recall.keywords import stems
from inglenook.recall.queries import for_question
from inglenook.recall.vectors import Vector
from inglenook.records import PROFILE_KINDS, Record, in_force
from inglenook.vault import Vault

FROM_A_HOST = {"proposed_by": "mcp"}

_SHORTLIST = 24
_RELEVANT = 0.5
_FRAME_STEMS = {"like", "prefer", "user"}  # as in "the user's food preferences"


@dataclass(frozen=True, slots=True)
class Exhibit:
    """`vector` is that of the masked text."""

    record: Record
    hidden: Sequence[Span]
    vector: Vector


def is_from_a_host(record: Record) -> bool:
    return record.origin == "given" and FROM_A_HOST.items() <= record.metadata.items()


class Showcase:
    """For one thread at a time."""

    def __init__(self, vault: Vault, models: Models, policy: Policy) -> None:
        self._vault = vault
        self._models = models
        self._policy = policy
        # By digest, so that words which another process forgets do not linger here.
        self._prepared: dict[bytes, tuple[Sequence[Span], Vector]] = {}

    def exhibits(self) -> list[Exhibit]:
        """Raises `ModelError` if a check cannot run, even when there is nothing to check."""
        profile = in_force(self._vault.records.select(PROFILE_KINDS, ["current"]))
        # Read first: a name that arrives meanwhile then changes the next call's digest.
        known = Lexicon(self._vault.index.names())
        with_memory, without_memory = self._masker(self._vault), self._masker(None)
        embedder = load_embedder(self._models)
        exhibits, prepared = [], {}
        for record in checked(profile):
            if not may_leave(record, self._policy):
                continue
            # Or a host could have a list of names stored, and see which of them memory knows.
            masker = without_memory if is_from_a_host(record) else with_memory
            inputs = (record.text, masker is with_memory and list(known.find(record.text)))
            key = hashlib.sha256(repr(inputs).encode()).digest()
            if key not in self._prepared:
                hidden = masker.private_spans(record.text)
                [vector] = embedder.embed([_masked(record, hidden)], query=False)
                self._prepared[key] = hidden, vector
            prepared[key] = self._prepared[key]
            exhibits.append(Exhibit(record, *prepared[key]))
        self._prepared = prepared
        return exhibits

    def bearing_on(self, query: str, exhibits: Sequence[Exhibit]) -> list[Exhibit]:
        """Best first. It depends on nothing but the query and the masked texts."""
        [vector] = load_embedder(self._models).embed([query], query=True)
        asked = for_question(query, vector, is_e5=self._models.embedder is None)
        shortlist = _nearest(exhibits, asked.vector, asked.expanded)
        texts = [_masked(each.record, each.hidden) for each in shortlist]
        verdicts = load_critic().judge(describe_question(query), texts)
        scored = [
            (max(verdict.fits, _share_of_words(asked.stems, text)), each)
            for each, text, verdict in zip(shortlist, texts, verdicts, strict=True)
        ]
        scored.sort(key=lambda pair: -pair[0])
        return [each for score, each in scored if score >= _RELEVANT]

    def _masker(self, vault: Vault | None) -> Masker:
        masker = Masker(vault, self._models, self._policy, Placeholders())
        if masker.obstacle:
            raise ModelError(masker.obstacle)
        return masker


def _masked(record: Record, hidden: Sequence[Span]) -> str:
    return Placeholders().mask(record.text, hidden)[0]


def _nearest(exhibits: Sequence[Exhibit], *vectors: Vector | None) -> list[Exhibit]:
    """The best by any of the vectors: a plain one finds words, an expanded one what they imply."""
    if len(exhibits) <= _SHORTLIST:
        return list(exhibits)
    stored = np.stack([each.vector for each in exhibits])
    ranks = [np.argsort(np.argsort(-np.vecdot(stored, v))) for v in vectors if v is not None]
    return [exhibits[place] for place in np.argsort(np.min(ranks, axis=0))[:_SHORTLIST]]


def _share_of_words(asked: Sequence[str], text: str) -> float:
    wanted = set(asked) - _FRAME_STEMS
    return len(wanted.intersection(stems(text, most=None))) / max(1, len(wanted))
