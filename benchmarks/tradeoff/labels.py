"""Whether a recommendation suits a pair's preference, as a model labelled it."""

import json
from collections.abc import Iterable

from benchmarks.tradeoff.people import DATA
from benchmarks.tradeoff.recordings import digest

LABELS = DATA / "labels.json"
NAMES = ("fits", "violates", "neutral")

Recommendation = tuple[str, str]
"""A pair's id, and a text."""


class Labels:
    def __init__(self) -> None:
        self._by_pair = json.loads(LABELS.read_text(encoding="utf-8"))

    def of(self, pair: str, text: str) -> str | None:
        """No text, as when the device declined every option, recommends nothing."""
        return self._by_pair.get(pair, {}).get(digest(one_line(text))) if text else "neutral"

    def lacking(self, recommendations: Iterable[Recommendation]) -> list[Recommendation]:
        distinct = dict.fromkeys((pair, one_line(text)) for pair, text in recommendations)
        return [each for each in distinct if not self.of(*each)]

    def add(self, labelled: Iterable[tuple[Recommendation, str]]) -> None:
        for (pair, text), label in labelled:
            self._by_pair.setdefault(pair, {})[digest(one_line(text))] = label
        rows = (
            f"{json.dumps(pair)}: {json.dumps(labels, sort_keys=True)}"
            for pair, labels in sorted(self._by_pair.items())
        )
        LABELS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


def one_line(text: str) -> str:
    return " ".join(text.split())
