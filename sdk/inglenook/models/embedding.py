"""Text to unit vectors: what all embedders share, and the wrapper for an app's own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inglenook.errors import ModelError
from inglenook.models.chunking import split_text
from inglenook.models.interfaces import Embedder
from inglenook.progress import checkpoint

_APP_MAX_CHARS = 2000
_APP_BATCH = 64


class PiecewiseEmbedder(ABC):
    """Embeds a text of any length as the normalised mean of its pieces."""

    name: str

    @abstractmethod
    def split(self, text: str) -> list[str]: ...

    @abstractmethod
    def _embed_pieces(self, pieces: Sequence[str], *, query: bool) -> NDArray[np.float64]: ...

    def embed(self, texts: Sequence[str], *, query: bool) -> NDArray[np.float32]:
        if not texts:
            return np.empty((0, 0), np.float32)
        split_texts = [self.split(text) for text in texts]
        pieces = [piece for parts in split_texts for piece in parts]
        vectors = self._embed_pieces(pieces, query=query)
        if not np.isfinite(vectors).all():
            raise ModelError(f"The embedder {self.name!r} returned NaN or infinity.")
        first_pieces = np.cumsum([0, *map(len, split_texts[:-1])])
        return _normalise(np.add.reduceat(_normalise(vectors), first_pieces)).astype(np.float32)


def _normalise(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    """A zero vector has no direction, so it stays zero and matches nothing."""
    norms = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(norms > 0, norms, 1))


class AppEmbedder(PiecewiseEmbedder):
    """Holds an app's embedder to the promises of `TextEmbedder`."""

    def __init__(self, embedder: Embedder) -> None:
        self.name = embedder.name
        self._embedder = embedder
        self._max_chars: int = getattr(embedder, "max_chars", None) or _APP_MAX_CHARS
        self._dimensions: int | None = None

    def split(self, text: str) -> list[str]:
        return split_text(text, self._max_chars)

    def _embed_pieces(self, pieces: Sequence[str], *, query: bool) -> NDArray[np.float64]:
        starts = range(0, len(pieces), _APP_BATCH)
        return np.concatenate([self._call(pieces[at : at + _APP_BATCH], query) for at in starts])

    def _call(self, pieces: Sequence[str], query: bool) -> NDArray[np.float64]:
        checkpoint()
        result = self._embedder.embed(pieces, query=query)
        try:
            vectors = np.asarray(result, np.float64)
        except (TypeError, ValueError):  # The message can quote the text.
            raise ModelError(
                f"The embedder {self.name!r} did not return rows of numbers."
            ) from None
        if vectors.ndim != 2 or len(vectors) != len(pieces) or vectors.shape[1] == 0:
            raise ModelError(
                f"The embedder {self.name!r} must return one row per text, but returned the "
                f"shape {vectors.shape} for {len(pieces)} texts."
            )
        self._dimensions = self._dimensions or vectors.shape[1]
        if vectors.shape[1] != self._dimensions:
            raise ModelError(f"The embedder {self.name!r} changed the length of its vectors.")
        return vectors
