"""Whether two phrases name the same setting."""

import re

WEEKDAYS = "monday|tuesday|wednesday|thursday|friday"
_SAME_SETTING = {
    name: re.compile(rf"(?:{words})s?")
    for name, words in {
        "work": r"work(?:ing|place)?|office|job|business|professional|colleague|co-?worker|desk",
        "home": "home|house",
        "school": r"school|class(?:es)?|college|uni(?:versity)?|campus|study(?:ing)?|studies",
        "friends": "friend|mate|pal|buddies",
        "family": "family|relative",
        "children": "kid|children",
        "alone": "alone|myself|own|solo",
        "travel": r"travel(?:l?ing)?|trip|holiday|vacation|abroad|road",
        "flight": r"fly(?:ing)?|flight|plane",
        "driving": r"drive|driving|car",
        "exercise": r"exercis(?:e|ing)|gym|workout|training",
        "code": r"cod(?:e|ing)|program(?:ming)?",
        "email": r"e-?mail(?:ing)?",
        "cooking": r"cook(?:ing)?|recipe|kitchen",
        "weekday": f"week|weekday|workday|weeknight|{WEEKDAYS}",
        "weekend": "weekend|saturday|sunday",
        "evening": "evening|night|bed|bedtime",
        "dinner": "dinner|supper",
        "autumn": "autumn|fall",
        "personal": "personal|private|hobby|side|free|spare",
    }.items()
}
_ONE_DAY = re.compile(rf"(?:{WEEKDAYS}|saturday|sunday)s?")
_FILLER = re.compile(
    r"at|in|on|for|with|during|when(?:ever)?|while|if|over|around|among|by|to|of|the|an?|my|our|"
    r"i|we|i'm|we're|it|it's|am|are|is|going|get|do|doing|comes|time|and|or|out|from"
)
_REWORDED = (
    (r"\bwork(?:ing)? out\b", "workout"),
    (r"\b(?:after|before) (?=work|school)", "outside "),
    (r"\b(?:i|we) go\b", ""),  # elsewhere, Go is a name
)
_OPPOSITE = re.compile(r"not|\w+n't|outside|off|away")


def are_apart(one: str | None, other: str | None) -> bool:
    """Whether both name a setting, and neither setting is the other or a part of it."""
    first, second = _meaning(one or ""), _meaning(other or "")
    return not (first <= second or second <= first)


def _meaning(context: str) -> set[str]:
    lowered = context.lower().replace("’", "'")
    for wording, plainer in _REWORDED:
        lowered = re.sub(wording, plainer, lowered)
    words = re.findall(r"[\w'+#-]+", lowered)
    sign = "not " if any(map(_OPPOSITE.fullmatch, words)) else ""
    named = [word for word in words if not (_FILLER.fullmatch(word) or _OPPOSITE.fullmatch(word))]
    days = {word.removesuffix("s") for word in named if _ONE_DAY.fullmatch(word)}
    return {sign + name for name in {*map(_setting_of, named), *days}}


def _setting_of(word: str) -> str:
    names = (name for name, same in _SAME_SETTING.items() if same.fullmatch(word))
    stem = re.sub(r"(?<=\w{3})(?:ings?|es|s|e)$", "", word)
    return next(names, re.sub(r"(\w)\1$", r"\1", stem))
