"""Masking JSON so that it stays JSON, and so that no escape hides a name from the detectors."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Set
from contextlib import suppress
from typing import Any, NamedTuple

from inglenook.answers import Withheld
from inglenook.detect.spans import Span
from inglenook.privacy.placeholders import Placeholders

_MAX_DEPTH = 64
_TOO_DEEP = "[withheld: nested too deeply to check]"
_OPENS_JSON = re.compile(r"\s*[{\[]")
_IS_WORDY = re.compile(r"\s|[^\x00-\x7f]")

_OnLeaf = Callable[[str, bool], str]  # its text, and whether it is a key


class MaskedValue(NamedTuple):
    """`keys` gives each key that was changed back."""

    value: Any
    withheld: list[Withheld]
    keys: dict[str, str]


class Structure:
    """The keys and scalars of a value, laid out as one `text` for the detectors to read.

    If `labelled`, a key stands before its value, which is how a password is known for one.
    """

    def __init__(self, value: object, *, labelled: bool) -> None:
        self._value = value
        self._starts: list[int] = []
        pieces, wordy, length = [], [], 0

        def lay_out(leaf: str, is_key: bool) -> str:
            nonlocal length
            self._starts.append(length)
            pieces.append(leaf + (": " if is_key and labelled else "\n"))
            length += len(pieces[-1])
            if _IS_WORDY.search(leaf):
                wordy.append(leaf)
            return leaf

        _rebuilt(value, lay_out, _MAX_DEPTH)
        self.text = "".join(pieces)
        self.prose = "\n\n".join(wordy)  # identifiers are in no language

    @classmethod
    def of_data(cls, text: str) -> "Structure":
        """From a text that may or may not be JSON. Its masked value is a text too."""
        return cls(text, labelled=True)

    def masked(
        self, spans: list[Span], placeholders: Placeholders, exempt: Set[str] = frozenset()
    ) -> MaskedValue:
        """`spans` are of `text`, in order and apart."""
        starts, ends = iter(self._starts), [span.end for span in spans]
        withheld, keys = [], {}

        def mask(leaf: str, is_key: bool) -> str:
            start, own = next(starts), []
            end = start + len(leaf)
            for place in range(bisect_right(ends, start), len(spans)):
                if (span := spans[place]).start >= end:
                    break
                own.append(Span(max(0, span.start - start), min(end, span.end) - start, span[2]))
            if not (own and leaf) or leaf in exempt:
                return leaf
            masked, items = placeholders.replace(leaf, own)
            withheld.extend(items)
            if is_key:
                keys[masked] = leaf
            return masked

        placeholders.reserve(self.text)
        return MaskedValue(_rebuilt(self._value, mask, _MAX_DEPTH), withheld, keys)


def rewritten(text: str, on_leaf: _OnLeaf) -> str:
    """`text` itself, unless `on_leaf` changes a key or scalar of the JSON that it holds."""
    changed: str = _rebuilt(text, on_leaf, _MAX_DEPTH)
    return text if changed == _rebuilt(text, lambda leaf, _: leaf, _MAX_DEPTH) else changed


def _rebuilt(value: object, on_leaf: _OnLeaf, depth: int) -> Any:
    if isinstance(value, dict | list) and depth <= 0:
        return _TOO_DEEP
    if isinstance(value, dict):
        return {
            on_leaf(_mended(key), True): _rebuilt(each, on_leaf, depth - 1)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [_rebuilt(each, on_leaf, depth - 1) for each in value]
    if isinstance(value, str):
        if inner := _json_in(value):
            return json.dumps(_rebuilt(inner, on_leaf, depth - 1), ensure_ascii=False)
        return on_leaf(_mended(value), False)
    written = json.dumps(value)
    return value if (new := on_leaf(written, False)) == written else new


def _json_in(text: str) -> object:
    if _OPENS_JSON.match(text):
        with suppress(ValueError, RecursionError):
            return json.loads(text, strict=False)
    return None


def _mended(text: str) -> str:
    """JSON can spell lone surrogates, which no model can read."""
    return text.encode(errors="replace").decode()
