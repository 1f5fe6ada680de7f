"""One ranking out of several. A ranking maps record numbers to scores, best first."""

from collections.abc import Iterable, Mapping, Set

_KEYWORD_WEIGHT = 0.4
_MOST_PROMOTED = 3


def fuse(
    similarities: Mapping[int, float],
    keywords: Mapping[int, float],
    unembedded: Set[int] = frozenset(),
) -> dict[int, float]:
    """Scores from 0 to 1, best first; of equals, the newer record comes first.

    The `unembedded` have only their words to go by, so those count in full.
    """
    low, high = min(similarities.values(), default=0), max(similarities.values(), default=0)
    top_keyword = max(keywords.values(), default=0)
    scores = {
        seq: (1 - _KEYWORD_WEIGHT) * ((similarity - low) / (high - low) if high > low else 1)
        for seq, similarity in similarities.items()
    }
    for seq, score in keywords.items():
        weight = 1 if seq in unembedded else _KEYWORD_WEIGHT
        scores[seq] = scores.get(seq, 0) + weight * score / top_keyword
    return dict(sorted(scores.items(), key=lambda item: item[::-1], reverse=True))


def personalise(
    general: Mapping[int, float],
    personal: Mapping[int, float],
    profile: Set[int],
    bearing: Set[int],
) -> dict[int, float]:
    """Gives the places that the `profile` won in `general` to the best of `personal`.

    Its first few take every second place at least, if they are `bearing` on the query: messages
    that only echo the query's words would otherwise bury them.
    """
    others = {seq: score for seq, score in general.items() if seq not in profile}
    if not others:
        return dict(personal)
    won = [score for seq, score in general.items() if seq in profile]
    places = dict(zip(personal, won, strict=False))
    promoted = [seq for seq in list(personal)[:_MOST_PROMOTED] if seq in bearing]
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
