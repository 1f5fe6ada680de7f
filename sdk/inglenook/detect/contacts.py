"""Ways to reach a person. Each search is bounded or never backtracks, so time is linear."""

from collections.abc import Iterator

from inglenook.detect.identifiers.addresses import find_addresses
from inglenook.detect.identifiers.emails import find_emails
from inglenook.detect.identifiers.phones import find_phones
from inglenook.detect.spans import Span


def find_contacts(text: str) -> Iterator[Span]:
    yield from find_emails(text)
    yield from find_addresses(text)
    yield from find_phones(text)
