"""Reading the few words around a match. The window is fixed, which keeps time linear."""

import re
from collections.abc import Iterator

from inglenook.detect.spans import Span

# Unlike \b, these also see an edge after an underscore and beside unspaced scripts.
START = r"(?<![A-Za-z0-9])"
END = r"(?![A-Za-z0-9])"
# What stands between a label and its value in forms, tables, JSON and Markdown.
LABEL_GAP = r"""[ \t*_"'`.)\]]{0,12}+(?:=>|[:=|>#-]){0,2}+[\s*"'`(\[#]{0,24}+"""
MEASURE = re.compile(
    r"(?i) ?(?:[%€£]|(?:dollars|euros|pounds|rupees|yen|usd|eur|gbp|people|[kmg]?bytes|[kmg]b|rows|"
    r"(?:milli)?seconds|ms|minutes|hours|days|weeks|months|years|miles|km|kg|divided|multiplied|"
    r"times|bits|percent|units|items|points|words|characters|digits|steps|views|users)\b)"
)


def preceded_by(cue: re.Pattern[str], match: re.Match[str], window: int = 48) -> bool:
    """The cue ends with `\\Z` if it must stand right before the match."""
    return bool(cue.search(match.string, max(0, match.start() - window), match.start()))


def followed_by(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(cue.match(match.string, match.end()))


def span_of(match: re.Match[str], category: str) -> Span:
    """The group `value` where the pattern has one, so that a label stays readable."""
    return Span(*match.span("value" if "value" in match.re.groupindex else 0), category)


def spans_of(pattern: re.Pattern[str], text: str, category: str) -> Iterator[Span]:
    return (span_of(match, category) for match in pattern.finditer(text))


def any_of(words: str) -> str:
    """A pattern for words that are separated by white space. An underscore is a space in one."""
    longest_first = sorted(words.split(), key=len, reverse=True)
    return f"(?:{'|'.join(longest_first).replace('_', '[ _-]?')})"
