"""Dividing a message into the clauses that can be cut from it one by one."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inglenook.detect.sensitive.grammar import AUXILIARY, RELATIVE, WRITER
from inglenook.detect.sentences import split_sentences

_COMMAND = (
    r"(?:please|pls|give|tell|show|find|suggest|recommend|list|explain|describe|write|draft|make|"
    r"create|build|plan|help|compare|translate|summari[sz]e|rewrite|fix|check|design|generate|"
    r"teach|name|put together|calculate|provide|proofread|edit|pick|choose|advise|outline|let's)"
)
_QUESTION_WORD = r"(?:what|which|where|when|why|how|who)"
_QUESTION = (
    rf"(?:(?:what|where|how|who|when)'?s|how (?:to|about|much|many)|what about|"
    rf"{_QUESTION_WORD} (?:(?!{WRITER}\b)[\w-]+ ){{0,4}}?{AUXILIARY}|"
    rf"{AUXILIARY} (?:i|we|you|u|it|there)|any (?:\w+ ){{0,2}}(?:tips|ideas|advice|suggestions))\b"
)
_WISH = (
    r"(?:need|needs|want|wants|wanna|(?:would|d) (?:like|love)|(?:look|search)ing for|wondering|"
    r"(?:trying|hoping|looking|planning) to(?! conceive| get pregnant)|after an?|seeking an?)\b"
)
_UNDER_WAY = r"(?:looking|trying to(?! conceive| get)|planning|travell?ing|visiting|moving|living in|new to|going to an?|heading|flying|staying)\b"
_REASON = (
    r"(?:because(?! of)|'?cause|cuz|since|as|given(?: that)?|now that|seeing (?:as|that)|although|"
    r"(?:even )?though|(?:even )?if|when|while|whilst|considering(?: that)?|"
    r"(?:(?:bear|keep)(?:ing)? in mind|taking into account)(?: that)?)"
)
_SUBJECT = rf"(?:{WRITER}|my|our|s?he|they)\b"
_PAUSE = r"(?:[,;:] | [-–—]{1,2} |[–—]| ?\(|\)[,;:]? ?)"
_NOT_AFTER_BE = "".join(
    rf"(?<!\b{word})" for word in "m re im am are is been was know that i we ly".split()
)
_JOINT = re.compile(
    rf"(?:{_PAUSE}| (?=(?:and|but|so)\b|{_REASON} {_SUBJECT}))"
    rf"(?:(?:and|but|so(?! (?:that|much|many|far|bad))|plus|also|then|especially) ){{0,2}}"
    rf"(?:{_REASON} (?={_SUBJECT}))?"
    rf"|{_NOT_AFTER_BE} (?={_QUESTION}|{_UNDER_WAY}|who |i(?:'m| am|'d)? {_WISH}|i'd like|"
    r"(?:please|suggest|recommend|give me|help me)\b)"
)
_ASKS = re.compile(
    rf"(?:{_QUESTION}|{_COMMAND}\b(?! (?:\w+ )?[$£€]?\d+k)|(?:what|which|where|why|how|any)\b|"
    rf"(?!(?:am|was|do not|\w+n?'t)\b){AUXILIARY} )"
)
_WISHES = re.compile(rf"(?:(?:{WRITER}|{RELATIVE})(?:'m|'re| am| are| was)?[ '])?(?:\w+ly |just |also )?{_WISH}(?! my)")
_ASKS_TERSELY = re.compile(r"\b(?:please|pls|ideas|tips|suggestions|recommendations|advice)\W*\Z")
_OWN_SUBJECT = re.compile(rf"{_SUBJECT}|(?:it|this|that|there|which)\b")
_ASIDE = re.compile(r"(?:as an?|being|having|given|considering|despite|because of|due to|with|after)\b")
_SHARED_SUBJECT = re.compile(
    rf"(?:who )?(?P<verb>(?:\w+ly |also |just |still |now |never |only )?(?:{_WISH}|(?P<ing>{_UNDER_WAY})|"
    r"(?:am|is|are|was|have|has|had|can(?:not|'?t)?|do(?:es)?n'?t|will|got|(?:love|like|enjoy|hate|"
    r"prefer|live|work|start|take|get|use|own|play|eat|avoid|keep|feel|run|travel)s?)\b))"
)
_NAMED_SUBJECT = re.compile(rf"(?:{RELATIVE}|{WRITER}|s?he|they)\b")
_FILLER = re.compile(
    r"(?:[\s\"“*•>-]|\d{1,2}[.)] |(?:hi|hey|hello|ok(?:ay)?|well|so|and|but|also|btw|fyi|"
    r"by the way|for context|unfortunately|honestly|ps|note)\b[,:!]? ){0,12}"
)
_LEADING_REASON = re.compile(rf"{_REASON} (?={_SUBJECT})")
_SUBORDINATE = re.compile(rf"\b{_REASON} \Z|\(\Z")
_CLOSING = " \n\r.!?…"


@dataclass(slots=True)
class Clause:
    """The text from `start` to `end`. The words that join it on begin at `joint`.

    `subject` is whom it is about, as written. If `borrows`, an earlier clause said so.
    """

    joint: int
    start: int
    end: int
    asks: bool
    depends: bool
    subject: str = ""
    borrows: bool = False


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    clauses: list[Clause]


def read_sentences(text: str, low: str, terms_at: Sequence[int]) -> Iterator[Sentence]:
    """`terms_at` holds the offsets of sensitive terms, in order: a list of them is kept whole."""
    start = 0
    for sentence in split_sentences(text):
        end = start + len(sentence)
        last = start + len(sentence.rstrip(_CLOSING))
        yield Sentence(start, end, _clauses(low, start, last, "?" in low[last:end], terms_at))
        start = end


def _clauses(
    low: str, start: int, end: int, is_question: bool, terms_at: Sequence[int]
) -> list[Clause]:
    clauses: list[Clause] = []
    asked = False
    for joint, first, last in _pieces(low, start, end):
        piece, link = low[first:last], low[joint:first]
        previous = clauses[-1] if clauses else None
        is_stated = previous is not None and not previous.asks and bool(previous.subject)
        shared = _SHARED_SUBJECT.match(piece) if is_stated else None
        if shared and not piece.startswith("who ") and re.match(_QUESTION, piece):
            shared = None
        if shared and is_question and "and" not in link and re.match(r"is|are|can|will", piece):
            shared = None
        asks = bool(_WISHES.match(piece) or (not shared and _ASKS.match(piece)))
        has_subject = bool(_OWN_SUBJECT.match(piece))
        if link.strip() and not has_subject and last == end and not asked and not shared:
            asks |= is_question or bool(_ASKS_TERSELY.search(piece[-40:]))
        asks &= not (piece.startswith("which ") and not is_question and previous is not None)
        aside = bool(_ASIDE.match(piece)) and link.strip() != "and"
        if previous:
            lists_terms = bisect_left(terms_at, first) < bisect_left(terms_at, last)
            if link == " ":
                opens = not previous.asks and (asks or bool(shared))
            elif link == " and " and re.match(r"i\b", piece) and re.fullmatch(RELATIVE, low[previous.start : min(joint, previous.start + 60)]):
                opens = False
            else:
                resumes = previous.depends and not lists_terms and "and" not in link
                opens = asks or has_subject or aside or bool(shared) or resumes
                opens |= bool(re.search(r"\b(?:so|but)\b|[();:]", link)) and not lists_terms
                opens |= link.endswith("(")
            if not opens:
                previous.end = last
                continue
        clause = Clause(joint, first, last, asks, aside or bool(_SUBORDINATE.search(link)))
        if named := _NAMED_SUBJECT.match(piece):
            clause.subject = named[0]
        elif shared and previous:
            clause.subject, clause.borrows = previous.subject, True
        clauses.append(clause)
        asked |= asks
    if is_question and not asked:
        next((c for c in reversed(clauses) if not c.depends), clauses[-1]).asks = True
    return clauses


def _pieces(low: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Each stretch between possible joints: where its joint starts, its start and its end."""
    joint = first = start
    for opening in (_FILLER, _LEADING_REASON):
        if match := opening.match(low, first, end):
            first = match.end()
    for match in _JOINT.finditer(low, first, end):
        if match.start() > first:
            yield joint, first, match.start()
            joint = match.start()
        first = match.end()
    yield joint, first, end


def with_subject(clause: Clause, words: str) -> str:
    """The clause's words, with the subject put back if it was left to an earlier clause."""
    shared = _SHARED_SUBJECT.match(words.lower()) if clause.borrows else None
    if not shared:
        return words
    subject = {"i": "I", "im": "I", "ive": "I", "weve": "we"}.get(clause.subject, clause.subject)
    words = words[shared.start("verb") :]
    if shared["ing"] or re.match(r"(?i)\w+ing\b", words):
        return f"{subject}{ {'I': ' am', 'we': ' are', 'they': ' are'}.get(subject, ' is') } {words}"
    if subject in ("I", "we"):  # "a diabetic who loves cake"
        words = re.sub(r"^has\b", "have", words)
        words = re.sub(r"^is\b", "am" if subject == "I" else "are", words)
        words = re.sub(r"^(\w{2,}[^as\W])s\b", r"\1", words) if shared.start("verb") else words
    return f"{subject} {words}"
