"""A linear ranker over options' vectors, fitted to one user's picks and thumbs.

It is a function of the feedback that is stored, so it changes when any of that is forgotten.
"""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inglenook.answers import Answer
from inglenook.memory import Memory
from inglenook.models import load_embedder
from inglenook.progress import checkpoint
from inglenook.records import Record
from inglenook.tailor.drafts import Option, options_in
from inglenook.vault.feedback import latest_comparisons

Vectors = NDArray[np.float32]

_CACHE = "ranker"
_FORMAT = 1
_MOST_FEEDBACK = 200
_MOST_RIVALS = 3
_MAX_CHARS = 400
_BY_TEXT, _BY_TAGS = 0.4, 0.6  # whom an option suits carries across topics better than its text
_RIDGE = 1.0
_GAIN = 3.0
_MOST_LIFT = 0.75  # less than a stated taste gives an option that plainly fits it


class _Fit(NamedTuple):
    """Each row is a preferred option less a rival, and `ids` names the feedback that it is from."""

    ids: NDArray[np.str_]
    rows: Vectors
    weights: Vectors


def with_comparisons(messages: Sequence[Record], answer: Answer) -> list[Record]:
    """Notes in each piece of feedback which options it puts above which."""
    drafted = {each.text: each for each in options_in(answer.draft)}
    unseen = [each.text for each in answer.decisions if each.outcome == "passed_over"]
    has_pick = any(each.metadata["feedback"] == "pick" for each in messages)

    def described(texts: Sequence[str]) -> list[list[str]]:
        options = (drafted.get(text, Option(text)) for text in texts[:_MOST_RIVALS])
        return [[each.text[:_MAX_CHARS], each.suits[:_MAX_CHARS]] for each in options]

    def noted(message: Record) -> Record:
        signal, shown = message.metadata["feedback"], list(answer.choices)
        if signal == "pick":
            above, below = [message.text], [each for each in shown if each != message.text]
        elif signal in ("helpful", "unhelpful") and len(shown) == 1 and not has_pick:
            above, below = shown, []
        else:  # among several choices, there is no telling which one a thumb is for
            return message
        sides = [described(above), described(below or unseen)]
        if not all(sides):
            return message
        preferred, rivals = reversed(sides) if signal == "unhelpful" else sides
        compared = {"preferred": preferred, "rivals": rivals}
        return replace(message, metadata={**message.metadata, **compared})

    return list(map(noted, messages))


class Ranker:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._weights = self._fitted()

    def lifts(self, options: Sequence[Option]) -> list[float]:
        """From 0 up. With little feedback they are small, and settle only near ties."""
        if self._weights is None:
            return [0.0] * len(options)
        scores = self._features([(each.text, each.suits) for each in options]) @ self._weights
        spread = float(np.ptp(scores))
        gain = min(_GAIN, _MOST_LIFT / spread) if spread else 0
        return [gain * float(score - scores.min()) for score in scores]

    def _fitted(self) -> Vectors | None:
        vault = self._memory._vault
        epoch = vault.caches.epoch()
        feedback = latest_comparisons(vault.records, _MOST_FEEDBACK)
        if not feedback:
            return None
        stamp = f"{_FORMAT} {load_embedder(self._memory._models).name}"
        stored = vault.caches.get(_CACHE, stamp)
        fit = _Fit(**np.load(io.BytesIO(stored))) if stored else None
        if fit and {*fit.ids} == {each.id for each in feedback}:
            return fit.weights
        if fit := self._refitted(feedback, fit):
            packed = io.BytesIO()
            np.savez(packed, ids=fit.ids, rows=fit.rows, weights=fit.weights)
            vault.caches.put(_CACHE, stamp, packed.getvalue(), epoch=epoch)
        return fit.weights if fit else None

    def _refitted(self, feedback: Sequence[Record], earlier: _Fit | None) -> _Fit | None:
        """Ridge regression, in which each preferred option should outscore its rival by 1."""
        ids: list[str] = []
        rows: list[Vectors] = []
        for message in feedback:
            checkpoint()
            kept = list(earlier.rows[earlier.ids == message.id]) if earlier else []
            own = kept or self._differences(message)
            ids += [message.id] * len(own)
            rows += own
        if not rows:
            return None
        matrix = np.array(rows, np.float32)
        kernel = matrix @ matrix.T + _RIDGE * np.eye(len(matrix))
        weights = matrix.T @ np.linalg.solve(kernel, np.ones(len(matrix)))
        return _Fit(np.array(ids), matrix, weights.astype(np.float32))

    def _differences(self, message: Record) -> list[Vectors]:
        sides = [_pairs(message.metadata.get(side)) for side in ("preferred", "rivals")]
        if not all(sides):
            return []
        preferred, rivals = map(self._features, sides)
        apart = [one - other for one in preferred for other in rivals]
        return [each / (np.linalg.norm(each) + 1e-9) for each in apart]

    def _features(self, options: Sequence[tuple[str, str]]) -> Vectors:
        embedder = load_embedder(self._memory._models)
        texts = embedder.embed([text[:_MAX_CHARS] for text, _ in options], query=False)
        tags = embedder.embed([(tag or text)[:_MAX_CHARS] for text, tag in options], query=False)
        return np.hstack([_BY_TEXT * texts, _BY_TAGS * tags])


def _pairs(listed: object) -> list[tuple[str, str]]:
    """An imported record's metadata may hold anything."""
    rows = listed[:_MOST_RIVALS] if isinstance(listed, list) else []
    return [
        (row[0], row[1])
        for row in rows
        if isinstance(row, list) and [*map(type, row)] == [str, str] and row[0].strip()
    ]
