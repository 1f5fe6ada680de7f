"""Our own export, both ways. docs/importing.md defines it."""

from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from inglenook import checks
from inglenook.errors import InputError
from inglenook.importers.fields import Fields
from inglenook.importers.files import UnreadableError
from inglenook.importers.formats.common import Context, Found, derived_id
from inglenook.learning.feedback import FEEDBACK
from inglenook.records import Record
from inglenook.vault.record_rows import TIMES
from inglenook.vault.transfer import Entry, Standing

FORMAT = 1

_NAMES = [field.name for field in (*fields(Record), *fields(Standing))]


def as_json(entry: Entry) -> dict[str, Any]:
    parts = (entry.record, entry.standing or Standing())
    values = {field.name: getattr(part, field.name) for part in parts for field in fields(part)}
    return values | {name: values[name].isoformat() for name in TIMES if values[name]}


def check_header(header: Fields) -> None:
    if header.get("inglenook") not in (None, FORMAT, str(FORMAT)):
        raise UnreadableError("It was exported by a newer version of Inglenook: upgrade it.")


def record(item: Fields, context: Context) -> Iterator[Found]:
    values = {name: value for name in _NAMES if (value := item.get(name)) is not None}
    values |= {name: _moment(item, name) for name in TIMES if name in values}
    values |= {name: item.word(name) for name in ("kind", "status", "role") if name in values}
    values["metadata"] = checks.metadata(values.get("metadata"))
    values["id"] = item.id("id") or derived_id(values.get("at"), item.text("text"))
    try:
        read, standing = _validator().validate_python((values, values))
    except ValidationError as error:
        raise InputError(f"`{error.errors()[0]['loc'][1]}` is missing or wrong.") from None
    _check(read, standing)
    if read.status == "expired":  # which a store works out, and never holds
        read = replace(read, status="current", expires=read.expires or read.at)
    yield Entry(read, standing)


@cache
def _validator() -> TypeAdapter[tuple[Record, Standing]]:
    return TypeAdapter(tuple[Record, Standing])


def _moment(item: Fields, name: str) -> datetime | None:
    """Unlike other apps' times, ours keep even an offset of zero, and may be of any year."""
    try:
        moment = checks.moment(item.get(name))
        moment.timestamp()
    except (InputError, OverflowError):
        return item.time(name)
    return moment


def _check(read: Record, standing: Standing) -> None:
    """All that the rest of the product takes for granted of a record."""
    checks.text(read.text, "`text`")
    checks.fraction(read.confidence, "`confidence`")
    for label in filter(None, (read.subject, read.conversation, read.role, *standing.names)):
        checks.label(label, "A name")
    if (read.kind == "message") != bool(read.role and read.conversation):
        raise InputError("A message, and nothing else, has a `role` and a `conversation`.")
    if read.role == FEEDBACK and not {"feedback", "answer"} <= read.metadata.keys():
        raise InputError("Feedback names its signal and its answer in `metadata`.")
    if read.origin == "derived" and not standing.version_of:
        raise InputError("Summaries are not imported: `learn` makes them again.")
    if read.id in (standing.version_of, read.replaced_by, *read.sources, *read.conflicts):
        raise InputError("It is linked to itself.")
