"""A request's exact bytes, made readable."""

import json
from collections.abc import Sequence
from typing import Protocol

from ..ui.cards import MOST_CARDS, Fold, card, section
from ..ui.passage import Passage
from ..ui.widgets import Part, column, frame

_SPEAKERS = {
    "system": "The instruction",
    "user": "Your earlier message",
    "assistant": "The server's own draft",
}


class Kept(Protocol):
    """An item of `Answer.withheld` or `Preview.withheld`."""

    @property
    def text(self) -> str: ...
    @property
    def category(self) -> str: ...
    @property
    def placeholder(self) -> str | None: ...


def readable(body: str, marked: Sequence[str]) -> list[Part]:
    """The latest message first, with the rest of the request a click away."""
    request = json.loads(body)
    messages = [(each["role"], _text_of(each["content"])) for each in request["messages"]]
    if "system" in request:  # where Anthropic takes it
        messages.insert(0, ("system", _text_of(request["system"])))
    latest = max(number for number, (role, _) in enumerate(messages) if role == "user")
    _, message = messages.pop(latest)

    def the_rest() -> list[Part]:
        return [card(_SPEAKERS.get(role, role), text, marked=marked) for role, text in messages]

    def the_bytes() -> list[Part]:
        return [frame(column(Passage(body, "raw"), pad=11), "card")]

    rest = "the instruction and history" if len(messages) > 1 else "the instruction"
    return [
        card("Your message, as the server sees it", message, marked=marked),
        column(Fold(rest, the_rest), Fold("the raw bytes", the_bytes), gap=0),
    ]


def kept_back(withheld: Sequence[Kept]) -> list[Part]:
    cards = [
        card(
            f"Replaced by {each.placeholder}" if each.placeholder else f"Cut out: {each.category}",
            each.text,
        )
        for each in withheld[:MOST_CARDS]
    ]
    return section("Kept on this device", cards, len(withheld))


def placeholders(withheld: Sequence[Kept]) -> list[str]:
    return [each.placeholder for each in withheld if each.placeholder]


def _text_of(content: object) -> str:
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
