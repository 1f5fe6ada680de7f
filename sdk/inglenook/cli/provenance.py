"""Where a record came from, and what became of it."""

from contextlib import suppress
from dataclasses import dataclass

import inglenook
from inglenook.cli.describing import day, entry, fate, traits
from inglenook.cli.output import Entry, print_sections, say
from inglenook.errors import NotFoundError
from inglenook.records import PROFILE_KINDS, USER, Origin, Record, said_last

_HOW: dict[Origin, str] = {
    "given": "It was stored as given",
    "stated": "It was learned from your own words",
    "reply": "It was learned from your reply to a question",
    "choice": "It was inferred from a choice of yours",
    "edited": "You edited it",
}
_LEAD_CHARS = 80
_SHOWN_CHARS = 2000


@dataclass(frozen=True, slots=True)
class TracedLine:
    text: str
    records: list[Record]


@dataclass(frozen=True, slots=True, kw_only=True)
class Provenance:
    """`taught` is what was learned from a message, and `lines` are a summary's."""

    record: Record
    sources: list[Record]
    lines: list[TracedLine]
    taught: list[Record]
    history: list[Record]
    conflicts: list[Record]


def trace(memory: "inglenook.Memory", record_id: str) -> Provenance:
    record = memory.get(record_id)
    profile = memory.records(PROFILE_KINDS, None) if record.kind == "message" else []
    sources = _fetched(memory, record.sources)
    return Provenance(
        record=record,
        sources=sources,
        lines=_lines(record, sources),
        taught=[each for each in profile if record.id in each.sources],
        history=memory.history(record.id),
        conflicts=_fetched(memory, record.conflicts),
    )


def print_provenance(found: Provenance) -> None:
    record = found.record
    say(record.text[:_SHOWN_CHARS] + "…" * (len(record.text) > _SHOWN_CHARS))
    say(f"\n{_standing(record)}\n{_how(record)}")
    history = [
        entry(each, f"said {day(each.at)}", fate(each), "this one" * (each.id == record.id))
        for each in found.history
    ]
    lines = {f"Line {n}: {line.text}": line.records for n, line in enumerate(found.lines, 1)}
    sections = {
        **{
            heading: [_source(each, record.text) for each in sources]
            for heading, sources in (lines or {"Sources": found.sources}).items()
        },
        "Learned from it": [entry(each, fate(each)) for each in found.taught],
        "History": history if len(history) > 1 else [],
        "May conflict with": [entry(each, f"said {day(each.at)}") for each in found.conflicts],
    }
    print_sections(sections, follows=True)


def _fetched(memory: "inglenook.Memory", ids: tuple[str, ...]) -> list[Record]:
    records = []
    for record_id in ids:
        with suppress(NotFoundError):  # another process may be forgetting it
            records.append(memory.get(record_id))
    return sorted(records, key=lambda record: record.at)


def _lines(record: Record, sources: list[Record]) -> list[TracedLine]:
    # Imported here so that --help loads no native library.
    from inglenook.digest.lines import lines_in

    if record.kind != "summary" or record.origin != "derived":
        return []
    return [
        TracedLine(line.text, [each for each in sources if each.id in line.records])
        for line in lines_in(record)
    ]


def _standing(record: Record) -> str:
    sort = "hard limit" if record.hard_limit else record.stance or record.kind
    remarks = [sort.capitalize(), *traits(record), fate(record)]
    return "; ".join(filter(None, remarks)) + "."


def _how(record: Record) -> str:
    if record.kind == "message":
        return (
            f"From {_speaker(record)} on {day(record.at)}, in conversation {record.conversation}."
        )
    if record.origin == "derived":
        return "It was made on this device from the records below."
    first, last = day(record.at), day(said_last(record))
    again = f", and last said on {last}" if last != first else ""
    sure = f" Confidence: {record.confidence:.0%}." if record.kind in PROFILE_KINDS else ""
    return f"{_HOW[record.origin]} on {first}{again}.{sure}"


def _source(source: Record, words: str) -> Entry:
    """A long message is shown from just before the words that were taken from it."""
    start = max(0, source.text.find(words) - _LEAD_CHARS)
    text = f"…{source.text[start:]}" if start > _LEAD_CHARS else source.text
    return Entry(source.id, text, f"{_speaker(source)}, {day(source.at)}")


def _speaker(record: Record) -> str:
    if record.kind != "message":
        return record.kind
    return {USER: "you", "feedback": "your feedback"}.get(record.subject, record.subject)
