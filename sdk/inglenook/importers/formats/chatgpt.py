"""ChatGPT's conversations: a tree of messages, of which the user sees one branch."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from inglenook.errors import InputError
from inglenook.importers.fields import Fields
from inglenook.importers.formats.common import (
    Context,
    Found,
    came_from,
    derived_id,
    message,
    role_of,
    shown_branch,
)
from inglenook.importers.formats.notes import notes_in
from inglenook.importers.report import Skip

_APP = "chatgpt"
_SPOKEN = ("", "text", "multimodal_text")
_MARKER = re.compile("\ue200([^\ue200\ue201]*)\ue201")
_LEFTOVERS = re.compile("【[^【】†]{0,40}†[^【】]{0,200}】|[\ue200-\ue206]")
# ChatGPT's own words to its model, which it puts among the user's.
_PREAMBLE = re.compile(
    r"(?m)^(?:Follow the instructions below naturally|All the following instructions should).*"
    r"|^Other Information: *"
)


def conversation(item: Fields, context: Context) -> Iterator[Found]:
    if item.get("mapping") is None:
        raise InputError("It has no `mapping` of messages.")
    nodes = {key: Fields(node, "A node") for key, node in item.within("mapping").raw.items()}
    said = {key: node.within("message") for key, node in nodes.items() if node.get("message")}
    if item.is_set("is_do_not_remember"):
        yield Skip("do_not_remember", len(said))
        return
    path = shown_branch(
        {key: node.id("parent") for key, node in nodes.items()},
        item.id("current_node"),
        lambda key: said[key].time("create_time") if key in said else None,
    )
    turns = {key: said[key] for key in path if key in said}
    yield Skip("abandoned_branch", len(said) - len(turns))
    times = [turn.time("create_time") for turn in turns.values()]
    began = item.time("create_time") or next(filter(None, times), None) or item.time("update_time")
    name = item.id("conversation_id", "id") or derived_id(_APP, began, item.text("title"), path[:2])
    at, instructions = began or context.saved, []
    for (key, turn), time in zip(turns.items(), times, strict=True):
        at = time or at
        if any(texts := _instructions(turn)):
            instructions.append((texts, at))
        else:
            yield _message(turn, derived_id(_APP, name, key), name, at)
    for (about, wishes), at in instructions:
        yield from notes_in(about, _APP, at, context)
        yield from notes_in(wishes, _APP, at, context, "preference")


def _message(turn: Fields, id: str, conversation: str, at: datetime) -> Found:
    role, content = role_of(turn.within("author").word("role")), turn.within("content")
    if role is None or turn.word("recipient") not in ("", "all"):
        return Skip("system_or_tool")
    is_hidden = turn.within("metadata").is_set("is_visually_hidden_from_conversation")
    if is_hidden or content.word("content_type") not in _SPOKEN:
        return Skip("hidden")
    parts = filter(None, map(_words, content.array("parts") or [content.text("text")]))
    text = _LEFTOVERS.sub("", _MARKER.sub(_shown, "\n".join(parts)))
    return message(text, role, id=id, at=at, conversation=conversation, metadata=came_from(_APP))


def _words(part: object) -> str:
    if isinstance(part, dict):
        fields = Fields(part)
        is_spoken = fields.word("content_type") in ("audio_transcription", "text")
        return fields.text("text") if is_spoken else ""
    return part if isinstance(part, str) else ""


def _shown(marker: re.Match[str]) -> str:
    """The name of an entity or the label of a link. A citation shows nothing."""
    body: str = marker[1]
    sort, label = f"{body}\ue202".split("\ue202")[:2]
    if sort.endswith("entity"):
        with suppress(ValueError, RecursionError):
            match json.loads(label):
                case [_, str(name), *_] | [str(name)]:
                    return name.encode(errors="replace").decode()
                case list() | dict():
                    return ""
        return label
    return label if sort in ("url", "link_title") else ""


def _instructions(turn: Fields) -> tuple[str, str]:
    """What the user wrote about themselves, and about how to answer."""
    content = turn.within("content")
    data = turn.within("metadata").within("user_context_message_data")
    about = data.text("about_user_message") or _unfenced(content.text("user_profile"))
    wishes = data.text("about_model_message") or _unfenced(content.text("user_instructions"))
    return _PREAMBLE.sub("", about), _PREAMBLE.sub("", wishes)


def _unfenced(text: str) -> str:
    preamble, fence, rest = text.partition("```")
    is_wrapped = fence and preamble.startswith("The user provided")
    return rest.rstrip().removesuffix("```") if is_wrapped else text
