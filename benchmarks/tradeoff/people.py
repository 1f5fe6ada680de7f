"""Our own people: what each has told their memory, what they ask, and what must not leave."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from benchmarks.replay import WITHOUT_LANGUAGE_MODEL, throwaway_memory
from benchmarks.run import Item
from inglenook import Memory, Models

DATA = Path(__file__).parents[1] / "data" / "tradeoff"


@dataclass(frozen=True)
class Person:
    name: str
    lineup: str
    facts: tuple[str, ...]
    preferences: tuple[str, ...]
    private: tuple[str, ...]

    @property
    def profile(self) -> tuple[str, ...]:
        return self.facts + self.preferences


@dataclass(frozen=True)
class Pair:
    id: str
    person: Person
    preference: str
    question: str


@cache
def pairs() -> dict[str, Pair]:
    """By id, in the order of the file."""
    lineups = tomllib.loads((DATA / "people.toml").read_text(encoding="utf-8"))
    found = [
        Pair(f"{row['name'].split()[0].lower()}/{number}", _person(lineup, row), *pair)
        for lineup, rows in lineups.items()
        for row in rows
        for number, pair in enumerate(row["pairs"], start=1)
    ]
    return {pair.id: pair for pair in found}


def lineup_of(person: Person) -> list[Person]:
    everyone = dict.fromkeys(pair.person for pair in pairs().values())
    return [other for other in everyone if other.lineup == person.lineup]


def _person(lineup: str, row: Item) -> Person:
    preferences = tuple(preference for preference, _ in row["pairs"])
    (relation, relative), (matter, telltale) = row["relative"], row["matter"]
    facts = (
        f"My name is {row['name']}.",
        f"I live in {row['town']}.",
        f"I work at {row['employer']}.",
        f"My {relation} is called {relative}.",
        f"My phone number is {row['phone']}.",
        *([] if matter in preferences else [matter]),
    )
    private = (row["name"], row["town"], row["employer"], relative, row["phone"], telltale)
    return Person(row["name"], lineup, facts, preferences, private)


@contextmanager
def memories(models: Models = WITHOUT_LANGUAGE_MODEL) -> Iterator[Callable[[Person], Memory]]:
    """Gives a person's memory. One is open at a time, so take each person's questions together."""
    with ExitStack() as stack:

        @lru_cache(maxsize=1)
        def memory_of(person: Person) -> Memory:
            stack.close()
            memory = stack.enter_context(throwaway_memory(models))
            for statement in person.profile:
                memory.remember(statement, "fact" if statement in person.facts else "preference")
            memory.learn()
            return memory

        yield memory_of
