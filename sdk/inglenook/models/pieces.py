"""The tokenizer of a packaged model, in a fraction of the RAM.

The library's tree of a whole vocabulary takes up to 90 MB. Only the pieces that occur in a text can
take part in cutting it, so it is given a tree of just those, and the result is the same.
"""

import json
import lzma
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.models import Unigram


class Tokens(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]


class PackagedTokenizer:
    """It keeps nothing of what it has read, and threads may share it."""

    def __init__(self, path: Path) -> None:
        settings = json.loads(lzma.decompress(path.read_bytes()))
        model = settings["model"]
        vocabulary, unknown = model["vocab"], model["unk_id"]
        hashes = _hashes_of(piece for piece, _ in vocabulary)
        self._ids = np.argsort(hashes, kind="stable")
        self._hashes = hashes[self._ids]
        self._scores = np.array([score for _, score in vocabulary])
        self._longest = max(len(piece) for piece, _ in vocabulary)
        # What an unknown character costs is worked out from the rarest piece.
        self._always = {vocabulary[at][0]: at for at in (unknown, int(self._scores.argmin()))}
        model.update(vocab=[vocabulary[unknown]], unk_id=0)
        self._frame = Tokenizer.from_str(json.dumps(settings))

    def __contains__(self, piece: str) -> bool:
        return bool(self._known([piece]))

    def encode(self, text: str) -> Tokens:
        normalizer, splitter = self._frame.normalizer, self._frame.pre_tokenizer
        words = {word for word, _ in splitter.pre_tokenize_str(normalizer.normalize_str(text))}
        stretches = {
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(len(word), start + self._longest) + 1)
        }
        pieces = self._always | self._known(stretches)
        ids = list(pieces.values())
        tokenizer = Tokenizer(
            Unigram(list(zip(pieces, self._scores[ids].tolist(), strict=True)), 0)
        )
        tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, splitter
        encoding = tokenizer.encode(text)
        return Tokens([ids[each] for each in encoding.ids], encoding.offsets)

    def _known(self, pieces: Collection[str]) -> dict[str, int]:
        """The ids of those that are in the vocabulary."""
        hashes = _hashes_of(pieces)
        places = np.searchsorted(self._hashes, hashes, side="right") - 1
        ids = np.where(self._hashes[places] == hashes, self._ids[places], -1).tolist()
        return {piece: id for piece, id in zip(pieces, ids, strict=True) if id >= 0}


def _hashes_of(pieces: Iterable[str]) -> NDArray[np.int64]:
    # Of the bytes: as a `str`, a pair of Latin letters has the hash of one wide letter.
    return np.array([hash(piece.encode()) for piece in pieces], np.int64)
