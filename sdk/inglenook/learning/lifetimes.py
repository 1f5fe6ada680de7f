"""Making a record of a statement: when it holds, how sure it is, and when it lapses."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from inglenook.detect.dates import period_in
from inglenook.detect.sensitive import topics_of
from inglenook.learning.contexts import context_in
from inglenook.learning.statement import Statement
from inglenook.records import Record, said_last

UNDATED_PLAN = timedelta(days=90)
FADES_AFTER = timedelta(days=180)
WEAK = 0.65
MOST_LEARNED = 0.99  # 1 is for what the user or the app has set

DOUBT_LEFT = 0.6  # after each further telling
_DESCRIBED_CHARS = 2000


def record_of(statement: Statement, message: Record) -> Record:
    record = Record(
        text=statement.text,
        kind=statement.kind,
        subject=statement.subject,
        at=message.at,
        confidence=min(statement.confidence, MOST_LEARNED),
        hard_limit=statement.hard_limit,
        sources=(message.id,),
        conversation=message.conversation,
        origin=statement.origin,
        stance=statement.nature if statement.nature in ("plan", "denial") else statement.stance,
        **description(statement.text),
    )
    is_plan = record.stance == "plan"
    period = period_in(record.text, record.at, ahead=is_plan)
    if period and (is_plan or period.start <= record.at):
        record = replace(record, since=period.start)
    if is_plan:
        ends = period.end if period and period.end > record.at else _after(record.at, UNDATED_PLAN)
        return replace(record, expires=ends)
    # A denial does its work once, and is no fact to keep in view.
    return replace(record, expires=record.at if record.stance == "denial" else _fades(record))


def description(text: str) -> dict[str, Any]:
    """The fields that follow from the words alone."""
    return {
        "context": context_in(text[:_DESCRIBED_CHARS]),
        "sensitive": tuple(sorted(topics_of(text))),
    }


def is_weak(record: Record) -> bool:
    return record.confidence < WEAK and not record.hard_limit


def reinforced(known: Record, again: Record) -> dict[str, Any]:
    """The fields that change when `known` is said `again`, before it or since."""
    last = max(said_last(known), again.at)
    if known.origin in ("given", "edited"):
        return {"last_said": last}
    confidence = max(1 - (1 - known.confidence) * DOUBT_LEFT, again.confidence)
    fields: dict[str, Any] = {
        "at": min(known.at, again.at),
        "last_said": last,
        "confidence": round(min(confidence, MOST_LEARNED), 2),
    }
    if known.stance in ("plan", "denial"):
        return fields | {"expires": max(filter(None, (known.expires, again.expires)), default=None)}
    return fields | {"expires": _fades(replace(known, **fields))}


def with_confidence(record: Record, confidence: float) -> dict[str, Any]:
    confidence = round(min(confidence, MOST_LEARNED), 2)
    changed = replace(record, confidence=confidence)
    expires = record.expires if record.stance == "plan" else _fades(changed)
    return {"confidence": confidence, "expires": expires}


def _fades(record: Record) -> datetime | None:
    return _after(said_last(record), FADES_AFTER) if is_weak(record) else None


def _after(moment: datetime, span: timedelta) -> datetime:
    return moment if moment.year == datetime.max.year else moment + span  # noqa: DTZ901
