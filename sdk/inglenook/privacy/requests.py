"""Composing a request: everything that is decided before a byte leaves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from inglenook.answers import Withheld
from inglenook.errors import ModelError
from inglenook.models import Models
from inglenook.privacy import sharing
from inglenook.privacy.extras import Extras, MaskedExtras
from inglenook.privacy.history import pointer_in, within_budget
from inglenook.privacy.masking import Masked, Masker
from inglenook.privacy.placeholders import Placeholders
from inglenook.privacy.policy import Policy
from inglenook.privacy.resent import Past, Resent, as_messages
from inglenook.privacy.restating import restated
from inglenook.records import Record
from inglenook.vault import Vault
from inglenook.vault.exchanges import Exchange

_NOTHING = Masked("", [])


@dataclass(frozen=True, slots=True, kw_only=True)
class Outgoing:
    """A turn as the user and the app gave it, with nothing yet removed."""

    question: Record
    instruction: str
    system: str | None
    material: str | None
    extras: Extras
    resent: Sequence[Past] | None  # the history, if it is the client that keeps it
    results: Sequence[str]  # of the calls that end the history; they go in place of the question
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
    messages: Sequence[dict[str, Any]]
    extras: MaskedExtras
    max_tokens: int
    exchange: Exchange  # the part that becomes history, once it has a draft
    is_empty: bool  # no request was left
    steering: tuple[str, ...]
    disclosed: tuple[Record, ...]
    history: tuple[str, ...]  # the ids of its questions
    masker: Masker
    obstacle: str | None

    @property
    def withheld(self) -> tuple[Withheld, ...]:
        return self.exchange.withheld


def compose(
    outgoing: Outgoing, exchanges: Sequence[Exchange], vault: Vault, models: Models, policy: Policy
) -> Request:
    """`exchanges` are all that the server knows of the conversation."""
    masker = Masker(vault, models, policy, _placeholders(exchanges))
    goes_on = bool(outgoing.results)  # its question has already left
    prompt, text, material = (
        (each or "").replace("\r\n", "\n")
        for each in (outgoing.system, "" if goes_on else outgoing.question.text, outgoing.material)
    )
    past = exchanges if outgoing.resent is None else outgoing.resent
    resent = Resent(within_budget(past, policy.history_tokens, in_mid_turn=goes_on), masker)
    masker.recall_disclosures(message.text for message in outgoing.earlier)
    masker.study(filter(None, [prompt, text, material]))
    resent.study()
    extras = MaskedExtras(outgoing.extras, resent.calls, masker)

    system = masker.mask(prompt) if prompt else _NOTHING
    extras.mask()
    history = resent.exchanges(extras)
    message, restating_failure = (
        (_NOTHING, None) if goes_on else _message(text, outgoing, masker, models, policy)
    )
    enclosed = masker.mask(material) if material and message.text else _NOTHING
    latest = Exchange(
        outgoing.question.id,
        with_material(message.text, enclosed.text),
        draft="",
        withheld=(),
        results=tuple(map(resent.data, outgoing.results)),
        has_material=bool(enclosed.text),
    )
    shared = sharing.by_mode(message.text, outgoing.memories, policy, masker, models)

    # With material, "this" and "the second one" point at that.
    previous = outgoing.earlier[-1].id if outgoing.earlier and text and not material else None
    pointer = pointer_in(text, exchanges, previous, outgoing.offers_choices)
    notes = [pointer.note if pointer else "", shared.note, sharing.released(outgoing.released)]
    messages = [
        {"role": "system", "content": _joined(outgoing.instruction, system.text)},
        *as_messages([*history, replace(latest, sent=_joined(latest.sent, *notes))]),
    ]
    parts = (system, extras, resent, message, enclosed, shared)
    withheld = tuple(dict.fromkeys(item for part in parts for item in part.withheld))
    return Request(
        question=outgoing.question,
        messages=messages,
        extras=extras,
        max_tokens=outgoing.max_tokens,
        exchange=replace(latest, withheld=withheld),
        is_empty=messages[-1]["role"] != "tool" if goes_on else not message.text,
        steering=shared.steering,
        disclosed=tuple(dict.fromkeys([*shared.disclosed, *outgoing.released])),
        history=tuple(dict.fromkeys(each.question_id for each in history if each.question_id)),
        masker=masker,
        obstacle=" ".join(
            filter(None, [masker.obstacle, restating_failure, pointer and pointer.reason])
        )
        or None,
    )


def with_material(message: str, material: str | None) -> str:
    return f"{message}\n\n<material>\n{material}\n</material>" if material else message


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
        placeholders.reserve("\n".join([exchange.sent, *exchange.results]))
    return placeholders


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
