"""A text as it looks, so that odd spaces, digits and invisible characters hide nothing."""

import functools
import re
import unicodedata

from inglenook.detect.spans import Span

_UNUSUAL = re.compile(r"[^\t\n -~]")
_PUNCTUATION = {
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("\u2028\u2029\x85\x0b\x0c", "\n"),
    "\r": "",
}
_MARKS = ("Mn", "Mc", "Me")


class PlainText:
    """Each character becomes one plain character or none, so patterns need no accents."""

    def __init__(self, original: str) -> None:
        self._original = original
        # A carriage return on its own ends a line.
        lines = re.sub(r"\r(?!\n)", "\n", original)
        self.text = _UNUSUAL.sub(lambda match: _plain(match[0]), lines)
        shortened = len(self.text) < len(lines)
        self._origins = [at for at, char in enumerate(lines) if _plain(char)] if shortened else []

    def in_original(self, span: Span) -> Span:
        if not self._origins:
            return span
        end = self._origins[span.end - 1] + 1
        while end < len(self._original) and unicodedata.category(self._original[end]) in _MARKS:
            end += 1
        return Span(self._origins[span.start], end, span.category)


def forget_characters() -> None:
    """The cache keeps rare letters in the order in which they came, which can spell a name."""
    _plain.cache_clear()


@functools.lru_cache(maxsize=4096)
def _plain(char: str) -> str:
    kind = unicodedata.category(char)
    if char in _PUNCTUATION:
        return _PUNCTUATION[char]
    if kind == "Cf" or kind in _MARKS:
        return ""
    if kind == "Nd":
        return str(unicodedata.digit(char))
    if kind == "Zs":
        return " "
    if kind[0] == "L" or "！" <= char <= "～":
        parts = unicodedata.normalize("NFKD", char)
        if parts[0].isascii() and all(map(unicodedata.combining, parts[1:])):
            return parts[0]
    return char
