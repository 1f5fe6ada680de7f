"""The clerk's input, laid out the same way for training and for use.

One sequence holds what is remembered, the request, the form in outline, and then in full the
blanks that are asked about. Each blank is a query, or each of its options is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from inglenook.models.critic.packing import END, START
from inglenook.models.interfaces import Blank, Form
from inglenook.models.pieces import Tokens

REQUEST_TOKENS = 1024
_MEMORY_TOKENS = 96
_PHRASE_TOKENS = 48
_OPTION_TOKENS = 12


class Role(IntEnum):
    PADDING = 0
    FRAME = 1
    MEMORY = 2
    REQUEST = 3
    OUTLINE = 4
    BLANK = 5
    OPTION = 6


class Inputs(NamedTuple):
    tokens: list[int]
    roles: list[int]
    blanks: list[int]  # for each query, where its blank begins
    options: list[int]  # and where its option begins, or else its blank


class Query(NamedTuple):
    blank: int
    option: int | None


class Piece(NamedTuple):
    """A token of a text. A value never opens or closes in the middle of a word or a number."""

    text: int
    start: int
    end: int
    may_open: bool
    may_close: bool


_NO_TEXT = Piece(-1, 0, 0, may_open=False, may_close=False)


@dataclass
class Sheet:
    """`pieces` go with the first tokens, up to the end of the request."""

    inputs: Inputs = field(default_factory=lambda: Inputs([], [], [], []))
    pieces: list[Piece] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)

    def add(self, tokens: Sequence[int], role: Role) -> int:
        """Returns where they begin."""
        self.inputs.tokens.extend(tokens)
        self.inputs.roles.extend([role] * len(tokens))
        return len(self.inputs.tokens) - len(tokens)

    def ask(self, query: Query, blank_at: int, option_at: int) -> None:
        self.queries.append(query)
        self.inputs.blanks.append(blank_at)
        self.inputs.options.append(option_at)


def pack(
    encode: Callable[[str], Tokens], form: Form, asked: Sequence[int], texts: Sequence[str]
) -> Sheet:
    def tokens(text: str, most: int = _PHRASE_TOKENS) -> list[int]:
        return list(encode(text).ids[:most])

    sheet = Sheet()
    sheet.add([START], Role.FRAME)
    for number in (*range(1, len(texts)), 0):
        text, most = texts[number], _MEMORY_TOKENS if number else REQUEST_TOKENS
        encoding = encode(_plain(text))
        sheet.add([] if number else tokens("Request:"), Role.FRAME)
        begins = sheet.add(encoding.ids[:most], Role.MEMORY if number else Role.REQUEST)
        sheet.pieces += [_NO_TEXT] * (begins - len(sheet.pieces))
        sheet.pieces += [_piece(number, text, *each) for each in encoding.offsets[:most]]
        sheet.add([END], Role.FRAME)
    others = [blank.name for number, blank in enumerate(form.blanks) if number not in asked]
    sheet.add([*tokens(form.purpose), *tokens(f"({', '.join(others)})"), END], Role.OUTLINE)
    for number in asked:
        blank = form.blanks[number]
        begins = sheet.add([START, *tokens(_described(blank))], Role.BLANK)
        for place, option in enumerate(blank.options):
            option_at = sheet.add([*tokens("|"), *tokens(option, _OPTION_TOKENS)], Role.OPTION)
            sheet.ask(Query(number, place), begins, option_at)
        if not blank.options:
            sheet.ask(Query(number, None), begins, begins)
    sheet.add([END], Role.FRAME)
    return sheet


def _described(blank: Blank) -> str:
    traits = ["required"] * blank.is_required + [blank.kind] + ["list"] * blank.is_list
    return f"{blank.name} ({' '.join(traits)}) {blank.description}".strip()


def _plain(text: str) -> str:
    """The model barely knows words in capitals, or curly apostrophes. Offsets must stay true."""
    lower = text.lower()
    is_shouted = text.isupper() and text.count(" ") > 2 and len(lower) == len(text)
    return (lower if is_shouted else text).replace("’", "'")


def _piece(number: int, text: str, start: int, end: int) -> Piece:
    start = end - len(text[start:end].lstrip())
    is_seen = start < end
    return Piece(number, start, end, is_seen and _parts(text, start), is_seen and _parts(text, end))


def _parts(text: str, place: int) -> bool:
    pair = text[max(0, place - 1) : place + 1]
    is_spaced_script = pair < "\u0e00"
    return len(pair) < 2 or not (pair.isdigit() or (pair.isalpha() and is_spaced_script))
