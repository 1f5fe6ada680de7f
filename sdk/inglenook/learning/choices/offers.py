"""The options that an assistant's turn offers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from inglenook.detect.sentences import split_sentences
from inglenook.learning.replies.borrowing import QUIZ, any_of, unadorned

_MAX_TURN_CHARS = 20_000
_MOST_OPTIONS = 20

_LABEL = (
    r"(?:(?i:option|choice|idea) #?(?P<named>\d\d?|[A-H])\b[.:)]?|\(?(?P<bare>\d\d?|[A-Ha-h])[.)])"
)
_LABELLED = (
    re.compile(rf"(?m)^ ?(?:#+ |[-•] )?{_LABEL}[ \t]+(?:[–—-] )?"),
    re.compile(rf"(?<!\S){_LABEL}[ \t]+(?:[–—-] )?"),
)
_UNLABELLED = (
    re.compile(r"(?m)^#{2,4} +"),
    re.compile(r"(?m)^[-•+–] +"),
    re.compile(r"(?m)^ {1,4}[-•+–] +"),
    re.compile(r"• +"),
    re.compile(r"(?m)^\|(?![ :]*--)(?![^\n]*\n\|[ :]*--) *"),  # a table's rows, less its head
    re.compile(r"(?m)^(?=[A-Z][^\n:.?]{1,40}(?::| [–—-]) \w)"),
)
_STAR = re.compile(r"(?m)^([ \t]*)\* ")
_LIST_ENDS = re.compile(r"\n(?=[^\s•-])|(?<=[.!?]) (?=Which|What|Would|Let me|Do |Any|Each|All )")
_OFFERING = re.compile(
    r"(?i)(?:(?:would|do) you (?:like|prefer|rather|fancy|want)(?: to)?|(?:how|what) about|fancy|"
    r"you (?:could|can|might)(?: try| go for| consider| like| enjoy)?|i(?:'d| would)? "
    r"(?:suggest|recommend)|(?:options|choices) (?:are|include)|(?:^|(?<=, ))(?:try|consider)|:)"
    r"(?: either)? "
)
_INVITES = any_of(
    r"options?|choices?|ideas?|suggest\w*|recommend\w*|picks?|choose|prefer|like|fancy|try|enjoy",
    r"consider|could|might|which|sounds?|appeals?|here(?: are|'s)|(?:how|what) about",
)
_OPENS_WITH_THE_LIST = re.compile(r"\s*+(?:[-•*#|]|\(?(?:1|[Aa])[.)])")
_ALTERNATIVES = re.compile(r",? or (?:maybe |perhaps )?|[,;] ")

_NOT_A_MATTER_OF_TASTE = any_of(
    # Things to do or to know, of which all hold
    r"(?:these|following|the|few|simple|\d) steps|step[ -](?:\d|by)|instructions|directions",
    r"side effects|signs|risks|facts|^(?:pack|bring|rate|check)|^to (?:\w+ ){1,5}\w+(?=:)",
    r"here's how|ingredients(?=:)|checklist|agenda|causes|reasons|symptoms|errors?|bugs?",
    # Wordings, code and the assistant's next move
    r"drafts?|rewrites?|rewordings?|phrasings?|wordings?|(?:subject|opening) lines?|headlines?",
    r"taglines?|slogans?|captions?|(?:title|name) (?:ideas|options|suggestions)|snippets?",
    r"(?:possible|some|few) (?:titles|names|replies|responses|fixes)|(?:two|three|few) versions",
    r"ways to (?:say|phrase|word|put|write|fix|implement)|(?:like|want) me to(?=:)",
    r"i (?:can|could)(?=:)",
)
# To name an aversion or a circumstance is not to like it.
_ASKS_FOR_NO_TASTE = re.compile(
    r"(?i)\b(?:allerg\w+|intoleran\w+|restrictions?|conditions?|dislike|hate|least|avoid|"
    r"bothers?|worr\w+|rule out|leave out|remove|drop|can't|cannot|don't|describes|appl(?:y|ies)|"
    r"(?:which|any)(?: \w+){0,3} (?:do you have|are you(?=\?)))\b[^.!?\n]{0,60}\?|"
    r"\b(?:to|should) avoid:"
)
_A_STEP = re.compile(r"(?i)(?:then|next|finally|after that|afterwards|preheat|click|day \d)\b")
_A_WORDING = re.compile(r"""(?i)["“'](?:[^"”\s]*+\s){4}[^"”\n]*["”']\W*+$|(?:hi|dear|hey) |.*`""")
_A_FACTUAL_QUESTION = re.compile(
    r"(?i)(?!.*\b(?:you|your|sounds?|appeals?|suits?|next|mood|shall|we)\b)"
    r"(?:\W*\d\W+)?(?:what|which|who|when|where|in which|how many) (?!about).{8,}\?\s*$"
)


def listed_options(turn: str) -> list[str]:
    """In order. Empty unless the turn holds one list, and that is of things to choose among."""
    text = _readable(turn)
    marks = _labels(text)
    for pattern in _UNLABELLED:
        if marks is not None and len(marks) < 2:
            marks = list(pattern.finditer(text))
    if not marks or not 2 <= len(marks) <= _MOST_OPTIONS:
        return []
    tail = text[marks[-1].end() :]
    spread = "\n" in text[marks[0].end() : marks[1].start()].strip()
    ending = re.search(r"\n\n(?=\S[^\n]*+\s*+\Z)", tail) if spread else _LIST_ENDS.search(tail)
    cut = ending.start() if ending else len(tail)
    options = [text[one.end() : following.start()] for one, following in pairwise(marks)]
    options = [
        re.sub(r"(?:[,;]|,? or|, and)$", "", each.strip()) for each in (*options, tail[:cut])
    ]
    return options if _is_offer(text[: marks[0].start()], options, tail[cut:]) else []


def options_in_prose(turn: str) -> list[str]:
    """As in "You could try A, B or C"."""
    text = _readable(turn)
    offers = [each.strip() for each in split_sentences(text)[-3:] if " or " in each]
    if len(offers) != 1 or re.search(r"(?i)\b(?:me to|shall i|should i)\b", offers[0]):
        return []
    leads = list(_OFFERING.finditer(offers[0].partition(" or ")[0]))
    if not leads and (offers[0].count(",") < 1 or re.search(r"\b(?:you|is|are|was)\b", offers[0])):
        return []
    start = leads[-1].end() if leads else 0
    options = _ALTERNATIVES.split(offers[0][start:].rstrip("?.! "))
    before, _, after = text.rpartition(offers[0])
    is_offer = len(options) <= _MOST_OPTIONS and _is_offer(
        before + offers[0][:start], options, after
    )
    return options if is_offer and not _NOT_A_MATTER_OF_TASTE.search(offers[0]) else []


def invites_a_pick(turn: str) -> bool:
    """Otherwise the list may only inform, and to name an item is to ask about it."""
    return bool(_OPENS_WITH_THE_LIST.match(turn) or _INVITES.search(turn))


def _readable(turn: str) -> str:
    if len(turn) > _MAX_TURN_CHARS or "```" in turn:
        return ""
    return unadorned(_STAR.sub(r"\1- ", turn.replace("\r", "").replace("’", "'")))


def _labels(text: str) -> list[re.Match[str]] | None:
    """Those that count up from 1 or A. None if lines count up twice, so that "2" is ambiguous."""
    for pattern in _LABELLED:
        run: list[re.Match[str]] = []
        for mark in pattern.finditer(text):
            label = (mark["named"] or mark["bare"]).lower()
            place = int(label) - 1 if label.isdecimal() else ord(label) - ord("a")
            if place == len(run):
                run.append(mark)
            elif place == 0 and len(run) > 1 and pattern is _LABELLED[0]:
                return None
        if len(run) > 1:
            return run
    return []


def _is_offer(before: str, options: Sequence[str], after: str) -> bool:
    lead = "".join(split_sentences(before)[-2:])
    around = f"{lead} {after}"
    titles = [each.partition("\n")[0][:300] for each in options]
    return not (
        QUIZ.search(f"{before} {after}")
        or _NOT_A_MATTER_OF_TASTE.search(lead)
        or _ASKS_FOR_NO_TASTE.search(around)
        or _A_FACTUAL_QUESTION.match(lead.strip().rpartition("\n")[2][-300:])
        or any(map(_A_STEP.match, titles))
        or sum(bool(_A_WORDING.match(each)) or each.endswith("?") for each in titles) * 2
        >= len(titles)
    )
