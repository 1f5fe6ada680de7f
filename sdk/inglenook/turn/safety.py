"""What the device knows about the user's health that a remote draft was written without."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from inglenook.answers import Withheld
from inglenook.detect.sensitive import bears_on_safety, find_disclosures, topics_of
from inglenook.privacy import Request
from inglenook.records import USER, Record
from inglenook.tailor import wording
from inglenook.turn.situation import Situation

_MOST = 3


def risks_of(turn: Situation, request: Request) -> list[Record]:
    disclosed = {record.id for record in request.disclosed}
    return unknown_risks(turn, request.exchange.sent, request.withheld, disclosed)


def warning_about(risks: Sequence[Record]) -> str | None:
    return wording.drafted_without([each.text for each in risks]) if risks else None


def unknown_risks(
    turn: Situation, sent: str, withheld: Sequence[Withheld], disclosed: Collection[str]
) -> list[Record]:
    """Statements to warn about, each under the id of the record that holds it."""
    is_risky = bears_on_safety(sent or turn.question.text)
    risks = []
    if "health" not in turn.settings.policy.allowed:
        just_said = _health_in(turn.question)
        # What keeps its place in an ordered text is its content, not a condition on advice.
        was_cut = any(item.category == "health" and not item.placeholder for item in withheld)
        if is_risky or (was_cut and any(bears_on_safety(each.text) for each in just_said)):
            risks += just_said
        if is_risky:
            prompt = replace(turn.question, text=turn.settings.system or "")
            earlier = [message for message in reversed(turn.history) if message.role == USER]
            risks += [each for message in [prompt, *earlier] for each in _health_in(message)]
    if is_risky:
        risks += [
            record
            for record in reversed([*turn.profile, *turn.settings.told.records])
            if record.subject == USER
            and record.id not in disclosed
            and bears_on_safety(record.text)
            and "health" in topics_of(record.text)
        ]
    return list({each.text.strip(" ."): each for each in reversed(risks)}.values())[::-1][:_MOST]


def _health_in(message: Record) -> list[Record]:
    found = find_disclosures(message.text)
    return [replace(message, text=each.statement) for each in found if each.topic == "health"]
