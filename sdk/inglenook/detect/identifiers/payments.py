"""Payment cards, IBANs and crypto wallets that their own shape or checksum gives away."""

import re
from collections.abc import Iterator

from stdnum import bitcoin, iban, luhn

from inglenook.detect.identifiers.cues import (
    END,
    LABEL_GAP,
    MEASURE,
    START,
    preceded_by,
    span_of,
    spans_of,
)
from inglenook.detect.spans import Span

_CARD = re.compile(
    rf"{START}(?<![+$€£])(?<!\d\.)(?=(?P<value>\d{{13,19}}|"
    r"\d{4}(?:[ .\n-]{1,3}\d{4}){3}(?P<extra>[ -]\d{3}(?![\d/-]))?|"
    rf"\d{{4}}[ -]\d{{6}}[ -]\d{{4,5}}){END}(?!\.\d))"
)
_ISSUER = re.compile(r"[2-6]|1800\d{11}\Z|8[12]")
_CARD_WORD = re.compile(r"(?i)\b(?:cards?|cc|visa|master ?card|amex|maestro|debit|credit)\b")
_PART_OF_A_CARD = re.compile(
    r"(?i)\b(?:card|visa|mastercard|amex|account)\b[^.?!\n\d]{0,24}?"
    r"\b(?:end(?:s|ing)(?: in| with)?|last (?:4|four)(?: digits)?(?: are| is)?)"
    rf"{LABEL_GAP}(?P<value>\d{{4}}){END}"
)
_STARRED = re.compile(
    rf"(?i){START}(?:(?:[*x•]{{4}}[ -]?){{2,3}}|[*•]{{4,7}} ?)(?P<value>\d{{4}}){END}"
)
_SECURITY_CODE = re.compile(
    rf"(?i){START}(?:cv[vc]2?|csc)(?: code| number)?(?: is)?{LABEL_GAP}(?P<value>\d{{3,4}}){END}"
)
_MONTH_AND_YEAR = r"(?:0[1-9]|1[0-2]) ?/ ?(?:20)?\d\d(?![\d/])"
_EXPIRY = re.compile(
    rf"(?i)[\s,;|(]{{1,4}}(?:(?:exp\w{{0,8}}|valid thru)(?: date)?{LABEL_GAP})?"
    rf"(?P<value>{_MONTH_AND_YEAR}(?:[ ,|]{{1,3}}\d{{3,4}}{END})?)"
)
_IBAN = re.compile(rf"(?i){START}(?=(?P<value>[a-z]{{2}}\d\d(?:[ \n-]?[a-z\d]){{11,30}}){END})")
_WALLET = re.compile(
    rf"{START}(?:0x[\da-fA-F]{{40}}|(?i:bc1|ltc1|addr1|cosmos1)[a-zA-Z\d]{{25,100}}|"
    rf"[48][\dAB][1-9A-HJ-NP-Za-km-z]{{93}}|(?P<legacy>[13][1-9A-HJ-NP-Za-km-z]{{25,34}})){END}"
)


def find_payment_details(text: str) -> Iterator[Span]:
    yield from _cards(text)
    for pattern in (_PART_OF_A_CARD, _STARRED, _SECURITY_CODE):
        yield from spans_of(pattern, text, "CARD")
    yield from _ibans(text)
    for match in _WALLET.finditer(text):
        if not match["legacy"] or bitcoin.is_valid(match[0]):
            yield span_of(match, "ACCOUNT")


def _cards(text: str) -> Iterator[Span]:
    position = 0
    for match in _CARD.finditer(text):
        start, end = match.span("value")
        if start < position or MEASURE.match(text, end):
            continue
        if match["extra"] and not _is_card(text[start:end]):
            end = match.start("extra")
        if _is_card(text[start:end]) or preceded_by(_CARD_WORD, match):
            position = end
            yield Span(start, end, "CARD")
            if expiry := _EXPIRY.match(text, end):
                yield span_of(expiry, "CARD")


def _is_card(number: str) -> bool:
    groups = re.findall(r"\d+", number)
    years = all(re.fullmatch(r"(?:19|20)\d\d", group) for group in groups)
    digits = "".join(groups)
    return not years and bool(_ISSUER.match(digits)) and luhn.is_valid(digits)


def _ibans(text: str) -> Iterator[Span]:
    for match in _IBAN.finditer(text):
        start = match.start()
        # The pattern may have run on into the next words.
        ends = [group.end() for group in re.finditer(r"\w+", match["value"])]
        for end in reversed(ends):
            compact = re.sub(r"\W", "", match["value"][:end])
            if len(compact) >= 15 and iban.is_valid(compact, check_country=False):
                yield Span(start, start + end, "ACCOUNT")
                break
