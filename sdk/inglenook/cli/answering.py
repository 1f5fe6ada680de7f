"""Showing an answer as it comes, and what was learned from the question."""

from collections.abc import Iterator

from inglenook.answers import Answer, AnswerEvent, StatusEvent, TextEvent
from inglenook.cli.output import err, note, say
from inglenook.records import LearnReport
from inglenook.tailor.wording import quote

_MOST_CHANGES = 10


def show_answer(events: Iterator[AnswerEvent], how_to_share: str) -> Answer | None:
    waiting = err.status("Thinking…")
    answer, mid_text = None, False
    try:
        for event in events:
            if isinstance(event, TextEvent):
                waiting.stop()
                say(event.text, end="")
                mid_text = True
            elif not isinstance(event, StatusEvent):
                say("")
                _explain(answer := event, how_to_share)
            elif not mid_text:
                waiting.start()
            elif event.stage == "answering_locally":
                say("\n")
                note("The remote broke off. Starting again on this device.")
    finally:
        waiting.stop()
    return answer


def changes_in(report: LearnReport) -> list[str]:
    changes = {
        "Learned": [record for record in report.added if record.status == "current"],
        "No longer held": report.retired,
        "May conflict": report.flagged,
    }
    lines = [
        f"{label}: {quote(each.text)}" for label, records in changes.items() for each in records
    ]
    if len(lines) > _MOST_CHANGES:
        return [f"Learning made {len(lines):,} changes: see `inglenook profile`."]
    return lines


def _explain(answer: Answer, how_to_share: str) -> None:
    for notice in answer.notices:
        note(notice)
    for record in answer.used:
        note(f"Used: {quote(record.text)}")
    for item in answer.withheld:
        note(f"Kept on this device: {item.text}")
    for record in answer.would_help:
        note(f"It would help to send {quote(record.text)}: {how_to_share} {record.id}")
