"""Keeping a call's values within its schema."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from jsonschema.exceptions import ValidationError

from inglenook.actions.arguments.fields import Field, Path, fields_of, simplified
from inglenook.actions.tools import Tool


def blanks_in(tool: Tool, given: Mapping[str, Any]) -> list[Field]:
    """The fields that a call leaves out, or leaves null or empty."""
    return [
        field
        for field in fields_of(tool)
        if value_at(given, field.path) in (None, "", [])
        and all(
            isinstance(value_at(given, field.path[:n]), dict | None)
            for n in range(1, len(field.path))
        )
    ]


def lacking(tool: Tool, values: Mapping[str, Any]) -> tuple[str, ...]:
    """The required values that are absent or not valid, by their dotted paths."""
    paths = (path for error in tool.errors(values) for path in _blamed(tool, error))
    return tuple(dict.fromkeys(".".join(path) for path in paths if path))


def make_valid(tool: Tool, values: dict[str, Any], fields: Sequence[Field]) -> tuple[str, ...]:
    """Drops what breaks a rule, gives required values their defaults, and names the rest."""
    for key in list(values):
        own = simplified(tool, tool.schema)
        errors = [it for it in tool.errors(values) if it.path and it.path[0] == key]
        if key not in own["required"] and errors:
            del values[key]  # an optional object is better absent than half filled
    for error in tool.errors(values):
        if error.path and error.validator not in ("required", "anyOf", "oneOf"):
            path = tuple(each for each in error.path if isinstance(each, str))
            if isinstance(parent := value_at(values, path[:-1]), dict):
                parent.pop(path[-1], None)
    _drop_surplus(tool, values)
    missing = lacking(tool, values)
    for field in fields:
        if ".".join(field.path) in missing:
            own = simplified(tool, field.whole)
            fixed = [own[key] for key in ("const", "default") if key in own]
            for value in fixed or [None]:  # a strict schema requires all, and lets some be null
                if not tool.errors(value, field.whole):
                    put(values, field.path, deepcopy(value))
    return lacking(tool, values)


def _drop_surplus(tool: Tool, values: dict[str, Any]) -> None:
    """For the rules that forbid values together. The last that will do goes."""

    def is_too_much(given: Mapping[str, Any]) -> bool:
        return any(
            it.validator in ("maxProperties", "not", "oneOf") and not (it.path or it.context)
            for it in tool.errors(given)
        )

    required = simplified(tool, tool.schema)["required"]
    while is_too_much(values) and (spare := [it for it in reversed(values) if it not in required]):
        mending = (it for it in spare if not is_too_much({k: values[k] for k in values if k != it}))
        del values[next(mending, spare[0])]


def _blamed(tool: Tool, error: ValidationError) -> Iterator[Path]:
    path = tuple(map(str, error.absolute_path))
    if error.validator in ("required", "dependentRequired") and isinstance(error.instance, dict):
        rule: Any = error.validator_value
        needed = (
            rule
            if isinstance(rule, list)
            else [it for key in rule if key in error.instance for it in rule[key]]
        )
        for key in (each for each in needed if each not in error.instance):
            inner = [
                it.path
                for it in fields_of(tool)
                if it.is_required and it.path[: len(path) + 1] == (*path, key)
            ]
            yield from inner or [(*path, key)]
    elif error.validator == "minProperties" and isinstance(error.instance, dict):
        rules: Any = error.schema
        unset = [(*path, it) for it in rules.get("properties", ()) if it not in error.instance]
        yield from unset[: rules["minProperties"] - len(error.instance)]
    elif error.context and (absent := [it for it in error.context if it.validator == "required"]):
        yield from _blamed(tool, absent[0])
    else:
        yield path


def value_at(values: Mapping[str, Any], path: Path) -> Any:
    found: Any = values
    for key in path:
        found = found.get(key) if isinstance(found, Mapping) else None
    return found


def put(values: dict[str, Any], path: Path, value: object) -> None:
    for key in path[:-1]:
        if not isinstance(values.get(key), dict):
            values[key] = {}
        values = values[key]
    values[path[-1]] = value
