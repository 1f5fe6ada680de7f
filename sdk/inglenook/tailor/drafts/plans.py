"""Getting a plan's steps out of a draft, whatever shape the server gave it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass

from inglenook.tailor.drafts import options
from inglenook.tailor.drafts.options import ObjectScanner, Option

_TITLE_KEYS = ("step", "title", "name", "task", "action")
_OPTION_KEYS = ("options", "alternatives", "choices")
_STEP_KEYS = ("steps", "plan")
_THOUGHT = re.compile(r"\A\s*<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)", re.DOTALL)
_JSON = re.compile(r"""(?:\[\s{0,20})?\{\s{0,20}["']?\w{1,30}["']?\s{0,20}:""")
_NUMBERED = re.compile(r"(?im)^[#* ]{0,6}(?:\d{1,3}[.)]|(?:step|day|week) \d{1,3}[.:])[* ]+")
_BULLETED = re.compile(r"(?m)^[-*•] +")
_MAX_DEPTH = 3


@dataclass(frozen=True, slots=True)
class DraftedStep:
    title: str
    options: tuple[Option, ...]
    warning: str = ""


@dataclass(frozen=True, slots=True)
class DraftedPlan:
    """`remarks` is what stood beside the steps, and may hold a warning."""

    steps: tuple[DraftedStep, ...] = ()
    warning: str = ""
    remarks: str = ""
    breaks_off: bool = False


def read_plan(draft: str, *, truncated: bool) -> DraftedPlan:
    """Of a draft that was cut short, only the complete steps count."""
    text = _THOUGHT.sub("", draft)
    if start := _JSON.search(text):
        plan = _from_json(text[start.start() :], truncated=truncated)
        if plan.steps or not _NUMBERED.search(text):
            return plan
    return _from_list(text, truncated=truncated)


def _from_json(text: str, *, truncated: bool) -> DraftedPlan:
    with suppress(ValueError, RecursionError):
        return _plan(json.JSONDecoder(strict=False).raw_decode(text)[0])
    is_closed = re.search(r"\]\s*\}", text[text.rfind('"') :]) or text.rstrip("`\n ")[-1] == "}"
    if is_closed and not truncated and (repaired := _plan(options.parse(text))).steps:
        return repaired
    whole = (options.parse(each) for each in ObjectScanner().scan(text))
    steps = (_step(each) for each in whole if _listed(each, _OPTION_KEYS))
    return DraftedPlan(tuple(filter(None, steps)), breaks_off=not is_closed)


def _plan(value: object, depth: int = _MAX_DEPTH) -> DraftedPlan:
    fields = options.fields_of(value)
    listed = value if isinstance(value, list) else _listed(value, _STEP_KEYS)
    if isinstance(listed, dict) and depth:
        is_nested = _listed(listed, _STEP_KEYS)
        return _plan(listed if is_nested else list(listed.values()), depth - 1)
    if not isinstance(listed, list):
        listed = [value] if _listed(value, _OPTION_KEYS) else []
    steps = tuple(filter(None, map(_step, listed)))
    return DraftedPlan(steps, options.warning_in(fields))


def _step(value: object) -> DraftedStep | None:
    fields = options.fields_of(value)
    title = options.first_text(fields, _TITLE_KEYS)
    if listed := _listed(value, _OPTION_KEYS):
        found = options.listed_options({"options": listed})
    else:
        # A step with no alternatives is its own only one, title and all, so all of it is judged.
        found = options.listed_options([{**fields, "title": title} if fields else value])
        title = ""
    return DraftedStep(title, tuple(found), options.warning_in(fields)) if found else None


def _listed(value: object, keys: tuple[str, ...]) -> object:
    fields = options.fields_of(value)
    return next((fields[key] for key in keys if isinstance(fields.get(key), list | dict)), None)


def _from_list(text: str, *, truncated: bool) -> DraftedPlan:
    marker = _NUMBERED if _NUMBERED.search(text) else _BULLETED
    opening, *items = marker.split(text)
    closing = ""
    if items and truncated:
        items.pop()
    elif items:
        items[-1], _, closing = items[-1].partition("\n\n")
    found = options.listed_options([" ".join(item.replace("**", "").split()) for item in items])
    steps = tuple(DraftedStep("", (option,)) for option in found)
    return DraftedPlan(steps, remarks=f"{opening}\n\n{closing}")
