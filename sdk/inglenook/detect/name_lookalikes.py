"""Words that stand where a name would, but do not name anyone in the user's life."""

import re
from itertools import takewhile

from inglenook.detect.relations import RELATION
from inglenook.detect.vocabulary import Kind, is_plain, look_up
from inglenook.detect.word_formation import is_derived
from inglenook.detect.words import FUNCTION_WORDS, fold

# "I'm Dutch" and "my wife is Catholic" are shaped like introductions.
_PEOPLES = re.compile(
    r"(?i)(?:(?:north|south|east|west|native|latin) )?(?:\w{3,}(?:ish|ese|ist)|"
    r"(?:afric|americ|asi|australi|austri|belgi|brazili|bulgari|canadi|colombi|croati|cub|egypti|"
    r"ethiopi|europe|germ|hungari|indi|indonesi|irani|itali|jamaic|keny|kore|mexic|morocc|nigeri|"
    r"norwegi|peruvi|romani|russi|serbi|syri|ukraini|veg|vegetari|anglic|luther)an|"
    r"arab|bangladeshi|czech|dutch|filipin[oa]|french|greek|iraqi|irish|israeli|pakistani|swiss|"
    r"thai|welsh|catholic|hindu|jain|mormon|muslim|orthodox|protestant|sikh|ok|okay)"
)
_STATE = re.compile(
    r"(?i).*[ -](?:free|intolerant|positive|negative|certified|based|friendly|impaired|handed)"
)
_PARTICIPLE = re.compile(r"(?i)(?=\w{7})\w*[aeiouy]\w*ing")
_NAME_IN_ING = re.compile(
    r"(?i)sterling|channing|fleming|manning|harding|blessing|henning|"
    r"(?:[zcs]h|[b-z])[aeiou]{1,3}(?:ng?)?[jlmpqxy]ing"  # two syllables of pinyin
)
_GRADE = re.compile(
    r"(?i)(?:type|stage|level|grade|class|size|year|band|tier) (?:\d|[a-dvi]{1,3}\b)"
)

# The verb must open its sentence, or the thing given may have come first: "what can I give…".
_GIVING = re.compile(
    r"(?i)(?:\A|[.!?\n] ?)(?:please |(?:can|could|should|shall|may|do) )?(?:(?:i|we) )?"
    r"(?:(?:want|need|plan) to |(?:will|should|can) )?"
    r"(?:give|gave|buy|bought|teach|taught|lend|lent|offer|serve|cook|bake) \Z"
)
_NO_OTHER_OBJECT = re.compile(r"[.!?\n]|\Z| (?:for|with|or|if|when|before|after|at)\b")

_NOT_A_NAME = re.compile(
    r"always|never|often|still|already|really|sometimes|even|ever|too|alone|here|(?:him|her)self|"
    r"(?:to|yester)day|tonight|\w+(?:[^i]ally|[^aeilmr]ly|[^i]ely|[^a]rily|fully|rly)(?<!carly)|"
    r"said|told|made|got|gave|sent|took|left|bought|brought|built|wrote|chose|found|kept|lost|"
    r"thought|knew|met|saw|went|came|put|paid|sold|wore|like|love|want|need|use|own|think|say|"
    r"group|list|company|name|birthday|house|car|phone|job|account|visa|law|"
    r"\w{3,}(?<!m)(?<!fr)(?<!jar)ed|\w{3,}ing|\w+[^aiou]s(?<!james)(?<!charles)"
)

_EPONYM = re.compile(
    r"(?i)(?:['’]s?)? (?:disease|syndrome|disorder|palsy|lymphoma|sarcoma|thyroiditis|"
    r"phenomenon|o?esophagus|contracture|neuroma|cyst|theorem|method|technique)\b"
)
_DIAGNOSED = re.compile(r"(?i)\b(?:ha(?:ve|s|d)|diagnosed with|suffers? from) \Z")
_BARE_POSSESSIVE = re.compile(r"['’]s(?:[.,;!]|\Z| and\b)")
_TASTE = re.compile(
    r"\b(?i:(?P<distant>admire|enjoy|follow|idoli[sz]e|prefer|inspired by)|"
    r"like|love|adore|hate|dislike)s? (?:[A-Z][\w.'’-]*,? (?:and |or )?){0,12}\Z"
)
_NAMING = re.compile(r"(?i)\b(?:name(?: is|['’]s|:)|called|named|go by) \(?\Z")
MY_CIRCLE = re.compile(rf"(?i)\b(?:my|our) (?:\w+ )?(?:{RELATION}|name)\b")


def is_description(name: str, after: str) -> bool:
    """Whether the words after "I'm" or "is" say what someone is, rather than who."""
    participle = _PARTICIPLE.fullmatch(name) and not _NAME_IN_ING.fullmatch(name)
    graded = _GRADE.match(name + after)
    return bool(_PEOPLES.fullmatch(name) or _STATE.fullmatch(name) or participle or graded)


def is_product_adopted(name: str, before: str) -> bool:
    """One can move to Linux without leaving home."""
    entry = look_up(fold(name)) if before.lower().endswith("moved to ") else None
    return entry is not None and entry.sure and entry.kind is Kind.PRODUCT


def is_thing_given(before: str, after: str) -> bool:
    """In "lend my aunt Monopoly" the verb needs the last word as its second object."""
    return bool(_GIVING.search(before) and _NO_OTHER_OBJECT.match(after))


def is_ordinary_word(word: str) -> bool:
    """Whether a lower-case word after "my sister" is an adverb, a verb or half of a compound."""
    return word in FUNCTION_WORDS or bool(
        _NOT_A_NAME.fullmatch(word) or re.fullmatch(RELATION, word)
    )


def name_in_a_shout(words: str, before: str, category: str) -> str:
    """In capitals any word is shaped like a name. This is the part of `words` that is one."""
    first, *rest = words.split(" ")
    if category != "PERSON":
        # "I WORK AT NIGHT", but not "I work at SKY".
        is_phrase = before[-12:].isupper() and all(is_plain(fold(word)) for word in (first, *rest))
        return "" if is_phrase and not _NAMING.search(before) else words
    if not _NAMING.search(before) and _is_only_a_word(first):
        return ""
    return " ".join([first, *takewhile(lambda word: not _is_only_a_word(word), rest)])


def _is_only_a_word(word: str) -> bool:
    entry = look_up(fold(word))
    return is_plain(fold(word)) if entry else is_derived(fold(word))


def is_public_figure(name: str, before: str, after: str) -> bool:
    """An eponym, or the object of a taste. Someone loved by their first name may well be close."""
    if _EPONYM.match(after) or (_DIAGNOSED.search(before) and _BARE_POSSESSIVE.match(after)):
        return True
    taste = _TASTE.search(before)
    if not taste or MY_CIRCLE.search(before + after):
        return False
    return bool(taste["distant"]) or " " in name
