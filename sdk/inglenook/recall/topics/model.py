"""Weighs topics with a linear model over a text's word stems and, if it has one, its e5 vector.

The stems alone serve an app's own embedder, whose vectors the model has never seen.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from inglenook.recall.nearest import Vector
from inglenook.recall.topics.taxonomy import TITLES

WEIGHTS = Path(__file__).parent / "weights.npz"

_LEAST_WEIGHT = 0.1
_MOST_TOPICS = 5


def question_topics(stems: Iterable[str], vector: Vector | None) -> dict[str, float]:
    """The chance that the question is about each topic."""
    return _heaviest(_chances("question", stems, vector))


def statement_topics(stems: Iterable[str], vector: Vector | None) -> dict[str, float]:
    """How far the statement bears on each topic. It can bear fully on several."""
    chances = _chances("statement", stems, vector)
    top = chances.max()
    return _heaviest(chances / top) if top >= _LEAST_WEIGHT else {}


def _chances(side: str, stems: Iterable[str], vector: Vector | None) -> Vector:
    rows, weights = _load()
    known = [rows[stem] for stem in stems if stem in rows]
    logits = weights[f"{side}_stems"][known].sum(axis=0, dtype=np.float32)
    if vector is not None and f"{side}_vector" in weights:
        logits += (vector - weights[f"{side}_centre"]) @ weights[f"{side}_vector"]
    odds: Vector = np.exp(logits - logits.max())
    return odds / odds.sum()


def _heaviest(weights: Vector) -> dict[str, float]:
    ranked = sorted(zip(TITLES, weights.tolist(), strict=True), key=lambda item: -item[1])
    return {topic: weight for topic, weight in ranked[:_MOST_TOPICS] if weight >= _LEAST_WEIGHT}


@cache
def _load() -> tuple[dict[str, int], dict[str, Vector]]:
    with np.load(WEIGHTS) as file:
        weights = dict(file)
    stems = weights.pop("stems").tobytes().decode().split()
    return {stem: row for row, stem in enumerate(stems)}, weights
