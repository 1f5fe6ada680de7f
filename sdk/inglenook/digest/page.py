"""Lines under headings, within a budget of tokens."""

from collections.abc import Iterable

from inglenook.digest.lines import Line, listing
from inglenook.digest.shortening import sense
from inglenook.digest.tokens import most_tokens


class Page:
    def __init__(self, budget: int) -> None:
        self.room = budget
        self.sections: dict[str, list[Line]] = {}
        self._said: set[tuple[str, ...]] = set()

    def add(self, heading: str, lines: Iterable[Line]) -> bool:
        """Adds all of those that it lacks, or none if they do not fit."""
        new = {key: line for line in lines if (key := sense(line.text)) not in self._said}
        if not new:
            return True
        cost = sum(most_tokens(f"\n- {line.text}") for line in new.values())
        cost += 0 if heading in self.sections else most_tokens(f"\n{heading}:")
        if cost > self.room:
            return False
        self.room -= cost
        self._said.update(new)
        self.sections.setdefault(heading, []).extend(new.values())
        return True

    def text(self) -> str:
        return "\n".join(listing(heading, lines) for heading, lines in self.sections.items())
