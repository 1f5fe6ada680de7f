"""The people, places and organisations that a message names."""

import re

from inglenook.detect.entities.circle import private_mentions
from inglenook.detect.entities.mentions import Mention, find_mentions
from inglenook.detect.entities.repeats import with_repeats
from inglenook.detect.names import introduced_names
from inglenook.detect.spans import Span
from inglenook.detect.vocabulary import Kind
from inglenook.models import Models, load_name_tagger

__all__ = ["find_entities"]

_SPOKEN = re.compile(r"(?i)\b(?:in|into|to|from|speaks?|learn(?:ing)?) \Z")
_SPOKEN_CHARS = 12


def find_entities(text: str, models: Models, *, strict: bool) -> list[Span]:
    """Every named entity if `strict`, else those that identify the user or their circle.

    The spans are in order and do not overlap. Raises `ModelError` if the name model cannot run.
    """
    mentions = find_mentions(text, load_name_tagger(models), check_categories=not strict)
    hidden = list(private_mentions(text, mentions))
    if strict:
        hidden += [mention for mention in mentions if not _is_language(text, mention)]
    return with_repeats(text, hidden, introduced_names(text))


def _is_language(text: str, mention: Mention) -> bool:
    """As in "translate into Polish", which names nobody and means nothing once it is hidden."""
    word, *others = mention.words
    if others or word.entry.kind is not Kind.PEOPLE:
        return False
    spoken = _SPOKEN.search(text, max(0, word.start - _SPOKEN_CHARS), word.start)
    return word.folded == "english" or spoken is not None
