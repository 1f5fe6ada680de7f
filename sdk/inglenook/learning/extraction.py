"""Finding what one message states, in the user's own words."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from inglenook.detect.secrets import holds_secret
from inglenook.detect.sentences import split_sentences
from inglenook.learning.contexts import context_in
from inglenook.learning.languages import foreign_statements, is_foreign, read_foreign
from inglenook.learning.limits import is_hard_limit
from inglenook.learning.marks import statement_for
from inglenook.learning.spans import Span, spans_in
from inglenook.learning.standalone import has_a_subject, leans_back, only_adds, with_its_subject
from inglenook.learning.statement import Statement
from inglenook.learning.voices import (
    is_a_short_illness,
    is_an_errand,
    is_worth_reading,
    others_words,
    readable,
)
from inglenook.models import load_reader

# Longer than anyone's sentence about themselves: it is pasted text.
MAX_STATEMENT_CHARS = 600

_LEAST_CHANCE = 0.6
_LEAST_FOR_STYLE = 0.9  # a standing order shapes every answer, and any imperative resembles one
_OF_ALL_ANSWERS = re.compile(r"(?i)\byour (?:answers|replies|responses)\b")
_LISTABLE = ("like", "dislike", "limit", "fact", "other")
_CLOSING = re.compile(r"(?i)(?:,? (?:by the way|btw|fyi|just so you know))?([.!]+)(?=\s|\Z)")
_NAMES_THE_SPEAKER = re.compile(r"(?i)\b(?:i|im|ive|we|as (?:an?|someone)|being)\b")


@dataclass(slots=True)
class Reading:
    """`plays` is True if the message opens a role play, and False if it ends one."""

    statements: list[Statement] = field(default_factory=list)
    plays: bool | None = None


class _Found(NamedTuple):
    """A span, where its sentence begins, and where the words that lead up to it do."""

    span: Span
    sentence: int
    lead_in: int


def read_message(message: str, *, in_play: bool = False) -> Reading:
    text, reading = readable(message), Reading()
    if (foreign := foreign_statements(text)) is not None:
        return Reading([] if in_play else foreign)
    if not is_worth_reading(text):
        return reading
    last: Span | None = None
    for found in _own_spans(text):
        span = found.span
        if span.mark in ("pretend", "real"):
            in_play = reading.plays = span.mark == "pretend"
        elif not in_play and (words := _worded(text, found, last)):
            is_usable = len(words) <= MAX_STATEMENT_CHARS and not holds_secret(words)
            if is_usable and (statement := statement_for(span, words, text[span.start : span.end])):
                _add(reading.statements, statement)
            last = span
    if not in_play:
        reading.statements += read_foreign(text)
    return reading


def _own_spans(text: str) -> list[_Found]:
    tokens, borrowed = load_reader().mark(text), others_words(text)
    ends = [token.end for token in tokens]
    before = start = 0
    found: list[_Found] = []
    for sentence in split_sentences(text):
        end = start + len(sentence)
        own = tokens[bisect_left(ends, start + 1) : bisect_left(ends, end + 1)]
        spans = [each for each in spans_in(text, own) if _is_sure(each, text)]
        if found and (longer := _lengthened(text, found[-1].span, start, sentence, spans)):
            found[-1], spans = found[-1]._replace(span=longer), []
        for span in spans if spans and not is_foreign(sentence) else ():
            words, opening = text[span.start : span.end], text[start : span.start]
            if any(first <= span.start < last for first, last in borrowed):
                continue
            is_suspect = sentence.rstrip().endswith("?") or holds_secret(sentence)
            if opening.strip() and is_suspect and _is_a_phrase(span, words):
                continue
            is_errand = span.mark in ("like", "dislike") and is_an_errand(words, text)
            if is_errand or is_a_short_illness(words):
                span = span._replace(mark="wish")
            lead_in = start if len(opening.split()) > 2 else before
            is_clear = not any(lead_in < last <= span.start for _, last in borrowed)
            found.append(_Found(span, start, lead_in if is_clear else span.start))
        before, start = start, end
    return found


def _lengthened(text: str, last: Span, start: int, sentence: str, own: list[Span]) -> Span | None:
    """`last`, with the sentence at `start` if that only adds to it, as "And shellfish" does."""
    follows = last.mark in _LISTABLE and not text[last.end : start].strip(" .!\n")
    if not (follows and only_adds(sentence)) or holds_secret(sentence):
        return None
    for span in own:
        is_its_own = span.mark not in _LISTABLE or (span.mark == "other") != (last.mark == "other")
        if is_its_own or is_hard_limit(sentence):
            return None
    # The reader misses some, and one more allergy is worth the risk of a few idle words.
    is_wanted = own or is_hard_limit(text[last.start : last.end])
    return last._replace(end=start + len(sentence.rstrip(" .!\n"))) if is_wanted else None


def _is_sure(span: Span, text: str) -> bool:
    may_be_for_once = span.mark == "style" and not _OF_ALL_ANSWERS.search(
        text, span.start, span.end
    )
    return span.chance >= (_LEAST_FOR_STYLE if may_be_for_once else _LEAST_CHANCE)


def _is_a_phrase(span: Span, words: str) -> bool:
    """Inside a question or beside a secret, "my trip" or "my password" states nothing."""
    return span.mark not in ("limit", "other") and not _NAMES_THE_SPEAKER.search(words)


def _worded(text: str, found: _Found, last: Span | None) -> str | None:
    """The span's words, with as much around them as they need to make sense alone."""
    span, closing = found.span, _CLOSING.match(text, found.span.end)

    def words_from(start: int) -> str:
        return text[start : span.end].lstrip() + (closing[1] if closing else "")

    words = words_from(span.start)
    if leans_back(words) and span.mark != "deny":
        return words_from(found.lead_in) if found.lead_in < span.start else None
    if not last or last.start < found.sentence:
        setting = text[found.sentence : span.start].strip(" ,\n")
        is_set = setting and context_in(words_from(found.sentence)) == setting
        return words_from(found.sentence) if is_set else words
    if has_a_subject(words) or "other" in (last.mark, span.mark):
        return words
    if whole := with_its_subject(words, text[last.start : last.end]):
        return whole
    return None if last.mark in ("plan", "wish") else words_from(last.start)


def _add(statements: list[Statement], new: Statement) -> None:
    """One that has taken in the statement before it stands for both."""
    if statements and statements[-1].text in new.text and statements[-1].subject == new.subject:
        taken_in = statements.pop()
        new = replace(taken_in, text=new.text) if taken_in.hard_limit else new
    statements.append(new)
