"""Writing a mention as the value that a field wants."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage

_WANTS_A_CODE = re.compile(r"(?i)\b(?:iso|code|(?:two|three|2|3)-letter)\b")
_PLACES = 6


def writings(field: Field, mention: Mention, passage: Passage) -> Iterator[Any]:
    """The ways to write it, the best first. The first that the schema admits is taken."""
    said, value = passage.said(mention), mention.value
    if field.sort == "number":
        yield from _numbers(field, mention)
    elif field.sort == "duration":
        yield _duration(mention)
    elif field.sort in ("date", "time", "datetime"):
        yield from _moments(field, value, passage.now)
    elif mention.sort in ("currency", "language", "country"):
        asks = f"{field.name} {field.description}"
        wants_code = mention.sort == "currency" or _WANTS_A_CODE.search(asks)
        yield from (value, value.lower(), said) if wants_code else (said, value, value.upper())
    elif field.sort == "url" and "://" not in said and "format" in field.schema:
        yield f"https://{said}"
    else:
        yield from (said, said.upper(), said.lower())
        if field.sort in ("phone", "code"):
            yield re.sub(r"[ ().-]", "", said)


def _numbers(field: Field, mention: Mention) -> Iterator[float]:
    value, has, wants = mention.value, mention.measure, field.measure
    if has and wants and has.size and wants.size and has.dimension == wants.dimension:
        value = value * has.size / wants.size
    elif (
        has
        and has.dimension == "money"
        and re.search(r"(?i)\b(?:cents|pence)\b", field.name + " " + field.description)
    ):
        value *= 100
    elif has and has.dimension == "percent" and field.schema.get("maximum") == 1:
        value /= 100
    value = round(value, _PLACES)
    yield int(value) if value == int(value) else value


def _duration(mention: Mention) -> str:
    seconds = round(mention.value * ((mention.measure and mention.measure.size) or 1))
    length = timedelta(seconds=seconds)
    parts = (length.seconds // 3600, length.seconds // 60 % 60, length.seconds % 60)
    clock = "".join(f"{count}{unit}" for count, unit in zip(parts, "HMS", strict=True) if count)
    return f"P{f'{length.days}D' if length.days or not clock else ''}{clock and f'T{clock}'}"


def _moments(field: Field, value: date | time, now: datetime) -> Iterator[str]:
    if isinstance(value, datetime) and field.sort != "datetime":
        value = value.date() if field.sort == "date" else value.time()
    if isinstance(value, datetime):
        value = value if value.tzinfo else _in_zone_of(value, now)
        yield from (value.isoformat(), f"{value:%Y-%m-%dT%H:%M:%S}", f"{value:%Y-%m-%dT%H:%M}")
        yield f"{value:%Y-%m-%d %H:%M}"
    elif isinstance(value, time):
        if "format" not in field.schema:
            yield f"{value:%H:%M}"
        yield f"{value:%H:%M:%S}"
    else:
        for name, layout in (("DD/MM/YYYY", "%d/%m/%Y"), ("MM/DD/YYYY", "%m/%d/%Y")):
            if name in field.description.upper():
                yield value.strftime(layout)
        yield value.isoformat()


def _in_zone_of(moment: datetime, now: datetime) -> datetime:
    """The local zone's offset on that day may differ from today's."""
    is_local = now.tzinfo == now.astimezone().tzinfo
    return moment.astimezone() if is_local else moment.replace(tzinfo=now.tzinfo)
