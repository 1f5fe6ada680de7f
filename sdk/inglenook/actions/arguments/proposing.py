"""The local model's reading of a request, under a grammar that lets it only copy."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

from inglenook.actions.arguments.fields import WORDED, Field
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.errors import InputError
from inglenook.models import LanguageModel, Message

MAX_WORDS = 120
MAX_FIELDS = 12
_MAX_TOKENS = 300
_DESCRIBED_CHARS = 50
_TOKEN = re.compile(r"\w(?:[\w@/:'.,+-]*\w)?|[^\w\s]")

_EXAMPLES: list[tuple[str, dict[str, str | None]]] = [
    (
        "Could you borrow Silent Spring at the Eastgate library for 3 weeks?",
        {"title": "Silent Spring", "author": None, "branch": "Eastgate"},
    ),
    ("Can I book a repair?", {"device": None, "problem": None}),
    (
        "have Ivo put sweet peas in the north bed",
        {"tool": None, "plant": "sweet peas", "gardener": "Ivo"},
    ),
]
_ORDER = "Extract each field from the request. Use null if the request does not state it."


class Proposal(NamedTuple):
    """Only a vote: each is weighed against the words around it."""

    spans: Mapping[Field, Mention] = {}
    declined: Set[Field] = frozenset()


def propose(model: LanguageModel, fields: Sequence[Field], passage: Passage) -> Proposal:
    """Of the strings only: a small model picks an option or a number even where none is given."""
    tokens = list(_TOKEN.finditer(passage.text))
    asked = list({it.label: it for it in fields if it.label and it.sort in WORDED}.values())
    asked = sorted(asked, key=lambda each: not each.is_required)[:MAX_FIELDS]
    if not asked or not 0 < len(tokens) <= MAX_WORDS:
        return Proposal()
    # The opening is the same for every request, so the model reads it once.
    prompt: list[Message] = [{"role": "system", "content": _ORDER}]
    for request, values in _EXAMPLES:
        prompt += [_asking(request, values), {"role": "assistant", "content": json.dumps(values)}]
    prompt.append(_asking(passage.text, map(_described, asked)))
    # A window that is too small, or a reply that is cut short, leaves the rules to decide.
    with suppress(InputError, ValueError):
        grammar = _grammar(asked, tokens, passage.text)
        reply = model.generate(prompt, max_tokens=_MAX_TOKENS, grammar=grammar)
        return _read(json.loads(reply.text), asked, passage.text)
    return Proposal()


def _asking(request: str, fields: Iterable[str]) -> Message:
    return {"role": "user", "content": f'Request: "{request}"\nFields: {", ".join(fields)}'}


def _described(each: Field) -> str:
    """An example in a description would be copied if it happened to be in the request."""
    description = re.split(r"[.,;(]", each.description)[0][:_DESCRIBED_CHARS].lower()
    return f"{each.label} ({description})" if description else each.label


def _literal(text: str) -> str:
    """GBNF for the inside of a JSON string."""
    return json.dumps(json.dumps(text, ensure_ascii=False)[1:-1], ensure_ascii=False)


def _grammar(asked: Sequence[Field], tokens: Sequence[re.Match[str]], text: str) -> str:
    rules = []
    for place, token in enumerate(tokens):
        onward = ""
        if place + 1 < len(tokens):
            onward = f" ({_literal(text[token.end() : tokens[place + 1].start()])} w{place + 1})?"
        rules.append(f"w{place} ::= {_literal(token[0])}{onward}")
    rules.append(f"span ::= {' | '.join(f'w{place}' for place in range(len(tokens)))}")
    members = [rf'"\"" {_literal(it.label)} "\": " ("null" | "\"" span "\"")' for it in asked]
    joined = ' ", " '.join(members)
    return "\n".join([f'root ::= "{{" {joined} "}}"', *rules])


def _read(reply: dict[str, str | None], asked: Sequence[Field], text: str) -> Proposal:
    spans = {}
    for each in asked:
        said = reply.get(each.label)
        if said and (found := re.search(rf"(?<!\w){re.escape(said)}(?!\w)", text)):
            spans[each] = Mention(*found.span(), "proposed")
    return Proposal(spans, set(asked) - spans.keys())
