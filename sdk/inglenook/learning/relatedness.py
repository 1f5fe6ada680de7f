"""A second opinion on two statements that share no word, where the reader is least reliable."""

import re
from typing import Literal

from inglenook.models import load_reader
from inglenook.recall import Index
from inglenook.records import Record

Tie = Literal["close", "loose", "none"]

# Some news, such as "I was made redundant", reads to the reader as the end of almost anything.
_DECOYS = (
    "I play the oboe.",
    "I collect stamps.",
    "I use a Kindle.",
    "I go to a quiz on Tuesdays.",
    "I grow tomatoes.",
    "I wear glasses.",
)
_UPSETS = 0.2
_SWEEPING = 2  # one decoy may really be touched
_CLOSE, _LOOSE = 0.3, 0.15
_LEAVES_A_NAME = re.compile(r"(?:I|We)\S*(?: \w+)? (?:left|quit) [A-Z][^,;]*")
_GOES_ON = re.compile(r" (?:and|but|so|for|to) ")


class Relatedness:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._topics: dict[str, dict[str, float]] = {}
        self._sweeping: dict[str, bool] = {}

    def tie(self, one: Record, other: Record) -> Tie:
        """How far they bear on one part of life."""
        first, second = self._topics_of(one), self._topics_of(other)
        if not (first and second):
            return "loose"
        shared = max(min(weight, second.get(topic, 0)) for topic, weight in first.items())
        return "close" if shared >= _CLOSE else "loose" if shared >= _LOOSE else "none"

    def is_sweeping(self, text: str) -> bool:
        """Whether the reader takes it to upset things that have nothing to do with it."""
        if text not in self._sweeping:
            verdicts = load_reader().compare([(decoy, text) for decoy in _DECOYS])
            upset = sum(each.ends + each.unclear > _UPSETS for each in verdicts)
            self._sweeping[text] = upset >= _SWEEPING
        return self._sweeping[text]

    def _topics_of(self, record: Record) -> dict[str, float]:
        if record.text not in self._topics:
            aspects = self._index.prepare([record])[0].aspects
            self._topics[record.text] = aspects.topics if aspects else {}
        return self._topics[record.text]


def only_leaves_a_name(text: str) -> bool:
    """The reader cannot tell if "I left Darwin" is of a town, a firm or a man."""
    return bool(_LEAVES_A_NAME.fullmatch(text)) and not _GOES_ON.search(text)
