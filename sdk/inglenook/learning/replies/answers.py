"""The opening of a message, where it is a yes, a no or a fragment."""

import re
from dataclasses import dataclass
from typing import Literal

from inglenook.detect.secrets import holds_secret
from inglenook.detect.sentences import split_sentences
from inglenook.detect.vocabulary import is_plain
from inglenook.detect.words import FUNCTION_WORDS, words
from inglenook.learning.replies.borrowing import any_of, unadorned

_OPENING_CHARS = 400
_MOST_WORDS = 14

_FILLER = re.compile(
    r"(?i)(?:(?:u+[mh]+|e+r+m*|h+m+|o+h+|a+h+|ha(?:ha)*|lol|honestly|actually|probably|god|"
    r"i'd say|i think|i guess|it's(?= (?!not|a secret|fine|ok))|(?:well|ok(?:ay)?|so|sorry)(?=,))"
    r"[,.! ]+)*+"
)
_TRAILER = re.compile(
    r"(?i)(?:[, ]+(?:lol|ha(?:ha)+|tbh|actually|i think|i guess|unfortunately|sadly|"
    r"thanks|thank you|thx|[:;]-?[()dp]))*[\s.!…,]*$"
)
_AUXILIARY = r"(?:i|we|s?he|they|it)(?: sure| really| certainly)?"
_ENDS = r"(?=\s*(?:$|[,;:.!(–—-])| (?:but|and|i|i'm|we|s?he|since|for|except|apart|other)\b)"
_YES = re.compile(
    r"(?i)(?:(?:(?:sadly |unfortunately )?(?:ye+s+|yea+h*|ye+p|yup|aye)\b(?![-'])|"
    rf"(?:y|ya|sure|correct|indeed|absolutely|definitely|totally|of course|very much(?: so)?|"
    rf"that's right|{_AUXILIARY} (?:am|are|is|do|does|have|has|can)(?= ?(?:$|[,.!])))"
    rf"{_ENDS})[,.! ]*)++"
)
_NO = re.compile(
    r"(?i)(?:(?:(?:nope|nah)\b|(?:sadly |unfortunately |thankfully |luckily )?"
    r"(?:no+|n|none(?: at all)?|nothing|no way|not at all|not that i know of|"
    r"(?:absolutely|definitely|of course|afraid|sadly) not|"
    rf"{_AUXILIARY}(?:(?:'m|'re|'s| am| are| is| do| does| have| has) not| cannot| "
    rf"(?:do|does|is|are|have|has|ca)n'?t)(?= ?(?:$|[,.!]))){_ENDS})[,.! ]*)++"
)
_ADVERB = re.compile(
    r"(?i)(?P<adverb>(?:almost |nearly |very )?(?:never|always|usually|often|sometimes|rarely|"
    r"seldom|occasionally|mostly|regularly)|hardly ever|(?:i )?used to|"
    rf"not (?:really|usually|often|much|any ?more|yet)){_ENDS}[,.! ]*"
)
_DENYING = ("never", "not ")
_NO_ANSWER = any_of(
    r"not (?:sure|certain|now|telling|saying|important|relevant|today)|unsure|dunno|idk|maybe",
    r"no (?:idea|clue|comment|problem|worries|need|preference|matter|rush)|perhaps|depends",
    r"(?:do|does)n'?t (?:know|care|matter|mind|remember|understand)|(?:can'?t|to) (?:say|remember)",
    r"(?:rather|prefer) not|never ?mind|nvm|whatever|wherever|whenever|whichever|either|neither",
    r"skip|pass(?=$)|next(?=$| question)|later|private|secret|classified|business(?<=your business)",
    r"kidding|joking|jk|as if|i wish|n/a|same as|as (?:before|above)|(?:good|great) question",
    r"(?:hold|hang|go|carry|moving|move) on|go ahead|one (?:sec|second|moment|minute)|brb|wait",
    r"(?:hard|tough|tricky) (?:one|question)|too many|(?:sounds|looks|all) (?:good|great|fine)",
    r"^(?:thanks|thank|thx|cheers|sorry|hi|hello|hey|bye|goodbye|good (?:morning|night|evening))",
    r"^(?:(?:ok(?:ay)?|k|fine|good|great|cool|nice|perfect|right|alright|wow|huh|meh|ugh|hm+|lol|"
    r"ha(?:ha)+|um+|oh|oops|well|done|got it|anything|anywhere|any|both|all|some|same|other|more|"
    r"again|continue|here|there|nowhere|somewhere|something|guess|test|interesting|awesome|"
    r"no|nope|nah|yes|yeah|lots|stuff|things|nothing much|not much|not really)\W*)+$",
)
_REQUEST = (
    r"(?:(?:just|now|please|also|first) )?(?:tell|give|show|write|make|find|list|help|explain|"
    r"suggest|recommend|send|let'?s?|stop|forget|ignore|try|translate|summari[sz]e|create|fix|"
    r"change|check|remind|search|look|pick|choose|surprise|answer|ask|start|cancel|add|remove|"
    r"draft|generate|convert|calculate|compare|describe|rewrite|get|set|put|keep|plan|open|"
    r"book (?:me|an?|the|it)|do(?= )|don'?t|please|need|want)"
)
_QUESTION = r"(?:what|why|how|who|where|which|can|could|would|will|should|is|are|does|did|any)"
_SUBJECT = r"(?:i|im|ive|we|s?he|they|it|its|you|u|there|that|this)"
_NEW_CLAUSE = re.compile(
    rf"(?i)(?:^|[,;:]\s*|\s[–—-]+\s|\s(?=and |but |so |because |since |as |i\b))"
    rf"(?P<link>(?:and|but|so|because|since|as|though|although) )?"
    rf"(?=(?:{_SUBJECT}|{_QUESTION}|{_REQUEST}|my \w+(?: \w+)? (?:is|are|has|does))\b(?!-))"
)
_HAS_A_VERB = any_of(r"is|are|was|were|has|does|isn't|aren't|will|won't|you|your|u|it|instead")


@dataclass(frozen=True, slots=True)
class Answer:
    """In "Yes, often, at work, but I hate it", each part fills one field in turn."""

    verdict: Literal["yes", "no"] | None
    adverb: str
    fragment: str
    clause: str


def read_answer(message: str) -> Answer | None:
    opening = unadorned(message.lstrip()[:_OPENING_CHARS]).replace("’", "'")
    first, *later = split_sentences(opening[_end_of(_FILLER, opening) :]) or [""]
    # "Yes. Peanuts." is one answer, and "No. Only joking." is none.
    if later and (_YES.fullmatch(first.strip()) or _NO.fullmatch(first.strip())):
        first += later[0]
    said = " ".join(first.split())
    if holds_secret(said) or re.match(r"(?i)(?:yes|no|yeah|nope|sure)\W+(?:please|thank)", said):
        return None
    verdict, adverb, rest = _verdict(_TRAILER.sub("", said))
    joint = _NEW_CLAUSE.search(rest)
    fragment, clause = (rest[: joint.start()], rest[joint.start() :]) if joint else (rest, "")
    fragment, clause = fragment.strip(" ,;:–—-"), clause.strip(" ,;:–—-")
    if verdict and (_HAS_A_VERB.search(fragment) or len(fragment.split()) > _MOST_WORDS):
        fragment, clause = "", rest
    is_taken_back = verdict and re.search(r"(?i)\b(?:kidding|joking|jk|i wish)\b", clause)
    if is_taken_back or not (_is_fragment(fragment) if fragment else verdict):
        return None
    return Answer(verdict, adverb, _as_mid_sentence(fragment), clause)


def _end_of(pattern: re.Pattern[str], text: str) -> int:
    return match.end() if (match := pattern.match(text)) else 0


def _verdict(said: str) -> tuple[Literal["yes", "no"] | None, str, str]:
    yes, no = _end_of(_YES, said), _end_of(_NO, said)
    rest = said[yes or no :]
    if (yes and re.match(r"(?i)not?\b(?! \w)|nope|nah|and no", rest)) or (no and _YES.match(rest)):
        return None, "", ""  # "Yeah, no."
    if not (often := _ADVERB.match(rest)):
        return "yes" if yes else "no" if no else None, "", rest
    adverb = often["adverb"].lower().removeprefix("i ")
    denies = any(word in adverb for word in _DENYING)
    if no and not denies:
        return "no", "", rest
    return "no" if denies else "yes", adverb, rest[often.end() :]


def _is_fragment(text: str) -> bool:
    return (
        0 < len(words(text)) <= _MOST_WORDS
        and not re.search(r"[?<>{}\[\]`\"“”|=]|://", text)
        and not _NO_ANSWER.search(text)
        and not _HAS_A_VERB.search(text)
    )


def _as_mid_sentence(fragment: str) -> str:
    """Takes the capital off an ordinary word that had one only for coming first."""
    first, _, rest = fragment.partition(" ")
    word = first.strip(",").lower()
    is_ordinary = word in FUNCTION_WORDS - {"may", "will"} or (
        is_plain(word) and not rest[:1].isupper()
    )
    return fragment[0].lower() + fragment[1:] if first.istitle() and is_ordinary else fragment
