"""Reading OpenAI-style messages into records."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from inglenook import checks
from inglenook.errors import InputError
from inglenook.records import USER, Record

_ROLES = ("user", "assistant", "system", "developer", "tool", "function")


def message_records(
    messages: object, conversation: str, at: datetime, user_name: str | None
) -> list[Record]:
    """One record for each message with text. Any fault refuses the whole call."""
    if isinstance(messages, str | bytes | Mapping) or not isinstance(messages, Iterable):
        raise InputError('Messages must be a list of {"role": ..., "content": ...} dicts.')
    records, number = [], 0
    for number, message in enumerate(messages, start=1):
        if not isinstance(message, Mapping):
            raise InputError(f"Message {number} must be a dict with a role and content.")
        role = checks.one_of(message.get("role"), _ROLES, f"The role of message {number}")
        text = _text(message.get("content"), number)
        if text.strip():
            record = Record(
                text=checks.text(text, f"Message {number}"),
                kind="message",
                subject=speaker(role, message.get("name"), user_name),
                at=at,
                conversation=conversation,
                role=role,
                metadata=checks.metadata(message.get("metadata")),
            )
            records.append(record)
    if number and not records:
        raise InputError("The messages are empty: none has any text.")
    return records


def _text(content: object, number: int) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list):
        parts = (part.get("text") if isinstance(part, Mapping) else part for part in content)
        return "\n".join(part for part in parts if isinstance(part, str))
    raise InputError(f"The content of message {number} must be a string or a list of parts.")


def speaker(role: str, name: object, user_name: str | None) -> str:
    if role != USER or name in (None, "", user_name):
        return role
    return checks.label(name, "A speaker's name")
