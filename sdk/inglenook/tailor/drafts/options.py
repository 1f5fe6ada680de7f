"""Getting options out of JSON that may be broken, cut short or not quite as asked."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import json_repair

_TEXT_KEYS = ("text", "description", "recommendation", "suggestion", "option", "answer", "content")
_TITLE_KEYS = ("title", "name")
_WARNING_KEYS = ("warning", "warnings", "caution", "safety")
_SIGNIFICANT = re.compile(r'[{}"\\]')
_MAX_DEPTH = 4
_TAG_KEY = re.compile(r"(?i)suits|not.?for")
# Repair is slower than linear.
_MAX_REPAIRED_CHARS = 20_000
_MAX_REPAIRED_BRACKETS = 64


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    suits: str = ""
    not_for: str = ""
    depth: str = ""


class ObjectScanner:
    """Finds each JSON object as soon as its closing brace arrives."""

    def __init__(self) -> None:
        self._open: list[int] = []
        self._position = 0
        self._in_string = False

    def scan(self, text: str) -> Iterator[str]:
        """`text` is all that has arrived so far."""
        while match := _SIGNIFICANT.search(text, self._position):
            self._position = match.end() + (match[0] == "\\")
            if match[0] == '"':
                self._in_string = not self._in_string
            elif match[0] == "{" and not self._in_string:
                self._open.append(match.start())
            elif match[0] == "}" and not self._in_string and self._open:
                start = self._open.pop()
                if len(self._open) < _MAX_DEPTH:
                    yield text[start : match.end()]
        self._position = max(self._position, len(text))


def parse(text: str) -> object:
    """The value, or None. A draft that was wrapped in a string is unwrapped."""
    value = _loaded(text)
    inner = next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value
    return _loaded(inner) if isinstance(inner, str) and inner.lstrip().startswith("{") else value


def _loaded(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    brackets = text.count("{") + text.count("[")
    if len(text) <= _MAX_REPAIRED_CHARS and brackets <= _MAX_REPAIRED_BRACKETS:
        with suppress(ValueError, RecursionError):
            return json_repair.loads(text)
    return None


def tagged_option(text: str) -> Option | None:
    """The option in an object that describes itself as the instruction asks."""
    option = _option(_loaded(text)) if _TAG_KEY.search(text) else None
    return option if option and (option.suits or option.not_for) else None


def listed_options(value: object) -> list[Option]:
    """The options in a whole draft, even bare strings or ones without tags."""
    if isinstance(value, dict):
        fields = fields_of(value)
        lists = [
            each
            for key, each in fields.items()
            if isinstance(each, list) and key not in _WARNING_KEYS
        ]
        value = fields.get("options", lists[0] if len(lists) == 1 else None)
    if isinstance(value, dict):
        value = [value] if _option(value) else list(value.values())
    return list(filter(None, map(_option, value))) if isinstance(value, list) else []


def sentences_in(value: object, depth: int = _MAX_DEPTH) -> Iterator[str]:
    """What can be shown of JSON that holds no options, such as {"answer": "..."}."""
    if len(_clean(value).split()) > 3:
        yield _clean(value)
    elif isinstance(value, dict) and depth:
        for key, each in fields_of(value).items():
            if key in _TEXT_KEYS and _clean(each):
                yield _clean(each)
            elif key not in ("suits", "not_for", "error"):
                yield from sentences_in(each, depth - 1)
    elif isinstance(value, list) and depth:
        for each in value:
            yield from sentences_in(each, depth - 1)


def _option(value: object) -> Option | None:
    fields = fields_of(value) if isinstance(value, dict) else {"text": value}
    title, text = (first_text(fields, keys) for keys in (_TITLE_KEYS, _TEXT_KEYS))
    if title and title not in text:
        text = f"{title}: {text}" if text else title
    if text and (warning := warning_in(fields)) and warning not in text:
        text = f"{text} {warning}"
    suits, not_for, depth = (_tags(fields.get(key)) for key in ("suits", "not_for", "depth"))
    return Option(text, suits, not_for, depth.lower()) if text else None


def warning_in(fields: dict[str, object]) -> str:
    given = (fields.get(key) for key in _WARNING_KEYS)
    listed = (each for value in given for each in (value if isinstance(value, list) else [value]))
    return " ".join(text for text in map(_clean, listed) if " " in text)  # not "None" or "n/a"


def closings_in(fields: dict[str, object]) -> dict[str, str]:
    """A last sentence for each role."""
    closings = fields_of(fields.get("closings"))
    return {role: _clean(text) for role, text in closings.items() if _clean(text)}


def fields_of(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        return {}
    return {re.sub(r"[ -]|(?<=not)(?=for)", "_", str(key).lower()): value[key] for key in value}


def first_text(fields: dict[str, object], keys: tuple[str, ...]) -> str:
    return next(filter(None, (_clean(fields.get(key)) for key in keys)), "")


def _tags(value: object) -> str:
    return ", ".join(filter(None, map(_clean, value if isinstance(value, list) else [value])))


def _clean(value: object) -> str:
    """A string with something to read. JSON can spell lone surrogates, which nothing can store."""
    readable = isinstance(value, str) and any(map(str.isalnum, value))
    return str(value).encode(errors="replace").decode().strip() if readable else ""
