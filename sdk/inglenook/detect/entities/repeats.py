"""A name that is found once is hidden wherever else it occurs."""

from collections.abc import Iterator, Mapping

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.tokens import Standing
from inglenook.detect.lexicon import Lexicon
from inglenook.detect.spans import Span, merged
from inglenook.detect.vocabulary import Kind, is_plain

_DISTINCTIVE = (Standing.PROPER, Standing.RARE, Standing.SLIP)
_LONGEST_NAME = 8  # words; a longer run is a list of names


def with_repeats(text: str, mentions: list[Mention], introduced: Mapping[str, str]) -> list[Span]:
    """Of two mentions of the same words, the first decides the category."""
    names: dict[str, str] = {}
    for mention in mentions:
        for name in _names(text, mention):
            names.setdefault(name, mention.category)
    spans = [
        Span(each.start, each.end, names.get(text[each.start : each.end], each.category))
        for each in mentions
    ]
    # A firm called Anchor does not make a name of every "anchor".
    repeats = [
        span
        for span in Lexicon(names).find(text)
        if (found := text[span.start : span.end]) in names or not is_plain(found)
    ]
    return merged([*Lexicon(introduced).find(text), *spans, *repeats])


def _names(text: str, mention: Mention) -> Iterator[str]:
    if len(mention.words) > _LONGEST_NAME:
        yield from (word.text for word in mention.words if word.standing in _DISTINCTIVE)
        return
    yield text[mention.start : mention.end]
    # "Okafor Logistics" is "Okafor" for short, but "Leeds Hospital" is not "Leeds".
    first = mention.words[0]
    if first.standing in _DISTINCTIVE and first.entry.kind not in (Kind.PLACE, Kind.PEOPLE):
        yield first.text
