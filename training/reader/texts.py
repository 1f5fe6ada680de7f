"""Reading the marked messages and the groups of changes. docs/learning.md gives their format."""

import re
import zlib
from pathlib import Path
from typing import NamedTuple

from inglenook.models.interfaces import MARKS, Mark, Relation

_FOLDER = Path(__file__).parent
_SPAN = re.compile(rf"\{{({'|'.join(MARKS)})\|([^{{}}]+)\}}")
_RELATIONS = dict(zip("=>+?", Relation._fields, strict=True))
_HELD_OUT_ONE_IN = 16


class Span(NamedTuple):
    start: int
    end: int
    mark: Mark


class Message(NamedTuple):
    text: str
    spans: list[Span]


class Change(NamedTuple):
    earlier: str
    later: str
    relation: str


def is_held_out(text: str) -> bool:
    return zlib.crc32(text.encode()) % _HELD_OUT_ONE_IN == 0


def load_messages() -> list[Message]:
    return [_message(line) for text in _read("messages") for line in text.splitlines() if line]


def load_changes() -> list[Change]:
    groups = [group.splitlines() for text in _read("changes") for group in text.split("\n\n")]
    return [
        Change(earlier, line[1:].strip(), _RELATIONS[line[0]])
        for earlier, *later in filter(None, groups)
        for line in later
    ]


def _read(folder: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted((_FOLDER / folder).glob("*.txt"))]


def _message(line: str) -> Message:
    text, *parts = _SPAN.split(line.replace("\\n", "\n"))
    spans = []
    for mark, words, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        spans.append(Span(len(text), len(text) + len(words), mark))
        text += words + after
    return Message(text, spans)
