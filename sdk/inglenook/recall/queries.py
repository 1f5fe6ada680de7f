"""Turning a question or a new statement into what the profile is searched with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from inglenook.recall.fitted import Side, load_fitted
from inglenook.recall.keywords import stems
from inglenook.recall.topics import question_topics, statement_topics
from inglenook.recall.vectors import Vector


@dataclass(frozen=True, slots=True)
class Query:
    """`expanded` moves the vector towards what bears on the text. Only e5's can be moved."""

    vector: Vector
    expanded: Vector | None
    stems: Sequence[str]
    topics: Mapping[str, float]


def for_question(text: str, vector: Vector, *, is_e5: bool) -> Query:
    """Expands "where shall we eat?" towards diets, allergies and tastes in restaurants."""
    asked = stems(text)
    topics = question_topics(asked, vector if is_e5 else None)
    return Query(vector, _expanded("question", vector) if is_e5 else None, asked, topics)


def for_statement(text: str, vector: Vector, *, is_e5: bool) -> Query:
    """Expands one job towards other jobs, and one home towards other homes."""
    said = stems(text)
    weights = statement_topics(said, vector if is_e5 else None)
    topics = {topic: weight / sum(weights.values()) for topic, weight in weights.items()}
    return Query(vector, _expanded("statement", vector) if is_e5 else None, said, topics)


def _expanded(side: Side, vector: Vector) -> Vector:
    fitted = load_fitted(side)
    # Unlike `@`, this starts no threads, which cost more than they save at this size.
    return np.asarray(np.vecdot(fitted.expansion, vector - fitted.centre))
