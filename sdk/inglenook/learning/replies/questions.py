"""Finding the one question that a reply answers, and cutting it down to its core."""

import re

from inglenook.detect.sentences import split_sentences
from inglenook.learning.replies.borrowing import QUIZ, any_of, unadorned

_CLOSING_CHARS = 2000
_MAX_QUESTION_CHARS = 300
# Further on, the turn has moved to something else that a reply may be meant for.
_MAX_CHARS_AFTER = 300

_NOT_ITS_OWN = re.compile(r'(?ms)```.*?(?:```|\Z)|^[ \t]*>[^\n]*|["“][^"“”\n]{0,300}\?["”]')
# An app that renders these may hide a question from the user.
_MAY_HIDE = re.compile(r"<[a-zA-Z!/?]|!\[|\]: ")
_WH = r"(?:what|which|where|when|who|how)"
_POLAR = r"(?:are|is|do|does|did|have|has|can|could|would|will|shall|should|may|want|any\w*|got)"
_OPENS = re.compile(rf"(?i)(?:{_WH}|{_POLAR})\b")
_SMALL_TALK = re.compile(
    r"(?i)^(?:\W*\d[.)] |\W+)?(?:(?:and|so|also|but|now|first|ok(?:ay)?|then|just),? )*"
    r"(?:(?:may|can|could) i ask,? |(?:can|could|would) you (?:please )?"
    r"(?:tell me|let me know|share|remind me(?: of)?) )?"
)
_BREAK = re.compile(r"[,:;] |\s?[–—]\s?| - ")
# Words before a question which show that it is only supposed or reported.
_NOT_ASKED = any_of(
    r"if (?!you don't mind|i may|so\b)\w+|in (?:the|this|your) (?:story|game)",
    r"(?<!i )(?<!me )(?<!to )ask|asks|asked|says|said|survey|questionnaire|example|sample",
)
_REPORTED = re.compile(r"(?:[a-z]+|[A-Z]\w+) (?:asked|said|whispered|wondered)\b")
_ASIDE = re.compile(
    r"(?i) ?\([^()]*\)|(?:,|\s?[–—]| -) ?(?:like|such as|for (?:example|instance)|e\.g|say|so|if|"
    r"by the way|roughly|then|and if so)\b.*| (?:such as|so (?:that )?i) .*|"
    r" (?:that )?(?:i|we) (?:should|need to|ought to) .*|"
    r" to (?:keep in mind|consider|be aware of|work around|know about)$|"
    r",? (?:at all|by any chance|by the way|exactly|these days|yourself)$"
)
_EXAMPLES = re.compile(r"(?i)\W*(?:for (?:example|instance)|e\.g|like|such as|if so)\b")
_TWO_IN_ONE = re.compile(rf"(?i)(?:,|\band|\bor) (?:{_WH}\b|{_POLAR} (?:you|your|there|it)\b)")
_COURTESY = re.compile(
    r"(?i)(?:(?:would|do) you (?:like|want) |want |shall i|should i|does (?:that|this)|"
    r"anything else|is there anything else|(?:how|what) (?:else )?can i|sounds? good|make sense)"
)
_TAKES_NO_VERDICT = re.compile(rf"(?i){_WH}\b(?! about| does (?:that|this|it) )")
_DICTATES = any_of(r"(?:say|reply|type|answer|respond|enter)(?: with)? \W?(?:yes|no|y|ok)")
_INVITES_A_YES = any_of(
    r"(?:let me know|tell me) (?:if you(?:'d| would)? need|whether)",
    r"if you(?:'d| would)? (?:like|want)|confirm",
)
_EMBEDDED = (
    (r"(?i)^(?:if|whether) you(?:'re| are) ", "are you "),
    (r"(?i)^(?:if|whether) you ", "do you "),
    (rf"(?i)^({_WH}(?: \w+)?) you(?:'re| are)\b", r"\1 are you"),
    (r"(?i)^(where|when|how often) you ", r"\1 do you "),
    (r"(?i)^(?:what )?(your .+?)(?: is| are)?$", r"what is \1"),
    (rf"(?i)^({_WH})'?s ", r"\1 is "),
    (r"(?i)^whereabouts ", "where "),
    (r"(?i)^(?:(?:are|is) there|got|have you got) (?=any )", ""),
    (r"(?i)^have you got ", "do you have "),
    (r"(?i)^any ", "do you have any "),
)


def question_in(turn: str, *, for_a_verdict: bool) -> str | None:
    """Without its question mark. None unless exactly one could have drawn such a reply."""
    own = _NOT_ITS_OWN.sub(" ", turn)
    text = unadorned(own[-_CLOSING_CHARS:]).replace("’", "'")
    if QUIZ.search(text) or _MAY_HIDE.search(own):
        return None
    asked, after = _questions(text)
    if len(after) > _MAX_CHARS_AFTER or _REPORTED.match(after):
        return None
    if for_a_verdict and (_DICTATES.search(text) or _INVITES_A_YES.search(after)):
        return None
    no_rival = _TAKES_NO_VERDICT if for_a_verdict else _COURTESY
    rivals = [each for each in asked if not no_rival.match(each)] or asked
    if len(rivals) != 1 or _TWO_IN_ONE.search(rivals[0]):
        return None
    return rivals[0] or None


def _questions(text: str) -> tuple[list[str], str]:
    """The core of each, and the text after the last."""
    asked: list[str] = []
    after = ""
    for sentence in split_sentences(text):
        bare = " ".join(sentence.split())
        if not bare.rstrip("!)").endswith("?"):
            after += sentence
        elif not (asked and _EXAMPLES.match(bare)):
            asked.append(_core(bare))
            after = ""
    return asked, after


def _core(sentence: str) -> str:
    if len(sentence) > _MAX_QUESTION_CHARS:
        return ""
    question = sentence.rstrip("?!) ") + ")" * (sentence.count("(") > 0)
    for start in (0, *(joint.end() for joint in _BREAK.finditer(question))):
        rest = question[start:]
        bare = _SMALL_TALK.sub("", rest, count=1)
        if _OPENS.match(bare) or re.search(r"(?i)\b(?:me|share|of|know|ask) $", rest[: -len(bare)]):
            if _NOT_ASKED.search(question[:start]):
                return ""
            question = bare
            break
    else:
        question = _SMALL_TALK.sub("", re.split(r": |[–—]| - ", question)[-1], count=1)
    question = _ASIDE.sub("", question).strip(" )")
    for wording, direct in _EMBEDDED:
        question = re.sub(wording, direct, question)
    return question
