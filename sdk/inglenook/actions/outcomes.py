"""What the methods for tools hand back. All are frozen."""

from dataclasses import dataclass, field
from typing import Any

from inglenook.answers import Answer
from inglenook.records import Record


@dataclass(frozen=True, slots=True, kw_only=True)
class Arguments:
    """`missing` are required values that nobody knows, by dotted path. `used` are memories."""

    values: dict[str, Any]
    missing: tuple[str, ...] = ()
    used: tuple[Record, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolCall:
    """A call for the app to run, or to refuse. `missing` are absent or invalid arguments."""

    id: str
    name: str
    arguments: dict[str, Any]
    missing: tuple[str, ...] = ()
    used: tuple[Record, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """One round of a task. Without `calls` the task is over, and `answer` is its last word."""

    answer: Answer
    calls: tuple[ToolCall, ...] = ()
    _task: object = field(default=None, repr=False, compare=False)
