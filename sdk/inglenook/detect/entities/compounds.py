"""Firms, schools and places, known by the ordinary word that ends or opens their name."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from inglenook.detect.entities.tokens import Case, Standing, Word
from inglenook.detect.vocabulary import Kind

DESIGNATORS = frozenset(
    re.findall(
        r"\w+", "ltd limited inc incorporated llc llp plc gmbh corp pty pvt pte srl sarl bhd oy co"
    )
)
BODIES = frozenset(
    re.findall(
        r"\w+",
        """university college school academy institute institution polytechnic hospital clinic bank
        church foundation association society council agency corporation company group holdings
        partners associates solutions technologies systems services consulting consultants
        industries enterprises logistics software media labs studio studios ventures capital
        insurance motors airlines pharmacy bakery cafe restaurant hotel properties realty
        construction engineering trading energy foods pharma pharmaceuticals healthcare
        electronics manufacturing communications financial investments global international""",
    )
)
_CONCERNS = BODIES | {"business", "firm", "startup", "shop", "store", "brand", "charity"}
_SEATS = frozenset({"university", "college", "institute", "bank", "academy", "school"})
_QUALIFIERS = frozenset(
    re.findall(
        r"\w+",
        """high primary secondary elementary middle grammar state community technical medical
        general national international global public private senior junior""",
    )
)
_PLACE_OPENERS = frozenset(
    re.findall(r"\w+", "new north south east west upper lower port fort mount lake st saint")
)
_PLACE_ENDINGS = frozenset(
    re.findall(
        r"\w+",
        """city county township village island islands beach bay valley hill hills heights springs
        falls rapids creek river park square street st road rd avenue ave lane boulevard blvd""",
    )
)
_LONGEST_NAME = 4


def institution_words(words: list[Word], named: list[bool]) -> set[int]:
    """The indices of every word of "Blue Harbour Ltd" or "university of leeds"."""
    found: set[int] = set()
    for index, word in enumerate(words):
        if word.folded in DESIGNATORS or word.folded in BODIES:
            found.update(_ending_at(index, words, named))
        if word.folded in ("called", "named") and index and words[index - 1].folded in _CONCERNS:
            following = takewhile(_may_be_in_a_name, words[index + 1 : index + _LONGEST_NAME])
            found.update(range(index + 1, index + 1 + len(list(following))))
        seat = words[index : index + 3]
        if word.folded in _SEATS and len(seat) == 3 and seat[1].folded == "of" and named[index + 2]:
            found.update(range(index, index + 3))
    return found


def place_words(words: list[Word], named: list[bool]) -> Iterator[int]:
    """The ordinary words of "port talbot" and "hudson valley", with the name that each adjoins."""
    for index, (first, second) in enumerate(pairwise(words)):
        opened = first.folded in _PLACE_OPENERS and second.entry.kind is Kind.PLACE
        ended = second.folded in _PLACE_ENDINGS and first.entry.kind is not Kind.GIVEN
        # A writer who uses capitals would have given them to both.
        alike = (first.case is Case.LOWER) == (second.case is Case.LOWER)
        has_a_name = (opened and named[index + 1]) or (ended and named[index])
        if has_a_name and alike and second.gap == " ":
            yield from (index, index + 1)


def _may_be_in_a_name(word: Word) -> bool:
    """For a writer who uses no capitals. With them, the name shows by itself."""
    joined = word.gap in (" ", " & ", "-", ' "')
    return joined and word.case is Case.LOWER and word.standing is not Standing.GRAMMAR


def _ending_at(end: int, words: list[Word], named: list[bool]) -> range:
    last = words[end]
    is_also_a_word = last.folded in ("limited", "incorporated", "co") and "&" not in last.gap
    legal = last.folded in DESIGNATORS and not is_also_a_word
    capitalised = last.is_capitalised
    start = end
    while start > 0 and end - start < _LONGEST_NAME:
        word, gap = words[start - 1], words[start].gap
        if start > 1 and word.folded == "s" and word.gap in ("'", "’") and last.folded in _SEATS:
            return range(start - 2, end + 1) if named[start - 2] else range(0)  # "st anne's school"
        if gap not in (" ", " & ", "-") and not (legal and start == end and gap == ", "):
            break
        is_word = word.standing is not Standing.GRAMMAR
        styled = is_word and word.case is Case.CHOSEN and (capitalised or legal)
        # Without capitals, nothing tells where the name begins: two words is the usual length.
        guessed = is_word and legal and end - start < 2 and not any(named[start:end])
        likely = word.standing is Standing.EITHER and word.entry.properness > 0 and not capitalised
        if not (named[start - 1] or styled or guessed or likely or word.folded in _QUALIFIERS):
            break
        start -= 1
    name = words[start:end]
    if all(word.folded in _QUALIFIERS for word in name):
        return range(0)
    if not (legal or capitalised):
        # "Whitby college" may be a name, but "Azure services" is not.
        if name[0].case is Case.CHOSEN and last.folded not in _SEATS:
            return range(0)
    elif not legal and not any(named[start : end + 1]):
        return range(0)
    return range(start, end + 1)
