"""Whether a sentence gives away a credential."""

import re

from inglenook.detect.identifiers.credentials import find_credentials
from inglenook.detect.identifiers.passwords import CODE, KEY, PASSWORD, find_passwords
from inglenook.detect.identifiers.plain_text import PlainText

_CREDENTIAL = (
    rf"(?:{PASSWORD}|{KEY}|{CODE}|cvv|cvc|ssn|iban|sort code|(?:seed|recovery) phrase|"
    r"(?:card|account|passport|routing|social security) number)"
)
_NAMED = re.compile(
    rf"\b{_CREDENTIAL}\b[^.!?\n]{{0,30}}?(?:\b(?:is|was)\b|[:=])|\b{_CREDENTIAL}'s\b|"
    # The value may come first, or follow with no verb.
    rf"\b(?:as|is|for) (?:my|our|the) (?:[\w-]+ ){{0,2}}{_CREDENTIAL}\b(?! manager)|"
    rf"\b(?:set|changed?|reset) (?:[\w-]+ ){{1,3}}{_CREDENTIAL} to\b|"
    rf"\b{_CREDENTIAL} [^\s\d]{{0,30}}\d",
    re.IGNORECASE,
)
_OPAQUE = re.compile(r"(?<![\w-])[\w-]{20,}")
_CARD_LIKE = re.compile(r"(?<![\d+])\d{4}(?:[ -]?\d){9,15}(?!\d)")


def holds_secret(text: str) -> bool:
    """Looser than masking, which must also know where the value starts and ends."""
    plain = PlainText(text).text
    return (
        bool(_NAMED.search(plain) or _CARD_LIKE.search(plain))
        or any(sum(map(str.isdigit, run)) >= 3 for run in _OPAQUE.findall(plain))
        or any(find_credentials(plain))
        or any(find_passwords(plain))
    )
