"""What is known of the user, sorted under headings."""

from dataclasses import dataclass
from datetime import datetime

from inglenook.cli.describing import day, entry, fate, is_guess, traits
from inglenook.cli.output import Entry, note, print_sections
from inglenook.records import USER, Record, held_at, said_last

_HEADINGS = {
    "limits": "Hard limits",
    "likes": "Likes",
    "dislikes": "Dislikes",
    "preferences": "Other preferences",
    "style": "How you like answers",
    "facts": "Facts",
    "plans": "Plans",
    "others": "Other people",
    "guesses": "Guesses, which fade unless you say them again",
    "past": "No longer held",
}
_BY_STANCE = {"like": "likes", "dislike": "dislikes", "style": "style", "plan": "plans"}


@dataclass(frozen=True, slots=True)
class Profile:
    sections: dict[str, list[Record]]
    conflicts: list[tuple[Record, Record]]


def arrange(records: list[Record], as_of: datetime | None, *, with_past: bool) -> Profile:
    sections: dict[str, list[Record]] = {name: [] for name in _HEADINGS}
    held = {}
    for record in records:
        if held_at(record, as_of) if as_of else record.status == "current":
            held[record.id] = record
            # A denial is kept in view only for the sake of what it disputes.
            if not (record.stance == "denial" and record.conflicts):
                sections[_section(record)].append(record)
        elif with_past and record.status != "unconfirmed" and (as_of is None or record.at <= as_of):
            sections["past"].append(record)
    sections["plans"].sort(key=lambda plan: plan.since or plan.expires or plan.at)
    sections["others"].sort(key=lambda record: record.subject.casefold())
    conflicts = [
        (older, held[other])
        for older in held.values()
        for other in older.conflicts
        if other in held and (said_last(older), older.id) < (said_last(held[other]), other)
    ]
    return Profile(sections, conflicts)


def print_profile(profile: Profile) -> None:
    shown = {
        _HEADINGS[name]: [_entry(record, name) for record in records]
        for name, records in profile.sections.items()
    }
    shown["These may conflict"] = [
        entry(record, f"{age}, said {day(said_last(record))}")
        for pair in profile.conflicts
        for age, record in zip(("older", "newer"), pair, strict=True)
    ]
    if not any(shown.values()):
        note(
            "Nothing is known. `inglenook learn` reads new messages, and `remember` adds a record."
        )
    print_sections(shown)
    if profile.conflicts:
        note("\nTo settle a pair, `inglenook edit` or `inglenook forget` one of the two.")


def _section(record: Record) -> str:
    if record.subject != USER:
        return "others"
    if record.hard_limit:
        return "limits"
    if is_guess(record):
        return "guesses"
    return _BY_STANCE.get(record.stance or "", f"{record.kind}s")


def _entry(record: Record, section: str) -> Entry:
    return entry(
        record,
        *traits(record),
        "hard limit" if record.hard_limit and section != "limits" else None,
        None if record.status == "current" else fate(record),
    )
