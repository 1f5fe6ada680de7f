"""Finding what a message discloses, and the stretch that has to go for each."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from inglenook.detect.sensitive import phrases
from inglenook.detect.sensitive.clauses import Clause, Sentence, read_sentences
from inglenook.detect.sensitive.grammar import PET, RELATIVE, either, lowered
from inglenook.detect.sensitive.phrases import WITHHELD, Cut
from inglenook.detect.sensitive.restating import restate_clause, restate_phrase
from inglenook.detect.sensitive.terms import Mention, find_mentions
from inglenook.detect.sensitive.ties import Setting, Tie, find_tie
from inglenook.records import Topic

# A longer message may be a pasted document, whose subjectless sentences are not the writer's.
_CHAT_CHARS = 400
_MAKE_BELIEVE = either(
    r"what would \w+ do if|(?<!i )(?<!to )(?:pretend|imagine|suppose)|role-?play|hypothetically|"
    r"let's say|in character",
    r"(?:story|scene|novel|script|game|sketch|fiction) (?:where|in which)|"
    r"i(?: play|'m playing) an?",
    r"in (?:my|our|the|this) (?:novel|story|screenplay|script|game|campaign)|"
    r"(?:narrator|character) says",
)
_SOMEONE = re.compile(rf"\b(?:(?P<relative>{RELATIVE})|(?:my|our) (?:\w+ )?(?:{PET}|character))\b")
_WRITER = either(r"i|im|ive|me|we|us|my|our")
_NAMING_ROLES = ("condition", "trait", "remedy")
# A line that stops mid-sentence, as in an email wrapped at a fixed width.
_SOFT_WRAP = re.compile(
    r"(?<=[\w,])\n(?=[a-z])|(?:(?<=\bwith)|(?<=\bhave)|(?<=\bam)|(?<=\bis))\n(?=\w)|"
    r"(?<=[^\n]{50}[a-z,])\n(?=[A-Z])"
)
# An app's prompt speaks of "the user", and a letter that the user pastes calls them "you".
_THE_USER = either(r"(?:the|this) user(?:'s)?")
_LETTER = re.compile(r"(?:^|[:\"“] ?)dear \w", re.MULTILINE)
_YOU = either(r"your?")


class Disclosure(NamedTuple):
    """`text[start:end]` tells `statement`, which is about the writer or someone close."""

    start: int
    end: int
    topic: Topic
    statement: str


class Finding(NamedTuple):
    disclosure: Disclosure
    cut: Cut
    mention: Mention
    who: str


@dataclass(slots=True)
class Reading:
    """A message taken apart. `loose` holds the terms that are tied to nobody."""

    low: str
    sentences: list[Sentence] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    loose: list[tuple[Mention, Clause]] = field(default_factory=list)


def find_disclosures(text: str) -> list[Disclosure]:
    """In order. A stretch that touches two topics is listed once for each."""
    first: dict[tuple[int, int, Topic], Disclosure] = {}
    for finding in read(text).findings:
        first.setdefault(finding.disclosure[:3], finding.disclosure)
    return sorted(first.values())


def disclosed_terms(text: str) -> dict[str, Topic]:
    """The conditions, medicines and the like that the disclosures name, in lower case."""
    reading = read(text)
    mentions = (finding.mention for finding in reading.findings)
    terms = {reading.low[each.start : each.end]: each for each in mentions}
    return {term: each.topic for term, each in terms.items() if each.role in _NAMING_ROLES}


def read(text: str) -> Reading:
    text = _SOFT_WRAP.sub(" ", text)
    reading = Reading(low := lowered(text))
    mentions = [mention for mention in find_mentions(low) if mention.role != "hint"]
    if not mentions:
        return reading
    starts = [mention.start for mention in mentions]
    in_terms = {offset for mention in mentions for offset in range(mention.start, mention.end)}
    reading.sentences = list(read_sentences(text, low, in_terms))
    addressed = [_THE_USER, _YOU] if _LETTER.search(low) else [_THE_USER]
    is_about_them = False
    for clause, setting, real_until in _settings(low, reading.sentences):
        found: list[Finding] = []
        carries_on = clause.joint < clause.start and not clause.subject
        is_about_them = (is_about_them and carries_on) or any(
            pattern.search(low, clause.start, clause.end) for pattern in addressed
        )
        for mention in mentions[
            bisect_left(starts, clause.start) : bisect_left(starts, clause.end)
        ]:
            mention = mention._replace(end=min(mention.end, clause.end))
            tie = find_tie(low, mention, clause, setting) if mention.start < real_until else None
            is_fact = mention.start < real_until and (carries_on or not clause.asks)
            if not tie and is_fact and mention.role in (*_NAMING_ROLES, "deed") and is_about_them:
                tie = Tie("i", clause.start, said=True)
            if tie := tie or _listed_with(found, low, mention):
                found.append(_finding(text, low, mention, clause, tie))
            else:
                reading.loose.append((mention, clause))
        reading.findings += found
    return reading


def _settings(low: str, sentences: list[Sentence]) -> Iterator[tuple[Clause, Setting, int]]:
    """Each clause, its setting, and the offset at which its sentence turns to fiction."""
    relative = None
    leads_up = len(low) <= _CHAT_CHARS and any(c.asks for s in sentences for c in s.clauses)
    for sentence in sentences:
        fiction = _MAKE_BELIEVE.search(low, sentence.start, sentence.end)
        is_personal = bool(_WRITER.search(low, sentence.start, sentence.end))
        for clause in sentence.clauses:
            for someone in _SOMEONE.finditer(low, clause.start, clause.end):
                relative = someone["relative"]
            leads_up &= not clause.asks
            is_preamble = leads_up and not low.startswith(":", clause.end)
            is_preamble &= is_personal or not clause.depends
            setting = Setting(relative, is_personal, is_preamble)
            yield clause, setting, fiction.start() if fiction else sentence.end


def _listed_with(found: list[Finding], low: str, mention: Mention) -> Tie | None:
    """The tie of the term before, which "my asthma and eczema" extends to the next."""
    if found and mention.role != "deed":
        listed = re.compile(r"(?:,|,? and|,? or| ?/) ?(?:[\w-]+ ){0,2}")
        if listed.fullmatch(low, found[-1].mention.end, mention.start):
            return Tie(found[-1].who, mention.start)
    return None


def _finding(text: str, low: str, mention: Mention, clause: Clause, tie: Tie) -> Finding:
    cut: Cut | None = None
    if tie.describes_a_person:
        start, end = mention.start, mention.end
        cut = Cut(start, end + 1)
    else:
        start, end = phrases.noun_phrase(low, tie.start, mention, clause)
        if not tie.said:
            cut = phrases.with_preposition(low, start, end, clause)
    is_phrase = not tie.said and (cut or clause.asks or (clause.depends and not clause.subject))
    if is_phrase:
        statement = restate_phrase(text[start:end], mention, tie)
    else:
        statement = restate_clause(text, low, mention, clause, tie)
    cut = cut or (Cut(start, end, WITHHELD) if clause.asks else Cut(clause.start, clause.end))
    return Finding(Disclosure(cut.start, cut.end, mention.topic, statement), cut, mention, tie.who)
