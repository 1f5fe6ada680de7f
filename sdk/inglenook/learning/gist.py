"""Telling whether two texts use the same words."""

import hashlib
import re
import unicodedata

from inglenook.detect.words import FUNCTION_WORDS, WORD, fold, words
from inglenook.recall.keywords import stems

_GIST_TOKEN = re.compile(rf"(?P<word>(?<!\w)-(?=\d)|(?<=\b\w)-(?!\w)|[#%]|{WORD.pattern})|\S")
# Words of feeling and emphasis, which say nothing of what a statement is about.
_FRAME_WORDS = FUNCTION_WORDS | set(
    words(
        "like likes love loves enjoy adore hate hates dislike detest prefer avoid stand favourite "
        "favorite really always never ever still actually don dont doesn didn cant cannot won im "
        "ive got get"
    )
)


def gist(text: str) -> str:
    """The same for two tellings that differ only in case, accents or punctuation."""
    bare = " ".join(
        token[0]
        for token in _GIST_TOKEN.finditer(fold(text).replace("'", ""))
        # Symbols carry meaning: "C++" is not "C", nor "£5" "$5".
        if token["word"] or unicodedata.category(token[0]) in ("Sc", "Sm", "So")
    )
    return hashlib.sha256(bare.encode()).hexdigest()[:32]


def topic_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _FRAME_WORDS]


def topic_stems(text: str) -> set[str]:
    return {stem[:6] for stem in stems(" ".join(topic_words(text)))}
