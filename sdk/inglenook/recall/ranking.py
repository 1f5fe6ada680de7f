"""Ranking all that a store holds against one query."""

from collections.abc import Sequence, Set
from datetime import datetime
from typing import get_args

import numpy as np

from inglenook import checks
from inglenook.recall.fusion import best_of, fuse, personalise
from inglenook.recall.keywords import query_terms
from inglenook.recall.matching import Matcher
from inglenook.recall.profile import Relevance
from inglenook.recall.queries import Query, for_question
from inglenook.recall.steering import steer
from inglenook.recall.surroundings import in_their_places, lift_the_period
from inglenook.recall.vectors import ABSENT, Scores, Shelves, Vector
from inglenook.records import PROFILE_KINDS, Kind
from inglenook.vault import Vault

_CANDIDATES = 50
_PROFILE_CANDIDATES = 100


class Ranking:
    """It is for one state of the store, so make and use it inside a transaction."""

    def __init__(
        self,
        vault: Vault,
        shelves: Shelves,
        matcher: Matcher,
        as_of: datetime | None,
        *,
        is_e5: bool,
    ) -> None:
        self._vault = vault
        self._shelves = shelves
        self._matcher = matcher
        self._as_of = as_of
        self._now = as_of or checks.moment(None)
        self._is_e5 = is_e5
        self._extent = vault.index.extent()

    def of(
        self, text: str, vector: Vector, kinds: Sequence[Kind], count: int, towards: Vector | None
    ) -> tuple[dict[int, float], list[tuple[int, int]]]:
        """At least the best `count`, and the pairs of an older and a newer that may conflict."""
        hidden = self._hidden(kinds)
        personal_kinds = [kind for kind in kinds if kind in PROFILE_KINDS]
        to_the_profile = self._similarities(vector, personal_kinds)
        ranking: dict[int, float] = {}
        if others := [kind for kind in kinds if kind not in PROFILE_KINDS]:
            similarities = np.maximum(to_the_profile, self._similarities(vector, others))
            similarities[list(hidden)] = ABSENT
            if towards is not None:
                steer(similarities, self._similarities(towards, kinds), self._vault.files.noted())
            ranking = self._general(text, similarities, kinds, max(count, _CANDIDATES), hidden)
        if not personal_kinds:
            return ranking, []
        query = for_question(text, vector, is_e5=self._is_e5)
        relevance = self._relevance(query, to_the_profile, personal_kinds, hidden)
        personal = relevance.best(max(count, _PROFILE_CANDIDATES), self._now)
        ranking = personalise(ranking, personal, relevance.among(ranking), relevance.bears)
        pairs = self._vault.index.conflicts(kinds)
        return ranking, [(older, newer) for older, newer in pairs if newer not in hidden]

    def of_the_profile(self, query: Query, count: int, moment: datetime) -> dict[int, float]:
        """Preferences and facts of any status."""
        plain = self._similarities(query.vector, PROFILE_KINDS)
        return self._relevance(query, plain, PROFILE_KINDS, set()).best(count, moment)

    def _relevance(
        self, query: Query, plain: Scores, kinds: Sequence[Kind], hidden: Set[int]
    ) -> Relevance:
        expanded = [] if query.expanded is None else [self._similarities(query.expanded, kinds)]
        unembedded = self._shelves.unembedded(kinds)
        return Relevance(self._vault, query, [plain, *expanded], unembedded, hidden)

    def _general(
        self, text: str, similarities: Scores, kinds: Sequence[Kind], count: int, hidden: Set[int]
    ) -> dict[int, float]:
        shared = self._matcher.scores(query_terms(text), kinds, self._extent)
        shared[list(hidden)] = 0
        scores = fuse(similarities, shared)
        if "message" not in kinds:
            return best_of(scores, count)
        surroundings = self._vault.surroundings
        lift_the_period(scores, similarities, shared, text, self._now, surroundings)
        return in_their_places(best_of(scores, count), scores, text, surroundings)

    def _similarities(self, vector: Vector, kinds: Sequence[Kind]) -> Scores:
        return self._shelves.similarities(vector, kinds, self._extent)

    def _hidden(self, kinds: Sequence[Kind]) -> set[int]:
        hidden = self._vault.index.not_held(kinds, self._as_of)
        # These only repeat other records, so they must be asked for.
        if set(kinds) == set(get_args(Kind)):
            hidden.update(self._vault.index.derived_summaries())
        return hidden
