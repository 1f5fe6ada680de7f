"""Holding a doubtful sentence back until more of its draft has been seen.

A draft that goes against a memory further on was written for someone else from the start.
"""

from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from inglenook.records import Record
from inglenook.tailor.judge import Judge

MAX_HELD = 8


class Piece(NamedTuple):
    """`claim` is the part of `text` to judge. Code has none."""

    text: str
    claim: str = ""
    is_code: bool = False


class Lookahead:
    """`strikes` counts the sentences so far that plainly go against each memory."""

    def __init__(self, judge: Judge) -> None:
        self.strikes: Counter[Record] = Counter()
        self._judge = judge
        self._held: deque[Piece] = deque()

    def add(self, piece: Piece) -> Iterator[Piece]:
        """Yields, in order, the pieces on which no more need be seen."""
        if piece.claim and (objection := self._judge.objection(piece.claim, Counter())):
            self.strikes[objection.record] += 1
        self._held.append(piece)
        while self._held and (len(self._held) > MAX_HELD or self._is_settled(self._held[0])):
            yield self._held.popleft()

    def rest(self) -> Iterator[Piece]:
        while self._held:
            yield self._held.popleft()

    def _is_settled(self, piece: Piece) -> bool:
        return not (
            piece.claim
            and self._judge.doubt(piece.claim)
            and not self._judge.objection(piece.claim, self.strikes)
        )
