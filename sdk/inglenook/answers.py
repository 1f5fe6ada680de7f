"""What an `Assistant` hands back. All are frozen."""

from dataclasses import dataclass, field
from typing import Literal

from inglenook.records import LedgerEntry, Mode, Record, new_id


@dataclass(frozen=True, slots=True)
class Withheld:
    """Words of the user's that stayed on the device, and the placeholder sent instead, if any."""

    text: str
    category: str
    placeholder: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Preview:
    """The request that a message would cause. `body` is None if it would be answered locally.

    `disclosed` are the memories behind it. With `needs_approval`, `reason` says why.
    """

    body: str | None
    withheld: tuple[Withheld, ...] = ()
    disclosed: tuple[Record, ...] = ()
    needs_approval: bool = False
    reason: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Usage:
    """The remote's token counts for one answer; None where it did not report them."""

    input_tokens: int | None = 0
    output_tokens: int | None = 0


@dataclass(frozen=True, slots=True)
class Decision:
    """What became of a drafted option or passage, and the memory that decided it.

    `memory` is None where none did, and the draft's own order stood.
    """

    text: str
    outcome: Literal["chosen", "passed_over", "dropped", "rewritten"]
    memory: Record | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """Something to ask the user, with `replies` to offer. `Assistant.clarify` takes the reply.

    `worth`, from 0 to 1, estimates the chance that the reply changes the choice. `memories` are
    the two that conflict, if that is why it is asked.
    """

    text: str
    replies: tuple[str, ...]
    worth: float
    memories: tuple[Record, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """A reply fitted to the user. `id` is that of the message that stores it.

    `mode` is how it was really made: "local" when the remote failed or the message could not be
    sent. `notices` say so, in sentences fit to show. `draft` is the text before tailoring.
    `would_help` are memories that the remote lacked, which `ask(..., share=...)` can release.
    """

    id: str = field(default_factory=new_id)
    text: str
    mode: Mode
    draft: str
    choices: tuple[str, ...] = ()
    decisions: tuple[Decision, ...] = ()
    used: tuple[Record, ...] = ()
    sent: tuple[LedgerEntry, ...] = ()
    withheld: tuple[Withheld, ...] = ()
    would_help: tuple[Record, ...] = ()
    notices: tuple[str, ...] = ()
    usage: Usage = Usage()
    something_different: str | None = None
    question: Question | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One step of a plan: the alternative chosen, as drafted, and the memory that decided it.

    A "compromise" goes against that memory, a taste. A "blocked" step has no `choice`, because
    each alternative breaks a hard limit.
    """

    title: str
    outcome: Literal["chosen", "compromise", "blocked"]
    choice: str | None
    memory: Record | None
    decisions: tuple[Decision, ...] = ()
    warning: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan(Answer):
    """An answer in `steps`, which its `text` lists."""

    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class StatusEvent:
    """A new stage. On "answering_locally", discard any text so far: the remote broke off."""

    stage: Literal["drafting", "tailoring", "answering_locally"]


@dataclass(frozen=True, slots=True)
class TextEvent:
    """The next piece of the answer. The pieces add up to `Answer.text`."""

    text: str


AnswerEvent = StatusEvent | TextEvent | Answer
