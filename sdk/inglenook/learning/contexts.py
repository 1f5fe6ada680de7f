"""The setting to which a statement is confined: "at work", "with friends", "when I travel"."""

import re

# Far more than one statement. Reading no further bounds the time.
_MAX_CHARS = 2000
_WEEKDAYS = "monday|tuesday|wednesday|thursday|friday"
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
        "weekday": f"week|weekday|workday|weeknight|{_WEEKDAYS}",
        "weekend": "weekend|saturday|sunday",
        "evening": "evening|night|bed|bedtime",
        "dinner": "dinner|supper",
        "autumn": "autumn|fall",
        "personal": "personal|private|hobby|side|free|spare",
    }.items()
}
_ONE_DAY = re.compile(rf"(?:{_WEEKDAYS}|saturday|sunday)s?")
_FILLER = re.compile(
    r"at|in|on|for|with|during|when(?:ever)?|while|if|over|around|among|by|to|of|the|an?|my|our|"
    r"i|we|i'm|we're|it|it's|am|are|is|go|going|get|do|doing|comes|time|and|or|out|from"
)
_OPPOSITE = re.compile(r"not|\w+n't|outside|off|away")

_OCCASION = (
    r"(?:meeting|review|e-?mail|message|report|presentation|document|essay|project|interview|"
    r"recipe|trip|flight|journey|commute|workout|call|chat|script|test|exam|lesson|date|"
    r"setting|context|situation|question|topic|task|occasion)s|parties|writing|coding|code|"
    r"programming|cooking|baking|travel|work|analysis|research|homework|development"
)
_TIMES = rf"(?:week(?:day|end|night)|workday|{_WEEKDAYS}|saturday|sunday|morning|afternoon|evening|night)s"
_MODIFIERS = r"(?:(?!(?:an?|the|this|that|to|and|or|of|in|on|for|with|at|i)\b)[\w'-]+ ){0,2}"
_SETTING = re.compile(
    r"\b(?:"
    r"(?P<clause>(?:when(?:ever)?|while) (?:(?:i|we|it|you)\b|\w+ing\b|(?:at|on|in|abroad)\b)"
    r"(?:(?! (?:i|we|please|but|because|so|and i)\b)[^,;:.!?()]){0,60}(?![\w']))|"
    rf"(?:for|in|on|during|at) (?:my |our )?{_MODIFIERS}(?:{_OCCASION}|{_TIMES})|"
    r"(?:at|outside(?: of)?|after|before) (?:work|home|school|college|uni(?:versity)?)|"
    r"(?:at|in) the (?:office|workplace|gym|car)|on the (?:job|road)|in (?:class|bed|public|private)|"
    r"(?:at|on|over|during) the week(?:end)?s?|in the (?:morning|afternoon|evening)s?|at night|"
    r"(?:in|during) (?:the )?(?:spring|summer|autumn|fall|winter)|during the day|before bed|"
    r"on (?:holiday|vacation|planes)|(?:for|at|with|after) (?:breakfast|lunch(?:time)?|dinner|supper)|"
    r"(?:at|in) restaurants|in my (?:free|spare) time|"
    r"(?P<company>(?:with|around|among) (?:my |the |close |our )?"
    r"(?:friends|mates|family|colleagues|co-?workers|clients|customers|strangers|kids|children))"
    r")(?![\w'-])",
    re.IGNORECASE,
)
# Put first, any phrase sets the scene: "In Python, I prefer tabs".
_FRONTED = re.compile(
    r"(?:(?:but|and|also|only),? )?"
    r"((?:at|in|on|for|with|during|around|when|whenever|while)(?: [\w'+#-]+){1,6}?)(?:,| (?=(?:i|we|please)\b))",
    re.IGNORECASE,
)
_NO_SCENE = re.compile(
    r"\d|\b(?:fact|general|example|instance|short|moment|now|present|least|first|last|next|past|"
    r"future|record|context$|reference|information|opinion|view|experience|case|end|hand|note|way|"
    r"honesty|truth|reality|addition|particular|principle|theory|practice|reasons?|sure|once|times|"
    r"me|that|this|what|years|months|weeks|ages|while$|course|whole|balance|heart|part|starters|"
    r"background|point|rate|luck|respect|thoughts?|hindsight|words|meantime|life|age|"
    r"january|february|march|april|may|june|july|august|september|october|november|december|"
    rf"{_WEEKDAYS}|saturday|sunday|was|were|had|did|went|got|(?<=\bi )\w+[^e\W]ed)\b(?<!^while)",
    re.IGNORECASE,
)
_SPEAKER_ONLY = re.compile(r"(?:when|whenever|while) (?:i|we|it|you)", re.IGNORECASE)
# After these the phrase is what the statement says, and not where it holds.
_COMPLETES = re.compile(
    r"(?:'m|'re|\b(?:am|is|are|was|were|be|been|being|(?:liv|work|stay|stud|teach|volunteer|"
    r"speciali[sz]|focus|rel|depend|look|believ|struggl|help|deal)(?:e|es|s|y|ies|ed|ied|ing|ying)?|"
    r"good|bad|great|interested|experience|degree|career|job|passion|talent|time|"
    r"(?:like|love|hate|enjoy|dislike|prefer)(?: it)?))(?: (?:\w+ly|not|still|now))? $",
    re.IGNORECASE,
)
_PASTIME = re.compile(r"\b(?:like|love|hate|enjoy|dislike)s? (?:\w+ing|to \w+)\b", re.IGNORECASE)
_ONE_EVENT = re.compile(
    r"\b(?:i|we) (?:was|were|met|went|had|got|\w+[^e\W]ed(?! to))\b", re.IGNORECASE
)


def context_in(text: str) -> str | None:
    """The user's own words for the setting, or None if the statement holds everywhere."""
    text = text[:_MAX_CHARS].strip()
    plain = text.replace("’", "'")
    fronted = _FRONTED.match(plain)
    if fronted and not _NO_SCENE.search(fronted[1]) and not _SPEAKER_ONLY.fullmatch(fronted[1]):
        return text[fronted.start(1) : fronted.end(1)]
    for setting in _SETTING.finditer(plain):
        before = plain[: setting.start()]
        if not (
            _COMPLETES.search(before[-40:])
            or _ONE_EVENT.search(before)
            or (setting["company"] and _PASTIME.search(before))
            or (setting["clause"] and _NO_SCENE.search(setting[0]))
        ):
            return text[setting.start() : setting.end()].rstrip()
    return None


def are_apart(one: str | None, other: str | None) -> bool:
    """Whether both name a setting, and neither setting is the other or a part of it."""
    first, second = _meaning(one or ""), _meaning(other or "")
    return not (first <= second or second <= first)


def _meaning(context: str) -> set[str]:
    lowered = context[:_MAX_CHARS].lower().replace("’", "'")
    lowered = re.sub(r"\bwork(?:ing)? out\b", "workout", lowered)
    words = re.findall(
        r"[\w'+#-]+", re.sub(r"\b(?:after|before) (?=work|school)", "outside ", lowered)
    )
    sign = "not " if any(map(_OPPOSITE.fullmatch, words)) else ""
    named = [word for word in words if not (_FILLER.fullmatch(word) or _OPPOSITE.fullmatch(word))]
    days = {word.removesuffix("s") for word in named if _ONE_DAY.fullmatch(word)}
    return {sign + name for name in {*map(_setting_of, named), *days}}


def _setting_of(word: str) -> str:
    names = (name for name, same in _SAME_SETTING.items() if same.fullmatch(word))
    stem = re.sub(r"(?<=\w{3})(?:ings?|es|s|e)$", "", word)
    return next(names, re.sub(r"(\w)\1$", r"\1", stem))
