"""Finding a given set of names in a text, in any case, accent, script or inflection."""

import bisect
import functools
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from inglenook.detect.language import is_english
from inglenook.detect.sentences import split_sentences
from inglenook.detect.spans import Span
from inglenook.detect.spelling.letters import INVISIBLE, TOKEN, is_unspaced, plain
from inglenook.detect.spelling.scripts import romanised
from inglenook.detect.spelling.short_forms import Words, short_forms, trading_name
from inglenook.detect.spelling.vocabulary import Readings, Vocabulary
from inglenook.detect.words import FUNCTION_WORDS

# These are no names, so they have no short forms and take no endings.
_ONLY_WHOLE = frozenset(
    {"TEXT", "EMAIL", "PHONE", "ADDRESS", "BIRTHDATE", "HANDLE", "LINK"}
    | {"CARD", "ACCOUNT", "ID", "IP", "SECRET"}
)
_MAX_HANDLE_CHARS = 40
_MAX_SYLLABLES = 6
# Where the words of a handle meet: before an inner capital, and around digits.
_SEAM = re.compile(rf"(?<=[^\W\dA-Z])(?=[A-Z])|[\d{INVISIBLE}]+")


class _Entry(NamedTuple):
    category: str
    needs_capital: bool = False
    # The punctuation around the words, as in "C++".
    opening: str = ""
    closing: str = ""


class _Node:
    """A trie of words."""

    __slots__ = ("entries", "following")

    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        self.following: dict[str, _Node] = {}


class Lexicon:
    """`categories` maps each name to its category. A "TEXT" may be any string."""

    def __init__(self, categories: Mapping[str, str]) -> None:
        self._root = _Node()
        self._words: set[str] = set()
        self._symbols: list[tuple[str, str]] = []
        for name, category in categories.items():
            self._learn(name.strip(), category)
        self._vocabulary = Vocabulary(self._words)

    def find(self, text: str) -> Iterator[Span]:
        """Spans may overlap."""
        for symbols, kind in self._symbols:
            found = re.finditer(re.escape(symbols), text)
            yield from (Span(*match.span(), kind) for match in found)
        if not self._words:
            return
        tokens = list(TOKEN.finditer(text))
        read = functools.cache(self._vocabulary.read)
        readings = [read(token[0]) for token in tokens]
        is_foreign = _foreignness(text)
        for first, token in enumerate(tokens):
            if span := self._longest(tokens, readings, first, is_foreign):
                yield span
            elif is_unspaced(token[0]):
                yield from self._in_syllables(tokens[first : first + _MAX_SYLLABLES])
            elif category := self._built_on_a_name(token[0]):
                yield Span(*token.span(), category)

    def _learn(self, name: str, category: str) -> None:
        tokens = list(TOKEN.finditer(name))
        if not tokens:
            self._symbols += [(name, category)] if name else []
            return
        # As written, since "ü" has spellings that the "u" in the trie has not.
        self._words.update(token[0] for token in tokens if not token[0].isascii())
        whole = tuple(plain(token[0]) for token in tokens)
        if category in _ONLY_WHOLE:
            edges = name[: tokens[0].start()], name[tokens[-1].end() :]
            self._add(whole, _Entry(category, category != "TEXT" and _is_ordinary(whole), *edges))
            return
        for form in {whole, *short_forms(whole, category)}:
            self._add(form, _Entry(category, _is_ordinary(form)))
        if category == "EMPLOYER" and (short := trading_name(whole)) != whole:
            self._add(short, _Entry(category, needs_capital=len(short) == 1))

    def _add(self, words: Words, entry: _Entry) -> None:
        self._words.update(words)
        node = self._root
        for word in words:
            node = node.following.get(word) or node.following.setdefault(word, _Node())
        if entry not in node.entries:
            node.entries.append(entry)

    def _longest(
        self,
        tokens: list[re.Match[str]],
        readings: list[Readings],
        first: int,
        is_foreign: Callable[[int], bool],
    ) -> Span | None:
        best, opening = None, tokens[first]
        # Each path remembers the weakest reading that it has taken.
        paths = [(self._root, 0)]
        for last in range(first, len(tokens)):
            paths = [
                (node.following[word], max(doubt, level))
                for node, doubt in paths
                for level, words in enumerate(readings[last])
                for word in sorted(words)
                if word in node.following
            ]
            if not paths:
                break
            paths = sorted(dict.fromkeys(paths), key=lambda path: path[1])
            spans = (
                _span(entry, opening, tokens[last])
                for node, doubt in paths
                for entry in node.entries
                if not (doubt and entry.category in _ONLY_WHOLE)
                and (doubt < 2 or last > first or is_foreign(opening.start()))
            )
            best = max(filter(None, spans), key=lambda span: span.end - span.start, default=best)
        return best

    def _name(self, word: str) -> str | None:
        """The category of a name of one word."""
        node = self._root.following.get(word)
        for entry in node.entries if node else ():
            if not entry.needs_capital and entry.category not in _ONLY_WHOLE:
                return entry.category
        return None

    def _in_syllables(self, tokens: list[re.Match[str]]) -> Iterator[Span]:
        """A name that is known in Latin letters, written in an unspaced script."""
        latin, end = "", tokens[0].start()
        for count, token in enumerate(tokens, 1):
            if token.start() != end or not is_unspaced(token[0]):
                return
            latin, end = latin + romanised(plain(token[0])), token.end()
            if count > 1 and len(latin) > 3 and (category := self._name(latin)):
                yield Span(tokens[0].start(), end, category)

    def _built_on_a_name(self, token: str) -> str | None:
        """The category of a name with an "s" added, inside a handle, or joined to another."""
        word = plain(token)
        if word in FUNCTION_WORDS or len(word) > _MAX_HANDLE_CHARS:
            return None
        for stem in (word.removesuffix("s"), *map(plain, _SEAM.split(token))):
            distinct = len(stem) > 2 or (len(stem) == 2 and token[:2].istitle())
            if distinct and (category := self._name(stem)):
                return category
        letters = word.rstrip("0123456789")
        for cut in range(3, len(letters) - 2):
            if (category := self._name(letters[:cut])) and self._name(letters[cut:]):
                return category
        return None


def _is_ordinary(words: Words) -> bool:
    """Knowing a Will must not hide every "will"."""
    return len(words) == 1 and words[0] in FUNCTION_WORDS


def _span(entry: _Entry, first: re.Match[str], last: re.Match[str]) -> Span | None:
    if entry.needs_capital and first[0].islower():
        return None
    text, start, end = first.string, first.start(), last.end()
    if text.endswith(entry.opening, 0, start) and text.startswith(entry.closing, end):
        return Span(start - len(entry.opening), end + len(entry.closing), entry.category)
    # A phrase is itself without its full stop, but "C" is not "C++".
    telling = (entry.opening + entry.closing).strip(".,!?\"'“”‘’()") or entry.opening == "."
    return None if telling and entry.category == "TEXT" else Span(start, end, entry.category)


def _foreignness(text: str) -> Callable[[int], bool]:
    """Whether the sentence at a position is not English. Each is judged once, and only if asked."""
    sentences = split_sentences(text)
    ends = list(accumulate(map(len, sentences)))
    judge = functools.cache(lambda index: not is_english(sentences[index]))
    return lambda position: judge(bisect.bisect(ends, position))
