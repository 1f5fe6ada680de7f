"""The model-written training set: questions, their options, and people who judge them."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Option:
    text: str
    suits: str
    not_for: str


@dataclass(frozen=True)
class Person:
    statement: str
    hard_limit: bool
    labels: tuple[str, ...]  # one for each option


@dataclass(frozen=True)
class Scenario:
    source: str
    topic: str
    question: str
    options: tuple[Option, ...]
    people: tuple[Person, ...]

    @property
    def held_out(self) -> bool:
        """One scenario in twenty is never trained on: it validates and calibrates."""
        return zlib.crc32(self.question.encode()) % 20 == 0

    @property
    def tags_tell(self) -> bool:
        """In most sets the tags miss the conflict on purpose; in these they usually name it."""
        return self.source.startswith("telling-tags")


def load_scenarios(sets: Sequence[str] = ()) -> list[Scenario]:
    """The scenarios of the named sets, or of all."""
    paths = [DATA / f"{name}.jsonl" for name in sets] or sorted(DATA.glob("*.jsonl"))
    return [
        _scenario(path.stem, json.loads(line))
        for path in paths
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def _scenario(source: str, row: dict) -> Scenario:
    numbers = [option[0] for option in row["options"]]
    people = [
        Person(
            statement,
            hard_limit=weight == "H",
            labels=tuple(
                "violates" if number in violates else "fits" if number in fits else "neutral"
                for number in numbers
            ),
        )
        for statement, weight, fits, violates in row["people"]
    ]
    options = [Option(*option[1:]) for option in row["options"]]
    return Scenario(source, row["topic"], row["question"], tuple(options), tuple(people))
