"""The people, places and organisations that a message names."""

from inglenook.detect.lexicon import Lexicon
from inglenook.detect.names import introduced_names
from inglenook.detect.spans import Span, merged
from inglenook.models import Models, load_name_tagger

__all__ = ["find_entities"]

_CATEGORIES = {"PER": "PERSON", "LOC": "PLACE", "ORG": "ORG", "MISC": "NAME"}


def find_entities(text: str, models: Models, *, strict: bool) -> list[Span]:
    """Every named entity if `strict`, else those that identify the user or their circle."""
    names = {
        text[entity.start : entity.end]: _CATEGORIES[entity.label]
        for entity in load_name_tagger(models).find(text)
        if strict or entity.label == "PER"
    }
    return merged(Lexicon(names | introduced_names(text)).find(text))
