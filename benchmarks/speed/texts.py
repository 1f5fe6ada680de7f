"""A history of any length, dealt from the critic's model-written training scenarios."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count

from benchmarks.run import Item
from training.scenarios import Scenario, load_scenarios

MESSAGES_PER_CHAT = 98
PREFERENCES_PER_CHAT = 2
_BEGINNING = datetime(2024, 1, 1, tzinfo=UTC)
_BETWEEN_CHATS = timedelta(hours=17)


@dataclass(frozen=True)
class Chat:
    """A hundred records."""

    at: datetime
    messages: list[Item]
    preferences: list[str]

    @property
    def texts(self) -> list[str]:
        return [*(message["content"] for message in self.messages), *self.preferences]


def chats() -> Iterator[Chat]:
    """The user states a taste and asks a question, and the assistant makes two suggestions."""
    lots = random.Random(0)
    told = [scenario for scenario in _scenarios() if not scenario.held_out]
    unsaid = iter(statements())
    for number in count():
        messages = []
        for scenario in lots.sample(told, MESSAGES_PER_CHAT // 2):
            asked = f"{lots.choice(scenario.people).statement} {scenario.question}"
            replied = " ".join(option.text for option in lots.sample(scenario.options, 2))
            messages += [
                {"role": "user", "content": asked},
                {"role": "assistant", "content": replied},
            ]
        preferences = [next(unsaid) for _ in range(PREFERENCES_PER_CHAT)]
        yield Chat(_BEGINNING + number * _BETWEEN_CHATS, messages, preferences)


def statements() -> list[str]:
    distinct = sorted({person.statement for each in _scenarios() for person in each.people})
    return random.Random(0).sample(distinct, len(distinct))


def questions() -> list[str]:
    """None of them is in the history."""
    return sorted({scenario.question for scenario in _scenarios() if scenario.held_out})


@cache
def _scenarios() -> list[Scenario]:
    return load_scenarios()
