"""Feedback on an answer. It is stored as messages, and learned from as any other is."""

from collections.abc import Iterator
from typing import Literal

from inglenook import checks
from inglenook.answers import Answer
from inglenook.errors import InputError
from inglenook.learning.choices import picked, turned_down
from inglenook.learning.lifetimes import with_confidence
from inglenook.learning.statement import Statement
from inglenook.records import PROFILE_KINDS, USER, Record
from inglenook.vault import Vault

# A role of its own, since a picked option is the server's text and not the user's.
FEEDBACK = "feedback"

Signal = Literal["pick", "helpful", "unhelpful", "correction"]

_HELPFUL, _UNHELPFUL = "That answer helped.", "That answer did not help."
_DOUBT_AFTER_PRAISE, _TRUST_AFTER_BLAME = 0.8, 0.85


def feedback_messages(
    answer: Answer, stored: Record, pick: int | None, helpful: bool | None, correction: str | None
) -> list[Record]:
    """`stored` is the answer's own record."""
    messages = []
    for signal, text in _signals(answer, pick, helpful, correction):
        role = USER if signal == "correction" else FEEDBACK
        messages.append(
            Record(
                text=text,
                kind="message",
                subject=role,
                role=role,
                at=checks.moment(None),
                conversation=stored.conversation,
                metadata={"feedback": signal, "answer": stored.id},
            )
        )
    if not messages:
        raise InputError("Feedback needs `pick`, `helpful` or `correction`.")
    return messages


def _signals(
    answer: Answer, pick: int | None, helpful: bool | None, correction: str | None
) -> Iterator[tuple[Signal, str]]:
    if pick is not None:
        if type(pick) is not int or not 0 <= pick < len(answer.choices):
            count = len(answer.choices)
            raise InputError(f"`pick` must be an index into the answer's {count} choices.")
        yield "pick", answer.choices[pick]
    if helpful is not None:
        if checks.flag(helpful, "`helpful`"):
            yield "helpful", _HELPFUL
        else:
            # Among several choices, there is no telling which one was wrong.
            is_plain = len(answer.choices) == 1 and pick is None
            yield "unhelpful", answer.choices[0] if is_plain else _UNHELPFUL
    if correction is not None:
        yield "correction", checks.text(correction, "The correction")


def answer_of(message: Record) -> str:
    return str(message.metadata["answer"])


def shown_by(message: Record) -> Statement | None:
    if message.metadata["feedback"] == "pick":
        return picked(message.text)
    is_an_option = message.metadata["feedback"] == "unhelpful" and message.text != _UNHELPFUL
    return turned_down(message.text) if is_an_option else None


def weigh(vault: Vault, message: Record) -> list[str]:
    """Moves the confidence of the learned tastes behind the answer. Returns those it raised."""
    signal, raised = message.metadata["feedback"], []
    for record in vault.records.used_by(answer_of(message)):
        is_learned = record.kind in PROFILE_KINDS and record.origin not in ("given", "edited")
        if not is_learned or record.hard_limit or record.status != "current":
            continue
        if signal == "helpful":
            confidence = 1 - (1 - record.confidence) * _DOUBT_AFTER_PRAISE
            raised.append(record.id)
        elif signal == "unhelpful":
            confidence = record.confidence * _TRUST_AFTER_BLAME
        else:
            continue
        vault.records.change(record.id, **with_confidence(record, confidence))
    return raised
