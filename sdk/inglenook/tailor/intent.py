"""What kind of reply a message asks for. It reads the message alone, never the memory."""

import re
from enum import Enum, auto

from inglenook.detect.words import fold

_OPENING = r"(?:^|[.!?\n] ?)(?:(?:please|can you|could you|would you|help me|now|and|ok),? ){0,3}"
_DOCUMENT = (
    "e-?mail|letter|note|message|reply|text|post|tweet|essay|story|poem|song|speech|toast|review|"
    "complaint|invitation|card|bio|cv|resume|report|summary|script|function|program|code|query"
)
_COMPOSITION = re.compile(
    rf"{_OPENING}(?:(?:translate|proofread|rewrite|reword|rephrase|summari[sz]e|debug|refactor|"
    r"reply to|write to)\b|"
    rf"(?:write|draft|compose|edit|fix)\b[^.!?\n]{{0,50}}?\b(?:{_DOCUMENT})s?\b)"
)
_EXPLANATION = re.compile(
    rf"{_OPENING}(?:explain|define|describe|why|who (?:is|was|were|\w+ed)|when (?:is|was|did)|"
    r"how (?:does|did|is|are|was|were|many|do(?! (?:i|we|you)\b))|tell me about|"
    r"what(?:'s| is| are| was| were| does| causes| happen\w+))\b"
)
_SEEKS_ADVICE = re.compile(
    r"\b(?:best|good|better|great|top|some|ways?|should|could i|can i|recommend\w*|suggest\w*|"
    r"advice|ideas?|tips?|options?|must|worth|for me|popular|ideal|choices)\b|"
    r"\bwhat(?:'s| is) (?:an?(?: [\w-]+){3}|(?:out )?there)|\b(?:i|we)\b"
)
_FOR_ONESELF = re.compile(
    r"\b(?:(?:should|shall|can|could) (?:i|we)|recommend\w*|suits? (?:me|us)|pick|choose|"
    r"suggest(?! (?:\w+ )?(?:edits|changes|fixes))|ideas|best|(?:good|safe|right) for (?:me|us))\b"
)
_REWORKS = re.compile(
    r"\b(?:(?:make|keep|put|turn|do) (?:it|this|that|them)|shorte[nr]|longer|simpl(?:er|ify)|"
    r"(?:more|less) \w+\W*$|again|fix|edit|correct|polish|tidy|typos?|grammar|tone|wording)"
)
_ABOUT_DATA = re.compile(r"(?i)json|config|\b(?:schema|payload|manifest|array|dict\w*|api)\b")
_HOW_TO = re.compile(r"(?i)how (?:do (?:i|we|you)|to) ((?:[\w'-]+ ){1,5}[\w'-]+)[?.]?")


class Intent(Enum):
    ADVICE = auto()  # the reply proposes things to the user, so preferences apply
    EXPLANATION = auto()  # it states what is so, which no preference may change
    COMPOSITION = auto()  # it is a text that the user ordered


def read_intent(message: str) -> Intent:
    folded = fold(message)
    if _COMPOSITION.search(folded):
        return Intent.COMPOSITION
    if _EXPLANATION.search(folded) and not _SEEKS_ADVICE.search(folded):
        return Intent.EXPLANATION
    return Intent.ADVICE


def chooses_from_material(message: str) -> bool:
    """As with a menu. Otherwise the reply is the material worked over, which no taste may cut."""
    return bool(_FOR_ONESELF.search(fold(message)))


def reworks_a_text(message: str) -> bool:
    return bool(_REWORKS.search(fold(message)))


def named_task(message: str) -> str | None:
    """A short "how do I …?" as the advice that it presupposes, which the critic can judge."""
    asked = _HOW_TO.fullmatch(message.strip())
    return f"{asked[1][0].upper()}{asked[1][1:]}." if asked else None


def wants_json(*texts: str | None) -> bool:
    return any(_ABOUT_DATA.search(text) for text in texts if text)
