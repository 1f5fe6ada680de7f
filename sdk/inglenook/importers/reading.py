"""All that an export holds, as entries to merge and notes of what is left out."""

from collections.abc import Iterator
from contextlib import suppress

from inglenook.errors import InputError
from inglenook.importers.decoding import Text
from inglenook.importers.fields import Fields
from inglenook.importers.files import File, Files, UnreadableError
from inglenook.importers.formats import own, reader_for
from inglenook.importers.formats.common import Context, Found
from inglenook.importers.items import Fault, Item, items_in
from inglenook.importers.report import Failure, Skip

_MOST_STRANGERS = 100  # a file that opens with more is something else
_STRANGE = "It is not a conversation, a message or a memory."


class Reading:
    """`is_an_export` is set once anything has been understood, be it an empty list."""

    def __init__(self, files: Files, user_name: str | None = None) -> None:
        self._files = files
        self._user_name = user_name
        self.is_an_export = False

    def __iter__(self) -> Iterator[Found | Failure]:
        for file in self._files:
            if isinstance(file, File):
                yield from self._read(file)
            else:
                yield file

    def _read(self, file: File) -> Iterator[Found | Failure]:
        context = Context(file.saved, self._user_name)
        strangers: list[Failure] = []
        is_known, is_blank, place = False, False, None
        try:
            for item in items_in(Text(file.stream)):
                if item.is_envelope:
                    own.check_header(Fields(item.value))
                    continue
                place = item.place
                if not item.value:
                    is_blank = True
                elif (found := _read_item(file.name, item, context)) is None:
                    strangers.append(Failure(file.name, place, _STRANGE))
                else:
                    is_known = True
                    self.is_an_export |= not (found and isinstance(found[0], Failure))
                    yield from found
                # Until an item is recognised, these may be the contents of some other file.
                if is_known:
                    yield from strangers
                    strangers.clear()
                elif len(strangers) > _MOST_STRANGERS:
                    break
        except UnreadableError as error:
            yield Failure(file.name, f"after {place}" if place else None, str(error))
            return
        if strangers or not (is_known or is_blank):
            yield Skip("other_file")
        elif not is_known:
            self.is_an_export = True


def _read_item(file: str, item: Item, context: Context) -> list[Found | Failure] | None:
    """All of the item, or only its failure. None if it is of no kind that we know."""
    value = item.value
    if isinstance(value, Fault):
        return [Failure(file, item.place, value.cause)]
    if isinstance(value, list) and isinstance(value[0], dict) and "role" in Fields(value[0]):
        value = {"messages": value}
    if not isinstance(value, dict) or not (read := reader_for(fields := Fields(value))):
        return None
    try:
        return [*read(fields, context)]
    except InputError as error:
        return [Failure(file, item.place, str(error), _conversation(fields))]


def _conversation(fields: Fields) -> str | None:
    is_one = any(key in fields for key in ("mapping", "chat_messages", "messages"))
    with suppress(InputError):
        return fields.id("conversation_id", "uuid", "id") if is_one else None
    return None
