"""The opening of a message, where it is a yes, a no or a fragment."""

import re
from dataclasses import dataclass, replace

from inglenook.detect.secrets import holds_secret
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import words
from inglenook.learning.replies.borrowing import TAKES_BACK, any_of, unadorned
from inglenook.learning.replies.fragments import FEELING, as_mid_sentence
from inglenook.learning.replies.verdicts import Verdict, is_only_a_verdict, split_verdict
from inglenook.recall.keywords import stems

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
_NO_ANSWER = any_of(
    r"not (?:sure|certain|now|telling|saying|important|relevant|today)|unsure|dunno|idk|maybe",
    r"no (?:idea|clue|comment|problem|worries|need|preference|matter|rush)|perhaps|depends",
    r"(?:do|does)n'?t (?:know|care|matter|mind|remember|understand)|(?:can'?t|to) (?:say|remember)",
    r"(?:rather|prefer) not|never ?mind|nvm|whatever|wherever|whenever|whichever|either|neither",
    r"skip|pass(?=$)|next(?=$| question)|later|private|secret|classified|your business",
    r"as if|nice try|yeah right|got(?:ta| to) go|n/a",
    r"^(?:nothing|none|not|zero|nil|negative)\b(?!.* (?:just|only|except) ).*|eat (?:every|any)\w+",
    r"same as|as (?:before|above)|(?:good|great) question",
    r"(?:hold|hang|go|carry|moving|move) on|go ahead|one (?:sec|second|moment|minute)|brb|wait",
    r"(?:hard|tough|tricky) (?:one|question)|too many|(?:sounds|looks|all) (?:good|great|fine)",
    r"^(?:thanks|thank|thx|cheers|sorry|hi|hello|hey|bye|goodbye|good (?:morning|night|evening))",
    r"^(?:(?:ok(?:ay)?|k|fine|good|great|cool|nice|perfect|right|alright|wow|huh|meh|ugh|hm+|lol|"
    r"ha(?:ha)+|um+|oh|oops|well|done|got it|anything|anywhere|any|both|all|some|same|other|more|"
    r"again|continue|here|there|nowhere|somewhere|something|guess|test|interesting|awesome|"
    r"no|nope|nah|yes|yeah|lots|stuff|things|nothing much|not much|not really)\b\W*+)+$",
)
# The words of a search or of a new subject, typed in place of an answer.
_MOVES_ON = any_of(
    r"recipes?|ideas|tips|reviews|suggestions|recommendations|directions|prices|forecast|near me",
    r"^(?:weather|news|top \w+|best|back to|anyway|something)",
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
_ANSWERS_AN_OFFER = re.compile(
    r"(?i)(?:yes|no|yeah|nope|sure)\W+(?:please|thank|i (?:know|see|understand|get it)\b)"
)
_HAS_A_VERB = any_of(r"is|are|was|were|has|does|isn't|aren't|will|won't|you|your|u|it|instead")


@dataclass(frozen=True, slots=True)
class Answer:
    """In "Yes, often, at work, but I hate it", each part fills one field in turn."""

    verdict: Verdict | None
    adverb: str
    fragment: str
    clause: str

    def to(self, question: str) -> "Answer":
        """To "Any allergies?", "no allergies" is a no, although "no nuts" is a yes."""
        denied = set(stems(self.fragment)) - {"known"}
        is_a_no = self.fragment.startswith("no ") and denied and denied <= set(stems(question))
        return replace(self, verdict="no", fragment="") if is_a_no else self


def read_answer(message: str) -> Answer | None:
    opening = unadorned(message.lstrip()[:_OPENING_CHARS]).replace("’", "'")
    first, *later = split_sentences(_FILLER.sub("", opening, count=1)) or [""]
    # "Yes. Peanuts." is one answer.
    if later and is_only_a_verdict(first.strip()):
        first += later[0]
    said = " ".join(first.split())
    if TAKES_BACK.search(opening) or _ANSWERS_AN_OFFER.match(said) or holds_secret(said):
        return None
    verdict, adverb, rest = split_verdict(_TRAILER.sub("", said))
    joint = _NEW_CLAUSE.search(rest)
    fragment, clause = (rest[: joint.start()], rest[joint.start() :]) if joint else (rest, "")
    fragment, clause = fragment.strip(" ,;:–—-"), clause.strip(" ,;:–—-")
    if FEELING.fullmatch(fragment):
        return None if clause else Answer(None, "", fragment.lower(), "")
    if verdict and (_HAS_A_VERB.search(fragment) or len(fragment.split()) > _MOST_WORDS):
        fragment, clause = "", rest
    if not (_is_fragment(fragment) if fragment else verdict):
        return None
    return Answer(verdict, adverb, as_mid_sentence(fragment), clause)


def _is_fragment(text: str) -> bool:
    return (
        0 < len(words(text)) <= _MOST_WORDS
        and not re.search(r"[?<>{}\[\]`\"“”|=]|://", text)
        and not _NO_ANSWER.search(text)
        and not _MOVES_ON.search(text)
        and not _HAS_A_VERB.search(text)
    )
