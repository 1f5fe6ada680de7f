"""Keys under which a name is the same in two scripts, whichever romanisation was used."""

import re

from anyascii import anyascii

_LATIN = re.compile(r"[\x00-\u024f\u1e00-\u1eff]*")
# Greek, Cyrillic, Armenian and Georgian write all their vowels.
_ALPHABET = re.compile(r"[\u0370-\u058f\u10a0-\u10ff]")
_GREEK_PAIRS = {"ου": "u", "αυ": "av", "ευ": "ev", "μπ": "b", "γγ": "ng", "γκ": "g"}
_SOUNDS = {
    "shch": "s", "sch": "s", "tch": "h", "dzh": "i", "dj": "i", "sh": "s", "sz": "s", "zh": "z",
    "kh": "h", "ch": "h", "cz": "h", "ph": "f", "th": "t", "ck": "k", "ts": "k", "tz": "k",
    "ou": "u", "oo": "u", "ee": "i", "x": "ks", "c": "k", "q": "k", "w": "v", "y": "i", "j": "i",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(.)\1+")
# A glide is written or not at will: Yelena and Elena, Natalya and Natalia, Pyotr and Petr.
_GLIDE = re.compile(r"ie|(?<=[^aeiou])io(?=[^aeiou]{2}|dor|n\b)")


def is_latin(word: str) -> bool:
    return word.isascii() or bool(_LATIN.fullmatch(word))


def writes_vowels(word: str) -> bool:
    return is_latin(word) or bool(_ALPHABET.match(word))


def romanised(word: str) -> str:
    if word.isascii():
        return word
    for pair, letters in _GREEK_PAIRS.items():
        word = word.replace(pair, letters)
    return re.sub("[^a-z]", "", anyascii(word).lower())


def sound(word: str) -> str:
    """Юлия, Yulia and Julija share one. It is too loose to compare two Latin words by."""
    simple = _SOUND.sub(lambda match: _SOUNDS[match[0]], romanised(word))
    simple = _GLIDE.sub("e", _DOUBLED.sub(r"\1", simple))
    return re.sub(r"(?<=[^aeiou])er\Z", "r", simple)


def consonants(word: str) -> str:
    """For Arabic, Hebrew and Indian scripts, whose romanisation lacks some vowels."""
    return _DOUBLED.sub(r"\1", re.sub(r"[aeiouv]|h\Z", "", sound(word)))
