"""The parts of a reply that a program may follow or run: links, code and tags."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable

from inglenook.detect.spans import Span, merged

# A bracketed slot does not end an address, although it holds a space.
_REST = r"(?:\[[^\[\]\n]{0,80}\]|\S)*+"
_MARKUP = re.compile(
    rf"""
      (?P<fence>```|~~~).*?(?:(?P=fence)|\Z)
    | (?P<ticks>``?)[^\n]*?(?:(?P=ticks)|$)
    | ^(?:\ {{4}}|\t)(?![ \t]*(?:[-*•]|\d+[.)])\ )[^\n]*     # indented code, but not a nested list
    | <(?P<tag>script|style)\b.*?(?:</(?P=tag)>|\Z)
    | <[a-z/!?](?:"[^"]*+"|'[^']*+'|[^>])*+(?:>|\Z)
    | (?<=\])\((?:\([^()\n]*+\)|[^)])*+(?:\)|\Z)
    | ^\ {{0,3}}\[[^\]\n]{{1,80}}\]:\s*+(?=\S{{0,80}}[/.?=\[]){_REST}
    | (?:\b(?:mailto|tel|sms|data|javascript):|//|\\\\|\bwww\.){_REST}
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_TOKEN = re.compile(rf"(?=\S){_REST}")
_ADDRESS_LIKE = re.compile(r"[\w\]]\.[a-z]{2}|[\w\]](?:@|\?\w|=)|[a-z]:[\w\[]|://", re.IGNORECASE)


def find_markup(text: str) -> list[Span]:
    spans = [match.span() for match in _MARKUP.finditer(text)]
    spans += [token.span() for token in _TOKEN.finditer(text) if _ADDRESS_LIKE.search(token[0])]
    return merged(Span(start, end, "markup") for start, end in spans)


def outside_markup(
    text: str,
    pattern: re.Pattern[str],
    replacement: Callable[[re.Match[str]], str],
    also: Iterable[Span] = (),
) -> str:
    """Like `pattern.sub`, but a match that touches markup, or `also`, is left as it is."""
    spans = merged([*find_markup(text), *also])
    ends = [span.end for span in spans]

    def replace(match: re.Match[str]) -> str:
        following = bisect_right(ends, match.start())
        touches = following < len(spans) and spans[following].start < match.end()
        return match[0] if touches else replacement(match)

    return pattern.sub(replace, text)
