"""Follow-ups that point at part of the previous answer, by its position or with a pronoun."""

import re
from dataclasses import dataclass

from inglenook.detect.words import FUNCTION_WORDS, fold

# A follow-up points early. Further in, a pronoun has had time to find something else to mean.
_OPENING_CHARS = 400

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_CARDINALS = "one two three four five six seven eight nine ten"
_POSITIONS = {
    **{word: place for row in (_ORDINALS, _CARDINALS) for place, word in enumerate(row.split())},
    **{letter: place for place, letter in enumerate("abcde")},
    "top": 0,
    "former": 0,
    "last": -1,
    "final": -1,
    "bottom": -1,
    "latter": -1,
    "penultimate": -2,
}
_NEXT_TO_LAST = re.compile(r"\b(?:second|next)[ -](?:to[ -])?last\b")
_ORDINAL = (
    rf"(?:{_ORDINALS.replace(' ', '|')}|[1-9](?:st|nd|rd|th)|last|final|former|latter|"
    r"penultimate|middle|(?:top|bottom|other)(?= (?:one|option|suggestion)\b))"
)
_NUMBER = rf"(?:[1-9]|10|{_CARDINALS.replace(' ', '|')})"
_AND = r"(?:,? (?:and|or|vs\.?|versus|with|to|than|over|&) |, ?)"
_OFFER = r"(?:one|option|suggestion|idea|choice|recommendation|pick|alternative|tip|item|point)s?"
_THING = (
    r"(?:place|spot|restaurant|cafe|bar|hotel|dish|recipe|meal|book|novel|film|movie|show|game|"
    r"album|song|podcast|course|app|tool|product|model|brand|car|laptop|phone|exercise|workout|"
    r"activity|trip|route|destination|plan|method|approach|version|gift|thing|link|bullet)s?"
)
_BY_ORDINAL = re.compile(
    rf"(?:^|\b(?:the|your|that|those|about) )(?P<places>{_ORDINAL}(?:{_AND}(?:the )?{_ORDINAL})*)"
    rf"(?: (?P<count>two|three|2|3))?(?: (?P<noun>{_OFFER}|{_THING}))?\b"
)
_BY_NUMBER = re.compile(
    r"(?:\b(?:option|suggestion|idea|choice|recommendation|alternative|tip|item|number)s? #?|"
    r"\bno\. ?|(?<!\w)#|^(?=\d\W*(?:please\W*)?$)|"
    r"\b(?:go (?:with|for)|more (?:about|on)|expand on|compare) (?=\d))"
    rf"(?P<places>(?:{_NUMBER}|[b-e]|a(?! (?!or|and|is)\w))(?:{_AND}#?(?:{_NUMBER}|[b-e]))*)"
    r"(?![\w'-]|[.,]\d)"
)
_LABELS = ("option", "suggestion", "number", "#")
_BY_QUALITY = re.compile(
    r"\bthe (?:[\w-]+ ){1,2}one\b(?! (?:to|who|that|in|of)\b)|\bwhich (?:one )?of "
    r"(?:those|these|them)\b|"
    r"\b(?:one|that|what|\w+) you (?:just )?(?:picked|chose|suggested|recommended|"
    r"mentioned|listed)\b|"
    r"\byour (?:top )?(?:pick|choice|suggestion|recommendation)\b(?! (?:for|on|of|be)\b)|"
    r"\bwhy did you (?:pick|choose|suggest|recommend)\b|^which (?:one )?is (?:the )?\w+\W*$|"
    r"\b(?:that|this) one\b(?! (?!is|sounds|looks|please|instead|in|for|with)\w)|^tell me more$"
)
# What may follow a position that stands for a whole noun phrase.
_PHRASE_ENDS = re.compile(
    r"\s*(?:$|[^\w\s'-]|- )|'s\b| (?:is|are|was|does|has|have|be|would|will|sounds?|looks?|seems?|"
    r"please|then|instead|again|too|for|and|but|or|with|you|that you|in (?:more )?detail|"
    r"(?:on|in|from) (?:the|your|that) list|of (?:those|these|them)|cost|take|work|\w+er than)\b"
)
_QUALIFIED = re.compile(
    r" (?:to|who|ever|of|in|by|i|we|s?he|they|that|made|built|written|invented|released)\b"
)
_RECORD_HOLDER = re.compile(r" (?:to|who|ever|in (?:history|the world|space))\b")
_OWN_LIST = re.compile(
    r"\w (?:or|vs\.?|versus) \w.*[:,.?]|\bbetween .+ and |\b1[.)] |\b(?:two|three) \w+s\b"
)

_PRONOUN = re.compile(
    rf"\b(?:(?:that|this|those|these) (?:{_OFFER}|{_THING})|it|them|they|"
    r"(?:that|this|those|these)(?='s|\s*(?:$|[^\w\s])| (?:is|are|be|for|with|in|at|to|from|on|"
    r"sounds?|looks?|seems?|cost|take|have|come|contain|work|instead|please|without|tonight)\b)|"
    r"(?:(?<=^is )|(?<=^are )|(?<=^was ))(?:that|this|those|these)(?= (?:an? \w+ )?[\w-]+\W*$)|"
    r"(?:(?<=get )|(?<=go )|(?<=eat )|(?<=stay )|(?<=park )|(?<=order ))there)\b"
)
# "A soap that has no scent" points at nothing. What replaces the word must be as long as it.
_RELATIVE_THAT = re.compile(
    r"(?<=\w\w\w )(?<!think )(?<!does )(?<!will )(?<!would )(?<!could )(?<!should )"
    r"(?<!can )(?<!did )"
    r"that(?='s| (?:is|are|have|come|take|cost|work|contain|sounds?|looks?|seems?)\b)"
)
_EMPTY_IT = re.compile(
    r"\bit(?:'s| is| was| be)? (?:[\w-]+ ){1,4}?(?:that|if|when|whether|"
    r"to(?! (?:make|cook|prepare|buy|get|reach|learn|use|read|watch|visit|book|find|do)\W*$)) \w|"
    r"\b(?:time|day|date|year) is it\b|\bit(?:'s| is)? (?:going to )?(?:rain|snow)|"
    r"\bit(?:'s| is)? (?:like|called) (?:in|at|when)\b|\bit's (?:my|our|been)\b|"
    r"\b(?:got|forget|damn) it\b|\bthat's (?:all|it|enough)\b|\bthey say\b|\bdo they \w+ in\b|"
    r"\b(?:do|can|are) (?!they|i\b|we\b|you\b)\w+s\b.{0,60}\b(?:they|them)\b"
)
_ABOUT_THE_WORDING = re.compile(
    r"\b(?:(?:make|keep) (?:it|that|this|them) (?:a (?:bit|little|lot) |much )?(?:short|long|brief|"
    r"simple|clear|concise|(?:more|less) (?:formal|casual|concise|polite|detailed|wordy)|sound|"
    r"funn|friendl|rhyme|(?:into )?a (?:list|table))|"
    r"(?:shorten|translate|summari[sz]e|rewrite|rephrase|reword|repeat|simplify|format|say|"
    r"proofread|put|write|turn) (?:it|that|this|them|those)\b)"
)
_ASKS_FOR_OTHERS = re.compile(r"\b(?:any(?:thing)? (?:others?|else)|(?:none|neither) of)\b")
_CLAUSE_BREAK = re.compile(r"[.!?;:,\n]| (?:and|but|so|because|if|when|before|after) ")
_REACTION = re.compile(
    r"ok(?:ay)?|thanks?|great|good|nice|cool|perfect|lovely|interesting|awesome|sounds?|looks?|"
    r"wow|hmm+|oh|yeah|sure|right|wait|please|love|like|idea|tell|delicious|fun|actually|well|sorry"
)
_ASKS = re.compile(
    r"\?|(?:^|[.!,] )(?:and |so |ok |please )?(?:how|what|why|where|when|which|who|is|are|does|do|"
    r"can|could|will|would|tell|give|show|book|order|buy|find|explain|describe|compare|more|add|"
    r"make|let's|i(?:'ll| will|'d| want| need))\b"
)


@dataclass(frozen=True, slots=True)
class Reference:
    """`positions` count from 0, or back from -1 for the last. Empty if the text does not say."""

    positions: tuple[int, ...] = ()


def points_at_a_choice(text: str) -> Reference | None:
    """What the text points at, if it cannot be understood without the answer before it."""
    opening = " ".join(fold(text.lstrip()[:_OPENING_CHARS]).split())
    opening = _NEXT_TO_LAST.sub("penultimate", opening)
    found = sorted([*_ordinals(opening), *_numbers(opening)])
    if found:
        if _OWN_LIST.search(opening[: found[0][0]]):
            return None
        return Reference(tuple(dict.fromkeys(place for _, places in found for place in places)))
    if _ABOUT_THE_WORDING.search(opening) or _ASKS_FOR_OTHERS.search(opening):
        return None
    return Reference() if _has_loose_pronoun(opening) else None


def _ordinals(text: str) -> list[tuple[int, list[int]]]:
    found = []
    for match in _BY_ORDINAL.finditer(text):
        ends = _PHRASE_ENDS.match(text, match.end())
        if match["noun"]:
            is_thing = re.fullmatch(_THING, match["noun"]) is not None
            qualified = _QUALIFIED if is_thing else _RECORD_HOLDER
            points = bool(ends) or not qualified.match(text, match.end())
            points &= not (is_thing and text.startswith(("first", "last")) and not ends)
        else:
            # "First, …" opens a list, and "due on the 3rd" is a date.
            opens = match.start("places") == 0 and len(text.split()) > 3
            dated = re.search(r"\b(?:on|by|until|from) $", text[: match.start()])
            points = bool(ends) and not opens and not (dated and "more on" not in text)
        if points:
            places = _places(match["places"])
            if match["count"] and places:
                count = _places(match["count"])[0] + 1
                places = list(range(-count, 0) if places[0] < 0 else range(count))
            found.append((match.start(), places))
    return found


def _numbers(text: str) -> list[tuple[int, list[int]]]:
    return [
        (match.start(), _places(match["places"]))
        for match in _BY_NUMBER.finditer(text)
        if not re.search(r"\b(?:the|an?|my|issue|page|room|platform) $", text[: match.start()])
        and (match[0].startswith(_LABELS) or _PHRASE_ENDS.match(text, match.end()))
    ]


def _places(listed: str) -> list[int]:
    return [
        int(word) - 1 if word.isdecimal() else _POSITIONS[word]
        for word in re.findall(r"\d+|\b[a-z]+", listed)
        if word.isdecimal() or word in _POSITIONS
    ]


def _has_loose_pronoun(text: str) -> bool:
    """Whether something is pointed at before any clause has named a thing that it could mean."""
    if text.partition(":")[2].strip():
        return False  # what is meant follows the colon
    for clause in _CLAUSE_BREAK.split(text):
        clause = clause.strip()
        if _BY_QUALITY.search(clause):
            return True
        if pronoun := _PRONOUN.search(_RELATIVE_THAT.sub("whom", clause)):
            at = text.find(clause) + pronoun.start()
            if not any(empty.start() <= at < empty.end() for empty in _EMPTY_IT.finditer(text)):
                return bool(_ASKS.search(text))
        named = set(re.findall(r"\w+", clause)) - FUNCTION_WORDS
        if not all(map(_REACTION.fullmatch, named)):
            return False
    return False
