"""Telephone numbers, told from other figures by their grouping and the words around them."""

import re
from collections.abc import Iterator, Sequence

import phonenumbers

from inglenook.detect.identifiers.cues import MEASURE, any_of, followed_by, preceded_by, span_of
from inglenook.detect.spans import Span

_GAP = r"(?: ?[-/] ?| {1,2}|[.·])"
_FIGURES = re.compile(
    rf"(?:(?<!\d)\+|(?<![A-Za-z\d_+$€£])(?<!\d\.)(?<!\b\d,))"
    rf"(?:\(\+?\d{{1,5}}\)|\d)(?:{_GAP}?(?:\(\d{{1,5}}\)|\d))*+"
)
_GROUP = re.compile(r"\+?\(\+?\d+\)|\+?\d+")
_EXTENSION = re.compile(r"(?i),? ?(?:x|ext\.?|extension|#) ?\d{1,6}\b")
_NORTH_AMERICAN = re.compile(
    rf"(?<![\d+$€£])(?<!\d[.-])(?:\+?1{_GAP}?)?(?:\(\d{{3}}\){_GAP}?|\d{{3}}{_GAP})"
    rf"\d{{3}}{_GAP}\d{{4}}(?!-?\d)"
)
_NOUN = any_of(
    """(?:tele|cell)?phone tel(?:efon[eo]?)? ph mob(?:ile)? cell fax landline whatsapp viber sms
    voicemail тел(?:ефон)? contact_(?:no|number|info|details)
    (?:my|his|her|their|our|your)_(?:(?:new|old|home|work|office)_)?number"""
)
_VERB = r"(?:call|ring|text|dial|contact|reach|messag|answer)(?:e|e?s|l?ed|ing|able)?"
_CUE = re.compile(
    rf"(?i)(?:(?<![a-z])(?:{_NOUN}(?![a-z])[^\d=]{{0,20}}|"
    rf"{_VERB}(?:(?: [a-z'.]{{1,12}}){{0,3}}(?: (?:at|on|to|from|via)|[:,])|"
    r" (?:me|us|him|her|them))?[\s:-]{1,4}|"
    r"(?:[tmp]|home|work|office|direct) ?: ?)|(?:电话|電話|手机)\D{0,4})"
    r"(?:\d{3}[ -]?\d{4}(?:, ?| or | and ))?\Z"  # a cue also covers the next number in a list
)
_LABEL_AFTER = re.compile(
    r"(?i) ?(?:\((?:mobile|cell|home|work|office|fax)\)|is (?:my|his|her) (?:\w+ )?number)"
)
_WRAPPED = re.compile(
    r"(?<![\w+.-])(?P<first>[+(]?\d[\d ()-]{0,16}+)\n[ >]{0,4}(?P<second>\d[\d -]{1,14})(?<=\d)\b"
)
_DIGIT_WORD = r"(?:(?:double|triple) )?(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_SPELLED = re.compile(rf"(?i)\b{_DIGIT_WORD}(?:[ ,-]{{1,3}}{_DIGIT_WORD}\b){{6,}}+")
_OTHER_CODE = re.compile(r"(?i)\b(?:isbn|issn|ean|upc|sku|doi)(?:-1[03])?\W{0,3}\Z")
_DATE = re.compile(r"(?:\d{4}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2\d{4}|\d{4} ?- ?20\d\d)\b")
_AMOUNT = re.compile(r"\+?\d{1,3}\.\d{1,6}|\+?\d+\.\d\d?|0\.\d+|0123456789|\+?[1-9]\d?0{5,}")
_TRUNK_PREFIX = re.compile(r"\(?0(?:\d|[ (-]{1,2}\d{3}\D{1,2}\d{3}\D\d\d)")
# Ten digits in a row, unless they are a round figure or a Unix time.
_UNGROUPED = re.compile(r"1?[2-9]\d{9}(?<!00000)")
# The same for everyone: going by the user's locale would make requests differ between people.
_REGIONS = ("GB", "US", "IN", "AU", "DE", "FR", "ES", "BR", "IT", "MX", "CN")
_MIN_DIGITS, _USUAL_DIGITS, _MAX_DIGITS = 7, 10, 17


def find_phones(text: str) -> Iterator[Span]:
    fixed = [match.span() for match in _NORTH_AMERICAN.finditer(text)]
    # Blanked, so that figures next to such a number are judged alone. After a country code it
    # may be only the tail of a longer one, which the second search has to see whole.
    rest = _NORTH_AMERICAN.sub(_blanked, text)
    free = [span for run in _FIGURES.finditer(rest) for span in _numbers_in(run)]
    wrapped = [match.span() for match in _WRAPPED.finditer(text) if _is_wrapped(match)]
    for start, end in fixed + free + wrapped:
        extension = _EXTENSION.match(text, end)
        yield Span(start, extension.end() if extension else end, "PHONE")
    yield from (
        span_of(each, "PHONE") for each in _SPELLED.finditer(text) if preceded_by(_CUE, each)
    )


def _is_wrapped(match: re.Match[str]) -> bool:
    """Whether a line break falls inside one number, and not between two."""
    first = match["first"]
    if not (first[0] in "+(" or preceded_by(_CUE, match)):
        return False
    whole = first + match["second"]
    return any(
        any(_valid_readings(whole, [region])) and not any(_valid_readings(first, [region]))
        for region in _REGIONS[:4]
    )


def _valid_readings(number: str, regions: Sequence[str]) -> Iterator[phonenumbers.PhoneNumber]:
    for region in regions:
        try:
            parsed = phonenumbers.parse(number, region)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(parsed):
            yield parsed


def _blanked(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 8) : match.start()]
    return match[0] if re.search(r"(?:\+|\b00)\d{1,3} \Z", before) else "\n" * len(match[0])


def _numbers_in(run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """A run of figures may hold several numbers, or a number beside a date or a count."""
    text = run.string
    if len(run[0]) < _MIN_DIGITS or preceded_by(_OTHER_CODE, run):
        return
    groups = list(_GROUP.finditer(text, *run.span()))
    if text[run.end() : run.end() + 1].isalpha() and len(groups[-1][0]) < 3:
        groups.pop()  # the 9 of "9am"
    cued = preceded_by(_CUE, run) or followed_by(_LABEL_AFTER, run)
    position, expected = run.start(), True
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
        if number.isdigit() and number[0] != "0" and MEASURE.match(text, end):
            continue
        if _AMOUNT.fullmatch(number):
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
    return (
        1 < len(groups) <= 6
        and not set("./") & set(number)
        and _is_nationally_grouped(number, groups)
    )


def _is_nationally_grouped(number: str, groups: list[str]) -> bool:
    for parsed in _valid_readings(number, _REGIONS):
        layout = phonenumbers.PhoneNumberFormat.INTERNATIONAL
        usual = re.findall(r"\d+", phonenumbers.format_number(parsed, layout))
        if groups in (usual, usual[1:]):
            return True
    return False
