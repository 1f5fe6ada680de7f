"""Numbers, times and records, put in a few words."""

from datetime import datetime

from inglenook import Record

_STATUSES = {
    "unconfirmed": "waiting for you",
    "superseded": "replaced",
    "retracted": "taken back",
    "expired": "lapsed",
}
_SPEAKERS = {"user": "You said", "assistant": "An answer", "feedback": "Your feedback"}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(1, round(count / 1e6))} MB"


def when(moment: datetime) -> str:
    moment, now = moment.astimezone(), datetime.now().astimezone()
    if recent := {0: "Today", 1: "Yesterday"}.get((now.date() - moment.date()).days):
        return f"{recent}, {moment:%H:%M}"
    return f"{moment.day} {moment:%b %Y}"


def describe(record: Record) -> str:
    """Such as "Hard limit · private · Today, 09:30"."""
    if record.kind == "message":
        sort = _SPEAKERS.get(record.subject, f"{record.subject} said")
    else:
        sort = "Hard limit" if record.hard_limit else record.kind.capitalize()
    remarks = [
        sort,
        "private" if record.private else "sensitive" if record.sensitive else None,
        _STATUSES.get(record.status),
        when(record.at),
    ]
    return " · ".join(filter(None, remarks))
