"""Finding the phrase that confines a statement to a setting."""

import re

from inglenook.detect.dates.lookalikes import PAST
from inglenook.learning.contexts.comparing import WEEKDAYS

# Far more than one statement. Reading no further bounds the time.
_MAX_CHARS = 2000
_REACH = 80
_OCCASION = (
    r"(?:meeting|review|e-?mail|message|report|presentation|document|essay|project|interview|"
    r"recipe|trip|flight|journey|commute|workout|call|chat|script|test|exam|lesson|date|"
    r"setting|context|situation|question|topic|task|occasion)s|parties|writing|coding|code|"
    r"programming|cooking|baking|travel|work|analysis|research|homework|development"
)
_TIMES = (
    rf"(?:week(?:day|end|night)|workday|{WEEKDAYS}|saturday|sunday|morning|afternoon|evening|"
    r"night)s"
)
_MODIFIERS = r"(?:(?!(?:an?|the|this|that|to|and|or|of|in|on|for|with|at|i|much)\b)[\w'-]+ ){0,2}"
_OCCUPIED = r"(?:\w+ing|at|on|in|abroad|away)\b"
# "While I am relaxed" draws a contrast, and "while I am driving" names a time.
_WHEN = (
    rf"(?:when(?:ever)? (?:(?:i|we|it|you)\b|{_OCCUPIED})|"
    rf"while (?:(?:i am|i'm|we are|we're) )?{_OCCUPIED})"
)
_SETTING = re.compile(
    r"\b(?:"
    rf"(?P<clause>{_WHEN}"
    r"(?:(?! (?:i|we|please|but|because|so|and i)\b| -)[^,;:.!?()–—]){0,60}(?![\w']))|"
    rf"(?:for|in|on|during|at) (?:my |our )?{_MODIFIERS}(?:(?P<occasion>{_OCCASION})|{_TIMES})|"
    r"(?:at|outside(?: of)?|after|before) (?:work|home|school|college|uni(?:versity)?)|"
    r"(?:at|in) the (?:office|workplace|gym|car)|on the (?:job|road)|"
    r"in (?:class|bed|public|private)|"
    r"(?:at|on|over|during) the week(?:end)?s?|in the (?:morning|afternoon|evening)s?|at night|"
    r"(?:in|during) (?:the )?(?:spring|summer|autumn|fall|winter)|during the day|before bed|"
    r"on (?:holiday|vacation|planes)|"
    r"(?:for|at|with|after) (?:breakfast|lunch(?:time)?|dinner|supper)|"
    r"(?:at|in) restaurants|in my (?:free|spare) time|"
    r"(?P<company>(?:with|around|among) (?:my |the |close |our )?"
    r"(?:friends|mates|family|colleagues|co-?workers|clients|customers|strangers|kids|children))"
    r")(?![\w'-])",
    re.IGNORECASE,
)
# Put first, any phrase sets the scene: "In Python, I prefer tabs".
_FRONTED = re.compile(
    r"(?:(?:but|and|also|only),? )?"
    r"((?:at|in|on|for|with|during|around)(?: [\w'+#-]+){1,6}?)(?:,| (?=(?:i|we|please)\b))",
    re.IGNORECASE,
)
_NO_SCENE = re.compile(
    r"\d|\b(?:fact|general|example|instance|short|moment|now|present|least|first|last|next|past|"
    r"future|record|context|reference|information|opinion|view|experience|case|end|hand|note|way|"
    r"side|honesty|truth|reality|addition|particular|principle|theory|practice|reasons?|sure|once|"
    r"times|me|that|this|what|years|months|weeks|ages|a while|course|whole|balance|heart|part|"
    r"starters|background|point|rate|luck|respect|thoughts?|hindsight|words|meantime|life|age|"
    r"january|february|march|april|may|june|july|august|september|october|november|december|"
    rf"{WEEKDAYS}|saturday|sunday)\b",
    re.IGNORECASE,
)
# After these the phrase is what the statement says, and not where it holds.
_COMPLETES = re.compile(
    r"(?:'m|'re|\b(?:am|is|are|was|were|be|been|being|(?:liv|work|stay|stud|teach|volunteer|"
    r"speciali[sz]|focus|rel|depend|look|believ|struggl|help|deal)(?:e|es|s|y|ies|ed|ied|ing|ying)?|"
    r"good|bad|great|interested|experience|degree|phd|career|job|passion|talent|time|"
    r"(?:like|love|hate|enjoy|dislike|prefer)(?: it)?))(?: (?:\w+ly|not|still|now))? $",
    re.IGNORECASE,
)
_PASTIME = re.compile(r"\b(?:like|love|hate|enjoy|dislike)s? (?:\w+ing|to \w+)\b")
_POSSESSES = re.compile(r"\b(?:have|has|got|own|feel)\b")
_EMPLOYED = re.compile(r"\bwork(?:s|ing)? (?:as|at|for|in)\b|\b(?:i'm|i am) an? ")
# "With friends" after an activity is part of the activity.
_ACTIVITY = re.compile(r"\b(?:\w{2,}ing|to \w+(?: \w+){0,2}|i \w+|out) $")
_COMING = re.compile(r"'ll\b|\b(?:will|gonna|going to|can't wait|i(?:'m| am) \w+ing)\b")
_ONE_DAY_SOON = re.compile(r"\bi(?:'m| am)? (?:grow up|retire|graduate|die|older|get back|can$)")


def context_in(text: str) -> str | None:
    """The user's own words for the setting, or None if the statement holds everywhere."""
    text = text[:_MAX_CHARS].strip()
    plain = text.replace("’", "'")
    fronted = _FRONTED.match(plain)
    if fronted and not _NO_SCENE.search(fronted[1]) and not _is_one_event(plain[fronted.end() :]):
        return text[fronted.start(1) : fronted.end(1)]
    for setting in _SETTING.finditer(plain):
        if _confines(setting, plain[max(0, setting.start() - _REACH) : setting.start()].lower()):
            return text[setting.start() : setting.end()].rstrip()
    return None


def _confines(setting: re.Match[str], before: str) -> bool:
    if _COMPLETES.search(before) or _is_one_event(before):
        return False
    phrase = setting[0].lower()
    if setting["clause"]:
        return not (PAST.search(phrase) or _ONE_DAY_SOON.search(phrase))
    if setting["company"]:
        return not (_ACTIVITY.search(before) or _PASTIME.search(before))
    if setting["occasion"]:
        is_of_a_pastime = before.endswith("ing ") and _PASTIME.search(before)
        return not (is_of_a_pastime or _EMPLOYED.search(before))
    return phrase != "at home" or not _POSSESSES.search(before)


def _is_one_event(words: str) -> bool:
    return bool(PAST.search(words.lower()) or _COMING.search(words.lower()))
