"""Lines under headings, within a budget of tokens."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inglenook.digest.lines import Line, listing
from inglenook.digest.shortening import sense
from inglenook.digest.tokens import most_tokens


class Passage(NamedTuple):
    """Lines that are shown together or not at all."""

    heading: str
    lines: Sequence[Line]


class Page:
    def __init__(self, budget: int, top: str) -> None:
        """Headings come in the order of their first use, except `top`."""
        self._room = budget
        self._sections: dict[str, list[Line]] = {top: []}
        self._said: set[tuple[str, ...]] = set()

    def fill(self, passages: Iterable[Passage]) -> None:
        """Adds each that still fits, less any line that is already there."""
        for heading, lines in passages:
            new = {key: line for line in lines if (key := sense(line.text)) not in self._said}
            cost = sum(most_tokens(f"\n- {line.text}") for line in new.values())
            if not self._sections.get(heading):
                cost += most_tokens(f"\n{heading}:")
            if new and cost <= self._room:
                self._room -= cost
                self._said.update(new)
                self._sections.setdefault(heading, []).extend(new.values())

    def end_with(self, heading: str, order: Sequence[Line]) -> None:
        self._sections[heading] = sorted(self._sections.pop(heading, []), key=order.index)

    def text(self) -> str:
        return "\n".join(listing(name, lines) for name, lines in self._sections.items() if lines)
