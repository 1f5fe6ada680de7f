"""Swapping private words for numbered placeholders, and back."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable

from inglenook.answers import Withheld
from inglenook.detect.markup import outside_markup
from inglenook.detect.spans import Span, merged
from inglenook.detect.words import fold

ECHO = "QUOTE"  # for words that the server wrote itself, and so must not be tied to any others

_NAMES = ("PERSON", "PLACE", "EMPLOYER", "ORG", "NAME")
_CATEGORY = "|".join(
    (
        *_NAMES,
        *("EMAIL", "PHONE", "ADDRESS", "CARD", "ACCOUNT", "ID", "BIRTHDATE", "IP", "HANDLE"),
        *("SECRET", "LINK", "PRIVATE", "TEXT", ECHO),
    )
)
_INNER = rf"(?i:{_CATEGORY})(?:\\?_|[ -])?[0-9]{{1,6}}"
# Models change the brackets or drop them, escape the underscore, and alter the case.
_PLACEHOLDER = re.compile(
    rf"\\?\[ ?{_INNER} ?\\?\]|\{{\{{{_INNER}\}}\}}|\{{{_INNER}\}}|<{_INNER}>|【{_INNER}】|"
    rf"(?<![A-Za-z0-9])(?<![A-Za-z0-9]_)(?:(?i:{_CATEGORY})\\?_|(?:{_CATEGORY})[ -]?)"
    r"[0-9]{1,6}(?!_?[A-Za-z0-9])"
)
_PARTS = re.compile(r"([A-Za-z]+)\D*(\d+)")
_AS_A_TAG = re.compile(rf"<{_INNER}>")
_TOKEN = re.compile(r"(?:\[[^\[\]\n]{0,20}\]|\S)++")
_OPENS_JSON = re.compile(r'\s*(?:\[\s*)*["{]')
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+(?:"|\Z)', re.DOTALL)
_NEEDS_NO_QUOTING = re.compile(r"[\w .@+-]+")


class Placeholders:
    """One conversation's placeholders, numbered by first appearance and by nothing else."""

    def __init__(self, earlier: Iterable[Withheld] = ()) -> None:
        self._items: dict[str, Withheld] = {}
        self._by_text: dict[str, Withheld] = {}
        self._reserved: set[str] = set()
        self._numbers: Counter[str] = Counter()
        for item in earlier:
            self._enter(item)

    def known(self) -> dict[str, str]:
        """The category of each name and identifier that has been withheld so far."""
        categories = ((item.text, _category(key)) for key, item in self._items.items())
        return {text: kind for text, kind in categories if kind not in ("TEXT", "PRIVATE", ECHO)}

    def reserve(self, text: str) -> None:
        """What merely looks like a placeholder in `text` never becomes one, and so survives."""
        self._reserved.update(map(_canonical, _PLACEHOLDER.finditer(text)))

    def mask(self, text: str, spans: Iterable[Span]) -> tuple[str, list[Withheld]]:
        self.reserve(text)
        # A look-alike of one that is already in use must be hidden to come back as typed.
        clashes = [
            Span(*match.span(), "TEXT")
            for match in _PLACEHOLDER.finditer(text)
            if _canonical(match) in self._items
        ]
        return self.replace(text, [*spans, *clashes])

    def replace(self, text: str, spans: Iterable[Span]) -> tuple[str, list[Withheld]]:
        """Unlike `mask` it lets placeholders pass, as a tool that was given one may return it."""
        pieces, withheld, position = [], [], 0
        for span in merged(spans):
            item = self._assign(text[span.start : span.end], span.category)
            pieces += [text[position : span.start], str(item.placeholder)]
            withheld.append(item)
            position = span.end
        return "".join([*pieces, text[position:]]), withheld

    def restore(self, text: str) -> str:
        """Links, code and markup keep their placeholders: following or running one could leak."""
        return self._restored(text, self._original)

    def restore_in_data(self, text: str) -> str:
        """JSON stays valid. In any other format, only values that cannot break it are put back."""
        if _OPENS_JSON.match(text):
            return _JSON_STRING.sub(self._restored_string, text)

        def if_plain(match: re.Match[str]) -> str:
            original = self._original(match)
            return original if _NEEDS_NO_QUOTING.fullmatch(original) else match[0]

        return self._restored(text, if_plain)

    def left_in(self, text: str) -> bool:
        return any(
            key and _category(key) != "TEXT" and key not in self._reserved
            for key in map(self._key, _PLACEHOLDER.finditer(text))
        )

    def _restored(self, text: str, original: Callable[[re.Match[str]], str]) -> str:
        if not self._items:
            return text
        text = _AS_A_TAG.sub(lambda tag: key if (key := self._key(tag)) else tag[0], text)
        links = [Span(*token.span(), "markup") for token in self._built_links(text)]
        return outside_markup(text, _PLACEHOLDER, original, also=links)

    def _restored_string(self, literal: re.Match[str]) -> str:
        try:
            given = json.loads(literal[0], strict=False)
        except ValueError:
            return literal[0]
        if (restored := self.restore(given)) == given:
            return literal[0]
        return json.dumps(restored, ensure_ascii=False).encode(errors="replace").decode()

    def _built_links(self, text: str) -> Iterable[re.Match[str]]:
        """Runs that would become an address, with more attached, once they were restored."""
        for token in _TOKEN.finditer(text):
            keys = list(filter(None, map(self._key, _PLACEHOLDER.finditer(token[0]))))
            if len(keys) > 1 and {"LINK", "IP"} & set(map(_category, keys)):
                yield token

    def _key(self, match: re.Match[str]) -> str | None:
        return key if (key := _canonical(match)) in self._items else None

    def _original(self, match: re.Match[str]) -> str:
        return self._items[key].text if (key := self._key(match)) else match[0]

    def _assign(self, text: str, category: str) -> Withheld:
        as_written = None if category == ECHO else self._by_text.get(text)
        if item := as_written or self._by_text.get(_identity(text, category)):
            return item
        while True:
            self._numbers[category] += 1
            key = f"[{category}_{self._numbers[category]}]"
            if key not in self._items and key not in self._reserved:
                return self._enter(Withheld(text, category.lower(), key))

    def _enter(self, item: Withheld) -> Withheld:
        if item.placeholder:
            self._items[item.placeholder] = item
            self._by_text[_identity(item.text, _category(item.placeholder))] = item
        return item


def _identity(text: str, category: str) -> str:
    """A name is the same in any case; a password is not."""
    if category == ECHO:
        return f"\1{text}"
    return f"\0{fold(text)}" if category in (*_NAMES, "EMAIL", "ADDRESS") else text


def _canonical(match: re.Match[str]) -> str:
    category, number = _PARTS.findall(match[0])[0]
    return f"[{category.upper()}_{int(number)}]"


def _category(placeholder: str) -> str:
    return placeholder[1:].partition("_")[0]
