"""Which of the rounds that a client has resent are steps that were taken here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from inglenook.serve.completions.chat import Round
from inglenook.vault.steps import Step, Steps

_MOST_ROUNDS_TRIED = 3
_MOST_CANDIDATES = 20


class Marks(NamedTuple):
    asked: str
    answered: str | None


@dataclass(frozen=True, slots=True)
class Recognition:
    """`lineage` ends with the step that the chat goes on from, which is the round at `place`.

    `steps` has, by their places, the rounds that are steps of it word for word.
    """

    lineage: Sequence[Step] = ()
    place: int = -1
    steps: dict[int, Step] = field(default_factory=dict)

    @property
    def parent(self) -> Step | None:
        return self.lineage[-1] if self.lineage else None


def marks_of(steps: Steps, given: Round) -> Marks:
    return Marks(steps.digest(given.asked), given.answered and steps.digest(given.answered))


def recognise(steps: Steps, marks: Sequence[Marks], since: float) -> Recognition:
    """Any rounds may be missing or edited. All that are known belong to one line of one chat.

    A message whose reply is not known, as when it was cut short, counts only if taken `since`.
    """
    candidates = (
        (place, found)
        for place in reversed(range(len(marks)))
        if (found := steps.like(*marks[place], since, _MOST_CANDIDATES))
    )
    readings = [
        _aligned(steps.lineage(step), marks, place)
        for place, found in islice(candidates, _MOST_ROUNDS_TRIED)
        for step in found
    ]
    # Of equals the first wins: the latest round, and then the latest step.
    return max(readings, key=lambda each: len(each.steps), default=Recognition())


def _aligned(lineage: Sequence[Step], marks: Sequence[Marks], end: int) -> Recognition:
    positions: dict[Marks, list[int]] = {}
    for position, step in enumerate(lineage):
        if step.answered:
            positions.setdefault(Marks(step.asked, step.answered), []).append(position)
    found, before = {}, len(lineage)
    for place in reversed(range(end + 1)):
        left = positions.get(marks[place], [])
        while left and left[-1] >= before:
            left.pop()
        if left:
            before = left.pop()
            found[place] = lineage[before]
    return Recognition(lineage, end, found)
