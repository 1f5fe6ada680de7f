"""Telephone numbers, told from other figures by their grouping and the words around them."""

import re
from collections.abc import Iterator

import phonenumbers

from inglenook.detect.spans import Span

_DASH = r"[\u2010-\u2013-]"
_GAP = rf"(?:[ \u00a0]?(?:{_DASH}|/)[ \u00a0]?|[ \u00a0]{{1,2}}|\.)"
_FIGURES = re.compile(
    rf"(?:(?<!\d)\+|(?<![\w+$€£])(?<!\d\.)(?<!\b\d,))"
    rf"(?:\(\+?\d{{1,5}}\)|\d)(?:{_GAP}?(?:\(\d{{1,5}}\)|\d))*+"
)
_GROUP = re.compile(r"\+?\(\+?\d+\)|\+?\d+")
_EXTENSION = re.compile(r"(?i),? ?(?:x|ext\.?|extension|#) ?\d{1,6}\b")
_NORTH_AMERICAN = re.compile(
    rf"(?<![\d+$€£])(?<!\d[.-])(?:\+?1{_GAP}?)?(?:\(\d{{3}}\){_GAP}?|\d{{3}}{_GAP})"
    rf"\d{{3}}{_GAP}\d{{4}}(?!-?\d)"
)
_CUE = re.compile(
    r"(?i)\b(?:(?:tele)?phone|tel|mobile|cell|fax|whatsapp|call|ring|text|dial|"
    r"(?:my|his|her|their|our) number|reach \w+)\b\D{0,20}"
    r"(?:\d{3}[ -]?\d{4}(?:, ?| or | and ))?\Z"  # a cue also covers the next number in a list
)
_OTHER_CODE = re.compile(r"(?i)\b(?:isbn|issn|ean|upc|sku|doi)(?:-1[03])?\W{0,3}\Z")
_UNIT = re.compile(
    r"(?i) ?(?:[%€£]|(?:dollars|euros|pounds|rupees|yen|usd|eur|gbp|people|bytes|rows|"
    r"(?:milli)?seconds|miles|km|divided|multiplied)\b)"
)
_DATE = re.compile(r"(?:\d{4}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2\d{4}|\d{4} ?[-–] ?20\d\d)\b")
_TRUNK_PREFIX = re.compile(r"\(?0(?:\d|[ (-]{1,2}\d{3}\D{1,2}\d{3}\D\d\d)")
# Ten digits in a row, unless they are a round figure or a Unix time.
_UNGROUPED = re.compile(r"1?[2-9]\d{9}(?<!00000)")
# The same for everyone: going by the user's locale would make requests differ between people.
_REGIONS = ("GB", "US", "IN", "AU", "DE", "FR", "ES", "BR")
_MIN_DIGITS, _USUAL_DIGITS, _MAX_DIGITS = 7, 10, 17


def find_phones(text: str) -> Iterator[Span]:
    fixed = [match.span() for match in _NORTH_AMERICAN.finditer(text)]
    # Blanked, so that figures next to such a number are judged alone. After a country code it
    # may be only the tail of a longer one, which the second search has to see whole.
    rest = _NORTH_AMERICAN.sub(_blanked, text)
    free = [span for run in _FIGURES.finditer(rest) for span in _numbers_in(run)]
    for start, end in fixed + free:
        extension = _EXTENSION.match(text, end)
        yield Span(start, extension.end() if extension else end, "PHONE")


def _blanked(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 8) : match.start()]
    return match[0] if re.search(r"(?:\+|\b00)\d{1,3} \Z", before) else "\n" * len(match[0])


def _numbers_in(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """A run of figures may hold several numbers, or a number beside a date or a count."""
    text = run.string
    before = text[max(0, run.start() - 40) : run.start()]
    if _OTHER_CODE.search(before):
        return
    groups = list(_GROUP.finditer(text, *run.span()))
    if text[run.end() : run.end() + 1].isalpha() and len(groups[-1][0]) < 3:
        groups.pop()  # the 9 of "9am"
    cued, position, expected = bool(_CUE.search(before)), run.start(), True
    for index, group in enumerate(groups):
        start = group.start()
        if start < position:
            continue
        if date := _DATE.match(text, start):
            position, expected = date.end(), True
        elif expected or (text[start - 1] == " " and re.match(r"0\d\d", group[0])):
            ends = [each.end() for each in groups[index : index + _MAX_DIGITS]]
            end = _end_of_number(text, start, ends, cued)
            expected = end is not None
            if end:
                yield start, end
                cued, position = True, end


def _end_of_number(text: str, start: int, ends: list[int], cued: bool) -> int | None:
    digits = {end: sum(map(str.isdigit, text[start:end])) for end in ends}
    fitting = [end for end in ends if _MIN_DIGITS <= digits[end] <= _MAX_DIGITS]
    # With room left for a second number, the first one ends as early as it can.
    early = [end for end in fitting if _USUAL_DIGITS <= digits[end] <= digits[ends[-1]] - 9]
    for end in [*early, *reversed(fitting)]:
        number = text[start:end]
        if end != ends[-1] and not text[end].isspace():
            continue
        if number.isdigit() and number[0] != "0" and _UNIT.match(text, end):
            continue
        if cued or _looks_dialled(number):
            return end
    return None


def _looks_dialled(number: str) -> bool:
    if "+" in number:
        return True
    groups = re.findall(r"\d+", number)
    if len("".join(groups)) < 9:
        return False
    if _TRUNK_PREFIX.match(number) or _UNGROUPED.fullmatch(number):
        return True
    return 1 < len(groups) <= 6 and "." not in number and _is_nationally_grouped(number, groups)


def _is_nationally_grouped(number: str, groups: list[str]) -> bool:
    for region in _REGIONS:
        try:
            parsed = phonenumbers.parse(number, region)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(parsed):
            layout = phonenumbers.PhoneNumberFormat.INTERNATIONAL
            usual = re.findall(r"\d+", phonenumbers.format_number(parsed, layout))
            if groups in (usual, usual[1:]):
                return True
    return False
