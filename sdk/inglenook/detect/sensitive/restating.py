"""A disclosure as a sentence of its own, in the writer's words as far as they go."""

import re

from inglenook.detect.sensitive.clauses import Clause, with_subject
from inglenook.detect.sensitive.grammar import KIN, RELATIVE, lowered
from inglenook.detect.sensitive.terms import Mention
from inglenook.detect.sensitive.ties import Tie

_REACH = 160
_LAST_SUBJECT = re.compile(rf"(?s:.*)\b(?=(?:i|im|ive|we|s?he|{RELATIVE})\b)")
_OWNER = re.compile(rf"(?:{RELATIVE}(?:'s|')|my|our|his|her|the|this) ")
_AFTERTHOUGHT = re.compile(r"(?i) (?:like (?:me|us|myself|mine)|here|(?:that )?i\b.*)$")
_HAS_A_SUBJECT = re.compile(r"(?:the|this|that|it|there|they|s?he|doc(?:tor)?|gp)\b")
_OPENS_WITH_A_VERB = re.compile(
    r"(?:just |recently )?(?:have|had|am|was|got|started|found|lost|broke|twisted|owe|earn|grew)\b"
)
_TERM_IS_THE_SUBJECT = re.compile(r"\w+ (?:has|keeps|flared|flares|came|got)\b")
_DESCRIBES_A_PERSON = re.compile(r"^\w+ing\b| with |\b(?:sufferer|survivor|patient|user)\b")
_VERBS = {"trait": ("am", "is"), "remedy": ("am on", "is on"), "practice": ("go to", "goes to")}


def restate_clause(text: str, low: str, mention: Mention, clause: Clause, tie: Tie) -> str:
    start, end = max(clause.start, mention.start - _REACH), min(clause.end, mention.end + _REACH)
    if (clause.asks or start > clause.start) and mention.role != "admission":
        subject = _LAST_SUBJECT.match(low, start, mention.start)
        start = subject.end() if subject else start
    words = text[start:end]
    if start == clause.start:
        words = with_subject(clause, words)
    if tie.who != "i":
        words = re.sub(r"(?i)^(?:s?he|they)\b", tie.who, words)
    words = re.sub(r"(?i)^(?:as|being) ", "I am ", words)
    if not re.search(rf"\b(?:i|im|ive|we|me|my|our|us|{KIN})\b", lowered(words)):
        words = _with_the_writer(words, mention)
    return _sentence(words)


def restate_phrase(phrase: str, mention: Mention, tie: Tie) -> str:
    if owner := _OWNER.match(lowered(phrase)):
        phrase = phrase[owner.end() :]
    own, other = _VERBS.get(mention.role, ("have", "has"))
    subject = f"I {own}" if tie.who == "i" else f"{tie.who} {other}"
    return _sentence(f"{subject} {_AFTERTHOUGHT.sub('', phrase)}")


def _with_the_writer(words: str, mention: Mention) -> str:
    """Notes leave the subject out: "been on insulin since May", "coeliac here"."""
    if mention.role == "admission" or _HAS_A_SUBJECT.match(lowered(words)):
        return words
    words = re.sub(r"(?i)^with ", "", _AFTERTHOUGHT.sub("", words))
    words = words[0].lower() + words[1:] if words[1:2].islower() else words
    low = lowered(words)
    if _OPENS_WITH_A_VERB.match(low):
        return f"I {words}"
    if _TERM_IS_THE_SUBJECT.match(low):
        return f"My {words}"
    is_had = mention.role == "condition" and not _DESCRIBES_A_PERSON.search(low)
    return f"I {'have' if is_had or low.startswith('been ') else 'am'} {words}"


def _sentence(words: str) -> str:
    words = " ".join(words.split()).strip(' ,;:"“”')
    return f"{words[:1].upper()}{words[1:]}."
