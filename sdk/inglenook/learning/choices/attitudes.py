"""What each clause of a message does with the option that it names."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from inglenook.detect.relations import RELATION
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import fold
from inglenook.learning.choices.pointing import Options, Target
from inglenook.learning.replies.borrowing import any_of


class Attitude(IntEnum):
    """From `NAMES` up, each is a surer sign of a pick than the one before."""

    ASKS = 0
    REJECTS = 1
    REMARKS = 2
    NAMES = 3
    PRAISES = 4
    TAKES = 5


class Clause(NamedTuple):
    """`text` begins with the joint that led to it. `sentence` counts from 0."""

    text: str
    sentence: int
    attitude: Attitude
    target: Target | None


# The share of a clause's telling words that must be the option's, for it to be about that option.
_LEAST_SHARE = {Attitude.NAMES: 0.7, Attitude.PRAISES: 0.5, Attitude.TAKES: 0.3}

_JOINT = re.compile(
    r"(?i)(?=[,;]? (?:but|because|since|cause|cos|although|though|whereas|rather than|instead of|"
    r"over (?:the|option)|(?:as|so|and) (?:i|it|we|they|let)|and not)\b|; | [–—-]+ |—|"
    r", (?:i|it|its|we|let|the|that|they|option|number|not|no|go|so|as|which|what|how|is|does|can|"
    r"could|too|give|book|tell|my|\d)\b)(?<![,;])"
)
_LEAD_IN = re.compile(
    r"(?:\W*(?:(?:but|so|and|then|well|ok(?:ay)?|oo*h|hm+|yes|yeah|thanks|great|actually)\b|"
    r"(?:no|nah)(?=,)))*\W*"
)
_I = r"(?:i|we)(?:'?ll|'d|'m|'re|'ve| will| would| am| are| have)?(?: (?:\w+ly|just|still|might))?"
_TAKES = any_of(
    rf"(?:{_I}|let'?s|^|(?:can|could) (?:i|we))(?: ?(?:going to|gonna|like to|love to|want to|"
    r"have to|decided to))? ?(?:(?:go|going|went|stick|sticking) (?:with|for)|opt(?:ing|ed)? for|"
    r"choose|chose|pick(?:ed|ing)?|tak(?:e|ing)|try|book(?:ed)?|order(?:ed)?|reserve|settled? on|"
    r"decided on|lean(?:ing)? towards?|sold on|vote for|prefer)",
    r"(?:(?:i|we)(?:'?ll| will|'d rather| would rather)|let'?s)(?: \w+ly)? (?:have|do|make|cook|"
    r"go|use|watch|read|play|visit|see(?= the)|learn|start with|stay (?:at|in)|listen to|head to|"
    r"(?:get|buy|grab)(?= the)|give(?= .{1,40} a (?:go|try|shot)))",
    r"(?:i|we)(?:'d| would) (?:like|love)(?! to)|i want(?= the| option| number)",
    r"(?:can|could) i have",
    r"(?:can|could) you (?:book|order|reserve)|sign me up for|^give me(?= the \w+ one| option)",
    r"(?<=\w )(?:it is|wins)(?=\W*$)|my (?:pick|choice|vote)",
)
_GOOD = (
    r"(?:good|great|perfect|best|ideal|lovely|nice|fun|amazing|awesome|wonderful|fantastic|"
    r"excellent|delicious|tasty|appealing|right|better|brilliant|suitable|spot on|my favou?rite|"
    r"(?:my|our) (?:kind|sort|style|thing|speed|vibe)|up my (?:street|alley)|winner|the one|"
    r"way to go|exactly what|just what|most \w+)"
)
_PRAISES = any_of(
    rf"(?:(?:sound|look|seem)s?|is|are|'s|would be|will be)(?: (?:like|to be|an?|the|really|so|"
    rf"very|pretty|more|quite|just|\w+ly)){{0,4}} {_GOOD}(?: (?:fit|match|way|bet|for me))?",
    r"(?:works?|suits?|fits?|appeals?|speaks?) (?:\w+ )?(?:me|us|best|most|well|my|our)|works$",
    rf"(?:{_I} |^)(?:like|love|fancy|dig|drawn to|(?:most )?interested in|keen on)"
    r"(?= (?:the|that|your|option|number|idea|#?\d|[b-h])\b)",
    r"caught my eye|(?:has|gets) my vote",
)
_NEGATES = any_of(r"not|\w+n'?t(?<=n't)|dont|doesnt|cant|wont|never|cannot|neither|none|hardly")
_OBJECTS = any_of(
    r"too \w+|hate\w*|dislike|skip|avoid|awful|terrible|horrible|boring|worst|gross|dreadful|ugh",
    r"nightmare|no way|no thanks|pass on|rule out|(?:is|are|'s) out|except|any\w+ but|least",
    r"^(?:no to|nope|rather than|instead of|over|forget|drop|remove|scrap)",
    r"(?:is|was) (?:closed|full)",
)
_ASKS = re.compile(
    r"(?:how|what|whats|why|where|when|which (?:one|is)\b.*\?|who|is|are|does|do (?:you|they)|did|"
    r"can|could|would (?:you|the|it)|will|should|tell|explain|describe|compare|expand|elaborate)\b"
    r"|.*\b(?:more (?:about|on|info|details?)|details|wonder\w*|curious|to know|to hear)\b"
)
# Supposed, past, for someone else, or only a point of comparison.
_NO_PICK = any_of(
    r"^(?:suppose|while|although|though|whereas|usually|normally|last(?! one| option|\W*$))",
    r"if(?! you| that| possible)|unless|either|torn|step \d",
    r"again|used to|already|last (?:year|time|week|month)|yesterday",
    rf"for (?:my|our|an?) {RELATION}s?|(?:some|any)thing (?:\w+ )?(?:like|than)|to be \w+er",
)
_IS_A_SENTENCE = re.compile(
    r"^(?:because|since|as)\b|^(?!i (?:think|guess|reckon|'d say))(?:i|we|my|s?he|it|they)\b|"
    r"^(?!.*\b(?:that|which|where)\b).*\b(?:is|are|was|were|has|had)\b"
)


def read_clauses(message: str, options: Options) -> Iterator[Clause]:
    for number, sentence in enumerate(split_sentences(message)):
        # "Anything but" is one word, as far as clauses go.
        starts = [
            joint.start()
            for joint in _JOINT.finditer(sentence)
            if not sentence[: joint.start()].lower().endswith(("thing", "any", "all"))
            or not sentence.startswith(" but", joint.start())
        ]
        for start, end in zip([0, *starts], [*starts, len(sentence)], strict=True):
            text = sentence[start:end]
            yield Clause(text, number, *_read(text, "?" in sentence, options))


def _read(text: str, in_a_question: bool, options: Options) -> tuple[Attitude, Target | None]:
    words = " ".join(fold(text).split())
    lead_in = _LEAD_IN.match(words)
    words = words[lead_in.end() if lead_in else 0 :].rstrip(".! ")
    takes, praises = _TAKES.search(words), _PRAISES.search(words)
    cue = takes or praises
    is_request = takes and takes[0].startswith(("can", "could"))
    if not is_request and (_ASKS.match(words) or (not takes and "?" in words)):
        return Attitude.ASKS, None
    # What follows "I'll take" describes the option, and may well hold a "not".
    head = " ".join([words[: takes.end()], *words[takes.end() :].split()[:2]]) if takes else words
    if _NEGATES.search(head) or _OBJECTS.search(head):
        return Attitude.REJECTS, options.meant_by(re.sub(r"^not ", "", words))
    attitude = Attitude.TAKES if takes else Attitude.PRAISES if praises else Attitude.NAMES
    target = options.meant_by(words)
    if cue and not (target and target.is_by_position):
        target = options.meant_by(_object_of(cue))
    is_meant = target and (
        target.share >= _LEAST_SHARE[attitude] or (cue is not None and target.is_by_position)
    )
    is_bare_name = not cue and not in_a_question and not _IS_A_SENTENCE.search(words)
    if not is_meant or not (cue or is_bare_name) or _NO_PICK.search(words):
        return Attitude.REMARKS, target
    return attitude, target


def _object_of(cue: re.Match[str]) -> str:
    """The words after "I'll take", or those before "sounds good"."""
    before, after = cue.string[: cue.start()], cue.string[cue.end() :]
    if re.match(r"i\b|we\b|let|can|could|sign", cue[0]) or not before.strip():
        return "" if after.startswith((" my ", " our ")) else after
    return before if not re.match(r"my|our", before) else ""
