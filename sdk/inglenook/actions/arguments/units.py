"""What a number counts, and what a field wants counted."""

import re
from typing import NamedTuple

from inglenook.actions.arguments.codes import CURRENCIES
from inglenook.tailor.style.measures import UNITS
from inglenook.tailor.style.prose import any_of


class Measure(NamedTuple):
    """`size` is None where the unit is left open, and then nothing is converted."""

    dimension: str
    size: float | None = None


_SECONDS = {
    "milliseconds?|millis|ms": 0.001,
    "seconds?|secs?": 1,
    "minutes?|mins?": 60,
    "hours?|hrs?|h": 3600,
    "days?|nights?": 86_400,
    "weeks?": 604_800,
    "fortnights?": 1_209_600,
}
_PEOPLE = "people|persons?|guests?|passengers?|travell?ers?|diners?|adults?|attendees?|pax|of us"
_SPELLED = [
    *((spelled, Measure("time", size)) for spelled, size in _SECONDS.items()),
    ("years?[ -]old", Measure("age")),
    ("months?", Measure("calendar", 1)),
    ("years?", Measure("calendar", 12)),
    (r"degrees?(?: (?:celsius|fahrenheit))?|°[cf]?|celsius|fahrenheit", Measure("temperature")),
    ("%|per ?cent", Measure("percent")),
    *((spelled, Measure("money")) for spelled in CURRENCIES.values()),
    *(
        (
            each.spelled,
            Measure(
                "length" if each.ladder in ("km", "miles", "m", "inches") else each.dimension,
                each.size,
            ),
        )
        for each in UNITS
    ),
    (_PEOPLE, Measure("people")),
]
_UNITS = [(re.compile(rf"(?i)[ -]?(?:{spelled})(?!\w)"), each) for spelled, each in _SPELLED]
_NAMED_IN_A_FIELD = [(any_of(spelled), each) for spelled, each in _SPELLED if each.size]
_ASKED_FOR = {
    "money": any_of("price|amount|cost|budget|salary|fee|rent|pay|tip|total|fare|spend|value"),
    "percent": any_of("percent(?:age)?|pct|brightness|volume|discount"),
    "temperature": any_of("temp|temperature|degrees"),
    "age": any_of("age"),
    "people": any_of(_PEOPLE, "party|servings?|seats?|covers|headcount|capacity|portions?"),
    "time": any_of("duration|timeout|delay|interval"),
    "length": any_of("distance|radius|height|width"),
    "weight": any_of("weight"),
}


def measure_at(text: str, position: int) -> tuple[Measure, int] | None:
    """The unit that follows a number, and where it ends."""
    found = ((each, match.end()) for unit, each in _UNITS if (match := unit.match(text, position)))
    return next(found, None)


def measure_of_field(name: str, description: str) -> Measure | None:
    # In "price per night" the night is no unit, nor "min" in "min price".
    name, description = (re.sub(r"\bper \w+|\Amin\b|\bmin\.", "", it) for it in (name, description))
    if re.search(r"\bpercent", name):
        return Measure("percent")
    for text in (name, description):
        asked = next((each for each, cue in _ASKED_FOR.items() if cue.search(text)), None)
        for said in (text, description) if asked else (text,):
            for unit, measure in _NAMED_IN_A_FIELD:
                if unit.search(said) and asked in (None, measure.dimension):
                    return measure
        if asked:
            return Measure(asked)
    return None
