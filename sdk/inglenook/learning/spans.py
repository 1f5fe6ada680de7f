"""From the reader's mark on each token to whole stretches of a sentence."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from inglenook.models.interfaces import MARKS, Mark, MarkedToken

# Whose words a token is part of. A stretch never mixes them.
_SIDES: tuple[tuple[Mark, ...], ...] = (
    ("none",),
    ("other",),
    tuple(mark for mark in MARKS if mark not in ("none", "other")),
)
# What it costs to start or end a stretch. Cutting inside a clause could lose a "not".
_AT_A_JOINT, _BETWEEN_WORDS = 0.3, 4.0
_BEFORE_A_JOINT = re.compile(
    r"(?i)(?:[,;:()…—–]|\s-|\.\.|\b(?:and|but|so|because|since|as|that|while|whereas|though|"
    r"btw|fyi|also|plus|know|given))\s*\Z"
)
_AFTER_A_JOINT = re.compile(
    r"(?i)\s*(?:[,;:()…—–.!?]|- |(?:and|but|so|because|whereas|while|i|im|ive|we|my|our|btw|"
    r"by the way|lol|any|what|whats|which|where|how|can (?:you|u)|could you)\b)"
)
_LOOK_BACK = 12
_LOOSE_START = re.compile(r"(?i)\A[\s,;:(—–-]*(?:(?:and|but|so)\s+)?")
_LOOSE_ENDS = " \t\n,;:(—–-"


class Span(NamedTuple):
    """`chance` is that of its being a statement at all, whichever the mark."""

    start: int
    end: int
    mark: Mark
    chance: float


def spans_in(text: str, tokens: Sequence[MarkedToken]) -> Iterator[Span]:
    """`tokens` are those of one sentence of `text`."""
    sided = zip(_likeliest_sides(text, tokens), tokens, strict=True)
    for side, group in groupby(sided, key=lambda each: each[0]):
        run = [token for _, token in group]
        words = text[run[0].start : run[-1].end]
        if side and any(map(str.isalpha, words)):
            totals = {mark: sum(token.chances[mark] for token in run) for mark in MARKS}
            yield Span(
                run[-1].end - len(_LOOSE_START.sub("", words)),
                run[0].start + len(words.rstrip(_LOOSE_ENDS)),
                max(_SIDES[side], key=totals.__getitem__),
                1 - totals["none"] / len(run),
            )


def _likeliest_sides(text: str, tokens: Sequence[MarkedToken]) -> list[int]:
    """The cheapest path through the tokens, by Viterbi's method."""
    if not tokens:
        return []
    costs, came_from = _costs(tokens[0]), []
    for before, token in pairwise(tokens):
        turn, best = _cost_of_turning(text, before.end), costs.index(min(costs))
        came_from.append([best if costs[best] + turn < cost else s for s, cost in enumerate(costs)])
        costs = [
            min(cost, costs[best] + turn) + own
            for cost, own in zip(costs, _costs(token), strict=True)
        ]
    path = [costs.index(min(costs))]
    for choices in reversed(came_from):
        path.append(choices[path[-1]])
    return path[::-1]


def _costs(token: MarkedToken) -> list[float]:
    return [-math.log(sum(token.chances[mark] for mark in side) + 1e-6) for side in _SIDES]


def _cost_of_turning(text: str, at: int) -> float:
    around = text[max(0, at - 1) : at + 1].replace("'", "a").replace("’", "a")
    if around.isalnum():
        return math.inf
    before = text[max(0, at - _LOOK_BACK) : at]
    is_joint = _BEFORE_A_JOINT.search(before) or _AFTER_A_JOINT.match(text, at)
    return _AT_A_JOINT if is_joint else _BETWEEN_WORDS
