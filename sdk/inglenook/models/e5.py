"""The built-in embedder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inglenook.models.catalogue import EMBEDDER
from inglenook.models.chunking import split_text
from inglenook.models.embedding import PiecewiseEmbedder
from inglenook.models.encoder import WINDOW, Encoder, Row

_MAX_TOKENS = WINDOW - 4  # [CLS], the two tokens of the prefix, and [SEP].
_MAX_CHARS = 3000  # More than a full window of ordinary prose.


class E5Embedder(PiecewiseEmbedder):
    name = EMBEDDER

    def __init__(self, directory: Path) -> None:
        self._encoder = Encoder(directory)

    def split(self, text: str) -> list[str]:
        return split_text(text, _MAX_CHARS, self._fitting_length)

    def _fitting_length(self, piece: str) -> int:
        if piece.isascii() and len(piece) <= _MAX_TOKENS:  # no token is less than a letter
            return len(piece)
        offsets = self._encoder.tokenize(piece).offsets
        return len(piece) if len(offsets) <= _MAX_TOKENS else int(offsets[_MAX_TOKENS][0])

    def _embed_pieces(self, pieces: Sequence[str], *, query: bool) -> NDArray[np.float64]:
        prefix = "query: " if query else "passage: "  # The model was trained with these.
        rows = [Row(self._encoder.tokenize(prefix + piece).ids) for piece in pieces]
        means = {index: hidden.mean(axis=0) for index, hidden in self._encoder.run(rows)}
        return np.array([means[index] for index in range(len(rows))], np.float64)
