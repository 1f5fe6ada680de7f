"""Taking turns back: what they alone taught is retracted, and what that had ended holds again."""

from collections.abc import Sequence, Set
from dataclasses import replace
from datetime import datetime

from inglenook.learning.feedback import FEEDBACK, answer_of
from inglenook.learning.lifetimes import DOUBT_LEFT, with_confidence
from inglenook.records import PROFILE_KINDS, Record, said_last
from inglenook.vault import Vault


def retract_turns(vault: Vault, question: Record, now: datetime) -> None:
    """From `question` to the end of its conversation. Call it inside a transaction.

    The messages stay as retracted records, which is how forgetting still finds their requests.
    """
    later = vault.turns.since(question)
    ids = {message.id for message in later}
    gone = set()
    for message in later:
        is_feedback = message.role == FEEDBACK or message.metadata.get("feedback") == "correction"
        if is_feedback and "answer" in message.metadata and answer_of(message) not in ids:
            continue
        # A correction is often the very reason for asking again, so what it says still holds.
        is_correction = is_feedback and message.role != FEEDBACK
        vault.revisions.retire(message.id, "superseded" if is_correction else "retracted", now)
        if not is_correction:
            gone.add(message.id)
    vault.turns.leave_unlearned(gone)
    taught = {lesson.id for each in gone for lesson in vault.records.taught_by(each)}
    # The latest first, so that each gives back only what it had itself ended.
    for lesson in reversed(vault.records.with_ids(taught)):
        if lesson.kind in PROFILE_KINDS:
            _unlearn(vault, vault.records.get(lesson.id), gone, now)


def _unlearn(vault: Vault, lesson: Record, gone: Set[str], now: datetime) -> None:
    tellings = vault.records.with_ids(set(lesson.sources) - gone)
    if tellings or lesson.origin in ("given", "edited"):
        ended = vault.turns.ended_by(lesson.id)
        last = _drop_tellings(vault, lesson, tellings, gone)
        for earlier in ended:
            if said_last(earlier) > last:  # only a telling that has gone can have ended it
                _reinstate(vault, earlier)
        return
    heir = vault.records.with_ids(filter(None, [lesson.replaced_by]))
    vault.revisions.retire(lesson.id, "retracted", now)
    for earlier in vault.turns.ended_by(lesson.id):
        if heir and heir[0].stance != "denial":
            until = lesson.until or now
            vault.revisions.retire(earlier.id, earlier.status, until, heir[0].id)
        else:
            _reinstate(vault, earlier)


def _drop_tellings(
    vault: Vault, lesson: Record, left: Sequence[Record], gone: Set[str]
) -> datetime:
    """Returns when it was last said without them."""
    dropped = gone & set(lesson.sources)
    vault.records.remove_sources(lesson.id, dropped)
    for message_id in dropped:  # it holds the record's words, and must be forgotten with it
        vault.records.add_uses(message_id, [lesson.id])
    times = [message.at for message in left]
    if lesson.origin in ("given", "edited"):
        last = max([lesson.at, *times])
        vault.records.change(lesson.id, last_said=last)
        return last
    doubt = (1 - lesson.confidence) / DOUBT_LEFT ** len(dropped)
    fields = with_confidence(replace(lesson, last_said=max(times)), max(0.5, 1 - doubt))
    vault.records.change(lesson.id, at=min(times), last_said=max(times), **fields)
    return max(times)


def _reinstate(vault: Vault, record: Record) -> None:
    """The next `learn` sets it against whatever else has been said since."""
    vault.records.change(record.id, status="current", until=None, replaced_by=None)
    vault.pending.add(record.id, "revise")
