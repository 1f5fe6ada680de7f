"""From the clerk's output to stretches of text."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from inglenook.models.clerk.packing import Piece, Sheet
from inglenook.models.interfaces import Find

_LEAST_ODDS = -3.5
_MOST_FINDS = 50  # for one query
# A value's next best bounds are given too, since another blank may want some of its words.
_MOST_WAYS, _CLOSE = 4, 3.0


def possible_spans(pieces: Sequence[Piece]) -> NDArray[np.bool_]:
    """By first and last token."""
    text, _, _, may_open, may_close = np.array(pieces).T
    possible: NDArray[np.bool_] = (text[:, None] == text) & (may_open[:, None] & may_close > 0)
    return np.triu(possible)


def finds_in(sheet: Sheet, outputs: NDArray[np.float32]) -> Iterator[Find]:
    """A span's log-odds are its first token's opening score plus its last token's closing one."""
    firsts, lasts = possible_spans(sheet.pieces).nonzero()
    for query, scores in zip(sheet.queries, outputs, strict=False):
        odds = scores[firsts, 0].astype(float) + scores[lasts, 1]
        for _ in range(min(_MOST_FINDS, len(odds))):
            best = odds.argmax()
            # Doubt about where a value ends is no doubt that it is there.
            rivals = (firsts <= lasts[best]) & (lasts >= firsts[best])
            if (together := float(np.logaddexp.reduce(odds[rivals]))) < _LEAST_ODDS:
                break
            ways = np.flatnonzero(rivals & (odds > odds[best] - _CLOSE))
            for way in ways[np.argsort(-odds[ways])][: _MOST_WAYS if query.option is None else 1]:
                first, last = sheet.pieces[firsts[way]], sheet.pieces[lasts[way]]
                own = together + float(odds[way] - odds[best])
                yield Find(*query, first.text, first.start, last.end, own)
            odds[rivals] = -np.inf
