"""Email addresses, written out or disguised."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.cues import preceded_by
from inglenook.detect.spans import Span
from inglenook.detect.words import FUNCTION_WORDS

_WRITTEN = re.compile(
    r"(?<![^\W_])[^\W_][\w.+'-]{0,63}(?:@|%40)(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}"
)
_FILE_NAME = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp|avif|ico|pdf|css|js|json|service)\Z")
_LOGIN_IN_A_LINK = re.compile(r"://[^\s/:@]{0,64}:(?!\d{2,5}[/?])\S{0,64}\Z")
_REPOSITORY = re.compile(r":[\w~./-]{1,200}\.git\b")

_SPELLED_DOT = r"(?:\s?[\[(]dot[\])]\s?|\sdot\s)"
_DOT = rf"(?:{_SPELLED_DOT}|\.)"
# A lookahead, so that a rejected "me at jo.smith" does not use up "jo.smith at example.org".
_DISGUISED = re.compile(
    rf"(?i)(?<!\w)(?=(?P<all>(?P<user>\w[\w.+-]{{0,40}}+(?:{_SPELLED_DOT}\w{{1,40}}+){{0,4}})"
    r"(?P<at>\s?[\[(]at[\])]\s?|\sat\s|\s?@\s?)"
    rf"(?P<host>[\w-]{{1,40}}+)(?P<rest>(?:{_DOT}[\w-]{{2,40}}+){{0,3}}"
    rf"{_DOT}(?P<top>[a-z]{{2,24}}))\b))"
)
_TOP_LEVEL = re.compile(r"(?i)com|org|net|edu|gov|info|biz|dev|app|[a-z]{2}")
_MAIL_HOST = re.compile(r"(?i)\w*mail|yahoo|outlook|live|icloud|aol|proton|gmx|msn|hey|comcast")
_MAIL_CUE = re.compile(r"(?i)\b(?:e-?mail|mail|address|write to|reach|contact|cc)\b[^.?!]*\Z")
_GOES_WITH_AT = re.compile(r"(?i)(?:look|work|shop)(?:s|ed|ing)?|account|available|online|log-?in")


def find_emails(text: str) -> Iterator[Span]:
    for match in _WRITTEN.finditer(text):
        if _FILE_NAME.search(match[0]) or preceded_by(_LOGIN_IN_A_LINK, match, 200):
            continue
        if not _is_remote(match[0], text, match.end()):
            yield Span(*match.span(), "EMAIL")
    for match in _DISGUISED.finditer(text):
        if _is_disguised_address(match):
            yield Span(*match.span("all"), "EMAIL")


def _is_remote(address: str, text: str, end: int) -> bool:
    return (address.startswith("git@") and text.startswith(":", end)) or bool(
        _REPOSITORY.match(text, end)
    )


def _is_disguised_address(match: re.Match[str]) -> bool:
    user, at, spelled = match["user"], match["at"], "dot" in match["rest"].lower()
    if at == "@":
        return spelled and not _WRITTEN.fullmatch(match["all"])
    if at.strip()[0] in "[(":
        return True
    if not _TOP_LEVEL.fullmatch(match["top"]) or match["host"].lower() in FUNCTION_WORDS:
        return False
    if "@" in at or spelled:
        return True
    # A plain "at" before a plain domain more often points to a website.
    if user.lower() in FUNCTION_WORDS or _GOES_WITH_AT.fullmatch(user):
        return False
    before = match.string[max(0, match.start() - 40) : match.start()]
    return bool(
        not user.isalpha() or _MAIL_HOST.fullmatch(match["host"]) or _MAIL_CUE.search(before)
    )
