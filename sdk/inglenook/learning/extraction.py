"""Finding what one message states, in the user's own words."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from inglenook.detect.secrets import holds_secret
from inglenook.detect.sentences import split_sentences
from inglenook.learning.languages import foreign_statements, is_foreign, read_foreign
from inglenook.learning.marks import statement_for
from inglenook.learning.spans import Span, spans_in
from inglenook.learning.standalone import leans_back, with_its_subject
from inglenook.learning.statement import Statement
from inglenook.learning.voices import is_worth_reading, others_words, readable
from inglenook.models import load_reader

# Longer than anyone's sentence about themselves: it is pasted text.
MAX_STATEMENT_CHARS = 600

_LEAST_CHANCE = 0.6
_CLOSING = re.compile(r"[.!]+(?=\s|\Z)")


@dataclass(slots=True)
class Reading:
    """`plays` is True if the message opens a role play, and False if it ends one."""

    statements: list[Statement] = field(default_factory=list)
    plays: bool | None = None


def read_message(message: str, *, in_play: bool = False) -> Reading:
    text, reading = readable(message), Reading()
    if (foreign := foreign_statements(text)) is not None:
        return Reading([] if in_play else foreign)
    if not is_worth_reading(text):
        return reading
    last: Span | None = None
    for span, lead_in in _own_spans(text):
        if span.mark in ("pretend", "real"):
            in_play = reading.plays = span.mark == "pretend"
        elif not in_play and (words := _worded(text, span, last, lead_in)):
            if statement := statement_for(span, words, text[span.start : span.end]):
                _add(reading.statements, statement)
            last = span
    if not in_play:
        reading.statements += read_foreign(text)
    return reading


def _own_spans(text: str) -> Iterator[tuple[Span, int]]:
    """Each with where the words that lead up to it begin: its sentence, or else the one before."""
    tokens, borrowed = load_reader().mark(text), others_words(text)
    ends = [token.end for token in tokens]
    before = start = 0
    for sentence in split_sentences(text):
        end = start + len(sentence)
        own = tokens[bisect_left(ends, start + 1) : bisect_left(ends, end + 1)]
        spans = [each for each in spans_in(text, own) if each.chance >= _LEAST_CHANCE]
        for span in spans if spans and not is_foreign(sentence) else ():
            if not any(first <= span.start < last for first, last in borrowed):
                lead_in = start if len(text[start : span.start].split()) > 2 else before
                is_clear = not any(lead_in < last <= span.start for _, last in borrowed)
                yield span, lead_in if is_clear else span.start
        before, start = start, end


def _worded(text: str, span: Span, last: Span | None, lead_in: int) -> str | None:
    """The span's words, with as much around them as they need to make sense alone."""
    closing = _CLOSING.match(text, span.end)
    end = closing.end() if closing else span.end
    words = text[span.start : end]
    if leans_back(words) and span.mark != "deny":
        if lead_in == span.start:
            return None
        words = text[lead_in:end].strip()
    elif last and "other" not in (last.mark, span.mark):
        words = with_its_subject(words, text[last.start : last.end], text[last.end : span.start])
    return words if len(words) <= MAX_STATEMENT_CHARS and not holds_secret(words) else None


def _add(statements: list[Statement], new: Statement) -> None:
    """One that has taken in the statement before it stands for both."""
    if statements and statements[-1].text in new.text and statements[-1].subject == new.subject:
        was_hard = statements.pop().hard_limit
        new = replace(new, hard_limit=new.hard_limit or was_hard)
    statements.append(new)
