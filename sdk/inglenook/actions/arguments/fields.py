"""A schema as a flat list of the values that it asks for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from inglenook.actions.tools import Schema, Tool
from inglenook.errors import InputError
from inglenook.models.clerk.names import spoken, spoken_option
from inglenook.models.interfaces import Blank
from inglenook.tailor.style.prose import any_of

MAX_FIELDS = 200
_CAME_BY = "$comment on the reference"  # a key that no validator reads
_MAX_DEPTH = 6
_MAX_HOPS = 16
_MAX_DESCRIBED_CHARS = 300
_MOST_OFFERED = 40  # of a longer enum, the clerk finds words and these must name an option

Path = tuple[str, ...]

MOMENTS = ("date", "time", "datetime")
_FORMATS = {
    "date": "date",
    "time": "time",
    "date-time": "datetime",
    "duration": "duration",
    **dict.fromkeys(("email", "idn-email"), "email"),
    **dict.fromkeys(("uri", "url", "iri"), "url"),
}
# Many schemas give a moment's form only in a description, an example or a pattern.
_LAYOUTS = {
    "datetime": re.compile(r"date.{0,5}time|timestamp|rfc ?3339|dd.{1,3}hh|-\d\d[t ]\d\d:"),
    "date": re.compile(r"yyyy.mm.dd|(?:dd.mm|mm.dd).yyyy|\d{4}-\d\d-\d\d|\{4\}-.{2,5}\{2\}-"),
    "time": re.compile(r"hh:mm|24.hour|:\[0-5\]|\{2\}:"),
}
_NAMED = {
    "date": any_of("dates?|dob|birth ?day|birthdate|deadline|due|check ?(?:in|out)(?! time)"),
    "time": any_of(r"(?:start|end|show|bed)?time(?! ?(?:zone|range|frame|period|of day))"),
}


@dataclass(frozen=True, eq=False)
class Field:
    """`schema` is that of one value, and `whole` that of all that is at `path`.

    A list of objects has a field for each `part` of an item.
    """

    path: Path
    schema: Schema
    whole: Schema
    description: str
    is_required: bool
    is_list: bool = False
    part: str = ""

    @cached_property
    def name(self) -> str:
        return spoken(" ".join([*self.path, self.part]))

    @cached_property
    def about(self) -> str:
        """All that is said of it, in lower case."""
        return f"{self.name} {self.description}".lower()

    @cached_property
    def options(self) -> list[Any]:
        if self.schema.get("type") == "boolean":
            return [True, False]
        return [each for each in self.schema.get("enum", ()) if each is not None]

    @cached_property
    def kind(self) -> str:
        """A type of JSON's, "choice", or the format of a string."""
        if self.schema.get("type") in ("boolean", "integer", "number"):
            return str(self.schema["type"])
        if self.options and all(type(each) in (int, float) for each in self.options):
            return "number"
        if self.options:
            return "choice" if len(self.options) <= _MOST_OFFERED else "string"
        return _FORMATS.get(self.schema.get("format", "")) or self._moment_in_words() or "string"

    @cached_property
    def blank(self) -> Blank:
        offered = [spoken_option(str(each)) for each in self.options if self.kind == "choice"]
        options = ("yes", "no") if self.kind == "boolean" else tuple(offered)
        return Blank(
            self.name, self.kind, self.description, options, self.is_list, self.is_required
        )

    def _moment_in_words(self) -> str | None:
        shown = f"{self.about} {self.schema.get('pattern', '')}"
        for kinds, text in ((_LAYOUTS, shown), (_NAMED, self.name)):
            if kind := next((kind for kind, cue in kinds.items() if cue.search(text)), None):
                is_stamp = kind == "time" and "8601" in shown and kinds is _NAMED
                return "datetime" if is_stamp else kind
        return next(
            (it for it in _NAMED if re.match(rf"(?i)(?:the )?{it}\b", self.description)), None
        )


def fields_of(tool: Tool) -> list[Field]:
    fields: list[Field] = []
    for field in _fields(tool, simplified(tool, tool.schema), (), ("#",), is_required=True):
        fields.append(field)
        if len(fields) > MAX_FIELDS:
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
        field = Field((*path, key), own, whole, _description(own), needed)
        if own["properties"]:
            yield from _fields(
                tool, own, field.path, (*within, own.get(_CAME_BY, "#")), is_required=needed
            )
        elif own.get("type") == "array":
            yield from _of_a_list(tool, field)
        elif own.get("type") not in ("object", "null"):
            yield field


def _of_a_list(tool: Tool, field: Field) -> Iterator[Field]:
    item = simplified(tool, field.schema.get("items", {}))
    if not item.get("properties"):
        yield replace(field, schema=item, is_list=True)
    for key, whole in item.get("properties", {}).items():
        if (own := simplified(tool, whole)).get("type") not in ("array", "object"):
            said = _description(own) or field.description
            yield replace(field, schema=own, description=said, is_list=True, part=key)


def _description(schema: Schema) -> str:
    return str(schema.get("description") or "")[:_MAX_DESCRIBED_CHARS]
