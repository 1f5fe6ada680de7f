"""The one way out: applies the policy, asks for consent, writes the ledger, and then sends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from threading import Event

import inglenook_bridge as bridge
from inglenook.answers import Preview, Usage
from inglenook.errors import CancelledError, InputError, RemoteError
from inglenook.models import Models
from inglenook.privacy.continuing import CANNOT_CONTINUE
from inglenook.privacy.journal import Departure, Journal
from inglenook.privacy.outcomes import BadForm, Held, Reply
from inglenook.privacy.policy import Policy
from inglenook.privacy.remote import Remote
from inglenook.privacy.requests import Outgoing, Request, compose
from inglenook.privacy.rounds import Corrector, Rounds, first_round_tokens, is_steered
from inglenook.records import LedgerEntry
from inglenook.vault import Vault
from inglenook.vault.exchanges import ToolCall

Consent = Callable[[Preview], bool]

_NOTHING_LEFT = "Without what was withheld there was no request left."


@dataclass(frozen=True, slots=True)
class Gate:
    """`review` sees every request and can only refuse; `approve` can let a held one through."""

    vault: Vault
    journal: Journal
    models: Models
    remote: Remote
    policy: Policy
    approve: Consent | None
    review: Consent | None

    def __post_init__(self) -> None:
        if self.policy.mode != "steer":
            return
        if not self.remote._endpoint.may_continue:
            raise InputError(f"{CANNOT_CONTINUE} Those of Anthropic, OpenAI and Gemini do not.")
        if self.models.language_model is None:
            raise InputError("The mode steer needs a local language model, and none is set.")

    def prepare(self, outgoing: Outgoing) -> Request:
        """Nothing is sent, and no turn is stored."""
        return compose(outgoing, self.journal.exchanges(), self.vault, self.models, self.policy)

    def preview(self, request: Request) -> Preview:
        if request.is_empty:
            return Preview(body=None, withheld=request.withheld, reason=_NOTHING_LEFT)
        return _preview(request, self._first_body(request))

    def admit(self, request: Request, on_logged: Callable[[LedgerEntry], object]) -> "Passage":
        """The only way to get a `Passage`. Raises `Held` unless the request may leave."""
        preview = self.preview(request)
        if preview.body is None:
            raise Held(preview.reason)
        if preview.needs_approval and not (self.approve and self.approve(preview) is True):
            raise Held(preview.reason)
        self._submit_to_review(preview)
        return Passage(self, request, on_logged)

    def _submit_to_review(self, preview: Preview) -> None:
        if self.review and self.review(preview) is not True:
            raise Held("The request was refused.")

    def _first_body(self, request: Request) -> str:
        if is_steered(request):
            return self._body(request, first_round_tokens(request), "")
        return self._body(request, request.max_tokens, None)

    def _body(self, request: Request, max_tokens: int, so_far: str | None) -> str:
        return bridge.encode(
            self.remote._endpoint,
            request.messages,
            max_tokens=max_tokens,
            so_far=so_far,
            extras=request.extras.fields,
        )


class Passage:
    """One admitted turn's way to the server."""

    def __init__(
        self, gate: Gate, request: Request, on_logged: Callable[[LedgerEntry], object]
    ) -> None:
        self._gate = gate
        self._request = request
        self._on_logged = on_logged
        self._entries: list[LedgerEntry] = []
        self._disclosed = tuple(record.id for record in request.disclosed)
        self._carried = {*request.history, request.question.id, *self._disclosed}

    def send(self, on_text: Callable[[str], object], cancel: Event) -> Reply:
        """The whole draft. It becomes history exactly as it came."""
        reply = self._transmit(self._gate._first_body(self._request), on_text, cancel)
        self._keep_as_history(reply)
        return reply

    def steer(self, corrector: Corrector, on_text: Callable[[str], object], cancel: Event) -> Reply:
        """A draft made in rounds. `corrector` only proposes words: it can send nothing."""
        reply = Rounds(self._request, self._round, corrector, on_text, cancel).run()
        if reply.text.strip():
            self._keep_as_history(reply)
        return reply

    def note_shown(self, items: Sequence[str]) -> None:
        """Which of the draft's items the user saw, in case they approve a follow-up on one."""
        if items:
            self._gate.journal.note_shown(self._entries[0].id, items)

    def _keep_as_history(self, reply: Reply) -> None:
        first, sent = self._entries[0], self._request.exchange
        exchange = replace(sent, draft=reply.text, calls=reply.calls, entry=first.id)
        self._gate.journal.keep(exchange, first, self._carried)

    def _round(
        self, so_far: str, max_tokens: int, on_text: Callable[[str], object] | None, cancel: Event
    ) -> Reply:
        body = self._gate._body(self._request, max_tokens, so_far)
        if self._entries:  # the first was reviewed on admission
            self._gate._submit_to_review(_preview(self._request, body))
        return self._transmit(body, on_text, cancel, is_round=True)

    def _transmit(
        self,
        body: str,
        on_text: Callable[[str], object] | None,
        cancel: Event,
        *,
        is_round: bool = False,
    ) -> Reply:
        try:
            reply = bridge.send(
                self._gate.remote._endpoint,
                body,
                before_attempt=lambda: self._log(body),
                on_text=on_text,
                cancel=cancel,
                may_be_empty=is_round,
                may_call="tools" in self._request.extras.fields,
            )
        except bridge.Cancelled:
            raise CancelledError("Cancelled.") from None
        except bridge.BridgeError as error:
            bad_form = is_round and isinstance(error, bridge.Rejected) and error.bad_form
            raise (BadForm if bad_form else RemoteError)(str(error), error.reason) from None
        usage = Usage(input_tokens=reply.input_tokens, output_tokens=reply.output_tokens)
        calls = tuple(ToolCall(each.id, each.name, each.arguments) for each in reply.calls)
        return Reply(reply.text, reply.truncated, usage, calls)

    def _log(self, body: str) -> None:
        gate, request = self._gate, self._request
        masked = dict.fromkeys(item.placeholder or item.category for item in request.withheld)
        leaving = Departure(
            question=request.question,
            destination=gate.remote._endpoint.destination,
            mode=gate.policy.mode,
            body=body,
            masked=tuple(masked),
            disclosed=self._disclosed,
            carried=self._carried,
        )
        entry = gate.journal.log(leaving)
        self._entries.append(entry)
        self._on_logged(entry)


def _preview(request: Request, body: str) -> Preview:
    return Preview(
        body=body,
        withheld=request.withheld,
        disclosed=request.disclosed,
        needs_approval=request.obstacle is not None,
        reason=request.obstacle,
    )
