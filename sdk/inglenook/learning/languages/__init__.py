"""Statements in languages other than English, kept in the user's own words."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from inglenook.detect.secrets import holds_secret
from inglenook.detect.sentences import split_sentences
from inglenook.learning.languages.claims import own_claim
from inglenook.learning.languages.identify import identify, is_foreign
from inglenook.learning.languages.language import Language
from inglenook.learning.languages.sentences import speaks_of_others, statements_in
from inglenook.learning.statement import Statement

__all__ = ["foreign_statements", "is_foreign", "read_foreign"]

# Anything longer is pasted, and not the user speaking of themselves.
_MAX_MESSAGE_CHARS, _MAX_SENTENCE_CHARS, _MAX_TITLE_CHARS = 6000, 400, 60
_PASTED = re.compile(r"```.*?(?:```|\Z)|^[ \t]*>[^\n]*", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(
    r'(?<![0-9])"[^"]+"|„[^„“”"]+[“”"]|[“”][^“”]+”|«[^«»]+»|»[^«»]+«|「[^「」]+」|『[^『』]+』|'
    r"(?<![a-zà-ž])['‘‚][^'‘’\n]+['’‘](?![a-z])"
)
_FURTHER_ENDS = re.compile(
    r"(?<=[।؟])|(?<=[α-ωά-ώ][;\u037e])|(?<=:)(?=\s)|(?<=：)|(?<=[^\0-\u2fff][?!])"
)
_ENGLISH_VOICE = re.compile(
    r"\b(?:translat(?:e|ion)|proofread|rewrite|correct|grammar|pretend|"
    r"role.?play|in english|means?)\b"
)
_SHARED_SECRET = re.compile(r"\b(?:pin|puk|cvv|cvc|iban|password|token)\b", re.ASCII)


class _Sentence(NamedTuple):
    text: str
    masked: str
    foreign: bool
    language: Language | None


def foreign_statements(message: str) -> list[Statement] | None:
    """What the message asserts, or None if it is mostly English and so for the English reader."""
    sentences = list(_sentences(message))
    weights = [
        len(each.masked.strip().encode()) * (1 if each.foreign else -1) for each in sentences
    ]
    return _read(message, sentences) if sum(weights) > 0 else None


def read_foreign(message: str) -> list[Statement]:
    """What the foreign sentences assert, however much English surrounds them."""
    return _read(message, list(_sentences(message)))


def _read(message: str, sentences: list[_Sentence]) -> list[Statement]:
    if len(message) > _MAX_MESSAGE_CHARS or _in_another_voice(sentences):
        return []
    found: list[Statement] = []
    of_others = False
    for index, (text, masked, _, language) in enumerate(sentences):
        if language:
            plain = language.plain(masked)
            if _is_usable(text, masked, language):
                found += statements_in(text, masked, language, of_others=of_others)
            of_others = speaks_of_others(plain, language, before=of_others)
        if masked.rstrip().endswith((":", "：")) and not _is_aside(masked, sentences[index:]):
            break
    return list(dict.fromkeys(found))


def _sentences(message: str) -> Iterator[_Sentence]:
    text = _PASTED.sub("\n", message[:_MAX_MESSAGE_CHARS])
    identified, start = functools.cache(identify), 0
    for sentence in split_sentences(_QUOTED.sub(_blanked, text)):
        for masked in filter(None, _FURTHER_ENDS.split(sentence)):
            yield _Sentence(text[start : start + len(masked)], masked, *identified(masked))
            start += len(masked)


def _blanked(quotation: re.Match[str]) -> str:
    """A title may stay in a statement. Longer speech leaves a mark that rules its sentence out."""
    filler = "0" if len(quotation[0]) <= _MAX_TITLE_CHARS else "\0"
    ending = ". " if quotation[0][-2] in ".!?。" else ""
    return ending.rjust(len(quotation[0]), filler)


def _in_another_voice(sentences: list[_Sentence]) -> bool:
    """Text to translate or edit, and role play, wherever in the message they are asked for."""
    prose = " ".join(each.masked for each in sentences)
    languages = {each.language for each in sentences if each.language}
    return bool(_ENGLISH_VOICE.search(prose.lower())) or any(
        language.has("voice", language.plain(prose)) for language in languages
    )


def _is_usable(text: str, masked: str, language: Language) -> bool:
    if len(text) > _MAX_SENTENCE_CHARS or "\0" in masked:
        return False
    plain = language.plain(text)
    return not (language.has("secret", plain) or _SHARED_SECRET.search(plain) or holds_secret(text))


def _is_aside(introduction: str, onward: list[_Sentence]) -> bool:
    """A colon brings in someone else's text, unless it follows "by the way" or the like."""
    language = next((each.language for each in onward if each.language), None)
    if not language:
        return False
    plain = language.plain(introduction)
    return language.has("aside", plain) or bool(own_claim(plain, language))
