"""Secrets that a label gives away, in prose ("my password is …") or in settings (`API_KEY=…`)."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.credentials import STAND_IN
from inglenook.detect.identifiers.cues import (
    END,
    LABEL_GAP,
    MEASURE,
    START,
    any_of,
    followed_by,
    preceded_by,
    span_of,
    spans_of,
)
from inglenook.detect.spans import Span
from inglenook.detect.words import FUNCTION_WORDS

PASSWORD = any_of(
    "pass_(?:word|code|phrase) passw(?:or)?[dt] pwd pw contrasena mot_de_passe пароль"
)
KEY = any_of(
    """(?:api|secret|private|access|licen[cs]e|product|activation|network|wi-?fi|wpa2?|ssh)_key
    (?:account|encryption|signing|master|auth|app|subscription|recovery)_key token"""
)
CODE = any_of(
    """pin(?:_code|_number)? otp puk
    (?:security|door|alarm|recovery|backup|access|entry|gate|safe|lock|wi-?fi|verification)_code
    (?:2fa|mfa|one-time|login|sms|authentication|garage|keypad|lockbox)_code"""
)
_QUOTED = r"""(?P<quote>["'`])(?P<quoted>(?:(?!(?P=quote))[^\n]){1,512}+)(?P=quote)"""
_SETTING = re.compile(
    rf"(?i)(?:(?P<password>{PASSWORD}|{START}pass|psk)|{KEY}|secret(?:_key_base)?|credentials?|"
    rf"[_.-](?P<bare_key>key|auth)|{START}(?P<any_key>key)|session_?id|sessid)(?:_?\d)?"
    r"""(?P<gap>(?:\\?["']\]?|\*\*)?[ \t]{0,24}+(?:: ?str ?=|=>|:=|=(?!=)|:(?!:)|>(?=\S{1,99}</))"""
    rf"(?:\*\*(?= ))?[ \t]{{0,24}}+\\?)(?:{_QUOTED}|(?P<bare>[^\s\"'`]{{1,512}}+))"
)
_SPOKEN = re.compile(
    rf"(?i){START}(?<![,;])(?:(?P<password>{PASSWORD})|{KEY}|(?:client|api|app) secret)(?![a-z])"
    r"(?P<verb>(?: (?:for|to|on|of|at)(?: [\w.@'-]{1,30}){1,4}?)? (?:is|was|to)"
    r"(?: (?:now|still|just|set to))?:?|'s|:(?=[ \t]*\n)| -)?[ \t\n]{1,8}+"
    rf"(?=\*{{0,2}}(?:{_QUOTED}|(?P<bare>\S{{1,512}}+)))"
)
_VALUE_FIRST = re.compile(
    rf"(?i)(?<!\S)(?P<value>\S{{4,64}}+) (?:as|is|for) (?:my|our|the) (?:[\w-]{{1,20}} ){{0,2}}"
    rf"(?:{PASSWORD}|{CODE})\b(?! manager)"
)
_DIGITS = re.compile(
    rf"(?i){START}(?:{CODE}|(?:the|your) code(?= (?:for|to) (?:the|my|our) | is \d{{6}}\b))"
    r"(?:(?: (?:for|to|on|of)(?: [\w'-]{1,20}){1,3}?)? (?:is|was|to)|'s)?"
    rf"{LABEL_GAP}(?P<value>\d{{3,4}}(?:[ -]\d{{3,4}}){{1,3}}|[a-z]{{0,2}}\d{{4,12}}[#*a-z]?){END}"
)
_SEED_PHRASE = re.compile(
    r"(?i)\b(?:(?:seed|recovery|backup)[ _](?:phrase|words)|mnemonic)(?: is| are)?"
    rf"{LABEL_GAP}(?P<value>(?:(?:\d\d?[.)] ?)?(?!(?:the|and|for|with|was|not)\b)[a-z]{{3,8}}\b"
    r"(?:[ ,\n]{1,3}(?=\w))?){12,24})(?<=\w)"
)
_EXPRESSION = re.compile(
    r"[A-Za-z_][\w.:>-]*[(\[](?:[\w(\[\]):*-].*)?|[A-Za-z_]+(?:\.[A-Za-z_]+)+|[(\[{].*|[~.]{0,2}/.*|"
    r"[A-Za-z_]+[)\]:][)\]:,]*"
)
_DESCRIBES = re.compile(
    r"(?i)[a-z]{2,}(?:ed|ing|ly|able|less)|"
    + any_of(
        """none null nil true false yes str(?:ing)? text int bool(?:ean)? bytes any optional await
        new old wrong right (?:in)?(?:valid|correct|secure) weak strong safe long short empty blank
        simple easy hard good bad fine ok(?:ay)? different same lost stolen forgotten unknown known
        hidden visible reset set sent shown here something enough important mandatory sensitive
        login log work change use access protect open unlock continue one"""
    )
)
_STARTS_A_LINE = re.compile(r"(?:\A|\n)[\w *-]{0,16}\Z")
_ENDS_A_CLAUSE = re.compile(r"[ \t]{0,4}(?:\n|\Z|(?:and|but|if|so)\b|[(#-])")
_MORE_WORDS = re.compile(r"(?: (?!(?:and|but|if|so)\b)\w{1,20}){1,7}(?=[ \t]{0,4}(?:[.,\n]|\Z))")


def find_passwords(text: str) -> Iterator[Span]:
    for pattern, accepts in ((_SETTING, _is_setting), (_SPOKEN, _is_spoken)):
        for match in pattern.finditer(text):
            start, value = _value(match)
            if value and not STAND_IN.fullmatch(value) and accepts(match, value):
                yield Span(start, _end_of_phrase(match, start + len(value)), "SECRET")
    for match in _VALUE_FIRST.finditer(text):
        if _is_no_word(match["value"].strip("\"'")):
            yield span_of(match, "SECRET")
    for match in _DIGITS.finditer(text):
        if not followed_by(MEASURE, match):
            yield span_of(match, "SECRET")
    yield from spans_of(_SEED_PHRASE, text, "SECRET")


def _value(match: re.Match[str]) -> tuple[int, str]:
    if match["quoted"]:
        return match.start("quoted"), match["quoted"].removesuffix("\\")
    # The next setting of a connection string, or a closing tag, is no part of it.
    value = re.split(r"[;&][\w ]{1,24}(?:=|\Z)|</", match["bare"])[0]
    return match.start("bare"), value.rstrip(".,;?*" if re.search(r"[({]", value) else ".,;?*)}")


def _end_of_phrase(match: re.Match[str], end: int) -> int:
    """A password of plain words runs to the end of its clause."""
    plain = match["password"] and match["bare"] and match["bare"].isalpha()
    more = _MORE_WORDS.match(match.string, end) if plain else None
    return more.end() if more and not set(more[0].lower().split()) & FUNCTION_WORDS else end


def _is_no_word(value: str) -> bool:
    mixed = re.search(r"\d|[^\w\s'/!:-]|!\w", value) or re.search(r"[a-z][A-Z]", value)
    return (
        len(value) >= 4 and bool(mixed) and not re.fullmatch(r"(?i)\d+[+-][\w-]*|sha-?\d+", value)
    )


def _is_key(value: str, size: int) -> bool:
    opaque = re.search(r"\d", value) or (len(value) >= 16 and value.isalpha())
    return len(value) >= size and " " not in value and bool(opaque)


def _is_word_of_choice(match: re.Match[str], value: str) -> bool:
    """A plain word is the password if it ends the clause and does not describe one."""
    if value.lower() in FUNCTION_WORDS or _DESCRIBES.fullmatch(value.rstrip("!")) or len(value) < 3:
        return False
    end = match.start("bare") + len(value)
    ends = end < match.end("bare") or value[-1] == "!" or _ENDS_A_CLAUSE.match(match.string, end)
    return bool(ends) or _end_of_phrase(match, end) >= end + 12


def _is_setting(match: re.Match[str], value: str) -> bool:
    gap = match["gap"]
    if not match["quoted"] and _EXPRESSION.fullmatch(value):
        return False
    if match["any_key"] or match["bare_key"]:
        return _is_key(value, 16)
    if not match["password"]:
        literal = match["quoted"] or (gap == "=" and match[0][0].isupper())
        return _is_key(value, 8) or bool(literal and len(value) >= 8 and " " not in value)
    if match["quoted"]:
        return value == value.strip() and not _DESCRIBES.fullmatch(value)
    if re.search(r"\d|[^\w\s]", value):
        return len(value) >= 4
    in_code = " =" in gap or match["bare"][-1] in ",)" or re.search(r"_|[a-z]Pass", value)
    if in_code or (match["password"].lower() == "pass" and gap != "="):
        return False
    return not _DESCRIBES.fullmatch(value) if gap == "=" else _is_word_of_choice(match, value)


def _is_spoken(match: re.Match[str], value: str) -> bool:
    if not match["quoted"] and (_EXPRESSION.fullmatch(value) or value[0] in "=:"):
        return False
    if "\n" in match[0] and not match["verb"] and not preceded_by(_STARTS_A_LINE, match):
        return False
    if not match["password"]:
        return _is_key(value, 8 if match["verb"] else 16)
    if match["quoted"] or _is_no_word(value):
        return not MEASURE.match(match.string, match.end() + len(value))
    stated = match["verb"] and not match["verb"].endswith((" to", " -"))
    return bool(stated) and _is_word_of_choice(match, value)
