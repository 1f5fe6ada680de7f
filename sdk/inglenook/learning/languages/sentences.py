"""Dividing a sentence into what it asserts and what it asks."""

import re
from dataclasses import dataclass, replace

from inglenook.learning.languages.claims import names_a_need, own_claim, relatives_claim
from inglenook.learning.languages.language import Language
from inglenook.learning.statement import Statement
from inglenook.records import USER

_QUESTION = re.compile(r"[?？؟¿]|[α-ωά-ώ][;\u037e]\s*$")
# A shorter ending is a tag ("…, right?") that makes a question of the whole sentence.
_SHORTEST_QUESTION = 3


@dataclass(slots=True)
class _Span:
    start: int
    end: int
    statement: Statement


def statements_in(
    sentence: str, masked: str, language: Language, *, of_others: bool
) -> list[Statement]:
    """`masked` is the sentence with its quotations blanked, letter for letter.

    `of_others` says that someone else is being talked of, who is then any unspoken subject.
    """
    clauses = _asserted(masked, language)
    if not clauses or language.has("unreal", language.plain(masked[: clauses[-1][1]])):
        return []
    spans: list[_Span] = []
    opening: int | None = None  # of clauses that only lead up to a claim
    latest: _Span | None = None
    for start, end in clauses:
        clause = language.plain(masked[start:end])
        if language.has("ask", clause):
            opening = latest = None
            continue
        of_others = speaks_of_others(clause, language, before=of_others)
        claim = relatives_claim(clause, language)
        if not claim and not of_others:
            claim = own_claim(clause, language)
        if claim:
            latest = _Span(start if opening is None else opening, end, claim)
            spans.append(latest)
            opening = None
        elif latest and not language.has("today", clause):
            latest.end, latest.statement = end, _continued(latest.statement, clause, language)
        elif opening is None:
            opening, latest = start, None
    found = (_finished(span, sentence, language) for span in spans)
    return [statement for statement in found if statement]


def speaks_of_others(plain: str, language: Language, *, before: bool) -> bool:
    """For languages whose verbs do not show the person. The others have no such cues."""
    return language.has("others", plain) or (before and not language.has("myself", plain))


def _asserted(masked: str, language: Language) -> list[tuple[int, int]]:
    """The clauses, up to where a question begins."""
    edges = [
        0,
        *(i for cut in language.clause_break.finditer(masked) for i in cut.span()),
        len(masked),
    ]
    clauses = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if masked[a:b].strip()]
    if not _QUESTION.search(masked):
        return clauses
    for index, (start, end) in enumerate(clauses):
        if masked[start] == "¿" or language.has("ask", language.plain(masked[start:end])):
            return clauses[:index]
    paused = [i for i in range(1, len(clauses)) if masked[clauses[i - 1][1]] in ",;，、،"]
    if not paused:
        return []
    question = masked[clauses[paused[-1]][0] :]
    length = len(question.split()) if language.spaced else len(question) // 2
    return clauses[: paused[-1]] if length >= _SHORTEST_QUESTION else []


def _continued(statement: Statement, clause: str, language: Language) -> Statement:
    """A clause with no subject of its own may add a limit: "… and eat no meat"."""
    if statement.subject != USER:
        return replace(statement, hard_limit=statement.hard_limit or names_a_need(clause, language))
    more = own_claim(language.plain(language.pronoun + clause), language)
    if language.pronoun and more and more.hard_limit:
        return replace(statement, kind="preference", hard_limit=True)
    return statement


def _finished(span: _Span, sentence: str, language: Language) -> Statement | None:
    statement = replace(span.statement, text=sentence[span.start : span.end].strip())
    if not language.has("today", language.plain(statement.text)):
        return statement
    # What holds only today is a wish at most.
    return replace(statement, nature="wish", hard_limit=False) if statement.stance else None
