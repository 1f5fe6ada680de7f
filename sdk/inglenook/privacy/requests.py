"""Composing a request: everything that is decided before a byte leaves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event

from inglenook.answers import Withheld
from inglenook.errors import ModelError
from inglenook.models import Message, Models
from inglenook.privacy import sharing
from inglenook.privacy.history import pointer_in, within_budget
from inglenook.privacy.masking import Masked, Masker
from inglenook.privacy.placeholders import Placeholders
from inglenook.privacy.policy import Policy
from inglenook.privacy.restating import restated
from inglenook.records import Record
from inglenook.vault import Vault
from inglenook.vault.exchanges import Exchange


@dataclass(frozen=True, slots=True, kw_only=True)
class Outgoing:
    """A turn as the user and the app gave it, with nothing yet removed."""

    question: Record
    instruction: str
    system: str | None
    max_tokens: int
    orders_a_text: bool  # then a sensitive statement keeps its place, to be put back
    previous_question: str | None  # its id
    offers_choices: Callable[[str], bool]  # whether a draft does
    relevant: Callable[[], Sequence[Record]]
    released: Sequence[Record]
    cancel: Event | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """A turn made ready to leave. With an `obstacle` it needs the user's approval."""

    question: Record
    messages: Sequence[Message]
    max_tokens: int
    message: str  # the part that becomes history; empty if no request was left
    steering: tuple[str, ...]
    withheld: tuple[Withheld, ...]
    disclosed: tuple[Record, ...]
    history: tuple[str, ...]  # the ids of its questions
    masker: Masker
    obstacle: str | None


def compose(outgoing: Outgoing, vault: Vault, models: Models, policy: Policy) -> Request:
    exchanges = vault.exchanges.of(str(outgoing.question.conversation))
    masker = Masker(vault, models, policy, _placeholders(exchanges))
    masker.study(filter(None, [outgoing.system, outgoing.question.text]))
    system = masker.mask(outgoing.system) if outgoing.system else Masked("", [])
    message, restating_failure = _message(outgoing, masker, models, policy)
    shared = sharing.by_mode(message.text, outgoing.relevant, policy, masker, models)

    last = exchanges[-1] if exchanges else None
    pointer = pointer_in(
        outgoing.question.text,
        last,
        offered_choices=last is not None and outgoing.offers_choices(last.draft),
        after_local_turn=outgoing.previous_question not in (None, last and last.question_id),
    )
    history = within_budget(exchanges, policy.history_tokens)
    notes = [pointer.note if pointer else "", shared.note, sharing.released(outgoing.released)]
    messages = [{"role": "system", "content": _joined(outgoing.instruction, system.text)}]
    for exchange in history:
        messages.append({"role": "user", "content": exchange.sent})
        messages.append({"role": "assistant", "content": exchange.draft})
    messages.append({"role": "user", "content": _joined(message.text, *notes)})
    return Request(
        question=outgoing.question,
        messages=messages,
        max_tokens=outgoing.max_tokens,
        message=message.text,
        steering=shared.steering,
        withheld=tuple(dict.fromkeys([*system.withheld, *message.withheld, *shared.withheld])),
        disclosed=tuple(dict.fromkeys([*shared.disclosed, *outgoing.released])),
        history=tuple(exchange.question_id for exchange in history),
        masker=masker,
        obstacle=" ".join(
            filter(None, [masker.obstacle, restating_failure, pointer and pointer.reason])
        )
        or None,
    )


def _message(
    outgoing: Outgoing, masker: Masker, models: Models, policy: Policy
) -> tuple[Masked, str | None]:
    """The masked message, and why it could not be restated if it should have been."""
    text, failure = outgoing.question.text, None
    cut: list[Withheld] = []
    if policy.restate or not outgoing.orders_a_text:
        text, cut = masker.without_disclosures(text)
    if policy.restate and text and masker.obstacle is None:
        try:
            # The model reads it masked, or it could reword a secret past the patterns.
            hidden = masker.mask(text)
            text = masker.placeholders.restore(restated(hidden.text, models, outgoing.cancel))
            cut += hidden.withheld
            masker.study([text])
        except ModelError as error:
            failure = f"The message could not be restated in general terms. {error}"
    masked = masker.mask(text)
    return Masked(masked.text, [*cut, *masked.withheld]), failure


def _placeholders(exchanges: Sequence[Exchange]) -> Placeholders:
    placeholders = Placeholders(item for each in exchanges for item in each.withheld)
    for exchange in exchanges:
        placeholders.reserve(exchange.sent)
    return placeholders


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
