"""History that a client keeps itself, and the results of its tools."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from inglenook.answers import Withheld
from inglenook.detect.language import is_english
from inglenook.privacy.extras import MaskedExtras
from inglenook.privacy.masking import Masked, Masker
from inglenook.privacy.structures import Structure
from inglenook.vault.exchanges import Exchange, ToolCall

WITHHELD_REPLY = "[This reply is not shown.]"
WITHHELD_RESULT = "[This result is not shown.]"


@dataclass(frozen=True, slots=True)
class Unchecked:
    """An earlier step that the gate has no record of, as the client gave it.

    Of a reply it holds only the calls: the words may have been tailored.
    """

    said: str
    results: tuple[str, ...]
    calls: tuple[ToolCall, ...]
    was_answered: bool


Past = Exchange | Unchecked


class Resent:
    """Masks what has not yet passed the gate. Call `study` first."""

    def __init__(self, history: Sequence[Past], masker: Masker) -> None:
        self.withheld: list[Withheld] = []
        # What cannot be checked is left out, or it would hold back every later request too.
        self._history = [
            each for each in history if isinstance(each, Exchange) or _can_be_checked(each)
        ]
        self._masker = masker
        self._unchecked = [each for each in self._history if isinstance(each, Unchecked)]
        written = (
            Structure.of_data(call.arguments).text
            for each in history
            if isinstance(each, Exchange)
            for call in each.calls
        )
        self._echoes = "\n".join(written)

    @property
    def calls(self) -> list[ToolCall]:
        return [call for each in self._unchecked for call in each.calls]

    def study(self) -> None:
        self._masker.study(each.said for each in self._unchecked if each.said)

    def exchanges(self, extras: MaskedExtras) -> list[Exchange]:
        return [
            each if isinstance(each, Exchange) else self._checked(each, place, extras)
            for place, each in enumerate(self._history)
        ]

    def data(self, text: str) -> str:
        """A tool's result, or the arguments of a call that is not known to be the server's."""
        structure, masker = Structure.of_data(text), self._masker
        masker.check_language(structure.prose)
        spans = masker.spans_in_data(structure.text, self._echoes)
        masked = structure.masked(spans, masker.placeholders)
        self.withheld += masked.withheld
        return str(masked.value)

    def _checked(self, step: Unchecked, place: int, extras: MaskedExtras) -> Exchange:
        said = self._masker.mask(step.said) if step.said else Masked("", [])
        self.withheld += said.withheld
        results = tuple(map(self.data, step.results))
        calls = tuple(
            # An id is the client's free text too. Some servers insist on nine letters or digits.
            ToolCall(
                f"c{place:04}n{number:03}", extras.name_of(call.name), self.data(call.arguments)
            )
            for number, call in enumerate(step.calls)
        )
        draft = WITHHELD_REPLY if step.was_answered and not calls else ""
        return Exchange("", said.text, draft, (), results=results, calls=calls)


def as_messages(exchanges: Sequence[Exchange]) -> Iterator[dict[str, Any]]:
    """Every call gets a result and every result has a call, whatever has been left out."""
    open_calls: tuple[ToolCall, ...] = ()
    for exchange in exchanges:
        answers_them = len(exchange.results) == len(open_calls)
        if exchange.results and not answers_them:
            continue
        for place, call in enumerate(open_calls):
            result = exchange.results[place] if answers_them else WITHHELD_RESULT
            yield {"role": "tool", "tool_call_id": call.id, "content": result}
        if exchange.sent:
            yield {"role": "user", "content": exchange.sent}
        if open_calls := exchange.calls:
            calls = list(map(call_as_json, open_calls))
            yield {"role": "assistant", "content": exchange.draft, "tool_calls": calls}
        elif exchange.draft:
            yield {"role": "assistant", "content": exchange.draft}


def call_as_json(call: ToolCall) -> dict[str, Any]:
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": call.id, "type": "function", "function": function}


def _can_be_checked(step: Unchecked) -> bool:
    data = [*step.results, *(call.arguments for call in step.calls)]
    return is_english(step.said) and all(is_english(Structure.of_data(each).prose) for each in data)
