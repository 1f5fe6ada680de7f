"""The text of Markdown, by way of its HTML."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from inglenook.documents.html import ENDLESS, html_blocks
from inglenook.documents.passages import Passage

_FRONT_MATTER = re.compile(r"(?s)\A---[ \t]*\n(\w[^\n]*:.{0,4000}?)\n---[ \t]*\n")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*+)(?![^<>]{0,200}/>)")


def markdown_blocks(text: str) -> Iterator[Passage]:
    parser = MarkdownIt().enable("table")
    # Left as it is, the last line of front matter would be read as a heading.
    tokens = parser.parse(_FRONT_MATTER.sub(r"\n\1\n\n", text))
    _escape_unclosed([each for token in tokens for each in token.children or [token]])
    return html_blocks(parser.renderer.render(tokens, parser.options, {}))


def _escape_unclosed(tokens: Sequence[Token]) -> None:
    """In a note, `List<String>` or "use a <select>" is text. As a tag it would hide the rest."""
    raw = [each for each in tokens if each.type in ("html_inline", "html_block")]
    unclosed: Counter[str] = Counter()
    for slash, name in (tag for each in raw for tag in _TAG.findall(each.content)):
        unclosed[name.lower()] += -1 if slash else 1

    def escaped(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        return f"&lt;{tag[0][1:]}" if unclosed[name] > 0 and name not in ENDLESS else tag[0]

    for each in raw:
        each.content = _TAG.sub(escaped, each.content)
