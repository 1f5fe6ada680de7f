"""From the parts of a mention to days on the calendar. `mentions` says which reading applies."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from inglenook.detect.dates.days import Days, easter, lasting, nearest, shifted, whole
from inglenook.detect.dates.lengths import length_of

Parts = dict[str, str]
Reading = Callable[[Parts, date, bool], Days]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
FEASTS: dict[str, Callable[[int], Days]] = {
    "christmas eve": lambda year: lasting(date(year, 12, 24)),
    "christmas day": lambda year: lasting(date(year, 12, 25)),
    "boxing day": lambda year: lasting(date(year, 12, 26)),
    "christmas": lambda year: lasting(date(year, 12, 24), 3),
    "xmas": lambda year: lasting(date(year, 12, 24), 3),
    "new year's eve": lambda year: lasting(date(year, 12, 31)),
    "new year's day": lambda year: lasting(date(year, 1, 1)),
    "new year's": lambda year: lasting(date(year - 1, 12, 31), 2),
    "new year": lambda year: lasting(date(year - 1, 12, 31), 2),
    "valentine's day": lambda year: lasting(date(year, 2, 14)),
    "halloween": lambda year: lasting(date(year, 10, 31)),
    "easter": lambda year: lasting(easter(year) - timedelta(2), 4),
    "thanksgiving": lambda year: lasting(
        date(year, 11, 22 + (3 - date(year, 11, 22).weekday()) % 7)
    ),
}
_STEPS = {"last": -1, "past": -1, "next": 1}


def _chosen(
    turns: Iterator[Days], parts: Parts, today: date, ahead: bool, *, current: bool
) -> Days:
    which = parts.get("which")
    if which in _STEPS:
        return nearest(turns, today, ahead=which == "next", current=False)
    return nearest(turns, today, ahead=ahead or which == "coming", current=current or bool(which))


def _possible(turn: Callable[[int], Days], numbers: range) -> Iterator[Days]:
    for number in numbers:
        with suppress(ValueError):  # not every year has a 29 February
            yield turn(number)


def _days_of(parts: Parts, month: date) -> Days:
    first = month.replace(day=int(parts["day"]))
    last = month.replace(day=int(parts.get("to", first.day)))
    # "From the 28th to the 3rd of May" begins in April.
    return Days(first if first <= last else shifted(first, -1, "month"), lasting(last).end)


def yearly(parts: Parts, today: date, ahead: bool) -> Days:
    def turn(year: int) -> Days:
        if "feast" in parts:
            return FEASTS[parts["feast"]](year)
        if "season" in parts:
            return lasting(date(year, SEASONS[parts["season"]], 1), 3, "month")
        month = date(year, _MONTHS.index(parts["month"][:3]) + 1, 1)
        return _days_of(parts, month) if "day" in parts else whole("month", month)

    if "year" in parts:
        return turn(int(parts["year"]))
    if "which_year" in parts:
        return turn(today.year + _STEPS.get(parts["which_year"], 0))
    turns = _possible(turn, range(today.year - 8, today.year + 9))
    return _chosen(turns, parts, today, ahead, current=True)


def monthly(parts: Parts, today: date, ahead: bool) -> Days:
    def turn(step: int) -> Days:
        return _days_of(parts, shifted(today, step, "month"))

    if "which" in parts:
        return turn(_STEPS.get(parts["which"], 0))
    return nearest(_possible(turn, range(-2, 3)), today, ahead=ahead, current=True)


def weekly(parts: Parts, today: date, ahead: bool) -> Days:
    weekend = parts["weekday"] == "weekend"
    offset = 5 if weekend else _WEEKDAYS.index(parts["weekday"][:3])

    def turn(step: int) -> Days:
        return lasting(whole("week", today).start + timedelta(7 * step + offset), 1 + weekend)

    if "which_week" in parts:
        return turn(_STEPS.get(parts["which_week"], 0))
    if weekend and parts.get("which") == "next":
        return turn(1)
    # On a Friday, "on Friday" is not today.
    return _chosen(map(turn, (-1, 0, 1)), parts, today, ahead, current=weekend)


def after_weekday(parts: Parts, today: date, ahead: bool) -> Days:
    return lasting(shifted(weekly(parts, today, True).start, *length_of(parts)))


def written(parts: Parts, today: date, ahead: bool) -> Days:
    year, month = int(parts["year"]), int(parts["mm"])
    if "dd" not in parts:
        return whole("month", date(year, month, 1))
    return lasting(date(year, month, int(parts["dd"])))


def slashed(parts: Parts, today: date, ahead: bool) -> Days:
    month, day = sorted((int(parts["one"]), int(parts["other"])))
    if month != day <= 12:
        raise ValueError("The day and the month could be either way round.")
    return lasting(date(int(parts["year"]), month, day))


def year_or_decade(parts: Parts, today: date, ahead: bool) -> Days:
    return lasting(date(int(parts["year"]), 1, 1), 10 if "decade" in parts else 1, "year")


def stepped(unit: str | None = None, step: int | None = None) -> Reading:
    def reading(parts: Parts, today: date, ahead: bool) -> Days:
        named = unit or parts["unit"]
        steps = _STEPS.get(parts.get("which", ""), 0) if step is None else step
        return whole(named, shifted(today, steps, named))

    return reading


def counted(sign: int) -> Reading:
    def reading(parts: Parts, today: date, ahead: bool) -> Days:
        count, unit = length_of(parts)
        finer = "month" if count % 1 and unit == "year" else unit
        return whole(finer, shifted(today, sign * count, unit))

    return reading


def stretch(parts: Parts, today: date, ahead: bool) -> Days:
    count, unit = length_of(parts)
    if parts.get("which") in ("last", "past"):
        return Days(shifted(today, -count, unit), lasting(today).end)
    return Days(today, lasting(shifted(today, count, unit)).end)
