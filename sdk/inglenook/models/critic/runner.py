"""Runs the critic that ships in the package."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inglenook.models.critic.packing import PASSAGE_TOKENS, STATEMENT_TOKENS, pack
from inglenook.models.encoder import open_session
from inglenook.models.interfaces import Verdict
from inglenook.models.pieces import PackagedTokenizer

WEIGHTS = Path(__file__).parent / "critic.onnx"
TOKENIZER = Path(__file__).parent / "tokenizer.json.xz"

_STATEMENTS_PER_RUN = 8  # attention is quadratic, so longer sequences stop paying
_CAPITALS = re.compile(r"\b[A-Z][A-Z']{2,}\b")


class OnnxCritic:
    def __init__(self) -> None:
        self._session = open_session(WEIGHTS)
        self._tokenizer = PackagedTokenizer(TOKENIZER)

    def judge(self, passage: str, statements: Sequence[str]) -> list[Verdict]:
        pieces = [
            (number, piece)
            for number, statement in enumerate(statements)
            for piece in self._windows(statement, STATEMENT_TOKENS)
        ]
        found: list[list[Verdict]] = [[] for _ in statements]
        for window in self._windows(passage, PASSAGE_TOKENS):
            for start in range(0, len(pieces), _STATEMENTS_PER_RUN):
                numbers, batch = zip(*pieces[start : start + _STATEMENTS_PER_RUN], strict=True)
                for number, verdict in zip(numbers, self._run(window, batch), strict=True):
                    found[number].append(verdict)
        return [_worst(verdicts) for verdicts in found]

    def _windows(self, text: str, size: int) -> list[list[int]]:
        """Overlapping, so that no phrase is only ever seen cut in two."""
        tokens = self._tokenizer.encode(_CAPITALS.sub(self._quietened, text)).ids
        overlap = size // 4
        starts = range(0, max(1, len(tokens) - overlap), size - overlap)
        return [tokens[start : start + size] for start in starts]

    def _quietened(self, shouted: re.Match[str]) -> str:
        """The model barely knows "PEANUTS". An acronym is no word in lower case, and stays."""
        lower = shouted[0].lower()
        stem = lower.partition("'")[0]
        return lower if f"▁{stem}" in self._tokenizer else shouted[0]

    def _run(self, passage: Sequence[int], statements: Sequence[Sequence[int]]) -> list[Verdict]:
        packed = pack(passage, statements)._asdict()
        inputs = {name: np.array(values, np.int64) for name, values in packed.items()}
        (chances,) = self._session.run(None, inputs)
        return [Verdict(float(violates), float(fits)) for violates, fits, _ in chances]


def _worst(verdicts: Sequence[Verdict]) -> Verdict:
    violates = max(verdict.violates for verdict in verdicts)
    return Verdict(violates, min(1 - violates, max(verdict.fits for verdict in verdicts)))
