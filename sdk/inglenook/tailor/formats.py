"""The output format that an app's system prompt asks for. It never depends on the user."""

import re
from dataclasses import dataclass

_VERB = (
    r"answers?|respond|responses?|repl(?:y|ies)|outputs?|return|emit|produce|print|give|"
    r"format(?:ted)?|convert|extract|classify|use"
)
_DATA = r"json(?:l|-ld)?|xml|html|ya?ml|csv|tsv|toml"
_LAYOUT = (
    r"bullet(?:ed|s| points?)|numbered list|(?:an?|markdown) table|haikus?|verse|"
    r"(?:one|a single) (?:word|number|sentence|line|paragraph)|(?:this|the following) format"
)
_NAMED = re.compile(
    rf"""\b(?:(?P<data>{_DATA})|{_LAYOUT})\b|(?P<example>\{{\s*"[\w -]{{1,40}}"\s*:)""",
    re.IGNORECASE,
)
_ORDERED_BEFORE = re.compile(rf"(?i)\b(?:{_VERB})\b|\b(?:only|valid|strict|as) \Z")
_ORDERED_AFTER = re.compile(r"(?i)(?: (?:output|format|mode))? only\b")
_NOT_ORDERED = re.compile(
    rf"(?i)(?:\b(?:never|not|can|may)|n['’]t) (?:\w+ )?(?:{_VERB})\b[^,;]*\Z|"
    r"\b(?:no|not|never|avoid|without|about|instead of|than) (?:(?:in|as|any|using) )?\Z"
)
_SENTENCE_END = re.compile(r"[.!?]\s|\n\s*\n|\bbut\b")
_LOOK_BACK = 120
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
    for named in _NAMED.finditer(system or ""):
        text, start = named.string, named.start()
        lead = _SENTENCE_END.split(text[max(0, start - _LOOK_BACK) : start])[-1]
        is_ordered = _ORDERED_BEFORE.search(lead) or _ORDERED_AFTER.match(text, named.end())
        if _NOT_ORDERED.search(lead) or not (is_ordered or named["example"]):
            continue
        if name := named["data"] or (named["example"] and "json"):
            return Format(_SHAPES.get(name[:4].lower(), _ANYTHING))
        found = Format()
    return found
