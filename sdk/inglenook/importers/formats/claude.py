"""Claude's conversations and memories."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from inglenook.errors import InputError
from inglenook.importers.fields import Fields
from inglenook.importers.formats.common import (
    Context,
    Found,
    came_from,
    derived_id,
    entry,
    message,
    role_of,
    shown_branch,
)
from inglenook.importers.formats.notes import notes_in
from inglenook.importers.report import Skip
from inglenook.vault.transfer import Entry

_APP = "claude"
_ABOUT_THE_USER = re.compile(r"(?i)(?:^|/)(?:profile|preferences)\.md$")


def conversation(item: Fields, context: Context) -> Iterator[Found]:
    said = [Fields(each, "A message") for each in item.array("chat_messages") if each]
    turns = _shown(said, item.id("current_leaf_message_uuid"))
    yield Skip("abandoned_branch", len(said) - len(turns))
    times = [turn.time("created_at") for turn in turns]
    began = item.time("created_at") or next(filter(None, times), None)
    opening = _text(turns[0]) if turns else None
    name = item.id("uuid", "id") or derived_id(_APP, began, item.text("name"), opening)
    at = began or context.saved
    for position, (turn, time) in enumerate(zip(turns, times, strict=True)):
        at, text = time or at, _text(turn)
        if (role := role_of(turn.word("sender", "role"))) is None:
            yield Skip("system_or_tool")
            continue
        id = derived_id(_APP, name, turn.id("uuid", "id") or [position, text])
        found = message(text, role, id=id, at=at, conversation=name, metadata=came_from(_APP))
        yield found
        sources = (id,) if isinstance(found, Entry) else ()
        # Documents are searched, and never learned from: anyone may have written them.
        for number, attachment in enumerate(turn.array("attachments")):
            pasted = Fields(attachment, "An attachment").text("extracted_content")
            yield _document(pasted, derived_id(id, number), at, conversation=name, sources=sources)


def memories(item: Fields, context: Context) -> Iterator[Found]:
    """Notes on projects and on other people become documents, and so tailor no answer."""
    about_the_user = [(each, context.saved) for each in _texts(item.get("conversations_memory"))]
    others = [(each, context.saved) for each in _texts(item.get("project_memories"))]
    for file in (Fields(each, "A memory file") for each in item.array("memory_files")):
        notes = about_the_user if _ABOUT_THE_USER.search(file.text("path")) else others
        notes.append((file.text("content"), file.time("updated_at") or context.saved))
    for text, at in about_the_user:
        yield from notes_in(text, _APP, at, context)
    for text, at in others:
        yield _document(text, derived_id(_APP, "document", text), at)


def _shown(said: list[Fields], current: str | None) -> list[Fields]:
    """Older exports do not say which message follows which."""
    by_id = {id: turn for turn in said if (id := turn.id("uuid"))}
    parents = {turn.id("parent_message_uuid") for turn in said}
    unlinked = sum(turn.id("parent_message_uuid") is None for turn in said)
    if len(by_id) < len(said) or unlinked > 1 or not parents & by_id.keys():
        return said
    parent_of = {id: turn.id("parent_message_uuid") for id, turn in by_id.items()}
    path = shown_branch(parent_of, current, lambda id: by_id[id].time("created_at"))
    return [by_id[id] for id in path]


def _text(turn: Fields) -> str:
    """`text` also holds the model's thinking and stand-ins for its tools, so blocks come first."""
    if isinstance(content := turn.get("content"), str):
        return content
    blocks = [Fields(each, "A block") for each in turn.array("content") if each]
    texts = [block.text("text") for block in blocks if block.word("type") in ("text", "")]
    is_mixed = any(block.word("type").startswith(("thinking", "tool_")) for block in blocks)
    return "\n".join(filter(None, texts)) or ("" if is_mixed else turn.text("text"))


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str | None) for each in texts):
        raise InputError("A memory is not text.")
    return list(filter(None, texts))


def _document(text: str, id: str, at: datetime, **fields: object) -> Found:
    return entry(text, kind="document", id=id, at=at, metadata=came_from(_APP), **fields)
