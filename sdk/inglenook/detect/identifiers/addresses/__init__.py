"""Postal addresses, whole: a street line, grown to take in its flat, town and postcode."""

from collections.abc import Iterator

from inglenook.detect.identifiers.addresses.english import english_streets
from inglenook.detect.identifiers.addresses.extent import whole_address
from inglenook.detect.identifiers.addresses.international import international_streets
from inglenook.detect.identifiers.addresses.postcodes import find_postcodes
from inglenook.detect.identifiers.addresses.unmarked import unmarked_streets
from inglenook.detect.spans import Span


def find_addresses(text: str, strict: bool) -> Iterator[Span]:
    for find in (english_streets, international_streets, unmarked_streets):
        for start, end in find(text, strict):
            yield Span(*whole_address(text, start, end), "ADDRESS")
    yield from find_postcodes(text, strict)
