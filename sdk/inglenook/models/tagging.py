"""Finds the names of people, places and organisations with a token classifier."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

from inglenook.models.chunking import overlapping_windows
from inglenook.models.encoder import Encoder, Row
from inglenook.models.interfaces import Entity, TaggedWord

# Half of what the model can take, because attention's cost grows with the square.
_WINDOW_TOKENS = 254
_OVERLAP = 64
_OUTSIDE = "O"

_Chances = NDArray[np.float32]


class BertNameTagger:
    def __init__(self, directory: Path) -> None:
        self._encoder = Encoder(directory)

    def find(self, text: str) -> list[Entity]:
        entities: list[Entity] = []
        previous_label = ""
        for start, end, tag in self._tagged_words(text):
            position, _, label = tag.partition("-")
            if label and label == previous_label and (position == "I" or entities[-1].end == start):
                entities[-1] = Entity(entities[-1].start, end, label)
            elif label:
                entities.append(Entity(start, end, label))
            previous_label = label
        return entities

    def weigh(self, texts: Sequence[str]) -> list[list[TaggedWord]]:
        return [[self._weighed(*word) for word in words] for words in self._read(texts)]

    def _weighed(self, start: int, end: int, chances: _Chances) -> TaggedWord:
        # The model was taught on the first token of each word.
        labels: defaultdict[str, float] = defaultdict(float)
        for tag, chance in zip(self._encoder.labels, chances[0].tolist(), strict=True):
            if tag != _OUTSIDE:
                labels[tag.partition("-")[2]] += chance
        return TaggedWord(start, end, max(labels, key=labels.__getitem__), sum(labels.values()))

    def _tagged_words(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each word's span and tag. A word is a name if any of its tokens is."""
        for start, end, chances in self._read([text])[0]:
            tags = (self._encoder.labels[best] for best in chances.argmax(axis=1))
            yield start, end, next((tag for tag in tags if tag != _OUTSIDE), _OUTSIDE)

    def _read(self, texts: Sequence[str]) -> list[list[tuple[int, int, _Chances]]]:
        """For each word of each text, its span and the chance of every tag at each token."""
        encodings = [self._encoder.tokenize(text) for text in texts]
        chances = self._token_chances([encoding.ids for encoding in encodings])
        return [list(_by_word(*pair)) for pair in zip(encodings, chances, strict=True)]

    def _token_chances(self, texts: Sequence[Sequence[int]]) -> list[_Chances]:
        windows = [
            (number, window)
            for number, tokens in enumerate(texts)
            for window in overlapping_windows(len(tokens), _WINDOW_TOKENS, _OVERLAP)
        ]
        logits = dict(self._encoder.run([Row(texts[number][window]) for number, window in windows]))
        results = [np.empty((len(each), len(self._encoder.labels)), np.float32) for each in texts]
        for index, (number, window) in enumerate(windows):
            # Windows change over in the middle of their overlap, where both have context.
            skipped = _OVERLAP // 2 if window.start else 0
            odds = np.exp(logits[index][1 + skipped : -1])
            results[number][window][skipped:] = odds / odds.sum(axis=1, keepdims=True)
        return results


def _by_word(encoding: Encoding, chances: _Chances) -> Iterator[tuple[int, int, _Chances]]:
    offsets, words = encoding.offsets, encoding.word_ids
    for _, group in groupby(range(len(words)), key=words.__getitem__):
        tokens = list(group)
        yield offsets[tokens[0]][0], offsets[tokens[-1]][1], chances[tokens[0] : tokens[-1] + 1]
