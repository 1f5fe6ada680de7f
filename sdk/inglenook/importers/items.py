"""The conversations, messages or memories of a JSON file, built one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from sys import getsizeof
from typing import Any

from inglenook.importers.decoding import MAX_LINE_CHARS, Event, Text, events_in, in_chunks
from inglenook.importers.files import UnreadableError

MAX_ITEM_BYTES = 100 * 10**6
MAX_DEPTH = 100
_HOPELESS_DEPTH = 1_000_000
_CONTAINER_BYTES, _SLOT_BYTES = 200, 32

_LISTS = ("conversations", "memories", "records", "results", "data")
_ITEM_KEYS = ("mapping", "chat_messages", "messages", "role", "memory")
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_TOO_DEEP = f"It is nested deeper than {MAX_DEPTH} levels."
_LONG_LINE = f"It is over the limit of {MAX_LINE_CHARS // 10**6} MB for a line."
_TOO_LARGE = f"It is over the limit of {MAX_ITEM_BYTES // 10**6} MB in memory."


@dataclass(frozen=True, slots=True)
class Fault:
    """Stands for a value that was passed over."""

    cause: str


@dataclass(frozen=True, slots=True)
class Item:
    """An envelope is what surrounds a list of items. An empty list is one item of None."""

    place: str
    value: Any
    is_envelope: bool = False


def items_in(text: Text) -> Iterator[Item]:
    if text.is_lines:
        return _by_line(text)
    return _in_document(events_in(text.chunks())) if text.is_json else iter(())


def _by_line(text: Text) -> Iterator[Item]:
    for number, line in enumerate(text.lines(), start=1):
        if line is None:
            yield Item(f"line {number}", Fault(_LONG_LINE))
        elif line := line.strip("\ufeff, \t\n"):
            events = events_in(in_chunks(line))
            try:
                values = [_value(first, events) for first in _some(events)]
            except UnreadableError as error:
                values = [Fault(str(error))]
            yield from (Item(f"line {number}", value) for value in values)


def _some(events: Iterator[Event]) -> Iterator[Event]:
    """Two files joined with no line end leave two values on a line."""
    for number, first in enumerate(events):
        if number == 2:
            raise UnreadableError("It holds several JSON values.")
        yield first


def _in_document(events: Iterator[Event]) -> Iterator[Item]:
    places = map("item {}".format, count(1))
    for first in events:
        if first[0] == "start_array":
            yield from _elements(events, places)
        elif first[0] == "start_map":
            yield from _object(events, places)
        else:
            yield Item(next(places), first[1])


def _elements(events: Iterator[Event], places: Iterator[str]) -> Iterator[Item]:
    is_empty = True
    while (first := next(events))[0] != "end_array":
        is_empty = False
        yield Item(next(places), _value(first, events))
    if is_empty:
        yield Item("", None)


def _object(events: Iterator[Event], places: Iterator[str]) -> Iterator[Item]:
    """An item, or an envelope: which, shows only once one of `_LISTS` turns up."""
    fields: dict[str, Any] = {}
    room, fault, is_envelope = MAX_ITEM_BYTES, None, False
    while (key := next(events)[1]) is not None:
        first = next(events)
        if first[0] == "start_array" and key.casefold() in _LISTS and not _is_an_item(fields):
            yield Item("the header", fields, is_envelope=True)
            yield from _elements(events, places)
            is_envelope = True
            continue
        value, room = _build(first, events, room - getsizeof(key) - _SLOT_BYTES)
        if isinstance(value, Fault):
            fault = value
        else:
            fields[key] = value
    if not is_envelope or _is_an_item(fields):
        yield Item(next(places), fault or fields)


def _is_an_item(fields: dict[str, Any]) -> bool:
    return any(key in fields for key in _ITEM_KEYS)


def _value(first: Event, events: Iterator[Event]) -> Any:
    return _build(first, events, MAX_ITEM_BYTES)[0]


def _build(first: Event, events: Iterator[Event], room: int) -> tuple[Any, int]:
    """The value that opens with `first`, or a `Fault`; and how many bytes of `room` are left."""
    top: list[Any] = []
    open_ones: list[Any] = [top]
    inner, key, (event, value) = open_ones[0], "", first
    while True:
        step = _STEPS.get(event, 0)
        if step < 0:
            open_ones.pop()
            inner = open_ones[-1]
        elif event == "map_key":
            key = value
            room -= getsizeof(key)
        else:
            if step:
                value = {} if event == "start_map" else []
            elif type(value) is Decimal:
                value = float(value)
            if type(inner) is dict:
                inner[key] = value
            else:
                inner.append(value)
            room -= _CONTAINER_BYTES if step else getsizeof(value) + _SLOT_BYTES
            if step:
                open_ones.append(inner := value)
            if room < 0 or len(open_ones) > MAX_DEPTH + 1:
                _pass_over(events, len(open_ones) - 1)
                return Fault(_TOO_LARGE if room < 0 else _TOO_DEEP), room
        if inner is top:
            return top[0], room
        event, value = next(events)


def _pass_over(events: Iterator[Event], depth: int) -> None:
    while depth:
        depth += _STEPS.get(next(events)[0], 0)
        if depth > _HOPELESS_DEPTH:
            raise UnreadableError(_TOO_DEEP)
