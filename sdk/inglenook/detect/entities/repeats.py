"""A name that is found once is hidden wherever else it occurs."""

from collections.abc import Mapping

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.tokens import Standing, Word
from inglenook.detect.lexicon import Lexicon
from inglenook.detect.spans import Span, merged
from inglenook.detect.vocabulary import Kind, is_plain

_DISTINCTIVE = (Standing.PROPER, Standing.RARE, Standing.SLIP)


def with_repeats(text: str, mentions: list[Mention], introduced: Mapping[str, str]) -> list[Span]:
    """Of two mentions of the same words, the first decides the category."""
    names: dict[str, str] = {}
    for mention in mentions:
        category = names.setdefault(text[mention.start : mention.end], mention.category)
        if len(mention.words) > 1 and _is_short_name(mention.words[0]):
            names.setdefault(mention.words[0].text, category)
    spans = [Span(each.start, each.end, names[text[each.start : each.end]]) for each in mentions]
    # A department called Marketing does not make a name of "marketing".
    repeats = [
        span
        for span in Lexicon(names).find(text)
        if (found := text[span.start : span.end]) in names or not is_plain(found)
    ]
    return merged([*Lexicon(introduced).find(text), *spans, *repeats])


def _is_short_name(word: Word) -> bool:
    """ "Okafor Logistics" is "Okafor" for short, but "Leeds Hospital" is not "Leeds"."""
    return word.standing in _DISTINCTIVE and word.entry.kind not in (Kind.PLACE, Kind.PEOPLE)
