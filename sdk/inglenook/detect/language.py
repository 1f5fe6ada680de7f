"""Whether a text is in the one language that the detectors know."""

import re

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from inglenook.detect.sentences import split_sentences
from inglenook.detect.vocabulary import look_up
from inglenook.detect.words import FUNCTION_WORDS, WORD, fold, words
from inglenook.models.keeping import Loaded

_CODE_AND_LINKS = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`|\bhttps?://\S+", re.DOTALL)
_LATIN = re.compile(r"[a-z]")
# A Greek letter on its own is a symbol.
_SYMBOL = re.compile(r"\b[α-ωΑ-Ω]\b")
_LONG_NAME = re.compile(
    r"(?<=\w )[A-Z]\w{1,30}(?: (?:(?:d[aeiou]s?|del|l[ae]|van|von) ){0,2}"
    r"[A-Z]\w{1,30}){1,3}(?= [a-z])"
)
# In log-probability. Names of dishes and places pull English sentences a little way abroad.
_FOREIGN_MARGIN = 10.0
_KEYWORD_MARGIN = 3.0
_MAX_KEYWORDS = 8
_MAX_NAME_WORDS = 5
# The vocabulary's log-frequencies. Other languages' short words come close to the first.
_EVERYDAY_SHORT, _EVERYDAY_LONG = 5.5, 4.0


def is_english(text: str) -> bool:
    """False if any one sentence reads as another language, since one is enough to hold a name."""
    prose = _SYMBOL.sub(" ", _CODE_AND_LINKS.sub(" ", text))
    return all(map(_is_english_sentence, dict.fromkeys(split_sentences(prose))))


def _is_english_sentence(sentence: str) -> bool:
    spoken = [word for word in words(sentence) if not word.isdigit()]
    if sum(not _LATIN.search(word) for word in spoken) > max(1, len(spoken) / 2):
        return False
    if len(spoken) < 3 or _is_english_but_for_names(sentence):
        return True
    english_words = sum(word in FUNCTION_WORDS and len(word) > 2 for word in spoken)
    lead = _foreign_lead(sentence)
    if lead < _FOREIGN_MARGIN * (1 + english_words):
        return True
    # A name says little about the sentence around it, and a short list of keywords has no
    # function words to go by.
    lead = min(lead, _foreign_lead(_LONG_NAME.sub("", sentence)))
    if len(spoken) <= _MAX_KEYWORDS:
        keywords = sum(map(_is_english_keyword, set(spoken) - FUNCTION_WORDS))
        english_words += keywords if keywords > 1 else 0  # one alone may be a name
    return lead < _FOREIGN_MARGIN * (1 + english_words)


def _is_english_but_for_names(sentence: str) -> bool:
    """One rare word or a foreign name sways letter statistics: "I take warfarin", a signature."""
    first, *rest = [word for word in WORD.findall(sentence) if not word.isdigit()] or [""]
    others = [fold(word) for word in rest if not word.istitle()]
    strange = [word for word in [fold(first), *others] if not _is_everyday(word)]
    # "a" and "in" belong to many languages.
    vouched = not strange or not others or any(len(w) > 2 for w in {*others} - {*strange})
    return vouched and len(strange) <= 1 and len(rest) - len(others) <= _MAX_NAME_WORDS


def _is_everyday(word: str) -> bool:
    entry = look_up(word) if len(word) > 2 else None
    needed = _EVERYDAY_LONG if len(word) > 4 else _EVERYDAY_SHORT
    return word in FUNCTION_WORDS or (entry is not None and entry.lower >= needed)


def _is_english_keyword(word: str) -> bool:
    return len(word) > 4 and _foreign_lead(f" {word} ") < _KEYWORD_MARGIN


def ranked_languages(text: str) -> list[tuple[str, float]]:
    """Codes with their log-probabilities, best first."""
    return list(_identifier().rank(text))


def _foreign_lead(text: str) -> float:
    scores = dict(ranked_languages(text.lower()))
    return float(max(scores.values()) - scores["en"])


class _Identifier(LanguageIdentifier):  # type: ignore[misc]
    """Not the library's shared one, which the app could narrow, and which stays in RAM."""


_identifiers: Loaded[_Identifier] = Loaded("language check")


def _identifier() -> _Identifier:
    return _identifiers.get(MODEL_FILE, lambda: _Identifier.from_model_file(MODEL_FILE))
