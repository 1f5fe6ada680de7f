"""OpenAI-style messages: in conversations, or loose in a list or on lines of their own."""

from collections.abc import Iterator
from datetime import datetime

from inglenook import checks
from inglenook.errors import InputError
from inglenook.importers.fields import Fields
from inglenook.importers.formats.common import (
    Context,
    Found,
    Thread,
    derived_id,
    message,
    role_of,
)
from inglenook.importers.report import Skip
from inglenook.learning.messages import speaker

_TIMES = ("at", "created_at", "timestamp", "create_time", "created", "time", "date")
_CONVERSATION = ("conversation", "conversation_id", "thread_id", "session_id", "chat_id")
_SPOKEN = ("", "text", "input_text", "output_text")


def conversation(item: Fields, context: Context) -> Iterator[Found]:
    thread = Thread(item.id(*_CONVERSATION, "id", "uuid"), item.time(*_TIMES))
    for each in filter(None, item.array("messages")):
        yield _message(Fields(each, "A message"), thread, context)


def loose(item: Fields, context: Context) -> Iterator[Found]:
    """Those that name no conversation make one."""
    name = item.id(*_CONVERSATION)
    yield _message(item, context.threads.setdefault(name, Thread(name)), context)


def _message(turn: Fields, thread: Thread, context: Context) -> Found:
    if (role := role_of(turn.word("role", "sender"))) is None:
        return Skip("system_or_tool")
    text = _text(turn.get("content", "text")).replace("\r\n", "\n")
    if not text.strip():
        return Skip("no_text")
    subject = speaker(role, turn.get("name"), context.user_name)
    metadata = checks.metadata(turn.get("metadata"))
    time, own_id = turn.time(*_TIMES) or thread.time, turn.id("id", "uuid")
    thread.position = thread.position + 1 if time == thread.time else 1
    thread.time = time
    thread.id = thread.id or _name_for(time, text, context)
    place = [own_id] if own_id else [time, thread.position]
    return message(
        text,
        role,
        id=derived_id("message", thread.id, *place, role, text),
        at=time or context.saved,
        subject=subject,
        conversation=thread.id,
        metadata=metadata,
    )


def _name_for(time: datetime | None, opening: str, context: Context) -> str:
    """It stays as the conversation grows, and differs for two that open alike."""
    alike = derived_id(time, opening)
    context.openings[alike] += 1
    return derived_id("conversation", alike, context.openings[alike])


def _text(content: object) -> str:
    if isinstance(content, str | None):
        return content or ""
    if not isinstance(content, list | dict):
        raise InputError("The content of a message is neither text nor a list of parts.")
    parts = content if isinstance(content, list) else [content]
    return "\n".join(filter(None, map(_words, parts)))


def _words(part: object) -> str:
    """Files, pictures and the results of tools are not the speaker's words."""
    if not isinstance(part, dict):
        return part if isinstance(part, str) else ""
    fields = Fields(part)
    if fields.word("type") not in _SPOKEN:
        return ""
    is_annotated = isinstance(fields.get("text"), dict)  # as the Assistants API has it
    return fields.within("text").text("value") if is_annotated else fields.text("text", "content")
