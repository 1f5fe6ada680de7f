"""Which of the catalogue's topics a text is about."""

from __future__ import annotations

from typing import TYPE_CHECKING

from inglenook.models import TextEmbedder
from inglenook.privacy.cover.catalogue import load_catalogue

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# By the embedder's name. Filled whole from the catalogue, so it holds no trace of any user.
_asked_vectors: dict[str, NDArray[np.float32]] = {}


def nearest_topics(text: str, embedder: TextEmbedder, count: int) -> list[str]:
    """At most `count`, nearest first. Only ranks are used, since embedders differ in scale."""
    topics, questions = zip(*load_catalogue().asked, strict=True)
    if embedder.name not in _asked_vectors:
        _asked_vectors[embedder.name] = embedder.embed(questions, query=True)
    similarities = _asked_vectors[embedder.name] @ embedder.embed([text], query=True)[0]
    nearness = {topic: value for value, topic in sorted(zip(similarities, topics, strict=True))}
    ranked = sorted(nearness, key=lambda topic: -nearness[topic])
    # A tie with the first one left out says nothing: a blind embedder finds no topic.
    return [topic for topic in ranked[:count] if nearness[topic] > nearness[ranked[count]]]
