"""User names: @handles, labelled ones, and those inside profile links, prompts and paths."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.cues import (
    LABEL_GAP,
    START,
    any_of,
    followed_by,
    preceded_by,
    span_of,
)
from inglenook.detect.spans import Span
from inglenook.detect.words import FUNCTION_WORDS

_NAME = r"\w(?:[\w.-]{0,62}\w)?"
# Names that many machines or sites share, and stand-ins for a name.
_NOBODY = re.compile(
    "(?i)"
    + any_of(
        r"""(?:your|my|some|test)?_(?:user_?(?:name)?|name)\d? me you root admin(?:istrator)? guest
        shared public default all_users ubuntu debian ec2-user pi runner node app git postgres
        www-data vagrant jovyan linuxbrew docker foo bar example none null true false str(?:ing)?
        index(?:\.\w+)? home about login log_in sign_up settings search explore help share watch
        profile(?:\.php)? id \d{1,6} i p reels? groups events pages features pricing topics"""
    )
)

_AT_NAME = re.compile(rf"(?<![\w@./\\=$%&+-])(?<!\w>)@(?=\w{{0,30}}[^\W\d_]){_NAME}(?:@{_NAME})?")
_DIRECTIVE = re.compile(
    "(?i)@"
    + any_of(
        r"""media import font-face (?:-\w+-)?keyframes charset supports layer container page apply
        tailwind mixin include extend use namespace params? returns? throws type(?:def)? see since
        author deprecated example brief todo override property (?:static|class|abstract)method
        dataclass test autowired component entity bean inject interface implementation end(?:if)?
        if else for(?:each)? echo everyone here all channel mentions? latest home work noon
        handles? user(?:name)? \d+(?:[ap]m|x|k|hz|fps|p|mm)"""
    )
)
_CODE_AFTER = re.compile(
    r"\(|/[\w*]|\[\w|`|[ \t]{0,4}(?:[=<>+|*-]?=|\{)|[^\n]{0,80}[;{][ \t]{0,4}(?:\n|\Z)|"
    r"(?:\s{1,24}@[\w.]{1,60}(?:\([^\n]{0,120})?){0,4}\s{1,24}"
    r"(?:(?:async def|def|fun|func|void|var|val|struct) \w|class [A-Z]|"
    r"(?:public|private|protected|export) [^\n]{1,80}[({;=])|"
    r" (?:(?i:decorator|annotation|directive|n?varchar|int)s?)\b"
)
_CODE_BEFORE = re.compile(r"(?:[=<>] |\b(?:DECLARE|SET|SELECT|npm i\w*|yarn add) )\Z")

_SERVICE = any_of(
    """instagram insta ig twitter tiktok snap(?:chat)? discord telegram skype github gitlab reddit
    facebook linkedin twitch steam venmo cash_app paypal wechat signal psn xbox roblox bluesky"""
)
_LABELLED = re.compile(
    rf"(?i){START}(?:(?:(?:user|screen|login|account)[ _-]?name|gamer ?tag|user[ _-]?id|"
    rf"{_SERVICE} (?:handle|name|id|tag|user(?:name)?)|login(?= is)|"
    rf"my (?:handle|{_SERVICE}(?! (?:handle|name|id|tag|user))))"
    rf"(?: (?:on|for|at) \w{{1,20}})?(?P<verb> is\b|'s\b|(?= \w{{0,20}}[\d_]))?|"
    rf"(?:{_SERVICE}|(?<!_)(?:handle|login)|user|uid)(?=[*\"']{{0,2}} ?[:=](?! ?\n))|"
    rf"(?P<command>(?:(?:me|i'm|i am) on {_SERVICE} as|"
    r"(?:logged|signed) in as(?= )|--user(?:name)?|(?:for|invalid) user(?= \S+ from)|"
    rf"for user(?= ')|(?:password|publickey) for(?= \S+ from))))"
    rf"(?P<gap>{LABEL_GAP})(?P<value>[@$]?{_NAME}(?:#\d{{4}})?)(?![\w(\[@]|:|[.-]\w| = )"
)
_ENDS_A_CLAUSE = re.compile(r"""[ \t]{0,4}(?:[\n.,;!?)|"'`*]|\Z|(?:and|on|but|if)\b)""")
_DESCRIBES = re.compile(
    r"(?i)[a-z]+(?:ed|ing|able)|taken|wrong|(?:in)?(?:valid|correct)|empty|blank|unique|down|"
    r"private|broken|dead|slow|gone|optional|too|(?:self|this|req|args|config|data|form)\..*"
)

_PROFILE = re.compile(
    r"(?i)(?<![\w-])(?:(?:(?:twitter|x|instagram|facebook|fb|pinterest|soundcloud|patreon|venmo|"
    r"calendly|dribbble|vk)\.com|(?:t|wa|m|paypal|about)\.me|behance\.net|twitch\.tv|linktr\.ee|"
    r"orcid\.org|linkedin\.com/(?:in|pub)|reddit\.com/u(?:ser)?|youtube\.com/(?:c|user|channel)|"
    r"bsky\.app/profile|spotify\.com/user|steamcommunity\.com/id|snapchat\.com/add|"
    r"researchgate\.net/profile|(?P<forge>(?:github|gitlab|kaggle|leetcode)\.com|bitbucket\.org|"
    r"huggingface\.co))/|(?:facebook\.com/profile\.php\?id|citations\?user)=|"
    r"stackoverflow\.com/users/(?=\d)|"
    r"[a-z\d-]{1,40}\.[a-z]{2,12}(?<!npmjs.com)(?<!unpkg.com)/[@~](?!-?\d)|(?<![\w./])/?u/(?=\w{3}))"
    r"(?P<value>(?:\d{1,12}/(?=[a-z]))?[\w%](?:[\w.%-]{0,98}\w)?)(?P<deeper>/\w)?"
)
_MINE = re.compile(
    r"(?i)\b(?:my|our|mine)\b[^.?!\n]{0,40}(?:www\.)?\Z|\bgithub:[ *]{1,4}\S{0,12}\Z"
)
_SHELL = (
    re.compile(rf"(?<![\w.-])(?P<value>{_NAME}@{_NAME})(?=:[~/]| (?:~|MINGW|\S{{1,40}} ?[%\]]))"),
    re.compile(rf"\b(?:ssh|scp|sftp|rsync) [^\n@]{{0,80}}?(?<![\w.-])(?P<value>{_NAME})@"),
)
_SLASH = r"(?:\\{1,4}|/|%2[Ff]|%5[Cc])"
_HOME_FOLDER = re.compile(
    rf"(?i)(?:(?P<drive>{START}[a-z]:|/mnt/[a-z]|/c){_SLASH}(?:users|documents and settings)|"
    r"(?:(?<![\w.}-])|/var|/usr|/export|/data|(?<=\\n)|(?<=-[IL]))"
    rf"{_SLASH}(?P<root>users|home\d?|(?:run/)?media(?=/\w+/(?-i:[A-Z])))){_SLASH}"
    rf"(?P<value>\w[\w.'-]{{0,40}}+(?: [\w.'-]{{1,30}}+){{1,2}}(?=\\)|"
    rf"\w{{1,30}} (?-i:[A-Z])\w{{1,30}}(?=/)|{_NAME})(?P<deeper>{_SLASH})?"
)
_TILDE_FOLDER = re.compile(r"(?<![\w~/])~(?P<value>[a-z][\w.-]{1,31})/")
_ROUTE = re.compile(r"(?i)\b(?:get|post|put|patch|delete|route|href|url|endpoint|fetch)\W{1,3}\Z")


def find_handles(text: str, strict: bool) -> Iterator[Span]:
    found = [
        *filter(_is_labelled_name, _LABELLED.finditer(text)),
        *(match for match in _PROFILE.finditer(text) if strict or _is_personal(match)),
        *filter(_is_home_folder, _HOME_FOLDER.finditer(text)),
        *_TILDE_FOLDER.finditer(text),
    ]
    if "@" in text:
        yield from (span_of(each, "HANDLE") for each in _AT_NAME.finditer(text) if _mentions(each))
        found += [match for pattern in _SHELL for match in pattern.finditer(text)]
    for match in found:
        if not _NOBODY.fullmatch(match["value"].partition("@")[0]):
            yield span_of(match, "HANDLE")


def _mentions(match: re.Match[str]) -> bool:
    is_code = followed_by(_CODE_AFTER, match) or preceded_by(_CODE_BEFORE, match, 16)
    return not is_code and not _DIRECTIVE.fullmatch(match[0])


def _is_labelled_name(match: re.Match[str]) -> bool:
    name, gap = match["value"], match["gap"]
    if not gap or name.lower() in FUNCTION_WORDS or _DESCRIBES.fullmatch(name):
        return False
    if match["command"] or gap[-1] in "\"'`":
        # "User:" opens a line of dialogue as often as it labels a name.
        return bool(match["command"]) or followed_by(_ENDS_A_CLAUSE, match)
    if "=" in gap:
        is_variable = " " in gap or name[0] == "$" or followed_by(re.compile("[,)]"), match)
        return not is_variable
    if match["verb"] is None and ":" not in gap:
        return False
    if not name.isalpha():
        return True
    return followed_by(_ENDS_A_CLAUSE, match) and not re.match(r"(?i)user\W*:", match[0])


def _is_personal(match: re.Match[str]) -> bool:
    """A link to a repository is mostly to someone else's project, which the question is about."""
    return not (match["forge"] and match["deeper"]) or preceded_by(_MINE, match, 64)


def _is_home_folder(match: re.Match[str]) -> bool:
    if match["drive"]:
        return True
    return not preceded_by(_ROUTE, match, 16) and bool(match["root"] != "users" or match["deeper"])
