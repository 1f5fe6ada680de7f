"""Checks on what callers pass in. Errors name the argument and never quote its text."""

import json
import os
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from inspect import iscoroutinefunction
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from inglenook.errors import InputError

MAX_TEXT_BYTES = 1_000_000
MAX_LABEL_BYTES = 1_000
MAX_METADATA_BYTES = 64_000
MAX_METADATA_DEPTH = 32

Choice = TypeVar("Choice", bound=str)


def text(value: object, what: str = "The text", limit: int = MAX_TEXT_BYTES) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be a string, not {type(value).__name__}.")
    if len(value) > limit or len(value.encode(errors="replace")) > limit:
        stated = "1 MB" if limit == MAX_TEXT_BYTES else f"{limit:,} bytes"
        raise InputError(f"{what} is over the limit of {stated}.")
    if not value.strip():
        raise InputError(f"{what} is empty.")
    if value.encode(errors="replace").decode() != value:
        raise InputError(f"{what} is not valid Unicode: it holds a lone surrogate.")
    return value


def label(value: object, what: str) -> str:
    return text(value, what, MAX_LABEL_BYTES)


def one_of(value: object, allowed: Iterable[Choice], what: str) -> Choice:
    choices = tuple(allowed)
    for choice in choices:
        if choice == value:
            return choice
    raise InputError(f"{what} must be one of: {', '.join(choices)}.")


def some_of(values: object, allowed: Iterable[Choice], what: str) -> tuple[Choice, ...]:
    """One choice or several, or all of them for None."""
    choices = tuple(allowed)
    if values is None:
        return choices
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    return tuple(dict.fromkeys(one_of(value, choices, what) for value in values))


def count(value: object, what: str, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise InputError(f"{what} must be a whole number from 1 to {most:,}.")
    return value


def fraction(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f"{what} must be a number from 0 to 1.")
    return value


def several(values: object, what: str, most: int) -> list[object]:
    """A list from any collection, or from one value given alone."""
    if values is None:
        return []
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        return [values]
    listed = list(islice(values, most + 1))
    if len(listed) > most:
        raise InputError(f"{what} is over the limit of {most:,} items.")
    return listed


def optional(value: object, expected: type, what: str) -> None:
    if not (value is None or isinstance(value, expected)):
        raise InputError(f"{what} must be of type {expected.__name__}, or None.")


def callback(value: object, what: str) -> None:
    if not (value is None or callable(value)) or iscoroutinefunction(value):
        raise InputError(f"{what} must be an ordinary function, or None.")


def flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{what} must be True or False.")
    return value


def path(value: object, what: str) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise InputError(f"{what} must be a non-empty string or Path.")
    try:
        return Path(value).expanduser().resolve()
    except (RuntimeError, OSError):
        raise InputError(f"{what} names an unknown home folder or a loop of links.") from None


def moment(value: object, name: str = "`at`") -> datetime:
    """An aware time: now for None, and in the local zone where none is given."""
    if value is None:
        return datetime.now(UTC).astimezone()
    try:
        parsed = datetime.fromisoformat(value) if isinstance(value, str) else value
        if isinstance(parsed, datetime):
            return parsed.astimezone() if parsed.utcoffset() is None else parsed
    except (ValueError, OverflowError, OSError):
        pass
    raise InputError(f"{name} must be a datetime or an ISO 8601 string.")


def metadata(value: object) -> dict[str, Any]:
    """A copy of `value` as it will read back from the store."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise InputError("Metadata must be a dict.")
    try:
        encoded = json.dumps(dict(value), allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        raise InputError("Metadata must hold only what JSON can represent.") from None
    if len(encoded) > MAX_METADATA_BYTES:
        raise InputError(f"Metadata is over the limit of {MAX_METADATA_BYTES:,} bytes.")
    if _deeper_than(value, MAX_METADATA_DEPTH):
        raise InputError(f"Metadata is nested deeper than {MAX_METADATA_DEPTH} levels.")
    copy: dict[str, Any] = json.loads(encoded)
    return copy


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, Mapping | list | tuple):
        return False
    children = value.values() if isinstance(value, Mapping) else value
    return levels == 0 or any(_deeper_than(child, levels - 1) for child in children)
