"""The time zone that follows a time of day."""

import re
from collections.abc import Iterable
from datetime import timedelta, timezone, tzinfo

from dateutil.tz import gettz

# People write "PST" in summer too, so a name stands for its place and not for an offset.
_PLACES = {
    "e[sd]?t|eastern": "America/New_York",
    "c[sd]?t|central(?! europe)": "America/Chicago",
    "m[sd]?t|mountain": "America/Denver",
    "p[sd]?t|pacific": "America/Los_Angeles",
    "bst|uk time": "Europe/London",
    r"ces?t|central europe\w*": "Europe/Paris",
    "ees?t": "Europe/Athens",
    "ist": "Asia/Kolkata",
    "sgt": "Asia/Singapore",
    "jst": "Asia/Tokyo",
    "ae[sd]?t": "Australia/Sydney",
}
_AREAS = ("Europe", "America", "Asia", "Africa", "Australia", "Pacific")
_A_CLOCK = r"(?:\d|(?<![a-z])[ap]\.?m\.?|noon|midnight|clock) \(?"
_OFFSET = r"(?:utc|gmt)(?: ?(?P<sign>[-+])(?P<hours>1[0-4]|0?\d):?(?P<minutes>[0-5]\d)?)?"
_NAME = rf"(?P<name>{'|'.join(_PLACES)})(?! (?:station|park|st|street|road|avenue))"
_STATED = re.compile(rf"{_A_CLOCK}(?:{_OFFSET}|{_NAME}|(?P<city>[a-z]+(?: [a-z]+)?) time)\b")


def zone_after(lowered: str, start: int) -> tzinfo | None:
    """The next that is stated, since in "3 to 4pm UTC" it holds for both."""
    if not (match := _STATED.search(lowered, start)):
        return None
    if name := match["name"]:
        return _first_known(_PLACES[it] for it in _PLACES if re.fullmatch(it, name))
    if city := match["city"]:
        return _first_known(f"{area}/{city.title().replace(' ', '_')}" for area in _AREAS)
    offset = timedelta(hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0))
    return timezone(-offset if match["sign"] == "-" else offset)


def _first_known(places: Iterable[str]) -> tzinfo | None:
    return next(filter(None, map(gettz, places)), None)
