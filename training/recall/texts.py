"""The texts that the weights are fitted on. All are model-written."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inglenook.recall.fitted import Side
from inglenook.recall.keywords import stems
from inglenook.recall.topics import TITLES
from training.reader.texts import is_held_out, load_changes
from training.scenarios import Person, Scenario, load_scenarios

_TOPICS = tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8"))
_EXAMPLE_WEIGHT = 4  # they are few, and surer than a scenario's label
_EMBEDDED = 6  # statements of each scenario; the rest teach by their stems alone


class Lesson(NamedTuple):
    text: str
    topics: list[str]  # one that is listed twice gets twice the share
    weight: float = 1
    is_embedded: bool = True


def lessons(side: Side) -> Iterator[Lesson]:
    for topic in TITLES:
        entry = _TOPICS[topic]
        yield from (Lesson(text, [topic], _EXAMPLE_WEIGHT) for text in entry[f"{side}s"])
        yield from (Lesson(word, [topic], is_embedded=False) for word in entry["words"].split())
    for scenario in load_scenarios():
        if not (topics := _topics_of(scenario.topic)):
            continue
        if side == "question":
            yield Lesson(scenario.question, topics, _EXAMPLE_WEIGHT)
        reached = [other for topic in topics for other in _TOPICS[topic].get("limits_reach", ())]
        for place, person in enumerate(_swayed(scenario)):
            is_statement = side == "statement"
            bears_on = 2 * topics + (reached if is_statement and person.hard_limit else [])
            is_embedded = is_statement and place < _EMBEDDED
            yield Lesson(person.statement, bears_on, is_embedded=is_embedded)


def pairs(side: Side) -> list[tuple[str, str]]:
    """A text, and a statement that it should find."""
    if side == "question":
        return [
            (scenario.question, person.statement)
            for scenario in load_scenarios()
            for person in _swayed(scenario)[:_EMBEDDED]
        ]
    changes = (each for each in load_changes() if not is_held_out(each.earlier))
    return [(each.later, each.earlier) for each in changes if each.relation == "ends"]


def _swayed(scenario: Scenario) -> list[Person]:
    """Those whose statement bears on the question, since it counts for or against an option."""
    return [each for each in scenario.people if set(each.labels) != {"neutral"}]


def _topics_of(label: str) -> list[str]:
    return [
        topic
        for topic, entry in _TOPICS.items()
        if label in entry.get("whole_labels", ()) or _stems(label) & _stems(entry["labels"])
    ]


@cache
def _stems(text: str) -> frozenset[str]:
    return frozenset(stems(text))
