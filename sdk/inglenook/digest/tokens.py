"""Counting tokens for a tokenizer that we do not know, so erring on the high side."""

import re

from inglenook.detect.vocabulary import look_up

_WORD = re.compile(r"( ?)([A-Za-z]+)")
_COMMON, _FAMILIAR = 4.5, 3  # log-frequencies in the table of words


def most_tokens(text: str) -> int:
    """A token for each byte, which no tokenizer exceeds, but fewer for English words."""
    saved = sum(len(match[0]) - _word_tokens(*match.groups()) for match in _WORD.finditer(text))
    return len(text.encode()) - saved


def _word_tokens(space: str, word: str) -> int:
    entry = look_up(word.lower())
    if entry is None or not (word.islower() or word.istitle()):
        return len(space + word)
    frequency = entry.lower if word.islower() else entry.capital
    if frequency >= _COMMON:
        tokens = 1 + len(word) // 8
    else:
        tokens = 2 + len(word) // (8 if frequency >= _FAMILIAR else 4)
    return min(tokens + (not space), len(space + word))
