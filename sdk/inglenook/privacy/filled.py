"""Keeping what the device put into a tool's call out of the results that go to the server.

Hiding only the value that was filled in would still tell. The server could pass guesses to a tool
and see which one vanishes, or see which option of a list is gone. So its own words and all the
options vanish too, under one marker that has no number.
"""

import json
import re
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress

from inglenook.privacy.structures import rewritten

KEPT = "[kept on the device]"

_MAX_DEPTH = 64
_GAP = r"(?:%[0-9a-f]{2}|[\W_]){0,4}"
_PIECE = re.compile(r"[^\W\d_]+|\d")
_SEVERAL = re.compile(rf"{re.escape(KEPT)}(?:[ ,]*{re.escape(KEPT)})+")
_MAX_PIECES = 400


def leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from leaves(each)
    elif value is not None and not isinstance(value, bool):
        yield value


def with_parts(value: object) -> Iterator[object]:
    """A result may repeat only the town of an address, or the first word of a name."""
    for leaf in leaves(value):
        yield leaf
        if isinstance(leaf, str):
            yield from leaf.split(", ")
            if leaf.istitle() and leaf.replace(" ", "").isalpha():
                yield from leaf.split()


def without(result: str, values: Iterable[object], keys: Set[str]) -> str:
    """`values` go in any case or punctuation, and in JSON so does all that is under `keys`."""
    spellings = sorted({*filter(None, map(_spelling, values))}, key=lambda it: (-len(it), it))
    pattern = re.compile("|".join(spellings) or "(?!)", re.IGNORECASE)
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(result, strict=False), dict | list):
            result = json.dumps(_emptied(parsed, keys, _MAX_DEPTH), ensure_ascii=False)
    return rewritten(result, lambda leaf, _: _SEVERAL.sub(KEPT, pattern.sub(KEPT, leaf)))


def _spelling(value: object) -> str | None:
    if not isinstance(value, str):
        return rf"(?<![\w.:/-]){re.escape(format(value, '.15g'))}(?:\.0+)?(?![\w:/]|[.-]\d)"
    pieces = _PIECE.findall(value)[:_MAX_PIECES]
    if not pieces:
        return None
    sign = r"[+(]{0,2}" if pieces[0].isdigit() else ""
    return rf"(?:(?<![^\W_])|(?<=%[0-9a-f]{{2}})){sign}{_GAP.join(pieces)}(?![^\W_])"


def _emptied(value: object, keys: Set[str], depth: int) -> object:
    if depth and isinstance(value, dict):
        return {
            key: KEPT if key in keys else _emptied(each, keys, depth - 1)
            for key, each in value.items()
        }
    if depth and isinstance(value, list):
        return [_emptied(each, keys, depth - 1) for each in value]
    return value
