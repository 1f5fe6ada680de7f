"""The public catalogue: families of eight statements, cut into fixed groups."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

GROUP_SIZES = (2, 4, 8)

_FILE = Path(__file__).parent / "catalogue.toml"
_STANCES = {"likes": True, "avoids": False}


@dataclass(frozen=True, slots=True)
class Entry:
    """One statement that may be sent. `names` are ways to name its thing, its own way first."""

    statement: str
    names: tuple[str, ...]
    liked: bool


@dataclass(frozen=True, slots=True)
class Family:
    topic: str
    entries: tuple[Entry, ...]

    def group_of(self, entry: Entry, k: int) -> tuple[Entry, ...]:
        """An aligned slice, so all its members get the same group in the same order."""
        start = self.entries.index(entry) // k * k
        return self.entries[start : start + k]


@dataclass(frozen=True, slots=True)
class Catalogue:
    families: tuple[Family, ...]
    asked: tuple[tuple[str, str], ...]  # a topic, and a question on which its families bear


@cache
def load_catalogue() -> Catalogue:
    families: list[Family] = []
    asked: list[tuple[str, str]] = []
    for topic, tables in tomllib.loads(_FILE.read_text(encoding="utf-8")).items():
        asked += [(topic, question) for question in tables.pop("asked")]
        families += [family for table in tables.values() for family in _families(topic, table)]
    return Catalogue(tuple(families), tuple(asked))


def _families(topic: str, table: dict[str, Any]) -> Iterator[Family]:
    things = [tuple(thing.replace(": ", ", ").split(", ")) for thing in table["things"]]
    for stance, liked in _STANCES.items():
        if wording := table.get(stance):
            entries = (Entry(wording.format(names[0]), names, liked) for names in things)
            yield Family(topic, tuple(entries))
