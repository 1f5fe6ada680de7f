"""A request or a remembered sentence, read once for all that it could supply."""

import re
from datetime import datetime
from functools import cached_property
from itertools import chain

from inglenook.actions.arguments import mentions
from inglenook.actions.arguments.fields import Role
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.moments import moments_in
from inglenook.actions.arguments.numbers import numbers_in
from inglenook.detect.words import WORD
from inglenook.recall.keywords import stems

_REACH_CHARS = 60
_FILLER = r"(?:(?:the|a|an|my|our|on|at|in|about|around|of|is|for) )*[$£€¥₹#\"'“]?\Z"
_CUES: dict[Role, str] = {
    "max": r"under|below|up to|at most|less than|max(?:imum)?|budget|within|cheaper than|"
    r"(?:no|not|never|n't)(?: \w+){0,2} (?:more|longer|higher|over)(?: than)?|limit",
    "min": r"at least|over|above|more than|min(?:imum)?|from|between",
    "from": r"from|out of|leav\w+|depart\w*|start\w*|since|between|after|"
    r"pick\w*(?: \w+)?[ -]?up|check\w*[ -]?in|(?:i'm|i am|we're) (?:in|at)",
    "to": r"to|into|until|till|through|back|return\w*|arriv\w+|before|ending|reach|visit\w*|"
    r"drop\w*(?: \w+)?[ -]?off|check\w*[ -]?out|between \S+(?: \S+){0,2} and",
}
_LEADS = {role: re.compile(rf"(?i)\b(?:{cues}),? {_FILLER}") for role, cues in _CUES.items()}
_TRAILS: dict[Role, re.Pattern[str]] = {
    "max": re.compile(r"(?i)(?: \w+)? (?:or (?:less|fewer|under)|max|tops|at most)\b"),
    "min": re.compile(r"(?i)\+|(?: \w+)? (?:or (?:more|above|higher|better)|and up|minimum)\b"),
    "from": re.compile(r"(?i) ?(?:-|–|->|→|to |until |into )"),
}
_CLAUSE_END = re.compile(r"(?i)[,;!?]|\.(?: |\Z)|\b(?:but(?<!anything but)|though|please|just)\b")
_NEGATION = re.compile(
    r"(?i)\b(?:no|not|non|never|without|except|excluding|anything but|instead of|rather than|"
    r"avoid\w*|skip|hold the|hates?|dislikes?|cannot|dont|disable|stop|allergic|neither|nor|"
    r"used to|"
    r"(?:turn|switch) off|leave out|opt out|unsubscribe|nothing)\b|n't\b"
)
_NEGATION_ENDS = re.compile(r"(?i)\b(?:and|with|so|in|on|at|from|only)\b")
_NEGATED_AFTER = re.compile(
    r"(?i)(?:[ -]\w+)?(?: (?:is|turned|switched|set to))? (?:off|disabled|false|not needed)\b|"
    r"[ -]free\b|: ?(?:no|false)\b|(?: \w+)? (?:gives? me|makes? me|(?:is|are)(?:n't| not))\b"
)
_NEGATION_WORDS = 5
_PASSED_OVER = re.compile(
    r"(?i)(?:\bprefer\w* (?!to ).+ (?:to|over)|\bthan|\b(?:switched|"
    r"changed)(?: away)? from) (?:an? |the )?\Z"
)
_WANTS_A_PLACE = re.compile(
    "address|street|locat|place|venue|pick|drop|origin|dest|from|start|where"
)


class Passage:
    def __init__(self, text: str, now: datetime, setting: str) -> None:
        self.original = text
        self.text = text.replace("’", "'").replace("‘", "'")
        self.now = now
        self.setting = setting.lower()

    @cached_property
    def quotes(self) -> list[Mention]:
        return mentions.quoted(self.text)

    @cached_property
    def standard_names(self) -> list[Mention]:
        return mentions.standard_names(self.text)

    @cached_property
    def typed(self) -> list[Mention]:
        """Those with a shape. A bare hour may be a number as well, so only these overlap."""
        moments = list(moments_in(self.text, self.now, self.setting))
        sure = [each for each in moments if each.sort not in ("hour", "soon")]
        stamps = [each for each in sure if each.sort == "datetime"]
        shaped = list(mentions.shaped(self.text))
        if self.setting and not _WANTS_A_PLACE.search(self.setting):
            shaped = [each for each in shaped if each.sort != "address"]
        is_a_day = {each[:2] for each in sure}  # "June 30" has the shape of a street and its number
        shaped = [each for each in shaped if each[:2] not in is_a_day]
        firm = mentions.apart(chain(stamps, shaped, sure))
        loose = [each for each in moments if each not in sure and not each.overlaps(firm)]
        numbers = list(numbers_in(self.text))
        measured = [each for each in numbers if each.measure]
        return [*mentions.apart(chain(firm, measured, mentions.codes(self.text), numbers)), *loose]

    @cached_property
    def words(self) -> list[tuple[Mention, str]]:
        """Each with its stem, which is empty for a function word."""
        return [(Mention(*it.span(), "word"), stem(it[0])) for it in WORD.finditer(self.text)]

    @cached_property
    def stems(self) -> set[str]:
        return {each for _, each in self.words if each}

    def said(self, mention: Mention) -> str:
        return self.original[mention.start : mention.end]

    def before(self, mention: Mention) -> str:
        return self.text[max(0, mention.start - _REACH_CHARS) : mention.start]

    def after(self, mention: Mention) -> str:
        return self.text[mention.end : mention.end + _REACH_CHARS]

    def stems_before(self, mention: Mention, count: int) -> list[str]:
        """Of the nearest words in its clause, the nearest first."""
        nearest = WORD.findall(_CLAUSE_END.split(self.before(mention))[-1])[::-1]
        return list(map(stem, nearest[:count]))

    def stems_after(self, mention: Mention, count: int) -> list[str]:
        return list(map(stem, WORD.findall(_CLAUSE_END.split(self.after(mention))[0])[:count]))

    def roles(self, mention: Mention) -> set[Role]:
        before, after = self.before(mention), self.after(mention)
        found = {role for role, lead in _LEADS.items() if lead.search(before)}
        if "max" in found:
            found.discard("min")
        if before.endswith(("-", "–", "→ ", "-> ")):
            found.add("to")
        if not found:
            found = {role for role, trail in _TRAILS.items() if trail.match(after)}
        if mention.sort in ("language", "currency", "option") and before.endswith(" in "):
            found = (
                {"to"} if re.search("translat|target|convert|to currency", self.setting) else found
            )
        if mention.sort == "number":
            bounds: dict[Role, Role] = {"from": "min", "to": "max"}
            found |= {bounds[role] for role in found if role in bounds and len(found) == 1}
        return found

    def is_negated(self, mention: Mention) -> bool:
        clause = _CLAUSE_END.split(self.before(mention))[-1] + self.said(mention)
        if mention.sort != "number" and _PASSED_OVER.search(self.before(mention)):
            return True
        reach = len(clause) - (mention.end - mention.start)
        for cue in reversed([it for it in _NEGATION.finditer(clause) if it.end() <= reach]):
            between = clause[cue.end() : reach]
            is_verb = cue[0].lower() in ("n't", "never", "not", "cannot", "dont")
            ended = _NEGATION_ENDS.search(between)
            if len(between.split()) <= _NEGATION_WORDS and (
                not ended or (is_verb and ended[0] != "and")
            ):
                return True
        return bool(_NEGATED_AFTER.match(self.after(mention)))


def stem(word: str) -> str:
    return next(iter(stems(word)), "")
