"""The two linear models."""

from collections.abc import Sequence

import numpy as np

from inglenook.recall.vectors import Vector

_PASSES, _BATCH = 10, 128
_STEM_RATE, _VECTOR_RATE = 0.3, 1.0
_STEMS_ALONE = 0.3  # how often the vector is hidden, as it is with an app's own embedder
_SHRINKAGE = 1.0
_LIKENESS = 0.2
_LENGTH = 1.5


def fit_topics(
    rows: Sequence[Sequence[int]], vectors: Vector, targets: Vector, stem_count: int
) -> tuple[Vector, Vector]:
    """Softmax regression by Adagrad. Each row of `targets` sums to its lesson's weight."""
    lots = np.random.default_rng(0)
    by_stem = np.zeros((stem_count, targets.shape[1]), np.float32)
    by_vector = np.zeros((targets.shape[1], vectors.shape[1]), np.float32)
    stem_squares, vector_squares = np.ones_like(by_stem), np.ones_like(by_vector)
    for _ in range(_PASSES):
        for batch in np.array_split(lots.permutation(len(rows)), len(rows) // _BATCH + 1):
            used = sorted({row for each in batch for row in rows[each]})
            holds = np.zeros((len(batch), len(used)), np.float32)
            for place, each in enumerate(batch):
                holds[place, np.searchsorted(used, rows[each])] = 1
            shown = vectors[batch] * (lots.random((len(batch), 1)) >= _STEMS_ALONE)
            logits = holds @ by_stem[used] + shown @ by_vector.T
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            weights = targets[batch].sum(axis=1, keepdims=True)
            errors = weights * odds / odds.sum(axis=1, keepdims=True) - targets[batch]
            stem_slope, vector_slope = holds.T @ errors, errors.T @ shown
            stem_squares[used] += stem_slope**2
            vector_squares += vector_slope**2
            by_stem[used] -= _STEM_RATE * stem_slope / np.sqrt(stem_squares[used])
            by_vector -= _VECTOR_RATE * vector_slope / np.sqrt(vector_squares)
    return by_stem, by_vector


def fit_expansion(asking: Vector, found: Vector) -> Vector:
    """A matrix `m` for which `found @ m @ asking` is high in a pair; give both centred.

    It is their correlation once whitened, plus some plain likeness for what no pair covers.
    """
    left, right = _whitening(found), _whitening(asking)
    correlation = left @ (found.T @ asking / len(found)) @ right
    matrix = left @ (correlation + _LIKENESS * np.eye(len(left))) @ right
    # At this length its scores spread well beyond the least spread that search heeds.
    return _LENGTH * matrix / np.linalg.norm(asking @ matrix.T, axis=1).mean()


def _whitening(centred: Vector) -> Vector:
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return axes / np.sqrt(variances + _SHRINKAGE * variances.mean()) @ axes.T
