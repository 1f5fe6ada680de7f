"""A postal address in its parts."""

import re

from inglenook.detect.identifiers.addresses.parts import POSTCODE
from inglenook.tailor.slots.terms import COUNTRY, STATE

_POSTCODE = re.compile(rf"(?<!\w)(?:{POSTCODE})(?!\w)")
_FLAT = re.compile(r"(?i)(?:flat|apt|apartment|suite|unit|floor)\b|#")


def parts_of(address: str) -> dict[str, str]:
    """Each is a stretch of the address, under street, city, state, postcode or country."""
    street, *rest = re.split(r", | in ", address)
    while rest and (_FLAT.match(rest[0]) or (_FLAT.match(street) and "," not in street)):
        street += f", {rest.pop(0)}"
    parts = {"street": street}
    for piece in rest:
        if code := _POSTCODE.search(piece):
            parts["postcode"] = code[0]
            piece = (piece[: code.start()] or piece[code.end() :]).strip()
        if "city" not in parts and (both := re.fullmatch(r"(.+) ([A-Z]{2})", piece)):
            parts["city"], piece = both.groups()
        if COUNTRY.match(piece):
            parts["country"] = piece
        elif "city" in parts and (STATE.match(piece) or re.fullmatch("[A-Z]{2,3}", piece)):
            parts["state"] = piece
        elif piece:
            parts.setdefault("city", piece)
    return parts
