"""The parts of everyday life that a question is about, or that a statement bears on.

A linear model weighs them from a text's stems and its e5 vector, or from the stems alone.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from inglenook.recall.fitted import Side, load_fitted
from inglenook.recall.vectors import Vector

# Stores hold these keys, so a key never changes.
TITLES: Mapping[str, str] = {
    "food": "Food and drink",
    "dining": "Eating out",
    "health": "Health",
    "wellbeing": "Sleep and wellbeing",
    "fitness": "Exercise",
    "sport": "Sport",
    "beauty": "Skin, hair and grooming",
    "clothes": "Clothes",
    "travel": "Travel and holidays",
    "lodging": "Places to stay",
    "transport": "Getting around",
    "vehicles": "Cars and bikes",
    "home": "Home",
    "garden": "Garden and plants",
    "pets": "Pets",
    "people": "Family and friends",
    "work": "Work",
    "study": "Learning",
    "money": "Money",
    "shopping": "Shopping and gifts",
    "tech": "Devices and software",
    "music": "Music and podcasts",
    "books": "Reading",
    "screen": "Film and television",
    "games": "Games",
    "hobbies": "Hobbies",
    "outings": "Days and nights out",
    "beliefs": "Beliefs and community",
    "identity": "Personal details",
    "style": "How to answer",
}

_LEAST_WEIGHT = 0.1
_MOST_TOPICS = 5
_SURE = 0.2  # a statement that bears on five topics can give each no more


def question_topics(stems: Iterable[str], e5_vector: Vector | None) -> dict[str, float]:
    """The chance that the question is about each topic."""
    return _heaviest(_chances("question", stems, e5_vector))


def statement_topics(stems: Iterable[str], e5_vector: Vector | None) -> dict[str, float]:
    """How far the statement bears on each topic. Its main one gets 1, unless that is in doubt."""
    chances = _chances("statement", stems, e5_vector)
    top = chances.max()
    return _heaviest(chances / max(top, _SURE)) if top >= _LEAST_WEIGHT else {}


def _chances(side: Side, stems: Iterable[str], e5_vector: Vector | None) -> Vector:
    fitted = load_fitted(side)
    rows = [fitted.stem_rows[stem] for stem in stems if stem in fitted.stem_rows]
    logits = fitted.stem_topics[rows].sum(axis=0)
    if e5_vector is not None:
        logits += np.vecdot(fitted.vector_topics, e5_vector - fitted.centre)
    odds: Vector = np.exp(logits - logits.max())
    odds /= odds.sum()
    return odds


def _heaviest(weights: Vector) -> dict[str, float]:
    ranked = sorted(zip(TITLES, weights.tolist(), strict=True), key=lambda item: -item[1])
    return {topic: weight for topic, weight in ranked[:_MOST_TOPICS] if weight >= _LEAST_WEIGHT}
