"""What one statement says of how its speaker wants things explained. It reads the words alone."""

import re
from typing import Literal

from inglenook.agent.persona import Depth, Role
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import fold
from inglenook.tailor.slots.terms import OCCUPATION
from inglenook.tailor.style.prose import any_of
from inglenook.tailor.style.reading import read_wishes
from inglenook.tailor.style.scope import applies, find_scope, stems

_MAX_CHARS = 600
_NOT = r"(?:not|never|no|\w+n'?t|cannot)"
_WANTS_PLAIN = any_of(
    r"eli5|like i'?m (?:five|5|a child|a beginner)|dumb (?:\w+ )?down",
    r"explain (?:\w+ ){0,3}simply|in (?:lay\w*'?s?|simple|plain|everyday) (?:terms|words|english)",
    r"(?:put|keep) (?:it|this|that|things|everything|(?:\w+ )?(?:answers?|explanations?|replies|"
    r"language)) (?:\w+ ){0,2}(?:simply|simple|non-?technical)",
    r"(?:explain(?: \w+){0,6} (?:to|for)|(?:it's|this is) for) (?:an?|my) "
    r"(?:child|kid|beginner|(?:[4-9]|1[0-2]|four|five|six|seven|eight|nine|ten).year.old)",
    r"(?:simple|basic|non-?technical|beginner\W\w+) (?:explanations?|answers?)",
    r"assume (?:that )?i know nothing|start from the basics",
)
_WANTS_TECHNICAL = any_of(
    r"(?:technical|rigorous|advanced|expert\W\w+|in-depth) "
    r"(?:details?|explanations?|answers?|depth|terms|version)",
    r"skip the basics|(?:be|get) (?:\w+ )?technical|assume (?:that )?i(?:'m an expert| know the)",
    r"(?:treat|talk to) me (?:as|like) an expert|explain (?:\w+ ){0,6}(?:in depth|rigorously)",
)
_REFUSES = re.compile(rf"\b(?:{_NOT}|hate|dislike|avoid|stop|spare me|without)\b[^,;.]*$")
_NEWCOMER = any_of(
    r"beginner|novice|newbie|newcomer|rookie|lay(?:man|woman|person)|non-?technical|new to",
    r"(?:just|only|recently) (?:\w+ )?(?:start(?:ed|ing)|beg[au]n|took up|got into)|my first",
    r"(?:starting|beginning|trying) to learn|(?:i'm|am) (?:still |just )?learning",
    r"know (?:\w+ )?(?:nothing|little)|(?:no|zero|little) (?:\w+ )?"
    r"(?:idea|clue|experience|background|training|knowledge|head for)",
    rf"{_NOT} (?:\w+ )?(?:know|understand|understood|get|grasp\w*|studied|learn(?:ed|t)|taken|"
    r"good (?:at|with)|familiar|technical|savvy|an expert|my (?:strong|forte|thing))",
    r"i(?:'ve| have) never \w+|(?:hopeless|terrible|bad|useless|awful|rubbish|poor) (?:at|with)",
    r"(?:want|hope|hoping|plan(?:ning)?|like) to (?:be|become) an?",
    r"clueless|unfamiliar|struggle (?:with|to)|over my head|(?:confus|baffl|intimidat)\w+",
)
_EXPERT = any_of(
    r"expert|specialist|speciali[sz]e|professional(?:ly)?|by (?:trade|training|profession)",
    r"for a living|ph\.?d|doctorate|master'?s|degree|majored|postdoc|qualified|certified|licensed",
    r"i(?:'ve| have)? (?:teach|taught|lecture|research|studied|trained|work(?:ed)? (?:as|in|on))",
    r"(?:do|did) research|i (?:run|own|manage) an? \w+|(?:at|for) work|my (?:job|career)",
    r"for (?:over |about |nearly )?(?:\d+|five|six|seven|eight|nine|ten|\w+teen|twelve|\w+ty|many) "
    r"years|(?:years|decades) of|for (?:\w+ )?decades?",
    r"know (?:a lot|a great deal|my way around)|experienced|advanced|proficient|well.versed",
)
_IS_A = re.compile(r"\bi(?:'m| am|'ve been| have been) an? ((?:[\w-]+ ?){1,4})")
_OF_A_FIELD = re.compile(r"\w{3,}(?:ist|ician)")
_ROLE_WORDS: dict[Role, str] = {
    "teacher": "teacher|tutor|professor",
    "coach": "coach|mentor|trainer",
    "colleague": "colleague|peer|equal",
}
_WANTS_ROLE = {
    role: any_of(rf"(?:act|be|talk|speak|treat)(?: \w+){{0,3}} (?:an?|my) (?:\w+ )?(?:{words})")
    for role, words in _ROLE_WORDS.items()
}
_ADDRESSED = re.compile(r"^(?:please )?(?:act|be|talk|speak|treat)\b|\byou\b")
_FIRST_PERSON = re.compile(r"(?i)(?:\w+, )?i\b")
_BELIEF = any_of(
    r"i (?:\w+ )?(?:believe|think|reckon|doubt|suspect|distrust|deny)|convinced|s[ck]eptic\w*",
    rf"{_NOT} (?:believe|think|trust|accept)|in my (?:opinion|view)|hoax|myth|denier",
)


def wished_depth(text: str, message: str) -> Depth | None:
    """A depth that is asked for outright, if the wish holds for this message."""
    folded, setting = fold(text[:_MAX_CHARS]), stems(fold(message))
    pairs: list[tuple[re.Pattern[str], Depth, Depth]] = [
        (_WANTS_PLAIN, "plain", "technical"),
        (_WANTS_TECHNICAL, "technical", "plain"),
    ]
    for pattern, wanted, otherwise in pairs:
        if found := pattern.search(folded):
            before, after = folded[: found.start()], folded[found.end() :]
            if applies(find_scope(f"{before} _ {after}"), setting):
                return otherwise if _REFUSES.search(before) else wanted
    for wish in read_wishes(text[:_MAX_CHARS]):
        if wish.aspect == "language" and applies(wish.scope, setting):
            return "plain" if wish.value == "plain" else "technical"
    return None


def wished_role(text: str) -> Role | None:
    folded = fold(text[:_MAX_CHARS])
    for role, pattern in _WANTS_ROLE.items() if _ADDRESSED.search(folded) else ():
        if (found := pattern.search(folded)) and not _REFUSES.search(folded[: found.start()]):
            return role
    return None


def level_in(text: str) -> Literal["plain", "technical"] | None:
    """The depth that would suit them in the field that the statement is about."""
    folded = fold(text[:_MAX_CHARS])
    if found := _NEWCOMER.search(folded):
        return None if _REFUSES.search(folded[: found.start()]) else "plain"
    described = (word for each in _IS_A.finditer(folded) for word in each[1].split())
    if any(OCCUPATION.search(word) or _OF_A_FIELD.fullmatch(word) for word in described):
        return "technical"
    found = _EXPERT.search(folded)
    return "technical" if found and not _REFUSES.search(folded[: found.start()]) else None


def said_of_themselves(message: str) -> list[str]:
    """Its sentences in the first person that ask nothing."""
    sentences = map(str.strip, split_sentences(message[:_MAX_CHARS]))
    return [each for each in sentences if _FIRST_PERSON.match(each) and not each.endswith("?")]


def is_a_belief(text: str) -> bool:
    return bool(_BELIEF.search(fold(text[:_MAX_CHARS])))
