"""The wordings with which a clause begins, and with which it is joined to the one before."""

import re

from inglenook.detect.sensitive.grammar import AUXILIARY, RELATIVE, WRITER

_COMMAND = (
    r"(?:please|pls|give|tell|show|find|suggest|recommend|list|explain|describe|write|draft|make|"
    r"create|build|plan|help|compare|translate|summari[sz]e|rewrite|fix|check|design|generate|"
    r"teach|send me|share|cheer|convert|estimate|review|organi[sz]e|brainstorm|quiz|test|brief|"
    r"walk|talk|remind|name|put together|calculate|provide|proofread|edit|"
    r"pick|choose|advise|outline|let's)"
)
_QUESTION_WORD = r"(?:what|which|where|when|why|how|who)"
_QUESTION = (
    rf"(?:(?:what|where|how|who|when)'?s|how (?:to|about|much|many)|what about|"
    rf"{_QUESTION_WORD} (?:(?!{WRITER}\b)[\w-]+ ){{0,4}}?{AUXILIARY}|"
    rf"{AUXILIARY} (?:i|we|you|u|it|there)|any (?:\w+ ){{0,2}}(?:tips|ideas|advice|suggestions))\b"
)
_WISH = (
    r"(?:need|needs|want|wants|wanna|(?:would|d) (?:like|love)|(?:look|search)ing for|wondering|"
    r"(?:trying|hoping|looking|planning) to(?! conceive| get pregnant)|after an?|seeking an?)\b"
)
_UNDER_WAY = (
    r"(?:looking|trying to(?! conceive| get)|planning|travell?ing|visiting|moving|living in|"
    r"new to|going to an?|heading|flying|staying)\b"
)
_REASON = (
    r"(?:because(?! of)|'?cause|cuz|since|as|given(?: that)?|now that|seeing (?:as|that)|although|"
    r"(?:even )?though|(?:even )?if|when|while|whilst|considering(?: that)?|"
    r"(?:(?:bear|keep)(?:ing)? in mind|taking into account)(?: that)?)"
)
_OF_MYSELF = r"(?:i'?m|i am|i'?ve|i have|i take)\b"
_SUBJECT = rf"(?:{WRITER}|my|our|s?he|they)\b"
_PAUSE = r"(?:[,;:] | [-–—]{1,2} |[–—]| ?\(|\)[,;:]? ?)"
# A clause cannot end with one of these, so no other begins after it without a comma.
_UNFINISHED = (
    "m re im am are is been was know that i we someone what which when where why how who "
    "can could should shall would will may might must do did t about of for to with at on from by"
)
_AFTER_AN_ENDING = "".join(rf"(?<!\b{word})" for word in _UNFINISHED.split())
JOINT = re.compile(
    rf"(?:{_PAUSE}| (?=(?:and|but|so)\b|{_REASON} {_SUBJECT}))"
    rf"(?:(?:and|but|so(?! (?:that|much|many|far|bad))|plus|also|then|especially) ){{0,2}}"
    rf"(?:{_REASON} (?={_SUBJECT})|(?<=: )[\"“])?"
    rf"|{_AFTER_AN_ENDING} (?={_QUESTION}|{_UNDER_WAY}|who |i(?:'m| am|'d)? {_WISH}|i'd like|"
    rf"{_OF_MYSELF}|"
    r"(?:please|suggest|recommend|give me|help me)\b)"
)
ASKS = re.compile(
    rf"(?:{_QUESTION}|{_COMMAND}\b(?! (?:\w+ )?[$£€]?\d+k)|(?:what|which|where|why|how|any)\b|"
    rf"(?!(?:am|was|do not|\w+n?'t)\b){AUXILIARY} )"
)
WISHES = re.compile(
    rf"(?:(?:{WRITER}|{RELATIVE})(?:'m|'re| am| are| was)?[ '])?(?:\w+ly |just |"
    rf"also )?{_WISH}(?! my)"
)
ASKS_TERSELY = re.compile(r"\b(?:please|pls|ideas|tips|suggestions|recommendations|advice)\W*\Z")
OWN_SUBJECT = re.compile(
    rf"{_SUBJECT}|(?:it|this|that|there|which|(?:next|last) \w+ (?:i|we|there))\b"
)
ASIDE = re.compile(
    r"(?:as an?|being|having|given|considering|despite|because of|due to|with|after)\b"
)
SHARED_SUBJECT = re.compile(
    rf"(?:who )?(?P<verb>(?:\w+ly |also |just |still |now |never |only )?(?:{_WISH}|"
    rf"(?P<ing>{_UNDER_WAY})|"
    r"(?:am|is|are|was|have|has|had|can(?:not|'?t)?|do(?:es)?n'?t|will|got|(?:love|like|enjoy|hate|"
    r"prefer|live|work|start|take|get|use|own|play|eat|avoid|keep|feel|run|travel)s?)\b))"
)
NAMED_SUBJECT = re.compile(rf"(?:{RELATIVE}|{WRITER}|s?he|they)\b")
FILLER = re.compile(
    r"(?:[\s\"“*•>-]|\d{1,2}[.)] |(?:hi|hey|hello|ok(?:ay)?|well|so|and|but|also|btw|fyi|"
    r"by the way|for context|unfortunately|honestly|ps|note)\b[,:!]? ){0,12}"
)
LEADING_REASON = re.compile(rf"{_REASON} (?={_SUBJECT})")
SUBORDINATE = re.compile(rf"\b{_REASON} \Z|\(\Z")
REPORTS = re.compile(
    r"\b(?:tell|told|say|said|know|think|explain|mention|admit|mean|sign|sure|prove|show|"
    r"stat|let|writ|"
    r"note|announc|hid|inform|email|text|remember|assum|whe)"
)
KIN_AT_THE_END = re.compile(rf"\b(?P<who>{RELATIVE})(?: \w+)?\Z")
QUESTION = re.compile(_QUESTION)
OF_MYSELF = re.compile(_OF_MYSELF)
CONTRAST = re.compile(r"\b(?:so|but)\b|[();:]")
