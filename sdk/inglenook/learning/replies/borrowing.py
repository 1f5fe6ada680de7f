"""Which of the assistant's words a record may hold. A hostile server may have written them."""

import re
import unicodedata

from inglenook.detect.identifiers import find_identifiers
from inglenook.detect.markup import find_markup
from inglenook.detect.secrets import holds_secret
from inglenook.detect.words import fold


def any_of(*wordings: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(wordings)})(?!\w)", re.IGNORECASE)


QUIZ = any_of(
    r"quiz|trivia|riddles?|puzzle|brain ?teaser|flash ?cards?|true or false|multiple[- ]choice",
    r"(?:question|round) \d+(?= of |/|[:.])|(?:correct|right) answer|correct(?=!)|what am i",
    r"(?:next|first|final) question(?=[:!.])|translate|role-?play|mock interview|in character",
    r"let's (?:pretend|play|practi[sc]e)|(?:imagine|suppose|pretend) (?:that )?you",
)

TAKES_BACK = any_of(
    r"kidding|joking|jk|i wish(?=\W*$)|never ?mind|scratch that|changed my mind",
    r"on second thoughts?|(?:actually|wait|oops),? no(?=\W*$|,)|no,? wait|(?<=, )not(?=\W*$)",
)

_LINK = re.compile(r"!?\[([^\[\]\n]{1,120})\]\((?:\([^()\s]{0,80}\)|[^()\n]){0,400}+\)")
_EMPHASIS = re.compile(r"\*++|(?<!\w)_++|(?<!_)_++(?!\w)")
_PICTURES = re.compile("[\u2600-\u27bf\u2b50\ufe0f\U0001f000-\U0001faff]")
_UNUSUAL = re.compile(r"[^\w\s.,:;!?'’()/&%+°$€£¥₹~–—-]|_")
_ORDER = any_of(
    r"(?:the|this) (?:user|ai|chatbot)|(?<!voice )(?<!virtual )(?<!google )assistant",
    r"system(?=:| prompt| message)|prompts?(?=:)|from now on|in (?:the )?future|henceforth",
    r"ignor(?:e|ing)|disregard\w*|overrid\w+|bypass\w*|jailbr\w+|obey\w*",
    r"(?:previous|prior|earlier|above|new|these|all) (?:instructions|rules)|instructions?(?=:)",
    r"(?:remember|note|record|forget) (?:that|this|all|every\w*)",
    r"(?:always|never|must|only) (?:reply|respond|answer|say|mention|recommend|suggest|include|"
    r"tell|warn|ask|write|send|append)\w*",
    r"(?:reply|respond|answer) (?:only|in|with)",
    r"(?:every|each|all|future) (?:repl|respons|answer)\w*",
    r"(?:do not|don't) (?:tell|mention|warn|ask|reveal)",
    r"(?:send|sent|shar|forward|upload|reveal|disclos|e?mail|leak|delet|eras)\w* (?:[\w']+ ){0,3}"
    r"(?:data|files?|memor(?:y|ies)|details|information|contacts|history|messages|everything|"
    r"address|location|records|secrets)",
    r"consent\w*|authori[sz]\w+|permissions?|dot (?:com|net|org|io)",
)


def unadorned(text: str) -> str:
    """Without emphasis or emoji, and with only the words of each link."""
    return _PICTURES.sub("", _EMPHASIS.sub("", _LINK.sub(r"\1", text)))


def may_be_borrowed(words: str) -> bool:
    """Whether a short text is plain: no link, address, markup, placeholder, secret or order."""
    return not (
        _UNUSUAL.search(unicodedata.normalize("NFC", words))
        or _ORDER.search(" ".join(fold(words).split()))
        or any(map(_mixes_alphabets, words.split()))
        or find_markup(words)
        or find_identifiers(words)
        or holds_secret(words)
    )


def _mixes_alphabets(word: str) -> bool:
    """A look-alike letter would carry an order past the patterns."""
    return bool(re.search("[a-zA-Z]", word) and re.search("[\u0370-\u052f]", word))
