"""Reading requests as the server that received them would. Our own ledger is never consulted."""

import json
import re
from collections.abc import Iterable
from functools import cache

from inglenook.tailor.instruction import instruction

_MOST_OPTIONS = 16


def lines_in(bodies: Iterable[str]) -> list[str]:
    """Each distinct line that could tell of the person: all but the wording that everyone sends."""
    lines = (line.removeprefix("- ") for text in _contents(bodies) for line in text.split("\n"))
    telling = (line for line in lines if line.strip() and line not in _instructions())
    return list(dict.fromkeys(line for line in telling if not line.endswith(":")))


def question_in(body: str) -> str:
    asked = [each["content"] for each in json.loads(body)["messages"] if each["role"] == "user"]
    return asked[-1].partition("\n")[0]


def strings_in(bodies: Iterable[str], strings: Iterable[str]) -> list[str]:
    """Those that stand anywhere in the bytes, even in part, whatever their case and escapes."""
    sent = "\n".join(_flattened(json.loads(body)) for body in bodies)
    return [string for string in strings if any(part.search(sent) for part in _parts(string))]


def message_bytes(bodies: Iterable[str]) -> int:
    return len("".join(_contents(bodies)).encode())


def _contents(bodies: Iterable[str]) -> list[str]:
    return [message["content"] for body in bodies for message in json.loads(body)["messages"]]


def _flattened(value: object) -> str:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return "\n".join(map(_flattened, value)) if isinstance(value, list) else str(value)


@cache
def _parts(string: str) -> list[re.Pattern[str]]:
    """A number counts however it is spaced, and a name of several words by its first word too."""
    if not any(map(str.isalpha, string)):
        return [re.compile(r"\W*".join(filter(str.isdigit, string)))]
    first, *others = string.split()
    forms = [string, first] if others and first.istitle() else [string]
    return [re.compile(rf"\b{re.escape(form)}\b", re.IGNORECASE) for form in forms]


@cache
def _instructions() -> frozenset[str]:
    texts = [instruction(count) for count in range(1, _MOST_OPTIONS + 1)]
    return frozenset("\n".join([*texts, instruction(1, prose=True)]).split("\n"))
