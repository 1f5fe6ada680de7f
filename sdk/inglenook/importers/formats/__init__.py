"""One reader for each kind of item, and telling by its keys which kind an item is."""

from collections.abc import Callable, Iterable

from inglenook.importers.fields import Fields
from inglenook.importers.formats import chatgpt, claude, mem0, messages, own
from inglenook.importers.formats.common import Context, Found

Reader = Callable[[Fields, Context], Iterable[Found]]

# An item is of the first kind that it has all the keys of.
_READERS: list[tuple[tuple[str, ...], Reader]] = [
    (("mapping",), chatgpt.conversation),
    (("current_node",), chatgpt.conversation),
    (("chat_messages",), claude.conversation),
    (("conversations_memory",), claude.memories),
    (("memory_files", "account_uuid"), claude.memories),
    (("kind", "text", "at"), own.record),
    (("messages",), messages.conversation),
    (("memory",), mem0.memory),
    (("content", "state", "id"), mem0.memory),
    (("role", "content"), messages.loose),
    (("role", "tool_calls"), messages.loose),
    (("role", "text"), messages.loose),
]


def reader_for(item: Fields) -> Reader | None:
    return next((read for keys, read in _READERS if all(key in item for key in keys)), None)
