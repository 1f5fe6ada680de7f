"""From a request and a memory to arguments that a schema admits."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from datetime import datetime
from typing import Any

from inglenook.actions.arguments.choosing import LIKELY, Choices, choose
from inglenook.actions.arguments.codes import option_coded
from inglenook.actions.arguments.fields import Field, fields_of
from inglenook.actions.arguments.money import with_the_currency
from inglenook.actions.arguments.recalling import Recollection
from inglenook.actions.arguments.validity import blanks_in, make_valid, put, value_at
from inglenook.actions.arguments.values import Entry, could_be, entries
from inglenook.actions.arguments.widening import widened
from inglenook.actions.arguments.words import Source, Words
from inglenook.actions.outcomes import Arguments
from inglenook.actions.tools import Tool
from inglenook.memory import Memory
from inglenook.models import load_clerk
from inglenook.models.interfaces import Find, Form
from inglenook.records import Record, said_last

_FIELDS_IN_A_PASS = 10


def fill(memory: Memory, tool: Tool, request: str, now: datetime, *, private: bool) -> Arguments:
    fields = fields_of(tool)
    choices = _choices(memory, tool, fields, request, private=private)
    found = list(entries(tool, choices, request, now))
    values: dict[str, Any] = {}
    for entry in found:
        put(values, entry.path, entry.value)
    missing = make_valid(tool, values, fields)
    used = (it for each in found if value_at(values, each.path) is not None for it in each.records)
    return Arguments(values=values, missing=missing, used=tuple(dict.fromkeys(used)))


def fill_blanks(
    memory: Memory, tool: Tool, given: Mapping[str, Any], request: str, now: datetime
) -> tuple[dict[str, Any], list[tuple[Any, Record]]]:
    """The call's arguments with what memory adds, and each added value with its record."""
    values, blanks = deepcopy(dict(given)), {field.path for field in blanks_in(tool, given)}
    choices = _choices(memory, tool, fields_of(tool), request, private=False) if blanks else {}
    # What the request speaks of is not memory's to fill.
    spoken_of = {field.path for field, own in choices.items() if not own[0].source.record}
    added: list[Entry] = []
    for entry in entries(tool, choices, request, now):
        if entry.path in blanks - spoken_of:
            put(values, entry.path, entry.value)
            added.append(entry)
    return values, [(entry.value, record) for entry in added for record in entry.records]


def _choices(
    memory: Memory, tool: Tool, fields: Sequence[Field], request: str, *, private: bool
) -> Choices:
    recollection = Recollection(memory, tool, request)
    form = Form(tool.purpose, [field.blank for field in fields])

    def finds(asked: Sequence[Field], *, private: bool) -> Iterator[tuple[Field, Words]]:
        for group in _passes(asked):
            sources = [Source(request), *recollection.bearing_on(group, private=private)]
            places, texts = list(map(fields.index, group)), [each.text for each in sources]
            for find in load_clerk().find(form, places, texts):
                field, source = fields[find.blank], sources[find.text]
                doubt = recollection.doubt if source.record else 0
                words = _words(field, source, find._replace(odds=find.odds - doubt))
                if recollection.may_fill(field, source) and could_be(field, words):
                    yield field, words

    choices = choose(fields, finds(fields, private=private))
    # A private record outdates an older one. It is read apart, so that it can sway no value.
    doubtful = [] if private else [it for it in choices if recollection.has_newer(choices[it])]
    for field, words in finds(doubtful, private=True):
        record = words.source.record
        if record and record.private and words.odds > LIKELY and not field.is_list:
            choices[field] = [it for it in choices[field] if not _is_older(it, record)]
    return with_the_currency(fields, widened({it: own for it, own in choices.items() if own}))


def _words(field: Field, source: Source, find: Find) -> Words:
    words = Words(source, find.start, find.end, find.odds)
    if find.option is None:
        return words
    # The clerk knows few codes, but does know which words are meant to give one.
    return words._replace(option=option_coded(field, words.said) or field.options[find.option])


def _passes(fields: Sequence[Field]) -> Iterator[Sequence[Field]]:
    return (fields[at : at + _FIELDS_IN_A_PASS] for at in range(0, len(fields), _FIELDS_IN_A_PASS))


def _is_older(words: Words, record: Record) -> bool:
    return bool(words.source.record and said_last(words.source.record) <= said_last(record))
