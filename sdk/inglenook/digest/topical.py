"""Preferences and facts as lines, and the summary of one topic."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from inglenook.digest.lines import Line, as_summary, one_line
from inglenook.digest.shortening import sense, without_padding, without_reason
from inglenook.recall.topics import TITLES
from inglenook.records import BORROWING_ORIGINS, USER, Record, said_last
from inglenook.vault import Vault

BELONGS = 0.5  # a record's least weight in a topic, where its main topic has 1
MOST_CHARS = 600

_MOST_LINES = 40
_MOST_READ = 5 * _MOST_LINES
_DEPENDS_ON_THE_DAY = re.compile(
    r"\b(?:today|tonight|tomorrow|yesterday|ago|currently|recently|lately|at the moment|for now|"
    r"(?:last|this|next) (?:week(?:end)?|month|year|spring|summer|autumn|fall|winter|\w+day)|"
    r"years? old|(?:I['’]?m|am|is|turned) \d+|pregnant)\b",
    re.IGNORECASE,
)


def on_topic(vault: Vault, topic: str) -> list[Record]:
    records = with_rivals(vault, vault.summaries.on_topics([topic], BELONGS, _MOST_READ))
    return [each for each in records if not each.private and len(each.text) <= MOST_CHARS]


def with_rivals(vault: Vault, records: Sequence[Record]) -> list[Record]:
    """Adds those that may conflict with them: one side alone would mislead."""
    missing = {other for each in records for other in each.conflicts} - {e.id for e in records}
    return [*records, *(e for e in vault.records.with_ids(missing) if e.status == "current")]


def summarise(topic: str, records: Sequence[Record]) -> Record | None:
    by_id = {record.id: record for record in records}
    ranked = sorted(records, key=lambda each: (each.hard_limit, *_age(each)), reverse=True)
    lines = lines_of(ranked)[:_MOST_LINES]
    sources = [by_id[each] for line in lines for each in line.records]
    return as_summary(TITLES.get(topic, topic), lines, sources, topic=topic) if lines else None


def lines_of(records: Sequence[Record]) -> list[Line]:
    """In the order given, but with repeats merged and the newer of two rivals just ahead."""
    by_id = {record.id: record for record in records}
    groups: dict[object, dict[str, Record]] = {}
    for record in records:
        for each in [*newer_rivals(record, by_id), record]:
            words, notes = _words(each), _notes(each, by_id)
            key = (sense(words), each.subject, *notes)
            groups.setdefault(key, {})[each.id] = each
    return [_line(group.values(), by_id) for group in groups.values()]


def newer_rivals(record: Record, by_id: Mapping[str, Record]) -> list[Record]:
    rivals = (by_id[each] for each in record.conflicts if each in by_id)
    return sorted((e for e in rivals if _age(e) > _age(record)), key=_age, reverse=True)


def _line(repeats: Iterable[Record], by_id: Mapping[str, Record]) -> Line:
    ranked = sorted(repeats, key=lambda each: (each.hard_limit, *_age(each)), reverse=True)
    record = ranked[0]
    whose = "" if record.subject == USER else f"Not about the user but {_person(record.subject)}: "
    notes = "; ".join(_notes(record, by_id))
    text = whose + _words(record) + (notes and f" ({notes})")
    return Line(one_line(text), tuple(each.id for each in ranked))


def _person(subject: str) -> str:
    return f"their {subject}" if subject.islower() else subject


def _words(record: Record) -> str:
    text = " ".join(record.text.split())
    if record.origin in BORROWING_ORIGINS:
        return text
    text = without_padding(text)
    # The reason for a limit tells how far it reaches.
    return text if record.hard_limit or record.sensitive else without_reason(text)


def _notes(record: Record, by_id: Mapping[str, Record]) -> list[str]:
    notes = []
    if record.context and record.context.casefold() not in record.text.casefold():
        notes.append(record.context)
    if record.origin in BORROWING_ORIGINS:
        notes.append("partly in the assistant's words")
    is_disputed = any(each in by_id for each in record.conflicts)
    is_plan = record.stance == "plan"
    if is_plan or is_disputed or _DEPENDS_ON_THE_DAY.search(record.text):
        notes.append(f"said {_day(said_last(record))}")
    if is_plan and record.expires:
        notes.append(f"over by {_day(record.expires)}")
    if is_disputed:
        is_older = newer_rivals(record, by_id)
        notes.append("may be out of date" if is_older else "may replace an older statement")
    return notes


def _age(record: Record) -> tuple[datetime, str]:
    return said_last(record), record.id


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y}"
