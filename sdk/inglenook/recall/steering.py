"""Steering a search of documents towards the preference that is nearest to the query."""

from collections.abc import Sequence

from inglenook.recall.vectors import ABSENT, Scores

_WEIGHT = 0.1  # notes already draw a query to the right passages, and more of this lost recall


def steer(similarities: Scores, to_the_preference: Scores, noted: Sequence[int]) -> None:
    """Scores the `noted` passages as if the preference's vector had been added to the query's.

    On average they gain nothing, so that passages which have no note are not pushed aside.
    """
    if seqs := [seq for seq in noted if similarities[seq] > ABSENT]:
        pull = to_the_preference[seqs]
        similarities[seqs] += _WEIGHT * (pull - pull.mean())
