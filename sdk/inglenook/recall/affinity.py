"""How near a passage is to each preference.

By plain e5 similarity almost any text is near any preference, so both are first mapped into a
space that training/affinity.py fits.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from inglenook.models import TextEmbedder
from inglenook.recall.vectors import Vector

WEIGHTS = Path(__file__).with_name("affinity.npz")

_NEAR = 0.32
# An app's own embedder has no such map, and no known scale. Near is then nearer than all of these.
_BYSTANDERS = (
    "The committee met on Tuesday and approved the minutes of the previous meeting.",
    "Press and hold the button until the light blinks, then release it.",
    "Payment is due within thirty days of the invoice date.",
    "She opened the door and wondered where everyone had gone.",
    "Hi, thanks for your message! I hope all is well.",
    "The treaty was signed after two years of talks.",
    "The samples were weighed, dried and weighed again.",
    "Compare a few options before you decide, and ask someone for advice.",
)

Side = Literal["preference", "passage"]


class Affinity:
    def __init__(self, embedder: TextEmbedder, preferences: Sequence[str], *, is_e5: bool) -> None:
        self._embedder = embedder
        self._is_e5 = is_e5
        self._preferences = self._vectors(preferences, "preference")
        self._near = _NEAR if is_e5 else self._similarities(_BYSTANDERS).max(axis=0) + 1e-6

    def margins(self, passages: Sequence[str]) -> Vector:
        """A row per passage and a column per preference, at least 0 where they are near."""
        return np.asarray(self._similarities(passages) - self._near, np.float32)

    def _similarities(self, passages: Sequence[str]) -> Vector:
        return np.asarray(np.vecdot(self._vectors(passages, "passage")[:, None], self._preferences))

    def _vectors(self, texts: Sequence[str], side: Side) -> Vector:
        if not self._is_e5:
            return self._embedder.embed(texts, query=side == "preference")
        centre, mapping = _weights(side)
        mapped = np.vecdot((self._embedder.embed(texts, query=False) - centre)[:, None], mapping)
        return np.asarray(mapped / np.linalg.norm(mapped, axis=1, keepdims=True))


@cache
def _weights(side: Side) -> tuple[Vector, Vector]:
    with np.load(WEIGHTS) as file:
        return file[f"{side}_centre"], file[f"{side}_map"].astype(np.float32)
