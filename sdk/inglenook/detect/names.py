"""Which names in the user's own words are private: theirs, their circle's, home and work."""

import re
from collections.abc import Iterator

from inglenook.detect.name_lookalikes import (
    MY_CIRCLE,
    is_description,
    is_ordinary_word,
    is_product_adopted,
    is_public_figure,
    is_thing_given,
    name_in_a_shout,
)
from inglenook.detect.relations import RELATION
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import FUNCTION_WORDS, fold
from inglenook.models import Models, load_name_tagger

_CONTEXT_CHARS = 120
_EMPHASIS = re.compile(r"[*`\"“”]|(?<!\w)_{1,3}|_{1,3}(?!\w)")
_CAPITALISED = (
    r"(?:(?:St|Ste|Mt|Ft)\. |[ODL]['’])?"
    r"[^\W\d_a-zß-ÿ][^\W\d_]{1,30}(?:[-'’](?!s\b)[^\W\d_]{1,30}){0,2}"
)
_PROPER = rf"{_CAPITALISED}(?: (?:(?:van|von|de|der|da|del|al|bin|&) ){{0,2}}{_CAPITALISED}){{0,3}}"
_SEVERAL = rf"{_PROPER}(?:(?:, {_PROPER}){{0,6}},? and {_PROPER})?"
_ANY_CASE = (
    r"[^\W\d_]{1,30}(?:[-'’][^\W\d_]{2,30})?(?<=\w\w)(?: [^\W\d_]{2,30}(?=[,.!;\n]|\Z| and\b))?"
)
# Firms are spelled more freely than people: 7-Eleven, eBay, AT&T.
_FIRM = rf"(?:\d{{1,4}}-?(?![AP]M\b)|[a-z])?[A-Z][\w&-]{{0,30}}(?<=\S\S)(?: (?:& )?{_PROPER})?"
_EMPLOYER = rf"{_PROPER}(?![\w&])|{_FIRM}"
_TITLE = r"(?:(?:Dr|Mr|Mrs|Ms|Miss|Prof)\.? )?"
_RELATIVE = rf"(?:my|our) (?:\w{{1,12}} )?{RELATION}"
_RELATIVES = rf"(?:my|our) (?:\w{{1,12}} )?(?:{RELATION}s|children)(?<!boss)"
_WHO = rf"(?:i|we|{_RELATIVE})(?:['’](?:m|re|ve)| am| are| have| has| is)?(?: \w{{1,10}})?"
# Not pets, babies or professions, which begin compounds: "my dog food is", "my client list is".
_CLOSE = (
    r"(?:grand|step)?(?:mother|father|son|daughter|sister|brother)|wife|husband|partner|mum|mom|"
    r"dad|(?:boy|girl)?friend|fianc[eé]e?|aunt|uncle|niece|nephew|cousin|boss|colleague|"
    r"co-?worker|neighbou?r|(?:room|flat|house)mate"
)
_PREDICATE = (
    r"(?:is|was|has|had|will|would|can|does|did)(?:n['’]?t)?|and i|just|said|says|"
    r"(?:love|like|want|need|live|work|hate|turn|keep|think)s"
)


def _cue(lead: str, name: str = _PROPER) -> re.Pattern[str]:
    return re.compile(rf"\b(?i:{lead}) \(?{_TITLE}({name})")


_LOWER_CASE = re.compile(
    rf"\b(?i:(?:my|our) (?:\w{{1,12}} )?(?:{_CLOSE})),? ([a-zß-ÿ]{{2,20}}),? (?:{_PREDICATE})\b"
)
_CUES = [
    (
        "PERSON",
        _cue(
            r"my (?:(?:first|last|full|sur|nick) ?)?name(?: is|['’]s|:)", f"{_PROPER}|{_ANY_CASE}"
        ),
    ),
    (
        "PERSON",
        _cue(rf"{_RELATIVE}(?:['’]s name is| is called| is named)", f"{_PROPER}|{_ANY_CASE}"),
    ),
    ("PERSON", _cue(rf"{RELATION},? (?:called|named)|call me|i go by")),
    ("PERSON", _cue(rf"{_RELATIVE}(?:[,:]| [-–—]| is)?|i['’]?m|i am")),
    ("PERSON", _cue(rf"{_RELATIVES}(?:[,:]|(?: are)? (?:called|named))?", _SEVERAL)),
    ("PERSON", _cue(rf"{_RELATIVES} are(?= \w{{1,30}}(?:,| and))", _SEVERAL)),
    ("PERSON", _LOWER_CASE),
    ("PERSON", re.compile(rf"\b({_PROPER})(?: is |, | \()(?i:{_RELATIVE})\b")),
    ("PLACE", _cue(rf"{_WHO} (?:(?:lives?|living|based) (?:in|near|on)|moved to|grew up in)")),
    (
        "EMPLOYER",
        _cue(rf"{_WHO} work(?:s|ing)? (?:as an? (?:\w{{1,20}} ){{1,3}})?(?:at|for)", _EMPLOYER),
    ),
    ("EMPLOYER", _cue(r"my (?:employer|company)(?:,| is(?: called)?)", _EMPLOYER)),
]
_COPULA = re.compile(r"(?i)(?:\bi['’]?m|\bi am|(?<!name) is| are) \Z")
_ARTICLE = re.compile(r"(?i)\b(?:an?|the) (?:\w{1,20} )?\Z")
_UNPUNCTUATED = re.compile(rf"(?i)\b{_RELATIVE}s? \Z")
_ABOUT_A_WORK = re.compile(
    r"(?i)\b(?:fans?|favou?rites?|authors?|books?|novels?|films?|movies?|music|songs?|albums?|"
    r"bands?|singers?|actors?|artists?|writers?|read(?:ing)?|listen(?:ing)?|watch(?:ing)?)\b"
)


def introduced_names(text: str) -> dict[str, str]:
    """The category of each name that its wording marks as private ("my sister Ines")."""
    plain = _EMPHASIS.sub("", text)
    found = {}
    for category, pattern in _CUES:
        for match in pattern.finditer(plain):
            if pattern is _LOWER_CASE and is_ordinary_word(match[1]):
                continue
            before, after = _around(plain, *match.span(1))
            names = [_trimmed(name) for name in re.split(r",? and |, ", match[1])]
            if match[1].isupper():
                names = [name_in_a_shout(name, before, category) for name in names]
            for name in names:
                if name and not _is_lookalike(name, category, before, after):
                    found[name] = category
    return found


def _is_lookalike(name: str, category: str, before: str, after: str) -> bool:
    if category != "PERSON":
        return is_product_adopted(name, before)
    if _COPULA.search(before):
        return is_description(name, after)
    relative = _UNPUNCTUATED.search(before)
    return relative is not None and is_thing_given(before[: relative.start()], after)


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(0, start - _CONTEXT_CHARS) : start], text[end : end + _CONTEXT_CHARS]


def tagged_names(text: str, models: Models) -> dict[str, str]:
    """The people whom the name model finds in a statement, bar those it admires from afar."""
    return dict.fromkeys(_people(text, models), "PERSON")


def _people(text: str, models: Models) -> Iterator[str]:
    personal = "".join(
        sentence
        for sentence in split_sentences(text)
        if MY_CIRCLE.search(sentence) or not _ABOUT_A_WORK.search(sentence)
    )
    for entity in load_name_tagger(models).find(personal):
        name = re.sub(r"['’]s?\Z", "", personal[entity.start : entity.end])
        before, after = _around(personal, entity.start, entity.start + len(name))
        is_a_thing = name.islower() and _ARTICLE.search(before)
        could_be_private = len(name) > 1 and not is_a_thing
        if entity.label == "PER" and could_be_private and not is_public_figure(name, before, after):
            yield name


def _trimmed(name: str) -> str:
    """Cuts a match at the first word that is only capitalised by chance, as in a shouted line."""
    kept = []
    for word in name.split(" "):
        stem = re.sub(r"'(?:[smdt]|ll|re|ve)\Z", "", fold(word))
        if stem in FUNCTION_WORDS and word not in ("Will", "May"):
            break
        kept.append(word)
    return " ".join(kept)
