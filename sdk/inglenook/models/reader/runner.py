"""Runs the reader that ships in the package."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inglenook.models.encoder import open_session
from inglenook.models.interfaces import MARKS, MarkedToken, Relation
from inglenook.models.pieces import PackagedTokenizer
from inglenook.models.reader.packing import WINDOW, frame_message, frame_pair, pack_apart

WEIGHTS = Path(__file__).parent / "reader.onnx"
TOKENIZER = Path(__file__).parent / "tokenizer.json.xz"

# Every window of a long message starts with its opening, which says whose words these are.
_OPENING_TOKENS = 24
_RUN_UP_TOKENS = 16
_NEW_TOKENS = WINDOW - _OPENING_TOKENS - _RUN_UP_TOKENS


class OnnxReader:
    def __init__(self) -> None:
        # One thread: it works in the background, and must leave a core to the user's question.
        self._session = open_session(WEIGHTS, threads=1)
        self._tokenizer = PackagedTokenizer(TOKENIZER)

    def mark(self, text: str) -> list[MarkedToken]:
        encoding = self._tokenizer.encode(_quietened(text))
        tokens = encoding.ids
        windows = [(tokens[:WINDOW], 0)]
        for start in range(WINDOW, len(tokens), _NEW_TOKENS):
            seen = [*tokens[:_OPENING_TOKENS], *tokens[start - _RUN_UP_TOKENS : start]]
            windows.append(([*seen, *tokens[start : start + _NEW_TOKENS]], len(seen)))
        outputs = self._run([frame_message(window) for window, _ in windows])
        rows = [
            row
            for output, (_, known) in zip(outputs, windows, strict=True)
            for row in _chances(output[1 + known : -1, : len(MARKS)])
        ]
        return [
            MarkedToken(start, end, dict(zip(MARKS, row, strict=True)))
            for (start, end), row in zip(encoding.offsets, rows, strict=True)
        ]

    def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Relation]:
        framed = [
            frame_pair(self._tokens(earlier), self._tokens(later)) for earlier, later in pairs
        ]
        return [Relation(*_chances(each[:1, len(MARKS) :])[0]) for each in self._run(framed)]

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(_quietened(text)).ids)

    def _run(self, framed: Sequence[Sequence[int]]) -> list[NDArray[np.float32]]:
        """The logits of each text's tokens."""
        if not framed:
            return []
        runs = [
            self._session.run(None, {name: np.array(each, np.int64) for name, each in inputs})[0]
            for inputs in (packed._asdict().items() for packed in pack_apart(framed))
        ]
        return np.split(np.concatenate(runs), list(accumulate(map(len, framed[:-1]))))


def _chances(logits: NDArray[np.float32]) -> list[list[float]]:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: list[list[float]] = (odds / odds.sum(axis=1, keepdims=True)).tolist()
    return chances


def _quietened(text: str) -> str:
    """The model barely knows words in capitals. Offsets must stay true."""
    lower = text.lower()
    return lower if text.isupper() and len(lower) == len(text) else text
