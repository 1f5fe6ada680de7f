"""One ranking out of several. A ranking maps record numbers to scores, best first."""

from collections.abc import Callable, Iterable, Mapping, Set

import numpy as np

from inglenook.recall.vectors import ABSENT, Scores

_KEYWORD_WEIGHT = 0.45
_DEPTH = 100
_MOST_PROMOTED = 3


def fuse(similarities: Scores, shared: Scores) -> Scores:
    """At most 1. The hundredth nearest, if it shares no word, scores 0.

    A record without a vector has only its words to go by, so those count in full.
    """
    by_words = shared / (shared.max(initial=0) or 1)
    nearest = highest(similarities, _DEPTH)
    if len(nearest) and (spread := nearest.max() - nearest.min()):
        by_meaning = (similarities - nearest.min()) / spread
    else:
        by_meaning = np.where(similarities > ABSENT, np.float32(1), np.float32(ABSENT))
    scores: Scores = (1 - _KEYWORD_WEIGHT) * by_meaning + _KEYWORD_WEIGHT * by_words
    np.copyto(scores, by_words, where=(similarities == ABSENT) & (shared > 0))
    return scores


def highest(scores: Scores, count: int) -> Scores:
    """In no order, and without the absent."""
    top = np.partition(scores, -count)[-count:] if count < len(scores) else scores
    return top[top > ABSENT]


def best_of(scores: Scores, count: int) -> dict[int, float]:
    """A ranking. Of equals, the newer record comes first."""
    seqs = np.flatnonzero(scores >= highest(scores, count).min(initial=np.inf))
    seqs = seqs[np.argsort(scores[seqs], kind="stable")[::-1][:count]]
    return dict(zip(seqs.tolist(), scores[seqs].tolist(), strict=True))


def personalise(
    general: Mapping[int, float],
    personal: Mapping[int, float],
    profile: Set[int],
    bears: Callable[[int], bool],
) -> dict[int, float]:
    """Gives the places that the `profile` won in `general` to the best of `personal`.

    Its first few take every second place at least, if each `bears` on the query: messages
    that only echo the query's words would otherwise bury them.
    """
    others = {seq: score for seq, score in general.items() if seq not in profile}
    if not others:
        return dict(personal)
    won = [score for seq, score in general.items() if seq in profile]
    places = dict(zip(personal, won, strict=False))
    promoted = [seq for seq in list(personal)[:_MOST_PROMOTED] if bears(seq)]
    for seq, score in zip(promoted, others.values(), strict=False):
        places[seq] = max(score, places.get(seq, 0))
    return dict(sorted((others | places).items(), key=lambda item: -item[1]))


def newer_first(
    ranking: Mapping[int, float], conflicts: Iterable[tuple[int, int]]
) -> dict[int, float]:
    """Lifts the newer of each (older, newer) pair to just above the older. Give the newest last."""
    scores = dict(ranking)
    for older, newer in conflicts:
        if older in scores:
            scores[newer] = max(scores[older] + 1e-9, scores.get(newer, scores[older]))
    return dict(sorted(scores.items(), key=lambda item: -item[1]))
