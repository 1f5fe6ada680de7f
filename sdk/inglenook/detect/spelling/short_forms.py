"""What else a person, place or firm is called, given the words of its name."""

from collections.abc import Iterator
from itertools import pairwise

from inglenook.detect.spelling.letters import is_unspaced
from inglenook.detect.spelling.scripts import romanised
from inglenook.detect.words import FUNCTION_WORDS, words

Words = tuple[str, ...]

_PARTICLES = frozenset(
    words("van von der del bin de da mr mrs ms miss dr prof st jr sr the and of")
)
_TRADE_WORDS = frozenset(
    words(
        """inc ltd llc llp plc gmbh ag corp co limited corporation company group holdings labs
        partners associates solutions systems services technologies software consulting logistics
        industries studios"""
    )
)


def short_forms(name: Words, category: str) -> Iterator[Words]:
    if all(map(is_unspaced, name)):
        yield from _of_syllables(name, category)
        return
    yield ("".join(name),)
    if category == "PERSON":
        yield from ((word,) for word in name if len(word) > 1 and word not in _PARTICLES)
        # A lone letter goes with the next word: O'Hara.
        for letter, word in pairwise(name):
            if letter in ("o", "d", "l"):
                yield from ((letter, word), (letter + word,))


def trading_name(name: Words) -> Words:
    """A firm's name without the words that many firms share."""
    size = len(name)
    while size > 1 and name[size - 1] in _TRADE_WORDS:
        size -= 1
    return name[:size]


def _of_syllables(name: Words, category: str) -> Iterator[Words]:
    """With no spaces to go by: a family name of one or two characters, then a given name."""
    parts = [name]
    if category == "PERSON" and len(name) in (3, 4) and name[0] >= "\u3400":
        parts += [name[-2:], name[:2]] if len(name) == 4 else [name[1:]]
        family, given = (romanised("".join(part)) for part in (name[:-2], name[-2:]))
        yield from ((family, given), (given, family))
    for part in parts:
        yield part
        if len(latin := romanised("".join(part))) > 3 and latin not in FUNCTION_WORDS:
            yield (latin,)
