"""Which language a sentence is in. Letter statistics narrow it down, and common words decide."""

import re

from inglenook.detect.language import ranked_languages
from inglenook.detect.vocabulary import look_up
from inglenook.detect.words import UNSPACED
from inglenook.learning.languages.claims import CUES
from inglenook.learning.languages.language import LETTER, Language, known_codes, language

# The opening of a sentence is enough to tell its language.
_SAMPLE_CHARS = 300
_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|(?:(?![\d_{UNSPACED}]){LETTER}|')+")
_NOT_PROSE = re.compile(r"`[^`]*`|\S*[/@_=]\S*")
_NOT_LATIN = re.compile(r"[^\0-\u036f\u1e00-\u1eff]")
_ONLY_ENGLISH = re.compile(
    r"\b(?:i'(?:m|ve|d|ll)|\w+n't|the|and|with|what|how|you|this|that|from|have|please|"
    r"(?:i|my|we) (?:am|\w+ly|like|love|hate|prefer|enjoy|adore|live|work|eat|"
    r"want|was|had|favou?rite))\b"
)
# Varieties that the identifier tells apart and one table serves.
_VARIETIES = {
    "nn": "no",
    "ms": "id",
    "ary": "ar",
    "arz": "ar",
    "wuu": "zh",
    "yue": "zh",
    "hbo": "he",
    "grc": "el",
}
# In log-probability. On a few words the right language can trail the best by this much.
_CLOSE = 14.0
_CLEAR_LEAD = 10.0
_EVERYDAY = 3.5  # in the vocabulary's log-frequencies
_LONGEST_NAME = 3
_LONGEST_SHARED_WORD = 4  # shorter English words belong to many languages


def is_foreign(sentence: str) -> bool:
    """Whether the sentence is in another language than English, known to us or not."""
    return identify(sentence)[0]


def identify(sentence: str) -> tuple[bool, Language | None]:
    """Whether it is foreign, and its language if there is a table for that."""
    sample = _NOT_PROSE.sub(" ", sentence[:_SAMPLE_CHARS].replace("’", "'")).strip()
    # Capitals after the first word mark names, which belong to no language.
    spoken = [
        word.lower()
        for index, word in enumerate(_WORD.findall(sample))
        if not index or word == "I" or not word.istitle()
    ]
    english = [word for word in spoken if _is_everyday(word)]
    mostly_english = 2 * len(english) > len(spoken)
    sounds_english = bool(_ONLY_ENGLISH.search(sample.lower()))
    if not spoken or (mostly_english and (sounds_english or sample.startswith("I "))):
        return False, None
    ranking = ranked_languages(sample.lower())
    best, own = _best_known(sample, spoken, ranking)
    if sounds_english:
        own = [word for word in own if word != "i"]
    if len(own) > max(1, sum(word not in own for word in english)):
        return True, best
    # An English opening may lead up to a foreign dish: "Allergic to crème fraîche".
    opens_in_english = english[:2] == spoken[:2] and len(spoken[0]) > _LONGEST_SHARED_WORD
    if sounds_english or mostly_english or opens_in_english:
        return False, None
    if 2 * sum(bool(_NOT_LATIN.search(word)) for word in spoken) >= len(spoken):
        return True, best
    # With no full stop, a few foreign words may be a dish or a place given as a reply.
    may_be_name = len(spoken) == 1 or (len(spoken) <= _LONGEST_NAME and sample[-1].isalpha())
    foreign = not may_be_name and ranking[0][1] - dict(ranking)["en"] > _CLEAR_LEAD
    return foreign, best if foreign else None


def _best_known(
    sample: str, spoken: list[str], ranking: list[tuple[str, float]]
) -> tuple[Language | None, list[str]]:
    """Of the likely languages, the one with the most words of its own here, and those words."""
    close = (code for code, score in ranking if ranking[0][1] - score < _CLOSE)
    codes = dict.fromkeys(_VARIETIES.get(code, code) for code in close)
    candidates = [language(code) for code in codes if code in known_codes()]
    matched = [(each, _own_words(sample, spoken, each)) for each in candidates]
    return max(matched, key=lambda pair: len(pair[1]), default=(None, []))


def _own_words(sample: str, spoken: list[str], candidate: Language) -> list[str]:
    """Its common words. A cue counts for more, since one word can be a whole statement."""
    own = candidate.cue("common").findall(candidate.plain(" ".join(spoken)))
    plain = candidate.plain(sample)
    if cue := next(filter(None, (candidate.cue(name).search(plain) for name in CUES)), None):
        words = cue[0].split()
        own += [cue[0], *{words[0], words[-1]}.difference(own)]
    return own


def _is_everyday(word: str) -> bool:
    entry = look_up(word.partition("'")[0]) if word.isascii() else None
    return word in ("i", "a") or (entry is not None and entry.lower >= _EVERYDAY)
