"""Steering a search of documents towards the preference that is nearest to the query."""

from collections.abc import Mapping, Sequence, Set

import numpy as np

from inglenook.recall.nearest import Vector
from inglenook.recall.vectors import Shelves

_WEIGHT = 0.1  # notes already draw a query to the right passages, and more of this lost recall


def steered(
    nearest: Mapping[int, float],
    shelves: Shelves,
    query: Vector,
    preference: Vector,
    noted: Sequence[int],
    hidden: Set[int],
) -> dict[int, float]:
    """Ranks the `noted` passages as if the preference's vector had been added to the query's.

    On average they gain nothing, so that passages which have no note are not pushed aside.
    """
    seqs, (asked, preferred) = shelves.similarities([query, preference], ["document"], hidden)
    is_noted = np.isin(seqs, noted)
    if not is_noted.any():
        return dict(nearest)
    pull = preferred[is_noted] - preferred[is_noted].mean()
    moved = zip(seqs[is_noted].tolist(), (asked[is_noted] + _WEIGHT * pull).tolist(), strict=True)
    scores = {**nearest, **dict(moved)}
    return dict(sorted(scores.items(), key=lambda item: -item[1])[: len(nearest)])
