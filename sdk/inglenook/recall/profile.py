"""Ranking preferences and facts, which often share no word with the question they bear on."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from datetime import datetime

import numpy as np
from numpy.typing import ArrayLike

from inglenook.recall.fusion import best_of
from inglenook.recall.queries import Query
from inglenook.recall.vectors import ABSENT, Scores, Vector
from inglenook.vault import Vault

# Weights are in standard deviations of similarity, which mean the same for any embedder.
_PLAIN_VECTOR = 0.3
_TOPIC, _TOPIC_UNEXPANDED = 1.5, 4
_WORDS = 6
_ALIAS = 2
_HARD_LIMIT = 1  # within the query's topics only
# Small beside the rest, so that these only settle near ties.
_RECENCY, _CONFIDENCE = 0.3, 0.5
_HALF_LIFE_DAYS = 180
_BEARS = 0.25
_LEAST_SPREAD = 0.02  # among a few records that say much the same, a slight lead is no lead


class Relevance:
    """How far each preference and fact bears on one query. Make and use it in a transaction."""

    def __init__(
        self,
        vault: Vault,
        query: Query,
        similarities: Sequence[Scores],
        unembedded: Collection[int],
        hidden: Set[int],
    ) -> None:
        """`similarities` are to the query's vector, and then to its expansion if it has one."""
        self._vault = vault
        takes_part = similarities[0] > ABSENT
        takes_part[list(unembedded)] = True
        takes_part[list(hidden)] = False
        self.seqs = np.flatnonzero(takes_part)
        self._places = np.full(len(takes_part), -1, np.int32)
        self._places[self.seqs] = np.arange(len(self.seqs))
        plain, *expanded = (_filled_in(each[self.seqs]) for each in similarities)
        self._topic = self._by_topic(query.topics)
        self._meaning = _standardised(plain) + _TOPIC_UNEXPANDED * self._topic
        if expanded:
            self._meaning = (
                _standardised(expanded[0])
                + _PLAIN_VECTOR * _standardised(plain)
                + _TOPIC * self._topic
            )
        linked = self._linked(query.stems, hidden)
        self._words = self._by_words(query.stems, linked)
        self._alias = self._spread([seq for seqs in linked.values() for seq in seqs])

    def best(self, count: int, moment: datetime) -> dict[int, float]:
        """Scores by record number, best first."""
        limits = self._spread(self._vault.index.hard_limits())
        relevance = (
            self._meaning
            + _WORDS * self._words
            + _ALIAS * self._alias
            + _HARD_LIMIT * limits * self._topic
        )
        scores = {int(self.seqs[place]): it for place, it in best_of(relevance, count).items()}
        for seq, confidence, days in self._vault.index.standing(scores, moment):
            recency = 0.5 ** (max(days, 0) / _HALF_LIFE_DAYS)
            scores[seq] += _RECENCY * recency + _CONFIDENCE * confidence
        return dict(sorted(scores.items(), key=lambda item: -item[1]))

    def among(self, seqs: Iterable[int]) -> set[int]:
        """Those of `seqs` that are in the profile."""
        return {seq for seq in seqs if self._places[seq] >= 0}

    def bears(self, seq: int) -> bool:
        """Whether it shares a topic with the query, or a person or thing."""
        place = self._places[seq]
        return bool(self._topic[place] + self._alias[place] >= _BEARS)

    def _by_topic(self, topics: Mapping[str, float]) -> Vector:
        total = self._spread([])
        for topic, chance in topics.items():
            total += chance * self._spread(*self._vault.topics.bearing_on(topic))
        return total

    def _by_words(self, stems: Sequence[str], linked: Mapping[str, list[int]]) -> Vector:
        """The share of the query that each record holds, with rare words counting for more."""
        held, whole = self._spread([]), 0.0
        for stem in stems:
            holders = self._spread(
                np.append(self._vault.topics.mentioning(stem), linked.get(stem, []))
            )
            rarity = math.log(1 + (len(self.seqs) + 1) / max(1, holders.sum()))
            held += rarity * holders
            whole += rarity
        return held / (whole or 1)

    def _linked(self, stems: Sequence[str], hidden: Set[int]) -> dict[str, list[int]]:
        """For each stem, the records that mention the same person or thing by another word."""
        rows = self._vault.topics.aliases_of(stems)
        linked: dict[str, list[int]] = {}
        for stem, alias in {(stem, alias) for stem, alias, source in rows if source not in hidden}:
            linked.setdefault(stem, []).extend(self._vault.topics.mentioning(alias))
        return linked

    def _spread(self, seqs: ArrayLike, values: ArrayLike = 1) -> Vector:
        """One number for each of `self.seqs`: its value if it is among `seqs`, and otherwise 0."""
        spread = np.zeros(len(self.seqs) + 1, np.float32)  # the last takes those that have no place
        spread[self._places[np.asarray(seqs, np.intp)]] = values
        return spread[:-1]


def _filled_in(similarities: Vector) -> Vector:
    """A record that is waiting for its vector counts as middling, and so ranks by all else."""
    known = similarities[similarities > ABSENT]
    return np.where(similarities > ABSENT, similarities, known.mean() if len(known) else 0)


def _standardised(values: Vector) -> Vector:
    if len(values) == 0:
        return values
    return np.asarray((values - values.mean()) / max(float(values.std()), _LEAST_SPREAD))
