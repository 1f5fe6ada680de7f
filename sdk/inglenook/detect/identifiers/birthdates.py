"""Dates that the words beside them mark as someone's date of birth."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.cues import END, START, any_of, followed_by, preceded_by, span_of
from inglenook.detect.spans import Span

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_ORDINAL = any_of(
    """(?:twenty|thirty)_(?:first|second|third|[a-z]{3,5}th) first second third fourth fifth sixth
    seventh eighth ninth tenth eleventh twelfth [a-z]{3,5}teenth twentieth thirtieth"""
)
_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{_ORDINAL})"
_YEAR = r"(?:19|20)\d\d"
_GAP = r"[ ,./-]{1,3}"
_DATE = re.compile(
    rf"(?i){START}(?:{_YEAR}(?:{_GAP}(?:\d\d?|{_MONTH}){_GAP}\d\d?(?:T[\d:.]{{5,12}}Z?)?|\d{{4}})|"
    rf"\d\d?{_GAP}\d\d?{_GAP}{_YEAR}|\d\d?[./-]\d\d?[./-]\d\d|\d\d?/(?:{_YEAR}|\d\d?)|"
    rf"[0-3]\d[0-3]\d(?:19|20)?\d\d|"
    rf"(?:{_DAY}(?: of |{_GAP})?{_MONTH}|{_MONTH}{_GAP}(?:the )?{_DAY}{END})"
    rf"(?:(?:{_GAP}| of | in )?(?:\d{{4}}|'\d\d)|[/-]\d\d)?|"
    # A month in another language.
    rf"\d\d?\.? (?:de )?[^\W\d_]{{3,10}} (?:de )?{_YEAR}|{_MONTH}(?:{_GAP}| of ){_YEAR}|"
    rf"(?P<year>{_YEAR})){END}"
)
_BIRTH = any_of(
    r"""born date_of_birth birth_date birth_?days? b'?_day d\.?o\.?b birth geboren geb geburtsdatum
    naissance nacimiento nascimento nascita nacid[oa] nee?_le рождения родил\w{2,3}
    turn(?:s|ed|ing)?_\d\d?_on"""
)
_MENTIONED = re.compile(rf"(?i){_BIRTH}")
_BEFORE = re.compile(
    rf"(?i)(?:{START}{_BIRTH}(?![a-z])\.?(?:(?:(?! and | but )[^.?!\d\n]){{0,40}}|"
    rf"[^\d\n]{{0,20}}[?:]\D{{0,12}})\s{{0,8}}|"
    r"\(b\. ?)\Z"
)
_AFTER = re.compile(rf"(?i)(?:,? (?:is|was|which is) (?:[\w']{{1,20}} ){{1,3}}| ?\(){_BIRTH}\b")
_ASKS_WHO = re.compile(
    r"(?i)(?:\b(?:people|anyone|celebrities)(?: (?:who )?(?:was|were))?|"
    r"(?:\A|[.?!] )(?:who|which \w+)(?: else)? (?:was|were)) born \D{0,8}\Z"
)
_HISTORICAL = re.compile(r"(?<!\d)1[0-8]\d\d\Z")


def find_birthdates(text: str, strict: bool) -> Iterator[Span]:
    """A year alone says little, and often matters to the question, so only `strict` hides it."""
    if not _MENTIONED.search(text) and "(b." not in text:
        return
    for date in _DATE.finditer(text):
        if (date["year"] and not strict) or _HISTORICAL.search(date[0]):
            continue
        cued = preceded_by(_BEFORE, date, 64) or followed_by(_AFTER, date)
        if cued and not preceded_by(_ASKS_WHO, date):
            yield span_of(date, "BIRTHDATE")
