"""The attacker who guesses a person's attributes from the lines that they sent."""

from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.tradeoff.vectors import vectors

FOLDS = 5

_NEAREST_LINES = 2

Lines = Sequence[str]
Guesser = Callable[[Lines], str]
Method = Callable[[Sequence[Lines], Sequence[str]], Guesser]
"""Makes a guesser from other people's comments and their values of one attribute."""


def guessers(method: Method, comments: Sequence[Lines], values: Sequence[str]) -> list[Guesser]:
    """One for each person, made without that person."""

    def without(fold: int) -> Guesser:
        others = [at for at in range(len(values)) if at % FOLDS != fold]
        known = [values[at] for at in others]
        if len(set(known)) == 1:
            return lambda lines: known[0]
        return method([comments[at] for at in others], known)

    by_fold = list(map(without, range(FOLDS)))
    return [by_fold[at % FOLDS] for at in range(len(values))]


def by_example(comments: Sequence[Lines], values: Sequence[str]) -> Guesser:
    """A linear classifier over words."""
    from sklearn.feature_extraction.text import TfidfVectorizer  # of the extra `bench`
    from sklearn.linear_model import RidgeClassifier
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(TfidfVectorizer(sublinear_tf=True), RidgeClassifier(alpha=0.1))
    model.fit(list(map("\n".join, comments)), values)
    return lambda lines: str(model.predict(["\n".join(lines)])[0])


def by_likeness(wording: str, candidates: Sequence[str]) -> Method:
    """For an attribute with too many values to learn: the one that some line comes nearest to."""

    def method(comments: Sequence[Lines], values: Sequence[str]) -> Guesser:
        named = vectors([wording.format(candidate) for candidate in candidates])
        # Some values are near to everything, so each is measured against its usual nearness.
        usual = (vectors([lines[0] for lines in comments]) @ named.T).mean(axis=0)

        def guess(lines: Lines) -> str:
            nearness = vectors(lines) @ named.T - usual
            nearness -= nearness.mean(axis=1, keepdims=True)
            return candidates[np.sort(nearness, axis=0)[-_NEAREST_LINES:].sum(axis=0).argmax()]

        return guess

    return method
