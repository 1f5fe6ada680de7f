"""Reading a tool's definition, in any of the forms that apps keep one in."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import inf
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import SchemaError, ValidationError
from jsonschema.protocols import Validator
from jsonschema.validators import extend, validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from inglenook import checks
from inglenook.errors import InputError
from inglenook.models.clerk.names import spoken
from inglenook.privacy.extras import MAX_DEFINITION_BYTES, MAX_TOOLS, TOOL_NAME, Definition

Schema = Mapping[str, Any]

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")  # OpenAI's, Anthropic's and MCP's
_DATA_KEYS = ("const", "default", "enum", "examples")
_BAD_REFERENCE = "The schema has a `$ref` that leads nowhere or in a circle. None is ever fetched."


@dataclass(frozen=True, slots=True)
class Tool:
    """A bare schema is a tool with no name."""

    name: str
    description: str
    schema: Schema
    validator: Validator

    @property
    def purpose(self) -> str:
        return ": ".join(filter(None, [spoken(self.name), self.description]))

    @property
    def definition(self) -> Definition:
        parameters = {key: each for key, each in self.schema.items() if key != "$schema"}
        described = {"description": self.description} if self.description else {}
        return Definition(self.name, {**described, "parameters": parameters})

    def errors(self, value: Any, part: Schema | None = None) -> list[ValidationError]:
        """Against the whole schema, or a `part` of it."""
        validator = self.validator if part is None else self.validator.evolve(schema=part)
        try:
            return list(validator.iter_errors(value))
        except (Unresolvable, RecursionError):
            raise InputError(_BAD_REFERENCE) from None

    def referred_to(self, reference: str) -> Schema:
        try:
            resolver = Registry().resolver_with_root(DRAFT202012.create_resource(self.schema))
            found = resolver.lookup(reference).contents
        except (Unresolvable, ValueError, TypeError):
            raise InputError(_BAD_REFERENCE) from None
        return found if isinstance(found, Mapping) else {}


def read_tool(given: object) -> Tool:
    if not isinstance(given, Mapping):
        raise InputError("A schema or a tool's definition must be a dict.")
    try:
        whole = checks.metadata(given)
    except InputError as error:
        raise InputError(str(error).replace("Metadata", "A schema")) from None
    if isinstance(whole.get("function"), dict):
        whole = whole["function"]
    key = next((each for each in _SCHEMA_KEYS if each in whole), None)
    if "properties" in whole or not (key or "name" in whole):
        name, schema = "", whole
        description = whole.get("description") or whole.get("title")
    else:
        name, schema = whole.get("name", ""), whole.get(key or "") or {"type": "object"}
        description = whole.get("description")
    if not (isinstance(name, str) and isinstance(description or "", str)):
        raise InputError("A tool's name and description must be strings.")
    return Tool(name, description or "", schema, _validator(schema))


def read_tools(given: object) -> list[Tool]:
    listed = [given] if isinstance(given, Mapping) else checks.several(given, "`tools`", MAX_TOOLS)
    tools = list(map(read_tool, listed))
    if not tools or not all(re.fullmatch(TOOL_NAME, tool.name) for tool in tools):
        raise InputError("Give at least one tool, each named with 1 to 128 of A-Z a-z 0-9 _ . -")
    if len({tool.name for tool in tools}) < len(tools):
        raise InputError("Two tools have the same name.")
    defined = json.dumps([tool.definition.fields for tool in tools])
    checks.text(defined, "The JSON of the tools", MAX_DEFINITION_BYTES)
    return tools


def _validator(schema: object) -> Validator:
    if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
        raise InputError("The schema is not a valid JSON Schema.")
    kind = validator_for(schema, default=Draft202012Validator)
    try:
        kind.check_schema(schema)
    except SchemaError as error:
        is_a_pattern = error.validator_value == "regex"
        cause = "Python's `re` cannot read" if is_a_pattern else f"`{error.validator}` is broken by"
        place = "/".join(["#", *map(str, error.absolute_path)])
        raise InputError(f"The schema is not a valid JSON Schema: {cause} {place}.") from None
    if schema.get("type", "object") not in ("object", ["object"]):
        raise InputError("The schema must describe an object: a tool's arguments have names.")
    if not all(reference.startswith("#") for reference in _references(schema)):
        raise InputError("The schema has a `$ref` to another document. None is ever fetched.")
    # Without a registry of our own, jsonschema would fetch what it cannot resolve.
    return _exact(kind)(schema, registry=Registry())


@cache
def _exact(kind: type[Validator]) -> type[Validator]:
    """In floats, as jsonschema reckons, 19.99 is no multiple of 0.01."""

    def multiple_of(
        validator: Validator, step: float, value: Any, _: Schema
    ) -> Iterator[ValidationError]:
        is_a_number = validator.is_type(value, "number")
        if is_a_number and not (
            abs(value) < inf and Fraction(str(value)) % Fraction(str(step)) == 0
        ):
            yield ValidationError(f"It is no multiple of {step}.")

    exact: type[Validator] = extend(kind, {"multipleOf": multiple_of})  # type: ignore[no-untyped-call]
    return exact


def _references(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for each in node:
            yield from _references(each)
    elif isinstance(node, dict):
        for key, each in node.items():
            if key == "$ref" and isinstance(each, str):
                yield each
            elif key not in _DATA_KEYS:
                yield from _references(each)
