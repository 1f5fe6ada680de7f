"""A text's words, each with what its spelling and its capital say about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from itertools import groupby

from inglenook.detect.entities.code import code_test
from inglenook.detect.vocabulary import NAME_KINDS, Entry, Kind, look_up
from inglenook.detect.word_formation import is_derived, is_slip
from inglenook.detect.words import FUNCTION_WORDS, WORD, fold

_LONGEST_WORD = 30
_SHORTEST_RARE = 3
_NEW_SENTENCE = re.compile(r"[.!?:;|•*\"“(\[\t…–—>#]| - |[^\x00-\u2e7f]")
_SHORT_FORMS = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "mt"})
_NEGATION = re.compile(r"['’´`]t\b", re.IGNORECASE)
_CONTRACTION = re.compile(
    r"(?:\w{1,5}[ds]|are|were|have|do|wo|ca|ai)nt|(?:you|they)(?:re|ve|ll)|"
    r"(?:s?he|that|what|there)s|im|ive|ur"
)
_UNLISTED = Entry("", 0.0, 0.0, Kind.ORDINARY, sure=False)


class Standing(Enum):
    GRAMMAR = auto()  # "the", numbers, code
    PLAIN = auto()  # "boiler", "Thursday", "PDF"
    EITHER = auto()  # "rose", "baker", "apple"
    PROPER = auto()  # "sarah", "leeds"
    SLIP = auto()  # "recieve", "brightpath"
    RARE = auto()  # "adeyinka", "shakshuka"


class Case(IntEnum):
    LOWER = 0
    FORCED = 1  # a capital that opens a sentence, or is in a heading or a shout
    CHOSEN = 2


@dataclass(slots=True)
class Word:
    start: int
    end: int
    text: str
    folded: str
    gap: str
    """What lies between the word before and this one."""
    entry: Entry
    standing: Standing
    case: Case = Case.LOWER
    shouted: bool = False

    @property
    def is_capitalised(self) -> bool:
        return self.case is not Case.LOWER and not self.shouted

    @property
    def is_general(self) -> bool:
        """Whether it takes a capital without naming anything: "Friday", "PDF"."""
        kind = self.entry.kind
        return kind is Kind.CALENDAR or (kind is Kind.ABBREVIATION and self.entry.sure)


def read_words(text: str) -> list[Word]:
    words = list(_words(text))
    for sentence in _sentences(words):
        _read_capitals(sentence)
    return words


def _words(text: str) -> Iterator[Word]:
    known: dict[str, tuple[str, Entry, Standing]] = {}
    in_code, previous_end = code_test(text), 0
    for match in WORD.finditer(text):
        (start, end), spelled = match.span(), match[0]
        if spelled not in known:
            known[spelled] = (folded := fold(spelled), *_classified(folded))
        folded, entry, standing = known[spelled]
        if _NEGATION.match(text, end) or (
            in_code(start, end) and not _is_name(spelled, entry, standing)
        ):
            standing = Standing.GRAMMAR
        yield Word(start, end, spelled, folded, text[previous_end:start], entry, standing)
        previous_end = end


def _is_name(spelled: str, entry: Entry, standing: Standing) -> bool:
    """Whether it is one even among code."""
    if standing is Standing.PROPER and entry.kind in (Kind.GIVEN, Kind.SURNAME):
        return spelled.istitle() or not entry.lower or entry.properness > 2.5
    return spelled.istitle() and standing in (Standing.PROPER, Standing.RARE)


def _classified(folded: str) -> tuple[Entry, Standing]:
    stem = folded.rstrip("0123456789")
    is_letter = len(stem) == 1 and stem < "\u0e00"
    has_digits = any(map(str.isdigit, stem))
    if not stem or is_letter or has_digits or len(stem) > _LONGEST_WORD:
        return _UNLISTED, Standing.GRAMMAR
    entry = look_up(stem)
    if stem in FUNCTION_WORDS or _CONTRACTION.fullmatch(stem):
        return entry or _UNLISTED, Standing.GRAMMAR
    if entry is not None:
        return entry, _standing_of(entry)
    owner = look_up(stem.removesuffix("s"))
    if owner and owner.kind in (Kind.GIVEN, Kind.SURNAME) and not owner.lower:
        return owner._replace(spelling=""), Standing.PROPER  # "the Novaks", "ritas house"
    if is_derived(stem) or (stem.isascii() and len(stem) < _SHORTEST_RARE):
        return _UNLISTED, Standing.PLAIN
    return _UNLISTED, Standing.SLIP if is_slip(stem) else Standing.RARE


def _standing_of(entry: Entry) -> Standing:
    if entry.kind in NAME_KINDS or entry.kind is Kind.PEOPLE:
        if not entry.lower or entry.properness > 1.2:
            return Standing.PROPER
        return Standing.EITHER if entry.properness > -2.5 else Standing.PLAIN
    if entry.kind is Kind.ORDINARY and not entry.lower:
        return Standing.EITHER if entry.sure else Standing.RARE
    if entry.sure or entry.kind in (Kind.CALENDAR, Kind.WORK):
        return Standing.PLAIN
    return Standing.EITHER if entry.properness > 0.3 else Standing.PLAIN


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    for word in words:
        if sentence and ("\n" in word.gap or _ends_sentence(sentence[-1], word.gap)):
            yield sentence
            sentence = []
        sentence.append(word)
    if sentence:
        yield sentence


def _ends_sentence(word: Word, gap: str) -> bool:
    shortened = word.folded in _SHORT_FORMS or (len(word.text) == 1 and word.text.isupper())
    return bool(_NEW_SENTENCE.search(gap.removeprefix(".") if shortened else gap))


def _read_capitals(sentence: list[Word]) -> None:
    lettered = [word for word in sentence if word.text.lower() != word.text.upper()]
    # Only in a heading do words such as "and" take a capital.
    small = [word for word in lettered[1:] if word.folded in FUNCTION_WORDS and len(word.text) > 1]
    all_capitalised = not any(word.text.islower() for word in lettered if len(word.text) > 2)
    heading = len(lettered) > 3 and all_capitalised and any(word.text.istitle() for word in small)
    for upper, group in groupby(lettered, key=lambda word: word.text.isupper()):
        run = list(group)
        # Capitals that spell an ordinary word are for emphasis, and so are those around them.
        shouted = upper and any(len(word.text) > 1 and word.entry.properness < -1 for word in run)
        for word in run:
            word.shouted = shouted
            opens = word is lettered[0] and word.text[1:].islower()
            if not word.text.islower():
                word.case = Case.FORCED if opens or shouted or heading else Case.CHOSEN
