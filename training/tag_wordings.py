"""Lessons in what a tag says about a person, made by dealing model-written tags into passages."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from inglenook.models.critic.packing import describe
from training.examples import Lesson

WORDINGS = Path(__file__).parent / "data" / "tags" / "wordings.jsonl"

# Where a person's tag goes: whether it describes them or their opposite, its list, and the label.
_PLACES = (
    (True, "not_for", "violates"),
    (True, "not_for", "violates"),
    (True, "suits", "fits"),
    (False, "suits", "violates"),
    (False, "not_for", "fits"),
    (True, None, "neutral"),
)


def tag_lessons(per_subject: int) -> Iterator[Lesson]:
    for line in WORDINGS.read_text(encoding="utf-8").splitlines():
        people = json.loads(line)["people"]
        for _ in range(per_subject):
            yield _dealt(people)


def _dealt(people: list[list]) -> Lesson:
    tags: dict[str | None, list[str]] = {"suits": [], "not_for": [], None: []}
    judged = []
    for statement, theirs, opposite in random.sample(people, len(people)):
        describes_them, place, label = random.choice(_PLACES)
        tags[place].append(random.choice(theirs if describes_them else opposite))
        judged.append((statement, label))
    return describe("", ", ".join(tags["suits"]), ", ".join(tags["not_for"])), judged
