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
    earlier: Sequence[Record]  # the user's latest messages, sent or not
    offers_choices: Callable[[str], bool]  # whether a draft does
    memories: Callable[[], Sequence[Record]]  # those that the mode may draw on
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
    prompt, text = (
        each.replace("\r\n", "\n") for each in (outgoing.system or "", outgoing.question.text)
    )
    masker.recall_disclosures(message.text for message in outgoing.earlier)
    masker.study(filter(None, [prompt, text]))
    system = masker.mask(prompt) if prompt else Masked("", [])
    message, restating_failure = _message(text, outgoing, masker, models, policy)
    shared = sharing.by_mode(message.text, outgoing.memories, policy, masker, models)

    previous = outgoing.earlier[-1].id if outgoing.earlier else None
    pointer = pointer_in(text, exchanges, previous, outgoing.offers_choices)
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
    text: str, outgoing: Outgoing, masker: Masker, models: Models, policy: Policy
) -> tuple[Masked, str | None]:
    """The masked message, and why it could not be restated if it should have been."""
    failure = None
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
