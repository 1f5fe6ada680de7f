"""Numbers that only their label marks as someone's: "policy no. 55-10293", "passport X123456"."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.cues import END, LABEL_GAP, MEASURE, START, any_of
from inglenook.detect.spans import Span
from inglenook.detect.words import FUNCTION_WORDS

_OF_MONEY = "account acct a/c routing bank transit checking savings wallet"
# Words that name a number by themselves.
_NAMES = any_of(
    """iban sort_code bsb clabe ifsc swift(?:_code)? bic aba ssn social_security passport nino
    national_insurance nhs mrn ein itin utr tfn abn vin imei iccid npi pnr cpf cnpj dni nie nif curp
    pesel bsn aadhaa?r nric cnic ppsn? personnummer codice_fiscale steuer_id snils inn oib cnp amka
    driv(?:er'?s?'?|ing)_licen[cs]e (?:licen[cs]e|number|registration)_plate record_locator
    medicare medicaid green_card id_card identity_card national_id (?:wallet|btc|eth)_address"""
)
# Words that need "number" or the like, unless the value is plainly a code.
_THINGS = any_of(
    f"""{_OF_MONEY} card policy order patient student employee staff booking reservation
    confirmation member(?:ship)? customer client subscriber invoice claim case ticket tracking
    parcel shipment application applicant candidate registration reg licen[cs]e permit visa tax
    taxpayer vat insurance medical_record hospital health prescription rx transaction payment
    receipt contract loan mortgage pension payroll badge serial meter flyer loyalty voter roll
    enrol?lment matriculation admission identity identification personal citizen resident alien
    certificate plate reference ref meeting device dl ni pan sin"""
)
_NUMBER = r"(?:(?:number|num|nbr|no|nr|id|identifier|ref(?:erence)?|code)s?(?![a-z])| ?#|n°)"
_LABEL = re.compile(
    rf"(?i){START}(?:(?P<name>{_NAMES})(?:[ _-]?{_NUMBER}){{0,2}}|"
    rf"{_THINGS}(?P<numbered>(?:\.?[ _-]?{_NUMBER}){{1,2}})?|"
    r"(?P<own>(?:my|our|his|her|their|your) (?!lucky|favou?rite)[a-z]{2,20} (?:number|id))|id)"
    r"(?:(?<=[#°])|(?![a-z]))"
)
_LINK = re.compile(
    r"(?i)(?: ?\([^()\n]{1,24}\))?"
    r"(?:(?:(?: (?:for|of|on|with|at|in|i|they|you)(?: [a-z']{1,16}){1,3}?)?,? (?:which )?"
    rf"(?:is|was|are|reads)|'s)(?![a-z]))?{LABEL_GAP}"
)
_PIECE = re.compile(
    rf"(?:\d:(?=\d\d-))?[A-Za-z\d]{{1,64}}+(?:[-/.*_][A-Za-z\d]{{1,24}}+){{0,8}}+{END}(?!,\d{{3}}\b)"
)
_MAX_PIECES = 9
_ORDINARY = re.compile(
    r"(?i)(?:19|20)\d\d(?:[-/](?:19|20)?\d\d)?|\d{1,4}([-/.])\d\d?\1(?:19|20)?\d\d|"
    r"v?\d+\.\d{1,2}(?:\.\d+){0,2}|[1-9]\d?0{3,}|\d+(?:st|nd|rd|th|s|k|[ap]m|[kmgt]b|px)|"
    r"\d+-[a-z]{3,}|(?:u?int|float|varchar|utf|sha|base|uuid)-?\d+"
)
_MONEY_LABEL = re.compile(
    rf"(?i)\b(?:{any_of(_OF_MONEY)}|iban|sort|bsb|clabe|ifsc|swift|bic|aba|btc|eth)"
)
_CARD_LABEL = re.compile(r"(?i)(?:\w+ )?card")
_PHONE_LABEL = re.compile(r"(?i)phone|mobile|cell|fax|whatsapp|contact|home|work|office|new|old")
_MAY_BE_LETTERS = re.compile(r"(?i)booking|reservation|confirmation|pnr|record|swift|bic|.*plate")
_PLATE_OR_INSURANCE = re.compile(r"(?i).*plate|reg|ni|national.?ins|iban")


def find_labelled_numbers(text: str) -> Iterator[Span]:
    for label in _LABEL.finditer(text):
        link = _LINK.match(text, label.end())
        if not link or (label["own"] and _PHONE_LABEL.search(label[0])):
            continue
        start = link.end()
        # Several may be listed under one label, which the last can still be seen from.
        while start < link.end() + 80 and (end := _end_of_value(text, start, label[0])):
            if not _is_identifier(text[start:end], label, link[0]) or MEASURE.match(text, end):
                break
            yield Span(start, end, _category(label[0], text[start:end]))
            if not (more := re.match(r",? (?:and|or) #?|, #?", text[end : end + 8])):
                break
            start = end + more.end()


def _end_of_value(text: str, start: int, label: str) -> int | None:
    """A value runs over spaces while its pieces hold digits or are a few capitals."""
    end, position = None, start
    any_case = bool(_PLATE_OR_INSURANCE.match(label))
    for _ in range(_MAX_PIECES):
        if not (piece := _PIECE.match(text, position)):
            break
        word = piece[0]
        if word.isalpha():
            ordinary = word.lower() in FUNCTION_WORDS and not (len(word) == 1 and word.isupper())
            if end is None and word.isupper() and len(word) > 4:
                return piece.end()
            if ordinary or len(word) > 4 or not (word.isupper() or any_case):
                break
        elif (
            not re.search(r"\d", word)
            or (end and not word.isdigit() and _is_ordinary(word))
            or (end and MEASURE.match(text, piece.end()))
        ):
            break
        end, position = piece.end(), piece.end() + 1
        if text[end:position] != " ":
            break
    return end


def _is_ordinary(value: str) -> bool:
    # A sort code can look like a date, but never has a four-digit year.
    return bool(_ORDINARY.fullmatch(value)) and not re.fullmatch(r"\d\d-\d\d-\d\d", value)


def _is_identifier(value: str, label: re.Match[str], link: str) -> bool:
    digits, size = sum(map(str.isdigit, value)), sum(map(str.isalnum, value))
    named = label["name"] or label["numbered"] or label["own"]
    if _is_ordinary(value) or (_is_ordinary(value.split()[0]) and digits <= 4):
        return False
    if not digits:
        stated = named and re.search(r":|\bis\b", link)
        shouted = label[0].isupper() and len(label[0]) > 5
        return bool(stated and not shouted and _MAY_BE_LETTERS.match(label[0])) and 6 <= size <= 11
    if named and "_" not in label[0] and "=" not in link:
        return size >= 4 or (size == 3 and link.strip() in (":", "is"))
    # In code, and after a bare noun, small numbers are ordinary.
    is_list = value.count(" ") > 1 and max(map(len, value.split())) < 3
    return not is_list and (digits >= (5 if named or ":" in link else 6) or (2 < digits < size > 5))


def _category(label: str, value: str) -> str:
    if _CARD_LABEL.match(label) and sum(map(str.isdigit, value)) >= 12:
        return "CARD"
    return "ACCOUNT" if _MONEY_LABEL.search(label) else "ID"
