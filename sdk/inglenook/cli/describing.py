"""A record's fields, put in a few words."""

from datetime import datetime, timedelta

from inglenook.cli.output import Entry
from inglenook.records import PROFILE_KINDS, USER, Record


def day(moment: datetime) -> str:
    return moment.date().isoformat()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def entry(record: Record, *remarks: str | None) -> Entry:
    return Entry(record.id, record.text, "; ".join(filter(None, remarks)))


def traits(record: Record) -> list[str | None]:
    """What the words alone do not show."""
    return [
        None if record.subject in (USER, record.role) else f"about {record.subject}",
        None if _is_in_the_words(record) else record.context,
        _timing(record),
        "private" if record.private else None,
        f"sensitive: {', '.join(record.sensitive)}" if record.sensitive else None,
    ]


def is_guess(record: Record) -> bool:
    lapses = record.expires is not None and record.kind in PROFILE_KINDS
    return lapses and record.stance not in ("plan", "denial")


def fate(record: Record) -> str:
    if record.status in ("current", "unconfirmed"):
        return record.status
    if record.status == "retracted":
        verb = "taken back"
    elif record.status == "superseded":
        verb = "replaced" if record.replaced_by else "reworded"
    elif record.stance == "denial":
        verb = "a correction made"
    else:
        verb = "faded" if is_guess(record) else "lapsed"
    ended = record.until or record.expires
    return f"{verb} {day(ended)}" if ended else verb


def _is_in_the_words(record: Record) -> bool:
    return (record.context or "").casefold() in record.text.casefold()


def _timing(record: Record) -> str | None:
    if record.stance == "plan" and record.since and record.expires:
        first = day(record.since)
        last = day(max(record.since, record.expires - timedelta(microseconds=1)))
        return first if first == last else f"{first} to {last}"
    if record.expires and record.status == "current":
        return f"{'fades' if is_guess(record) else 'lapses'} {day(record.expires)}"
    return f"since {day(record.since)}" if record.since else None
