"""A guess at the names in a statement that the English cues and the name model cannot read."""

from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import WORD


def capitalised_names(text: str) -> dict[str, str]:
    return {
        word: "PERSON"
        for sentence in split_sentences(text)
        for word in WORD.findall(sentence)[1:]
        if word.istitle() and len(word) > 2
    }
