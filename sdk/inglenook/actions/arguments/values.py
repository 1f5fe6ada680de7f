"""Writing the chosen words as the values that their fields want."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from inglenook.actions.arguments.choosing import Choices
from inglenook.actions.arguments.codes import codes_for, takes_only_a_code, wants_a_code
from inglenook.actions.arguments.fields import MOMENTS, Field, Path
from inglenook.actions.arguments.moments import Calendar
from inglenook.actions.arguments.quantities import as_duration, as_number, is_a_number_for
from inglenook.actions.arguments.words import Words
from inglenook.actions.tools import Tool
from inglenook.models.clerk.names import spoken
from inglenook.records import Record

_QUOTED = re.compile(r"\"([^\"]+)\"|“([^”]+)”|`([^`]+)`|(?<!\w)['‘]((?:[^'’]|\b['’]\b)+)['’](?!\w)")
_NAMES_AN_EMAIL = re.compile(r"\be ?mail(?: address)?\Z")
_AN_EMAIL = re.compile(r"[^\s/:]+@[^\s/]+")
_PART_OF_A_NAME = re.compile(r"(?i)\b(?:(first|given|fore)|last|family|sur) ?name\b")
_CAPITALISED = re.compile(r"(?:\b[A-Z][\w'’-]+ )*\b[A-Z][\w'’-]+")
_UNBROKEN = re.compile(r"\w[^\s\"<>,;]*[\w/]")
_BETWEEN_ITEMS = re.compile(r"[,;&+]|\b(?:and|plus|then|also)\b")


class Entry(NamedTuple):
    path: Path
    value: Any
    records: list[Record]


class _Written(NamedTuple):
    field: Field
    words: Words
    value: Any


def entries(tool: Tool, choices: Choices, request: str, now: datetime) -> Iterator[Entry]:
    """Only those that the schema admits."""
    calendar = Calendar(choices, f"{tool.purpose} {request}", now)

    def written(field: Field) -> Iterator[_Written]:
        for words in choices[field] if field.is_list else choices[field][:1]:
            ways = _ways(field, words, calendar)
            value = next((it for it in ways if not tool.errors(it, field.schema)), None)
            yield from [_Written(field, words, value)] * (value is not None)

    for path, fields in groupby(choices, lambda field: field.path):
        if not (found := [each for field in fields for each in written(field)]):
            continue
        field, _, value = found[0]
        if field.part:
            value = _items(found)
        elif field.is_list:
            value = list(dict.fromkeys(each.value for each in found))
        sources = [it.words for it in found] if field.is_list else calendar.behind(field)
        if not tool.errors(value, field.whole):
            yield Entry(path, value, [it.source.record for it in sources if it.source.record])


def could_be(field: Field, words: Words) -> bool:
    """By its shape alone: "38 min" is no distance, and "Ann" no address to write to."""
    if field.kind in ("integer", "number"):
        return is_a_number_for(field, words)
    if field.kind == "email" or _NAMES_AN_EMAIL.search(field.name):
        return "@" in words.said
    return field.kind != "url" or not _AN_EMAIL.fullmatch(words.said)


def _ways(field: Field, words: Words, calendar: Calendar) -> Iterator[Any]:
    """To write it, the best first."""
    if words.option is not None:
        yield words.option
    elif field.kind in ("integer", "number"):
        yield from as_number(field, words)
    elif field.kind == "duration":
        yield from as_duration(words)
    elif field.kind in MOMENTS:
        yield from calendar.written(field, words)
    elif part := _part_of_a_name(field, words):
        yield part
    else:
        is_one_word = field.kind in ("email", "url")
        yield from _strings(field, _whole_word(words) if is_one_word else _whole_quotation(words))


def _strings(field: Field, said: str) -> Iterator[str]:
    codes = [way for code in codes_for(said, field) for way in (code, code.swapcase())]
    if field.options:
        named = {spoken(each) for each in (said, *codes)}
        yield from (each for each in field.options if spoken(str(each)) in named)
    elif field.kind == "url":
        yield said if "://" in said else f"https://{said}"
    elif takes_only_a_code(field, said):
        yield from codes
    elif field.kind != "email" or "@" in said:
        yield from codes if wants_a_code(field) else ()
        yield from (said, *codes, said.upper(), said.lower())
        yield from [re.sub(r"[ ().-]", "", said)] * bool(re.search(r"\d", said))


def _part_of_a_name(field: Field, words: Words) -> str | None:
    """Of a whole name in two words, unless the text says that both are a surname, or the like."""
    wanted, text = _PART_OF_A_NAME.search(field.name), words.source.text
    if not wanted or words.said.count(" ") != 1 or _PART_OF_A_NAME.search(text):
        return None
    is_whole = (words.start, words.end) in (each.span() for each in _CAPITALISED.finditer(text, 1))
    return words.said.split(" ")[0 if wanted[1] else 1] if is_whole else None


def _whole_word(words: Words) -> str:
    whole = (it[0] for it in _UNBROKEN.finditer(words.source.text) if it.end() > words.start)
    found = next(whole, "")
    return found if words.said in found and not re.match(r"\w+[:=](?!/)", found) else words.said


def _whole_quotation(words: Words) -> str:
    """Words that are a quotation but for its punctuation are that quotation."""
    for match in _QUOTED.finditer(words.source.text):
        quotation = match[match.lastindex or 0]
        is_here = match.start() < words.end and words.start < match.end()
        if is_here and spoken(quotation) == spoken(words.said):
            return quotation
    return words.said


def _items(found: Sequence[_Written]) -> list[dict[str, Any]]:
    """An item ends before one of its parts comes again: at the last comma or "and", if any."""
    ordered = sorted(found, key=lambda it: (it.words.source.text, it.words.start))
    items: list[list[_Written]] = [[]]
    for each in ordered:
        item = items[-1]
        again = next((n for n, it in enumerate(item) if it.field is each.field), None)
        item.append(each)
        if again is not None:
            gaps = list(enumerate(pairwise(item[again:]), again + 1))
            cut = max((n for n, pair in gaps if _are_apart(*pair)), default=len(item) - 1)
            items[-1:] = [item[:cut], item[cut:]]
    return [{each.field.part: each.value for each in item} for item in items]


def _are_apart(first: _Written, second: _Written) -> bool:
    between = first.words.source.text[first.words.end : second.words.start]
    return first.words.source != second.words.source or bool(_BETWEEN_ITEMS.search(between))
