"""Identifiers that have a shape: contact details, account and id numbers, secrets and links."""

from inglenook.detect.identifiers.addresses import find_addresses
from inglenook.detect.identifiers.emails import find_emails
from inglenook.detect.identifiers.phones import find_phones
from inglenook.detect.spans import Span, merged


def find_identifiers(text: str, *, strict: bool = False) -> list[Span]:
    """In order and without overlaps."""
    return merged([*find_emails(text), *find_addresses(text), *find_phones(text)])
