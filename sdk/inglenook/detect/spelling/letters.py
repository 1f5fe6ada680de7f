"""Splitting a text into words, and the spellings that each may stand for."""

import re
import unicodedata

from inglenook.detect.words import UNSPACED, fold

INVISIBLE = "\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
# Accents, and the vowel points of Hebrew and Arabic, which writers may leave out.
_OPTIONAL = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u065f\u0670"
_INDIC = "\u0900-\u0963\u0971-\u0dff"
_SYLLABLE = f"{UNSPACED}\uff66-\uff9d\u1100-\u11ff"
_LETTER = rf"(?:[^\W_{_SYLLABLE}]|[{_INDIC}])"
TOKEN = re.compile(
    rf"[\u1100-\u115f][\u1160-\u11ff]{{1,2}}|[{_SYLLABLE}][\u3099\u309a\uff9e\uff9f]?|"
    rf"{_LETTER}(?:[{INVISIBLE}]*+(?:{_LETTER}|[{_OPTIONAL}]))*+"
)
_UNSPACED = re.compile(f"[{_SYLLABLE}]")
_SILENT = re.compile(f"[{INVISIBLE}{_OPTIONAL}]")
_SAME_LETTER = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ħ": "h", "ى": "ي", "ی": "ي", "ک": "ك"}
    | {chr(katakana): chr(katakana - 0x60) for katakana in range(0x30A1, 0x30F7)}
)
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_CYRILLIC, _LIKE_CYRILLIC = "АВЕКМНОРСТУХІЈЅаеорсухіјѕ", "ABEKMHOPCTYXIJSaeopcyxijs"
_TO_LATIN = str.maketrans(
    _CYRILLIC + "кмтԁһӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧαεικνορτυχɑɡ",
    _LIKE_CYRILLIC + "kmtdhlABEZHIKMNOPTYXaeikvoptuxag",
)
_TO_CYRILLIC = str.maketrans(_LIKE_CYRILLIC, _CYRILLIC)
_FROM_DIGITS = [str.maketrans("013457", letters) for letters in ("oieast", "oleast")]
_DIGIT_FOR_LETTER = re.compile(r"(?=.{4})(?:[a-z]+[013457]){1,3}[a-z]+", re.IGNORECASE)


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED.match(word))


def plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    return fold(_SILENT.sub("", word)).translate(_SAME_LETTER)


def spellings(word: str) -> set[str]:
    """Müller is also written Muller and Mueller."""
    if word.isascii():
        return {word.lower()}
    return {plain(word), plain(unicodedata.normalize("NFC", word).lower().translate(_DIGRAPHS))}


def lookalikes(word: str) -> set[str]:
    """What a word reads as if its letters were swapped for others of the same shape."""
    if not word.isascii():
        return {plain(word.translate(table)) for table in (_TO_LATIN, _TO_CYRILLIC)}
    if not word.isalpha() and _DIGIT_FOR_LETTER.fullmatch(word):
        return {word.lower().translate(table) for table in _FROM_DIGITS}
    return set()
