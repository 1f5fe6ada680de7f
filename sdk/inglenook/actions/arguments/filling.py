"""From a request and a memory to arguments that a schema admits."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from datetime import datetime
from typing import Any

from jsonschema.exceptions import ValidationError

from inglenook.actions.arguments import choices
from inglenook.actions.arguments.dictated import fill_dictated
from inglenook.actions.arguments.fields import Field, Path, fields_of, simplified
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.lists import fill_lists
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.arguments.proposing import Proposal, propose
from inglenook.actions.arguments.recalling import Recollection
from inglenook.actions.arguments.typed import fill_typed
from inglenook.actions.arguments.worded import Strings
from inglenook.actions.outcomes import Arguments
from inglenook.actions.tools import Tool
from inglenook.memory import Memory
from inglenook.models import LanguageModel, Reranker, load_language_model, load_reranker
from inglenook.progress import checkpoint
from inglenook.records import Record


def fill(memory: Memory, tool: Tool, request: str, now: datetime, *, private: bool) -> Arguments:
    form, passage = _blank_form(tool, request, now)
    reranker = load_reranker(memory._models)
    _read(form, passage, reranker, load_language_model(memory._models))
    fill_lists(form, passage, lambda item, piece: _read(item, piece, reranker, None))
    choices.fill_choices_by_meaning(form, passage, memory._models)
    recollection = Recollection(memory, form, passage, private=private)
    recollection.fill(form.open())
    values: dict[str, Any] = {}
    for field in form.fields:
        if field in form.values and not tool.errors(form.values[field], field.whole):
            _set(values, field.path, form.values[field])
    missing = _make_valid(tool, values, form.fields)
    kept = (it for field, it in recollection.used if _at(values, field.path) is not None)
    return Arguments(values=values, missing=missing, used=tuple(dict.fromkeys(kept)))


def blanks_in(tool: Tool, given: Mapping[str, Any]) -> list[Field]:
    """The fields that a call leaves out, or leaves null or empty."""
    return [
        field
        for field in fields_of(tool)
        if _at(given, field.path) in (None, "", [])
        and all(
            isinstance(_at(given, field.path[:n]), dict | None) for n in range(1, len(field.path))
        )
    ]


def fill_blanks(
    memory: Memory, tool: Tool, given: Mapping[str, Any], request: str, now: datetime
) -> tuple[dict[str, Any], list[tuple[Any, Record]]]:
    """The call's arguments with what memory adds, and each added value with its record."""
    form, passage = _blank_form(tool, request, now)
    blanks = blanks_in(tool, given)
    form.values |= {it: _at(given, it.path) for it in form.fields if it not in blanks}
    for value in form.values.values():
        if isinstance(value, str) and (start := request.lower().find(value.lower())) >= 0:
            form.spent.append(Mention(start, start + len(value), "given"))
    # What the request speaks of is not memory's to fill.
    _read(form, passage, load_reranker(memory._models), None)
    blanks = [field for field in blanks if field in form.open()]
    recollection = Recollection(memory, form, passage, private=False)
    recollection.fill(blanks)
    values, added = deepcopy(dict(given)), []
    for field, record in recollection.used:
        if not tool.errors(form.values[field], field.whole):
            _set(values, field.path, form.values[field])
            added.append((form.values[field], record))
    return values, added


def lacking(tool: Tool, values: Mapping[str, Any]) -> tuple[str, ...]:
    """The required values that are absent or not valid, by their dotted paths."""
    paths = (path for error in tool.errors(values) for path in _blamed(tool, error))
    return tuple(dict.fromkeys(".".join(path) for path in paths if path))


def _blank_form(tool: Tool, request: str, now: datetime) -> tuple[Form, Passage]:
    fields = fields_of(tool)
    setting = " ".join([tool.purpose, *(field.label for field in fields)])
    return Form(tool, fields), Passage(request, now, setting)


def _read(form: Form, passage: Passage, reranker: Reranker, model: LanguageModel | None) -> None:
    """The surest readings go first, and use up their words. The model is asked only in doubt."""
    fill_dictated(form, passage)
    checkpoint()
    fill_typed(form, passage)
    checkpoint()
    choices.fill_choices(form, passage)
    choices.fill_flags(form, passage)
    if model and not Strings(form.copy(), passage, Proposal(), reranker).fill():
        Strings(form, passage, propose(model, form.fields, passage), reranker).fill()
    else:
        Strings(form, passage, Proposal(), reranker).fill()


def _make_valid(tool: Tool, values: dict[str, Any], fields: Sequence[Field]) -> tuple[str, ...]:
    """Drops what breaks a rule, gives required values their defaults, and names the rest."""
    for key in list(values):
        own = simplified(tool, tool.schema)
        errors = [it for it in tool.errors(values) if it.path and it.path[0] == key]
        if key not in own["required"] and errors:
            del values[key]  # an optional object is better absent than half filled
    for error in tool.errors(values):
        if error.path and error.validator not in ("required", "anyOf", "oneOf"):
            path = tuple(each for each in error.path if isinstance(each, str))
            if isinstance(parent := _at(values, path[:-1]), dict):
                parent.pop(path[-1], None)
    missing = lacking(tool, values)
    for field in fields:
        if ".".join(field.path) in missing:
            own = simplified(tool, field.whole)
            fixed = [own[key] for key in ("const", "default") if key in own]
            for value in fixed or [None]:  # a strict schema requires all, and lets some be null
                if not tool.errors(value, field.whole):
                    _set(values, field.path, deepcopy(value))
    return lacking(tool, values)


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
    elif error.context and (absent := [it for it in error.context if it.validator == "required"]):
        yield from _blamed(tool, absent[0])
    else:
        yield path


def _at(values: Mapping[str, Any], path: Path) -> Any:
    found: Any = values
    for key in path:
        found = found.get(key) if isinstance(found, Mapping) else None
    return found


def _set(values: dict[str, Any], path: Path, value: object) -> None:
    for key in path[:-1]:
        if not isinstance(values.get(key), dict):
            values[key] = {}
        values = values[key]
    values[path[-1]] = value
