"""The local model's reading of a request, under a grammar that lets it only copy or choose."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from inglenook.actions.arguments.fields import WORDED, Field
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.tools import Tool
from inglenook.errors import InputError
from inglenook.models import LanguageModel, Message

MAX_WORDS = 120
MAX_FIELDS = 16
_MAX_OPTIONS = 40
_MAX_TOKENS = 300
_DESCRIBED_CHARS = 70
_TOKEN = re.compile(r"\w(?:[\w@/:'.,+-]*\w)?|[^\w\s]")

# The same for every request, so the model reads it once.
_OPENING: list[Message] = [
    {
        "role": "system",
        "content": "Extract each field from the request, copying its exact words. "
        "Use null when the request does not state it.",
    },
    {
        "role": "user",
        "content": "Tool: borrow book\n- title\n- author\n- branch: Library branch\n- weeks\n"
        "Request: Could you get me Silent Spring at the Eastgate library for 3 weeks?",
    },
    {
        "role": "assistant",
        "content": '{"title": "Silent Spring", "author": null, "branch": "Eastgate", "weeks": "3"}',
    },
    {
        "role": "user",
        "content": "Tool: book repair\n- device\n- problem\n- customer name\n- speed (slow, fast)\n"
        "Request: I'd like to book a repair",
    },
    {
        "role": "assistant",
        "content": '{"device": null, "problem": null, "customer name": null, "speed": null}',
    },
    {
        "role": "user",
        "content": "- plant: What to plant\n- count\n- bed\n- gardener\n- light (sun, shade)\n"
        "Request: have Ivo put sweet peas in the north bed, somewhere bright",
    },
    {
        "role": "assistant",
        "content": '{"plant": "sweet peas", "count": null, "bed": "north", "gardener": "Ivo", '
        '"light": "sun"}',
    },
]


@dataclass(frozen=True, slots=True)
class Proposal:
    """Only a vote: each is weighed against the words around it."""

    spans: dict[Field, Mention] = field(default_factory=dict)
    options: dict[Field, str] = field(default_factory=dict)
    declined: set[Field] = field(default_factory=set)


def propose(
    model: LanguageModel, tool: Tool, fields: Sequence[Field], passage: Passage
) -> Proposal:
    tokens = list(_TOKEN.finditer(passage.text))
    has_numbers = any(each.sort == "number" for each in passage.typed)
    asked = [
        each
        for each in fields
        if each.sort in WORDED
        or (each.sort == "number" and has_numbers)
        or (each.sort == "choice" and len(each.options) <= _MAX_OPTIONS)
    ]
    asked = list({each.label: each for each in asked if each.label}.values())[:MAX_FIELDS]
    if not asked or not 0 < len(tokens) <= MAX_WORDS:
        return Proposal()
    lines = [f"Tool: {tool.purpose[:_DESCRIBED_CHARS]}"] * bool(tool.purpose)
    lines += [*map(_described, asked), f"Request: {passage.text}"]
    prompt = [*_OPENING, {"role": "user", "content": "\n".join(lines)}]
    # A window that is too small, or a reply that is cut short, leaves the rules to decide.
    with suppress(InputError, ValueError):
        grammar = _grammar(asked, tokens, passage.text)
        reply = model.generate(prompt, max_tokens=_MAX_TOKENS, grammar=grammar)
        return _read(json.loads(reply.text), asked, passage.text)
    return Proposal()


def _described(each: Field) -> str:
    options = f" ({', '.join(each.options)})" if each.sort == "choice" else ""
    description = each.description[:_DESCRIBED_CHARS]
    return f"- {each.label}{options}{description and f': {description}'}"


def _literal(text: str) -> str:
    """GBNF for the inside of a JSON string."""
    return json.dumps(json.dumps(text, ensure_ascii=False)[1:-1], ensure_ascii=False)


def _grammar(asked: Sequence[Field], tokens: Sequence[re.Match[str]], text: str) -> str:
    rules, members = [], []
    for place, token in enumerate(tokens):
        onward = ""
        if place + 1 < len(tokens):
            onward = f" ({_literal(text[token.end() : tokens[place + 1].start()])} w{place + 1})?"
        rules.append(f"w{place} ::= {_literal(token[0])}{onward}")
    rules.append(f"span ::= {' | '.join(f'w{place}' for place in range(len(tokens)))}")
    for each in asked:
        value = " | ".join(map(_literal, each.options)) if each.sort == "choice" else "span"
        members.append(rf'"\"" {_literal(each.label)} "\": " ("null" | "\"" ({value}) "\"")')
    joined = ' ", " '.join(members)
    return "\n".join([f'root ::= "{{" {joined} "}}"', *rules])


def _read(reply: dict[str, str | None], asked: Sequence[Field], text: str) -> Proposal:
    proposal = Proposal()
    for each in asked:
        if not (said := reply.get(each.label)):
            proposal.declined.add(each)
        elif each.sort == "choice":
            proposal.options[each] = said
        elif found := re.search(rf"(?<!\w){re.escape(said)}(?!\w)", text):
            proposal.spans[each] = Mention(*found.span(), "proposed")
    return proposal
