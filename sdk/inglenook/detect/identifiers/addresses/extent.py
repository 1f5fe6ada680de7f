"""How far an address reaches on either side of its street line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from inglenook.detect.identifiers.addresses.parts import (
    BREAK,
    FLAT,
    HOUSE,
    NAME_WORD,
    POSTCODE,
    STATE,
    WORD,
)
from inglenook.detect.identifiers.cues import MEASURE, any_of
from inglenook.detect.words import FUNCTION_WORDS

_MAX_PIECES = 20
_MAX_WORDS_BETWEEN = 6
_MAX_PLACE_WORDS = 4
_PIECE = re.compile(
    rf"(?:(?P<break>{BREAK})|\.? {{1,2}}(?=(?:{FLAT}|{POSTCODE}))|(?<=\b[Ss]t)\. |[ -] ?)"
    rf"(?:(?P<flat>{FLAT})|(?P<code>{POSTCODE})|(?P<state>(?i:{STATE})(?=,? \d{{5}}\b)|{STATE}\b)|"
    rf"\(?(?P<word>{WORD}|(?<=\w )\d{{1,3}}(?=,| #))\)?(?![@\w]|\.\w| ?:))"
)
_BEFORE = re.compile(
    rf"(?:\b{FLAT}(?:{BREAK}| )(?:(?:[A-Z]\w{{1,20}} ){{0,2}}[A-Z]\w{{1,20}}{BREAK})?|"
    rf"(?<!\w){FLAT}(?:{BREAK}| )|\b(?i:no\.? ?|unit |flat |apt |plot |villa |blk )|"
    r"\b(?:Am|Im|An der) |"
    # A number right before a street line is its flat, block or postcode.
    r"(?<![\w.,:/$€£-])(?<!\d )(?!(?:19|20)\d\d )\d{1,6} ){1,3}\Z"
)
_HOUSE_BEFORE = re.compile(rf"(?!(?:19|20)\d\d ){HOUSE}(?:{NAME_WORD}\.? ){{1,3}}\Z")
_JOINS = frozenset({"upon", "on", "am", "an", "der", "de", "do", "da", "del", "la", "sur", "of"})
_NOT_A_PLACE = re.compile(
    "(?i)"
    + any_of(
        """please thanks? thx cheers regards best kind sincerely dear hi hello today tonight ok
        tomorrow next (?:mon|tues|wednes|thurs|fri|satur|sun)day tel phone mobile fax e-?mail call
        subject re date attn right okay sorry [a-z]+'(?:m|ll|d|re|ve|t) (?:it|that|what|he|she)'s"""
    )
)
_VERB_OR_ADVERB = re.compile(r"[a-z]{3,}(?:ed|ly)")
_END_OF_CLAUSE = re.compile(r"""[ \t]{0,4}(?:[\n,.;?!)|"]|\Z)""")


def whole_address(text: str, start: int, end: int) -> tuple[int, int]:
    if text[start].isalpha() and (house := _HOUSE_BEFORE.search(text, max(0, start - 60), start)):
        start = house.start()
    if before := _BEFORE.search(text, max(0, start - 80), start):
        start = before.start()
    pieces = list(_pieces(text, end))
    anchors = [index for index, piece in enumerate(pieces) if not piece["word"]]
    taken = anchors[-1] + 1 if anchors else 0
    if anchors:
        end = pieces[taken - 1].end()
    return start, _end_of_places(pieces[taken:], end, bool(anchors))


def is_anchored(text: str, end: int) -> bool:
    """Whether a flat or a postcode follows closely, as only in an address."""
    pieces = list(_pieces(text, end))
    if not pieces or not (pieces[0]["break"] or pieces[0]["flat"] or pieces[0][0].istitle()):
        return False
    is_flat = pieces[0]["flat"] and not re.match(
        r"(?i)#|level|phase|block|app\b", pieces[0]["flat"]
    )
    codes = (piece["code"] for piece in pieces if piece["code"])
    return bool(is_flat) or any(not re.fullmatch(r"(?:19|20)\d\d|\d+000", code) for code in codes)


def has_region_and_code(text: str, end: int) -> bool:
    """Whether "Town, ST 12345" follows, on this line or the next few."""
    pieces = list(_pieces(text, end))
    closes = any(region["state"] and code["code"] for region, code in pairwise(pieces))
    return closes and bool(pieces[0]["break"])


def _pieces(text: str, position: int) -> Iterator[re.Match[str]]:
    """What follows, up to the first thing that no address holds."""
    words, coded = 0, False
    for _ in range(_MAX_PIECES):
        if not (piece := _PIECE.match(text, position)):
            return
        word = piece["word"]
        words = words + 1 if word else 0
        if words > _MAX_WORDS_BETWEEN or (word and _is_prose(word, piece)):
            return
        if piece["code"] and (coded or MEASURE.match(text, piece.end())):
            return
        coded, position = coded or bool(piece["code"]), piece.end()
        yield piece


def _is_prose(word: str, piece: re.Match[str]) -> bool:
    if word in _JOINS and not piece["break"]:
        return False
    if word.lower() in ("ll", "ve") or (len(word) == 2 and word.isupper() and piece["break"]):
        return False  # a region, such as ON
    return word.lower() in FUNCTION_WORDS or bool(_NOT_A_PLACE.fullmatch(word))


def _end_of_places(words: list[re.Match[str]], end: int, anchored: bool) -> int:
    """Takes in the town, region and country that no postcode closes off."""
    run: list[str] = []
    for index, piece in enumerate(words):
        gap, word = piece["break"] or "", piece["word"]
        run = [word] if gap else [*run, word]
        if gap.count("\n") > 1 or len(run) > _MAX_PLACE_WORDS:
            break
        closed = _END_OF_CLAUSE.match(piece.string, piece.end())
        named = all(not each.islower() or each in _JOINS for each in run) and word not in _JOINS
        # A capital at the start of a line may only be the start of a sentence.
        opens_line = "\n" in (words[index + 1 - len(run)]["break"] or "")
        set_off = anchored or bool(words[0]["break"])
        if named and (closed or not opens_line):
            end = piece.end()
        elif closed and set_off and all(each.islower() for each in run):
            if any(map(_VERB_OR_ADVERB.fullmatch, run[-1:])):
                break
            end = piece.end()
        elif closed:
            break
    return end
