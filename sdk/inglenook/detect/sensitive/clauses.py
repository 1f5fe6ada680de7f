"""Dividing a message into the clauses that can be cut from it one by one."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

from inglenook.detect.sensitive import joints
from inglenook.detect.sentences import split_sentences

_REACH = 120
_CLOSING = " \n\r.!?…"
_PRONOUNS = {"i": "I", "im": "I", "ive": "I", "weve": "we"}
_BE = {"I": "am", "we": "are", "they": "are"}


@dataclass(slots=True)
class Clause:
    """The text from `start` to `end`. The words that join it on begin at `joint`.

    `subject` is whom it is about, as written. If it `borrows`, an earlier clause said so.
    """

    joint: int
    start: int
    end: int
    asks: bool = False
    depends: bool = False
    subject: str = ""
    borrows: bool = False


class Sentence(NamedTuple):
    start: int
    end: int
    clauses: list[Clause]


def read_sentences(text: str, low: str, in_terms: Set[int]) -> Iterator[Sentence]:
    """`in_terms` holds the offsets of sensitive terms. A term, or a list of them, stays whole."""
    start = 0
    for sentence in split_sentences(text):
        end = start + len(sentence)
        last = start + len(sentence.rstrip(_CLOSING))
        yield Sentence(start, end, _clauses(low, start, last, "?" in low[last:end], in_terms))
        start = end


def with_subject(clause: Clause, words: str) -> str:
    """The clause's words, with the subject put back if it was left to an earlier clause."""
    shared = joints.SHARED_SUBJECT.match(words.lower()) if clause.borrows else None
    if not shared:
        return words
    subject = _PRONOUNS.get(clause.subject, clause.subject)
    words = words[shared.start("verb") :]
    if shared["ing"] or re.match(r"(?i)\w+ing\b", words):
        return f"{subject} {_BE.get(subject, 'is')} {words}"
    if subject in _BE and shared.start("verb"):  # "I am a diabetic who loves cake"
        verb, space, rest = words.partition(" ")
        verb = {"is": _BE[subject], "has": "have", "was": "was"}.get(verb, verb.removesuffix("s"))
        words = verb + space + rest
    return f"{subject} {words}"


def _clauses(low: str, start: int, end: int, is_question: bool, in_terms: Set[int]) -> list[Clause]:
    clauses: list[Clause] = []
    asked = False
    for clause in _pieces(low, start, end, in_terms):
        previous = clauses[-1] if clauses else None
        _describe(low, clause, previous, is_question)
        words, link = low[clause.start : clause.end], low[clause.joint : clause.start]
        is_bare = link.strip() and not (clause.borrows or joints.OWN_SUBJECT.match(words))
        if is_bare and clause.end == end and not asked:  # "I'm coeliac, dinner ideas?"
            clause.asks |= is_question or bool(joints.ASKS_TERSELY.search(words[-_REACH:]))
        has_term = not in_terms.isdisjoint(range(clause.start, clause.end))
        if previous and not _stands_apart(low, clause, previous, has_term):
            previous.end = clause.end
        else:
            clauses.append(clause)
            asked |= clause.asks
    if is_question and not asked:
        next((c for c in reversed(clauses) if not c.depends), clauses[-1]).asks = True
    return clauses


def _pieces(low: str, start: int, end: int, in_terms: Set[int]) -> Iterator[Clause]:
    """Each stretch between two places where a clause might begin."""
    joint = first = start
    for opening in (joints.FILLER, joints.LEADING_REASON):
        if match := opening.match(low, first, end):
            first = match.end()
    for match in joints.JOINT.finditer(low, first, end):
        if match.start() in in_terms:
            continue
        if match.start() > first:
            yield Clause(joint, first, match.start())
            joint = match.start()
        first = match.end()
    yield Clause(joint, first, end)


def _describe(low: str, clause: Clause, previous: Clause | None, is_question: bool) -> None:
    """Fills in whom a piece is about, and whether it asks or only qualifies."""
    words, link = low[clause.start : clause.end], low[clause.joint : clause.start]
    is_aside = bool(joints.ASIDE.match(words)) and link != " and "
    clause.depends = is_aside or bool(joints.SUBORDINATE.search(link[-_REACH:]))
    if named := joints.NAMED_SUBJECT.match(words):
        clause.subject = named[0]
    elif previous and joints.SHARED_SUBJECT.match(words):
        if words.startswith("who "):
            origin = max(previous.start, clause.joint - _REACH)
            kin = joints.KIN_AT_THE_END.search(low, origin, clause.joint)
            clause.subject = kin["who"] if kin else "" if previous.asks else previous.subject
            clause.depends = bool(kin)
        elif not (previous.asks or _is_inverted(words, link, is_question)):
            clause.subject = previous.subject
        clause.borrows = bool(clause.subject)
    is_relative = previous is not None and words.startswith("which ") and not is_question
    opens_a_request = joints.ASKS.match(words) and not (clause.borrows or is_relative)
    clause.asks = bool(opens_a_request or joints.WISHES.match(words))


def _is_inverted(words: str, link: str, is_question: bool) -> bool:
    """Whether a leading verb opens a question ("is Rome hilly") and so has its own subject."""
    could_ask = is_question and "and" not in link and re.match(r"(?:is|are|can|will)\b", words)
    return bool(could_ask or joints.QUESTION.match(words))


def _stands_apart(low: str, clause: Clause, previous: Clause, has_term: bool) -> bool:
    """Whether a piece is a clause of its own, or carries on the one before."""
    words, link = low[clause.start : clause.end], low[clause.joint : clause.start]
    origin = max(previous.start, clause.joint - _REACH)
    if link == " " and previous.asks:  # "what can i eat im pregnant", but not "say I'm pregnant"
        runs_on = has_term and joints.OF_MYSELF.match(words)
        return bool(runs_on and not joints.REPORTS.search(low, origin, clause.joint))
    if link == " ":
        return clause.asks or clause.borrows
    if link == " and " and clause.subject == "i" and low[origin : clause.joint] == previous.subject:
        return False  # "my wife and I"
    if clause.asks or clause.depends or clause.borrows or joints.OWN_SUBJECT.match(words):
        return True
    resumes = previous.depends and "and" not in link
    return not has_term and bool(resumes or joints.CONTRAST.search(link))
