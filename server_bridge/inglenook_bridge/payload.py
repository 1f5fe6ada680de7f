"""Reading JSON that the server wrote, without trusting its shape."""

import json
from contextlib import suppress
from typing import TypeVar

from .errors import Malformed

Payload = dict[str, object]
T = TypeVar("T")


def parse_payload(data: bytes) -> Payload:
    with suppress(ValueError, RecursionError):
        match json.loads(data.decode("utf-8", "replace")):
            # Gemini wraps its errors in a list.
            case dict(payload) | [dict(payload)]:
                return payload
    raise Malformed("The remote sent something other than a valid JSON object.")


def field(parent: object, name: str, kind: type[T]) -> T:
    """`parent[name]`, or an empty `kind` where it is missing or null."""
    if isinstance(parent, dict):
        value = parent.get(name)
        if value is None:
            return kind()
        if isinstance(value, kind):
            return value
    raise Malformed(f"The remote's reply has the wrong shape at {name!r}.")


def as_text(value: object) -> str:
    try:
        return json.dumps(value, ensure_ascii=False)
    except RecursionError:
        raise Malformed("The remote's reply is nested too deeply.") from None


def token_count(usage: object, name: str) -> int | None:
    """Nonsense reads as unreported: a bad count is no reason to lose a good answer."""
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if type(count) is int and 0 <= count < 2**31 else None


def text_of_blocks(blocks: list[object]) -> str:
    """The text blocks of a message, without its reasoning and tool calls."""
    return "".join(
        field(block, "text", str) for block in blocks if field(block, "type", str) == "text"
    )
