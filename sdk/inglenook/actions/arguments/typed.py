"""Giving numbers, days, times and addresses to the fields that they belong to."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from inglenook.actions.arguments.fields import MOMENTS, SHAPED, Field, Role
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage, stem
from inglenook.actions.arguments.phrases import ASKING
from inglenook.detect.words import WORD, words

ENOUGH = 1.0
SORTS = ("number", "duration", *MOMENTS, *SHAPED)

_TAKES = {
    "number": ("number",),
    "duration": ("number",),
    "date": ("date", "datetime"),
    "time": ("time", "hour", "datetime", "soon"),
    "datetime": ("datetime", "soon"),
    "email": ("email",),
    "phone": ("phone",),
    "url": ("url", "path"),  # "docs.rs" looks like a file
}
_OPPOSITE: dict[Role, Role] = {"from": "to", "to": "from", "min": "max", "max": "min"}
_SAME_THING = [
    set(map(stem, group.split()))
    for group in (
        "child children kid",
        "bag luggage suitcase",
        "bedroom bed",
        "star rating",
        "width wide",
        "height tall high",
        "last surname",
        "assignee assign",
        "tag tagged label",
    )
]
_ASKING = frozenset(map(stem, ASKING))
_ORDINALS = words("first second third fourth fifth sixth seventh eighth ninth tenth")
_COUNTS = re.compile(r"\b(?:quantity|qty|count|limit|number|num|how many|results|top|n)\b")
_OF_A_PARTY = re.compile(r"(?i)\b(?:for|party of|group of|family of|serves|feeds?) \Z")
_ONLY_THE_USER = re.compile(r"(?i)\b(?:just (?:for )?(?:me|myself)|only me|by myself|alone|solo)\b")
_A_COUPLE = re.compile(r"(?i)\bfor (?:me and my \w+(?<!s)|my \w+(?<!s) and (?:me|i))\b(?! and|,)")


def fill_typed(form: Form, passage: Passage) -> None:
    fields = form.open(*SORTS)
    mentions = [*passage.typed, *_ends_of_periods(fields, passage), *_days_with_times(passage)]
    scored = [
        (score, field, mention)
        for field in fields
        for mention in mentions
        if (score := fit(field, mention, passage)) is not None and not mention.overlaps(form.spent)
    ]
    # Where nothing else decides, values come in the order of their fields.
    scored.sort(key=lambda each: (-each[0], fields.index(each[1]), each[2].start))
    taken: list[Mention] = []
    for score, field, mention in scored:
        # One stamp may serve a date and a time, and one day both a start and an end.
        rivals = [it for it in taken if it.sort != "datetime" or field.sort == "datetime"]
        is_open = field in form.open() or (field.is_list and field in form.values)
        if score >= ENOUGH and is_open and not mention.overlaps(rivals):
            form.take(field, mention, passage)
            taken.append(mention)
    _derive(form, passage)


def fit(field: Field, mention: Mention, passage: Passage) -> float | None:
    """How well it suits the field by its sort and the words around it. None if it cannot."""
    if mention.sort not in _TAKES[field.sort]:
        return None
    base = _fit_of_a_number(field, mention, passage) if mention.sort == "number" else ENOUGH
    if mention.sort == "path":
        base = (
            None
            if re.search(r"\A[~./]|\\", passage.said(mention))
            else 0.5 + 0.5 * ("site" in field.name)
        )
    if base is None:
        return None
    return (
        base
        + role_fit(field, mention, passage)
        + naming(field, mention, passage)
        + 0.6 * field.is_required
    )


def role_fit(field: Field, mention: Mention, passage: Passage) -> float:
    roles = passage.roles(mention)
    if field.role is None:
        return -0.3 if roles & {"min", "max"} and not roles & {"from", "to"} else 0
    if field.role in roles:
        return 1.5
    if _OPPOSITE.get(field.role) in roles:
        return -2.5
    return -0.1 if field.role in ("to", "min") else 0


def naming(field: Field, mention: Mention, passage: Passage) -> float:
    """Whether the field is named beside it."""
    before = passage.stems_before(mention, 4)
    after = passage.stems_after(mention, 2)
    own = list(map(stem, WORD.findall(passage.said(mention))[1:])) if mention.measure else []
    labels_the_next = re.match(r" \w+ \d", passage.after(mention)) and any(before[:1])
    after = (
        []
        if after[:1] == [""]
        or (labels_the_next and not mention.measure and before[0] not in _ASKING)
        else after
    )
    names = field.words.union(*(group for group in _SAME_THING if group & field.words))
    is_in_a_list = field.is_list and field.name in passage.before(mention).lower().split()[-6:]
    near = [
        *(2.5 for each in [*own, *after[:1]] if each in names),
        *(1.5 for each in after[1:] if each in names),
        *(2 - 0.4 * place for place, each in enumerate(before) if each in names),
        *(0.7 for each in [*own, *after, *before[:2]] if each in field.hints),
        2.0 * is_in_a_list,
    ]
    return max(near)


def _fit_of_a_number(field: Field, mention: Mention, passage: Passage) -> float | None:
    has = mention.measure and mention.measure.dimension
    wants = "time" if field.sort == "duration" else field.measure and field.measure.dimension
    counts = _COUNTS.search(f"{field.name} {field.description.lower()}")
    if has and wants:
        return 2 if has == wants else None
    if not has and re.match(r"[x×]\d", passage.after(mention)):
        return 2 if "width" in field.name else None
    if not has and re.search(r"\d[x×]\Z", passage.before(mention)):
        return 2 if "height" in field.name else None
    if has:
        return 0.5 if has == "people" and (counts or "ticket" in field.name) else -0.3
    noun = passage.stems_after(mention, 1)
    counts_something = bool(noun and noun[0])
    if wants == "people" and _OF_A_PARTY.search(passage.before(mention)):
        return 1.6
    if counts and not wants:
        return 1.1 if counts_something else 0.5
    if field.name == "year":
        return 1.5 if 1900 <= mention.value <= 2100 else 0
    return -0.3 if counts_something and wants else 0.45


def _ends_of_periods(fields: list[Field], passage: Passage) -> Iterator[Mention]:
    """A range of days gives a start anywhere. "Next week" does only where an end is wanted too."""
    roles = {field.role for field in fields if field.sort == "date"}
    for mention in passage.typed:
        if mention.sort == "period":
            is_exact = re.search(r"\d\w* ?(?:-|–|to|and) ?(?:the )?\d", passage.said(mention))
            if is_exact or {"from", "to"} <= roles:
                yield Mention(mention.start, mention.start + 1, "date", mention.value[0])
                yield Mention(mention.end - 1, mention.end, "date", mention.value[1])


def _days_with_times(passage: Passage) -> Iterator[Mention]:
    """Each time with the nearest day. A time alone is the next such; a day alone has no time."""
    days = [each for each in passage.typed if each.sort == "date"]
    is_vague = any(each.sort == "period" for each in passage.typed)
    for clock in (each for each in passage.typed if each.sort in ("time", "hour")):
        if days:
            day = min(
                days, key=lambda it: min(abs(it.start - clock.end), abs(clock.start - it.end) - 1)
            ).value
        elif is_vague:
            continue
        else:
            day = passage.now.date() + timedelta(clock.value < passage.now.time())
        yield clock._replace(sort="datetime", value=datetime.combine(day, clock.value))


def _derive(form: Form, passage: Passage) -> None:
    """What follows by arithmetic: an end from a length, a length from an end, a count of none."""
    moments = [it for it in form.spent if isinstance(it.value, date | time)]
    lengths = [it for it in passage.typed if it.measure and it.measure.dimension == "time"]
    for field in form.open(*MOMENTS):
        starts = [
            it for it in moments if it.sort.replace("hour", "time") in (field.sort, "datetime")
        ]
        spare = [it for it in lengths if not it.overlaps(form.spent)]
        if field.role == "to" and len(starts) == len(spare) == 1 and spare[0].measure:
            _put_end(form, field, starts[0], spare[0], passage)
    days = [each for each in passage.typed if each.sort == "date"]
    for field in form.open("date"):
        is_one_day = len(days) == 1 and not (lengths or passage.roles(days[0]))
        if is_one_day and field.is_required and field.name in ("end date", "end day"):
            form.take(field, days[0], passage)
    bounds = [it.value for it in passage.typed if it.sort == "date"]
    bounds = next(
        (it.value for it in passage.typed if it.sort == "period" and it.overlaps(form.spent)),
        bounds,
    )
    clocks = [datetime.combine(date.min, it.value) for it in passage.typed if it.sort == "time"]
    for field in form.open("number"):
        found = None
        if field.measure and field.measure.dimension == "time" and field.measure.size:
            pair = bounds if field.measure.size >= 86_400 else clocks
            if len(pair) == 2 and pair[0] < pair[1]:
                found = (pair[1] - pair[0]).total_seconds() / field.measure.size
        elif field.measure and field.measure.dimension == "people":
            found = (
                2
                if _A_COUPLE.search(passage.text)
                else 1
                if _ONLY_THE_USER.search(passage.text)
                else None
            )
        else:
            found = _without_figures(field, passage)
        if found is not None:
            form.take(field, Mention(0, 0, "number", found), passage)
    form.spent += [
        it
        for it in passage.typed
        if it.sort == "date" and any(m.sort == "datetime" for m in moments)
    ]


def _put_end(form: Form, field: Field, start: Mention, length: Mention, passage: Passage) -> None:
    seconds = length.value * ((length.measure and length.measure.size) or 0)
    if field.sort == "date" and seconds < 86_400:
        return
    begins = start.value
    if isinstance(begins, time):
        begins = datetime.combine(passage.now.date(), begins)
    try:
        form.take(field, length._replace(value=begins + timedelta(seconds=seconds)), passage)
    except OverflowError:
        form.refused.add(field)


def _without_figures(field: Field, passage: Passage) -> int | None:
    """It is 0 for "no bags", 1 for "a room" and 3 for "the third floor"."""
    for word, each in passage.words:
        lead = words(passage.before(word))[-1:]
        if each in field.words and lead and lead[0] in _ORDINALS and not field.name.endswith("s"):
            return _ORDINALS.index(lead[0]) + 1
        if each in field.words and field.name.endswith("s"):
            if re.search(r"(?i)\b(?:no|without(?: any)?) (?:\w+ed )?\Z", passage.before(word)):
                return 0
            if lead in (["a"], ["an"]) and (field.is_required or passage.after(word)[:4] == " of "):
                return 1
    return None
