"""Web addresses: all of them, or only those that lead to the user."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.cues import any_of, followed_by, preceded_by
from inglenook.detect.spans import Span

_REST = r"""[^\s<>"`|\\^\u3000-\u303f]"""
_TOP_LEVEL = any_of(
    """com org net edu gov mil info biz io co ai dev app me tv xyz online site tech store shop blog
    cloud agency studio design eu uk de fr es nl ca au nz ie ch se dk fi cz ru ua jp cn kr br mx ar
    za ng ke sg hk tw tr gr hu ro pt il ae pk ph vn ly gg fm internal corp lan"""
)
# Also words, file endings or attributes, so they need a path or a cue.
_DOUBTFUL = frozenset(
    {"info", "app", "dev", "site", "store", "shop", "blog", "cloud", "design", "online", "internal"}
)
_LINK = re.compile(
    rf"(?i)(?<![a-z\d@.-])(?:(?P<whole>(?:[a-z][a-z\d+]{{1,15}}://|www\.){_REST}++)|"
    rf"(?P<host>(?:[a-z\d][a-z\d-]{{0,62}}+\.){{1,6}}(?P<top>[a-z]{{2,24}}+))(?![\w(@-]|\.\w)"
    rf"(?::\d{{2,5}})?(?P<path>[/?](?=\w){_REST}*+)?)"
)
_KNOWN_TOP = re.compile(_TOP_LEVEL)
_NOT_A_SITE = re.compile(
    r"(?i)(?:self|this|os|np|java|system|std)\..*|(?:asp|vb|ado)\.net|socket\.io|"
    r".*\.(?:py|js|ts|[jt]sx|md|sh|rs|rb|go|txt|json|html?|css|php|pdf|docx?|csv|png|jpe?g|ya?ml)"
)
_OWNED = any_of(
    """(?:web_)?site (?:home|web)_page blog portfolio domain cv resume profile channel shop store
    newsletter podcast linkedin github url"""
)
_OWN_BEFORE = re.compile(
    rf"(?i)(?:\b(?:my|our) (?:[\w']{{1,16}} ){{0,2}}{_OWNED}"
    r"(?: (?:url|link|address|name|page|post))?"
    r"(?:'s|(?: (?:is|was|at|on|here|called|lives|hosted|can be found)){0,3})|"
    r"\b(?:find|follow|visit) (?:me|us) (?:online )?(?:at|on)|\b(?:i|we) (?:own|blog at)|"
    r"(?:\A|[\n|•])[ \t*-]{0,8}(?:personal )?(?:web(?: ?site)?|home ?page|portfolio|blog)\**:)"
    r"[\s:,(<*\"'-]{0,8}\Z"
)
_OWN_AFTER = re.compile(rf"(?i),? (?:is |which is |\()(?:my|our) (?:\w{{1,16}} ){{0,2}}{_OWNED}\b")
# Whoever holds one of these can open the document or join the meeting.
_SHARED = re.compile(
    r"(?i)(?:docs|drive)\.google\.com/.{0,60}[\w-]{16}|(?:meet|calendar|photos)\.google\.com/\w|"
    r"dropbox\.com/(?:s|sh|scl)/|\.(?:sharepoint\.com|atlassian\.net|notion\.site)/\S|"
    r"(?:1drv\.ms|we\.tl|forms\.gle|app\.goo\.gl|onedrive\.live\.com|chat\.whatsapp\.com|"
    r"discord\.gg|mega\.nz|airtable\.com/(?:app|shr))/?\S|notion\.so/.{0,120}[\da-f]{32}|"
    r"zoom\.us/(?:j|my|rec)/|teams\.(?:microsoft|live)\.com/(?:l|meet)/|box\.com/s/|"
    r"(?:figma|canva)\.com/(?:file|design|proto|board)/|\.slack\.com/(?:archives|files)/|"
    r"(?:trello\.com/[bc]|miro\.com/app/board|icloud\.com/[a-z]{4,12})/|"
    r"\.(?:com|ai)/share/[\w-]{16}"
)


def find_links(text: str, strict: bool) -> Iterator[Span]:
    for match in _LINK.finditer(text):
        if match["host"] and _NOT_A_SITE.fullmatch(match["host"]):
            continue
        own = preceded_by(_OWN_BEFORE, match, 72) or followed_by(_OWN_AFTER, match)
        if own or _SHARED.search(match[0], 0, 300) or (strict and _is_link(match)):
            yield Span(match.start(), match.start() + len(_trimmed(match[0])), "LINK")


def without_link_paths(text: str) -> str:
    """The figures in a path number pages, not people. A query may still hold anything."""

    def blanked(match: re.Match[str]) -> str:
        path = re.match(r"[^?,;]*", match[0])
        size = path.end() if path and (match["whole"] or match["path"]) and _is_link(match) else 0
        return "\0" * size + match[0][size:]

    return _LINK.sub(blanked, text)


def _is_link(match: re.Match[str]) -> bool:
    if match["whole"]:
        return True
    top = match["top"]
    if top.istitle():  # a sentence that follows a full stop with no space
        return False
    known = _KNOWN_TOP.fullmatch(top.lower())
    if match["path"]:
        return bool(known) or len(top) == 2
    country = re.search(r"(?i)\.(?:co|com|org|ac|edu|gov|net)\.[a-z]{2}\Z", match["host"])
    return bool(country or known) and top.lower() not in _DOUBTFUL


def _trimmed(link: str) -> str:
    """Without the punctuation of the sentence around it."""
    link = link.partition("](")[0]
    return link.rstrip(".,;:!?'*]}" if "(" in link else ".,;:!?'*]})")
