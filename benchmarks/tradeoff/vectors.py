"""The attackers' embedder, which reads no text twice."""

from collections.abc import Sequence

import numpy as np

from benchmarks.replay import WITHOUT_LANGUAGE_MODEL
from inglenook.models import load_embedder

_known: dict[str, np.ndarray] = {}


def vectors(texts: Sequence[str]) -> np.ndarray:
    if new := [text for text in dict.fromkeys(texts) if text not in _known]:
        embedded = load_embedder(WITHOUT_LANGUAGE_MODEL).embed(new, query=True)
        _known.update(zip(new, embedded, strict=True))
    return np.array([_known[text] for text in texts])
