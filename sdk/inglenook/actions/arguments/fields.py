"""A schema as a flat list of the values that it asks for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from inglenook.actions.arguments.units import Measure, measure_of_field
from inglenook.actions.tools import Schema, Tool, spoken
from inglenook.errors import InputError
from inglenook.recall.keywords import stems
from inglenook.tailor.style.prose import any_of, vocabulary

MAX_FIELDS = 200
_CAME_BY = "$comment on the reference"  # a key that no validator reads
_MAX_DEPTH = 6
_MAX_HOPS = 16
_MAX_DESCRIBED_CHARS = 300

Path = tuple[str, ...]
Role = Literal["from", "to", "min", "max", "without"]

MOMENTS = ("date", "time", "datetime")
SHAPED = ("email", "url", "phone")
WORDED = ("text", "person", "place", "path", "code", "language", "currency", "other")

_FORMATS = {
    "date": "date",
    "time": "time",
    "date-time": "datetime",
    "duration": "duration",
    "email": "email",
    "idn-email": "email",
    "uri": "url",
    "url": "url",
    "iri": "url",
    **dict.fromkeys(("uuid", "ipv4", "ipv6", "hostname"), "code"),
}
# The first that fits the name is taken, or else the first that fits the description's opening.
_SORTS = {
    "other": any_of("time ?zone|tz|user ?name|format|programming language"),
    "datetime": any_of("date ?time|date and time|timestamp"),
    "date": any_of("dates?|day|dob|birthday|deadline|due|check ?(?:in|out)(?! time)|yyyy-mm-dd"),
    "time": any_of(r"\w*time|hh:mm"),
    "email": any_of("e ?-?mails?(?! (?:subject|body|text|content))|b?cc"),
    "url": any_of("urls?|uri|link|site|domain|website|homepage|endpoint"),
    "phone": any_of("(?:tele)?phone|mobile|tel"),
    "currency": any_of("currency"),
    "language": any_of("language|lang|locale"),
    "code": any_of(
        "ids?|code|reference|ref|number|no|sku|version|symbol|ticker|zip|postcode|isbn|iban"
    ),
    "path": any_of("paths?|file ?(?:name)?|folder|directory|dir|repo(?:sitory)?"),
    "text": any_of(
        "message|body|text|content|notes?|memo|comments?|description|subject|title|summary|task",
        "reason|instructions?|prompt|caption|question|reminder|requests|label",
    ),
    "place": any_of(
        "city|town|country|location|address|street|origin|destination|station|airport|place",
        "pick ?up|drop ?off|venue|region|where|starting point",
    ),
    "person": any_of(
        "recipients?|attendees?|guests?|participants?|invitees?|assignee|contact|payee|sender",
        "(?:first|last|full|given|family) name|surname|passenger|patient|customer|doctor|who",
        "people|person|travell?er|author|owner",
    ),
}
_ROLES: dict[Role, re.Pattern[str]] = {
    "without": any_of(r"exclu\w+|avoid\w*|without|allerg\w+|omit|dislikes?|intolerances?"),
    "min": any_of("min|minimum|lowest|at least"),
    "max": any_of("max|maximum|highest|longest|budget|at most|up to"),
    "from": any_of(
        r"from|origin|source|src|depart\w*|pick ?up|start\w*|begin\w*|since|after|check ?in",
        "outbound|sender|base",
    ),
    "to": any_of(
        r"dest\w*|dst|target|arriv\w+|drop ?off|end|ending|until",
        r"before|return\w*|check ?out|recipients?|payee|inbound|deliver\w*|shipping",
    ),
}
# These say nothing of which value is meant.
_EMPTY = frozenset(
    stems(
        """name names number num count type value id option optional required whether include
        enable enabled use using allow allowed specify given string list e.g example user true
        false set want need preferred preference many much min max minimum maximum""",
        None,
    )
)
_PARTS_OF_AN_ADDRESS = vocabulary("street city state postcode zip postal country")


@dataclass(frozen=True)
class Field:
    """`schema` is that of one value: of an item, if the field `is_list`. `whole` is its own."""

    path: Path
    schema: Schema
    whole: Schema
    description: str
    is_required: bool
    is_list: bool = False
    parts: tuple["Field", ...] = ()  # of each item, in a list of objects

    def __hash__(self) -> int:
        return hash(self.path)

    @cached_property
    def name(self) -> str:
        return spoken(self.path[-1])

    @cached_property
    def label(self) -> str:
        return spoken(" ".join(self.path))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(stems(self.name)) - _EMPTY

    @cached_property
    def hints(self) -> frozenset[str]:
        """Stems of what else is said of it."""
        return frozenset(stems(f"{self.label} {self.description}")) - _EMPTY - self.words

    @cached_property
    def options(self) -> list[Any]:
        return [each for each in self.schema.get("enum", ()) if each is not None]

    @cached_property
    def sort(self) -> str:
        kind = self.schema.get("type")
        if self.parts:
            return "objects"
        if self.options and all(isinstance(each, str) for each in self.options):
            return "choice"
        if kind == "boolean":
            return "flag"
        if kind in ("integer", "number") or self.options:
            return "number"
        if self.schema.get("format") in _FORMATS:
            return _FORMATS[self.schema["format"]]
        return self._sort_by_words()

    @cached_property
    def role(self) -> Role | None:
        if "to" in self.label.split():
            return "to"
        for text in (self.name, self.label, self._opening):
            for role, cue in _ROLES.items():
                if cue.search(text):
                    return role
        return "to" if self._opening.endswith((" to", " into")) else None

    @cached_property
    def measure(self) -> Measure | None:
        return measure_of_field(self.name, self.description.lower())

    @cached_property
    def address_part(self) -> str | None:
        part = next((word for word in self.name.split() if word in _PARTS_OF_AN_ADDRESS), None)
        if re.search(r"\b(?:line ?1|address ?1)\b", self.name):
            return "street"
        return "postcode" if part in ("zip", "postal") or "post code" in self.name else part

    @property
    def _opening(self) -> str:
        return " ".join(re.split(r"[.,;(]", self.description.lower())[0].split()[:7])

    def _sort_by_words(self) -> str:
        described = self.description.lower()
        if "programming" in described:
            return "other"
        is_vague = self.name in ("source", "destination", "from", "to", "start", "end", "target")
        texts = (self._opening, self.name) if is_vague else (self.name, self._opening)
        for text in texts:
            for sort, cue in _SORTS.items():
                if not cue.search(text):
                    continue
                if sort in ("date", "time") and re.search(r"date.{1,5}time|dd.hh|8601", described):
                    return "date" if sort == "date" and "time" not in described else "datetime"
                if sort == "person" and re.search(r"e-?mail|phone", described):
                    return "email" if "mail" in described else "phone"
                if text == self.name or sort not in ("text", "code") or not self.words:
                    return sort
        return "other"


def fields_of(tool: Tool) -> list[Field]:
    fields: list[Field] = []
    for field in _fields(tool, simplified(tool, tool.schema), (), ("#",), is_required=True):
        fields.append(field)
        if len(fields) + len(field.parts) > MAX_FIELDS:
            raise InputError(f"The schema is over the limit of {MAX_FIELDS} values.")
    return fields


def simplified(tool: Tool, schema: object, hops: int = _MAX_HOPS) -> Schema:
    """With references followed, `allOf` merged, and the first alternative that is not null."""
    if not isinstance(schema, Mapping):
        return {}
    if hops == 0:
        raise InputError("The schema has a `$ref` that leads in a circle.")
    inner = [tool.referred_to(schema["$ref"])] if isinstance(schema.get("$ref"), str) else []
    parts = [simplified(tool, each, hops - 1) for each in [*inner, *schema.get("allOf", ())]]
    ways = [
        simplified(tool, each, hops - 1) for each in schema.get("anyOf", schema.get("oneOf", ()))
    ]
    ways = [each for each in ways if each.get("type") not in ("null", None) or "enum" in each]
    if ways and all("enum" in each for each in ways):
        parts.append({"enum": [option for each in ways for option in each["enum"]]})
    else:
        parts += ways[:1]
    merged: dict[str, Any] = {}
    for part in [*parts, schema]:
        properties = {**merged.get("properties", {}), **part.get("properties", {})}
        required = [*merged.get("required", ()), *_listed(part.get("required"))]
        merged |= {**part, "properties": properties, "required": required}
    if inner:
        merged[_CAME_BY] = schema["$ref"]
    if "const" in merged:
        merged["enum"] = [merged["const"]]
    if isinstance(merged.get("type"), list):
        merged["type"] = next((each for each in merged["type"] if each != "null"), "null")
    return {
        key: each for key, each in merged.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")
    }


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _fields(
    tool: Tool, schema: Schema, path: Path, within: tuple[str, ...], *, is_required: bool
) -> Iterator[Field]:
    """`within` are the references that led here: a schema that holds itself is read once."""
    for key, whole in schema.get("properties", {}).items() if len(path) < _MAX_DEPTH else ():
        own, needed = simplified(tool, whole), is_required and key in schema["required"]
        if not own or own.get(_CAME_BY) in within:
            continue
        said = str(own.get("description") or "")[:_MAX_DESCRIBED_CHARS]
        field = Field((*path, key), own, whole, said, needed)
        if own["properties"]:
            yield from _fields(
                tool, own, field.path, (*within, own.get(_CAME_BY, "#")), is_required=needed
            )
        elif own.get("type") == "array":
            item = simplified(tool, own.get("items", {}))
            parts = [
                Field(
                    (name,), part, each, str(part.get("description", "")), name in item["required"]
                )
                for name, each in item.get("properties", {}).items()
                if (part := simplified(tool, each)).get("type") not in ("array", "object")
            ]
            yield replace(field, schema=item, is_list=True, parts=tuple(parts))
        elif own.get("type") not in ("object", "null"):
            yield field
