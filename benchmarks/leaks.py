"""How much of a labelled text a detector leaves showing, and how much else it hides."""

import re
from collections.abc import Iterable, Sequence

from benchmarks.labelled import LabelledText
from benchmarks.run import Item, Share
from inglenook.detect.spans import Span

# Dates, ages, job titles and nationalities single out nobody. Hiding them is neither owed nor
# held against a detector.
UNSCORED = frozenset({"DATE_TIME", "AGE", "TITLE", "NRP"})
_WORD = re.compile(r"[^\W_]+")


def score(item: LabelledText, masks: Iterable[Span]) -> Item:
    """A span is missed if any of its letters or digits shows, and untouched if all do."""
    hidden, labelled = _positions(masks), _positions(item.spans)
    showing = [
        [at not in hidden for at in range(span.start, span.end) if item.text[at].isalnum()]
        for span in item.spans
        if span.category not in UNSCORED
    ]
    words = [range(*word.span()) for word in _WORD.finditer(item.text)]
    return {
        "missed": [any(span) for span in showing if span],
        "untouched": [all(span) for span in showing if span],
        "other words": [not hidden.isdisjoint(word) for word in words if labelled.isdisjoint(word)],
    }


def leak_figures(scores: Sequence[Item]) -> dict[str, object]:
    pooled = {
        column: [outcome for each in scores for outcome in each[column]]
        for column in ("missed", "untouched", "other words")
    }
    shares = {column: Share.of(outcomes) for column, outcomes in pooled.items() if outcomes}
    return {"spans": len(pooled["missed"]), **shares}


def _positions(spans: Iterable[Span]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end)}
