"""The output format that an app's system prompt asks for. It never depends on the user."""

import re
from dataclasses import dataclass

_ORDER = (
    r"\b(?:answers?|respond|responses?|repl(?:y|ies)|outputs?|return|emit|produce|print|give|"
    r"format(?:ted)?|convert|extract|classify|only|always|must|strictly|use)\b"
)
_DATA = r"json(?:l|-ld)?|xml|html|ya?ml|csv|tsv|toml"
_LAYOUT = (
    r"bullet(?:ed|s| points?)|numbered list|(?:an?|markdown) table|haikus?|verse|"
    r"(?:one|a single) (?:word|number|sentence|line|paragraph)|(?:this|the following) format"
)
_ASKS_FOR = re.compile(
    rf"{_ORDER}[^.!?\n]{{0,80}}?\b(?:(?P<data>{_DATA})|{_LAYOUT})\b"
    rf"|\b(?P<only>{_DATA})(?: (?:output|format|mode))? only\b"
    r"""|(?P<example>\{\s*"[\w -]{1,40}"\s*:)""",
    re.IGNORECASE | re.MULTILINE,
)
_AGAINST = re.compile(r"(?i)(?:\b(?:never|not|no|avoid|without|about|instead of)|n['’]t)\b")
_CLAUSE_END = re.compile(r"[.!?;,\n]|\bbut\b")
_LOOK_BACK = 40
_JSON = re.compile(r"""[{\[]\s*["'{}\[\]\d-]|\A\s*(?:"|(?:true|false|null|[\d.-]+)\s*\Z)""")
_TAG = re.compile(r"<[A-Za-z?!]")
_ANYTHING = re.compile("")
_SHAPES = {"json": _JSON, "xml": _TAG, "html": _TAG}
_FENCED = re.compile(r"\s*```(?:json)?\s*(.*?)\s*```\s*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Format:
    """The app's own. With a `shape` it is for a program to read, and is not to be tailored."""

    shape: re.Pattern[str] | None = None
    json_only: bool = False

    def data_in(self, draft: str) -> str | None:
        """None if the draft is prose after all: the order may have been for other questions."""
        if self.json_only and (fenced := _FENCED.fullmatch(draft)):
            return fenced[1]
        return draft if self.shape and self.shape.search(draft) else None


JSON_ONLY = Format(_ANYTHING, json_only=True)


def format_in(system: str | None) -> Format | None:
    found: Format | None = None
    for order in _ASKS_FOR.finditer(system or ""):
        lead = order.string[max(0, order.start() - _LOOK_BACK) : order.end()]
        if _AGAINST.search(_CLAUSE_END.split(lead)[-1]):
            continue
        if name := order["data"] or order["only"] or (order["example"] and "json"):
            return Format(_SHAPES.get(name[:4].lower(), _ANYTHING))
        found = Format()
    return found
