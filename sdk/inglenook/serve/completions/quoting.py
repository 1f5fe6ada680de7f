"""Finding our own answers inside a request, as when a client asks for a title or a summary.

Such a request is not patched up and sent: a quotation that has been cut short or rewrapped would
leave traces of the tailoring, as would sending it only when nothing had been tailored.
"""

import re
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from inglenook.detect.words import words
from inglenook.vault.steps import Steps

LATEST_MESSAGES = 500
RUN_WORDS = 10
OPENING_WORDS = 7
FEWEST_WORDS = 3

Hashes = NDArray[np.uint64]

_STORED = "<u8"
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|[nrt])")
_CODE = re.compile(r"```.*?```", re.DOTALL)


def phrases_of_answer(answer: str, request: Iterable[str], *, with_code: bool) -> bytes:
    """Its opening and each long run, but none that the request held: those prove nothing."""
    parts = [_hashed(part) for part in ([answer] if with_code else _CODE.split(answer))]
    own = np.concatenate([_opening(parts[0]), *(_runs(part, RUN_WORDS) for part in parts)])
    return np.setdiff1d(own, _phrases_in(_hashed("\n".join(request)))).astype(_STORED).tobytes()


def phrases_of_question(question: str) -> bytes:
    """It counts as quoted only after other words. A message that begins with it is the user's."""
    return np.invert(_opening(_hashed(question))).astype(_STORED).tobytes()


class Quotes:
    """What the server gave a tool is none: it could guess at an answer, and see what is held."""

    def __init__(self, steps: Steps, given_to_tools: Iterable[str]) -> None:
        stored = steps.phrases(LATEST_MESSAGES)
        arrays = [np.frombuffer(each, _STORED) for each in stored.values()]
        hashes = np.concatenate([np.empty(0, np.uint64), *arrays])
        order = np.argsort(hashes)
        echoes = _phrases_in(_hashed("\n".join(given_to_tools)))
        order = order[~np.isin(hashes[order], np.concatenate([echoes, np.invert(echoes)]))]
        self._ids = list(stored)
        self._hashes = hashes[order]
        self._owners = np.repeat(np.arange(len(arrays)), [len(each) for each in arrays])[order]

    def found_in(self, texts: Iterable[str]) -> set[str]:
        """The ids of the messages that they quote."""
        found: set[int] = set()
        for text in texts if len(self._hashes) else ():
            hashed = _hashed(text)
            phrases = np.concatenate([_phrases_in(hashed), np.invert(_phrases_in(hashed[1:]))])
            places = np.minimum(np.searchsorted(self._hashes, phrases), len(self._hashes) - 1)
            found.update(self._owners[places[self._hashes[places] == phrases]].tolist())
        return {self._ids[owner] for owner in found}


def _phrases_in(hashed: Hashes) -> Hashes:
    lengths = (*range(FEWEST_WORDS, OPENING_WORDS + 1), RUN_WORDS)
    return np.concatenate([_runs(hashed, length) for length in lengths])


def _opening(hashed: Hashes) -> Hashes:
    return _runs(hashed[:OPENING_WORDS], max(FEWEST_WORDS, min(OPENING_WORDS, len(hashed))))


def _runs(hashed: Hashes, length: int) -> Hashes:
    count = max(0, len(hashed) - length + 1)
    runs = np.zeros(count, np.uint64)
    for offset in range(length):
        runs = runs * _MULTIPLIER + hashed[offset : offset + count]
    return runs


def _hashed(text: str) -> Hashes:
    """One number for each word, whatever its case, its markup or the JSON around it."""
    found = words(_ESCAPE.sub(lambda escape: chr(int(escape[1] or "20", 16)), text))
    digests = {word: blake2b(word.encode(), digest_size=8).digest() for word in set(found)}
    return np.frombuffer(b"".join(map(digests.__getitem__, found)), _STORED)
