"""Identifiers that have a shape or a label: contact details, numbers, secrets and links.

Every pattern is bounded or never backtracks, so time is linear in the text.
"""

from collections.abc import Iterator

from inglenook.detect.identifiers.addresses import find_addresses
from inglenook.detect.identifiers.birthdates import find_birthdates
from inglenook.detect.identifiers.credentials import find_credentials
from inglenook.detect.identifiers.emails import find_emails
from inglenook.detect.identifiers.figures import find_bare_figures
from inglenook.detect.identifiers.handles import find_handles
from inglenook.detect.identifiers.labelled_numbers import find_labelled_numbers
from inglenook.detect.identifiers.links import find_links, without_link_paths
from inglenook.detect.identifiers.national_ids import find_national_ids
from inglenook.detect.identifiers.network import find_network_addresses
from inglenook.detect.identifiers.passwords import find_passwords
from inglenook.detect.identifiers.payments import find_payment_details
from inglenook.detect.identifiers.phones import find_phones
from inglenook.detect.identifiers.plain_text import PlainText
from inglenook.detect.identifiers.tables import find_in_columns
from inglenook.detect.spans import Span, merged


def find_identifiers(text: str, *, strict: bool = False) -> list[Span]:
    """In order and without overlaps. `strict` adds what may or may not identify anyone."""
    plain = PlainText(text)
    found = [
        *find_in_columns(plain.text, lambda cells: _find(cells, strict)),
        *_find(plain.text, strict),
    ]
    return [plain.in_original(span) for span in merged(found)]


def _find(text: str, strict: bool) -> Iterator[Span]:
    """Where two finders claim the same stretch, the earlier one names it."""
    yield from find_emails(text)
    yield from find_network_addresses(text)
    yield from find_handles(text, strict)
    yield from find_links(text, strict)
    if has_digits := any(map(text.__contains__, "0123456789")):
        yield from find_payment_details(text)
    yield from find_passwords(text)
    prose = without_link_paths(text)
    yield from find_birthdates(prose, strict)
    yield from find_labelled_numbers(prose)
    yield from find_credentials(text)
    if has_digits:
        yield from find_national_ids(prose)
    yield from find_addresses(prose, strict)
    yield from find_phones(prose)
    if strict and has_digits:
        yield from find_bare_figures(prose)
