"""Other mentions of what was disclosed, which would give it away once the statement has gone."""

import re
from collections.abc import Iterator, Sequence

from inglenook.detect.sensitive import phrases
from inglenook.detect.sensitive.clauses import Clause
from inglenook.detect.sensitive.finding import Finding, Reading
from inglenook.detect.sensitive.phrases import WITHHELD, Cut
from inglenook.detect.sensitive.terms import Mention
from inglenook.detect.words import FUNCTION_WORDS, words

# Enough to join "autism" with "autistic", and "pregnant" with "pregnancy".
_STEM_CHARS = 5
_HYPHENATED = re.compile(r"[\w-]+")
_POINTS_BACK = re.compile(
    r"(?:(?<=\bthe )|(?<=\bthis )|(?<=\bthat ))(?:condition|diagnosis|illness|disease|medication)\b"
)


def find_echoes(reading: Reading, withheld: Sequence[Finding]) -> Iterator[Cut]:
    low = reading.low
    stems = {(f.mention.topic, stem) for f in withheld for stem in _stems(low, f.mention)}
    for mention, clause in reading.loose:
        if any((mention.topic, stem) in stems for stem in _stems(low, mention)):
            yield _cut(low, mention, clause)
    named = {finding.mention.named for finding in withheld}
    is_about_health = any(topic == "health" for topic, _ in stems)
    for sentence in reading.sentences:
        for clause in sentence.clauses:
            for word in _HYPHENATED.finditer(low, clause.start, clause.end):
                if word[0] in named or (is_about_health and _POINTS_BACK.match(low, word.start())):
                    yield _cut(low, Mention(*word.span(), "health", "condition"), clause)


def _stems(low: str, mention: Mention) -> set[str]:
    term = set(words(low[mention.start : mention.end])) - FUNCTION_WORDS
    return {word[:_STEM_CHARS] for word in term}


def _cut(low: str, mention: Mention, clause: Clause) -> Cut:
    if not clause.asks:
        return Cut(clause.start, clause.end)
    mention = mention._replace(role="condition")
    start, end = phrases.noun_phrase(low, mention.start, mention, clause)
    return (
        phrases.with_preposition(low, start, end, clause)
        or phrases.as_modifier(low, mention)
        or Cut(start, end, WITHHELD)
    )
