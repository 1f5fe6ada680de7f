"""The text of HTML and Markdown, block by block. Nothing that they refer to is fetched."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from inglenook.documents.passages import Passage
from inglenook.importers.decoding import in_chunks
from inglenook.importers.files import UnreadableError
from inglenook.progress import checked

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_UNSEEN = {"script", "style", "template", "noscript", "svg", "iframe", "nav", "title", "select"}
# These need no end tag, so there is no telling where a hidden one stops.
_UNCLOSED = re.compile(
    "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr|"
    "p|li|dd|dt|td|th|tr|option|html|body"
)
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|dd|details|div|dl|dt|fieldset|figcaption|"
    "figure|footer|form|header|hr|li|main|ol|p|pre|section|summary|table|tr|ul|h[1-6]"
)
_NOT_SHOWN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_FRONT_MATTER = re.compile(r"(?s)\A---[ \t]*\n(\w[^\n]*:.{0,4000}?)\n---[ \t]*\n")
_MAX_TAG_CHARS = 4 * 2**20


def markdown_blocks(text: str) -> Iterator[Passage]:
    # Left as it is, its last line would be read as a heading.
    plain = _FRONT_MATTER.sub(r"\n\1\n\n", text)
    return html_blocks(MarkdownIt().enable("table").render(plain))


def html_blocks(text: str) -> Iterator[Passage]:
    reader = _Reader()
    try:
        for chunk in checked(in_chunks(text)):
            reader.feed(chunk)
            if len(reader.rawdata) > _MAX_TAG_CHARS:  # it is scanned again at each chunk
                raise UnreadableError("A tag or script in it is over the limit of 4 MB.")
            yield from reader.take()
        reader.close()
    except (AssertionError, ValueError):  # their messages quote the file
        raise UnreadableError("The HTML is damaged.") from None
    yield from reader.take()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: list[Passage] = []
        self._text: list[str] = []
        self._bullet = ""
        self._lists: list[int | None] = []  # the next number of each open list that has numbers
        self._headings: dict[int, str] = {}
        self._level: int | None = None  # of the heading that is being read
        self._is_bare = False  # nothing has followed the latest heading
        self._is_preformatted = False
        self._unseen: list[str] = []

    def take(self) -> list[Passage]:
        blocks, self._blocks = self._blocks, []
        return blocks

    def close(self) -> None:
        super().close()
        self._end_block()
        self._end_section(0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if self._unseen:
            self._unseen += [tag] * (tag == self._unseen[0])
        elif tag in _UNSEEN or (_is_hidden(given) and not _UNCLOSED.fullmatch(tag)):
            self._unseen = [tag]
        elif _BLOCK.fullmatch(tag):
            self._end_block()
            self._open(tag, given)
        elif tag == "br":
            self._text.append("\n")
        elif tag in ("td", "th") and any(map(str.strip, reversed(self._text))):
            self._text.append(" | ")

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            if tag == self._unseen[0]:
                self._unseen.pop()
        elif _BLOCK.fullmatch(tag):
            self._end_block()
            self._is_preformatted &= tag != "pre"
            self._level = None if tag in _LEVELS else self._level
            if tag in ("ol", "ul"):
                del self._lists[-1:]

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._text.append(data if self._is_preformatted else re.sub(r"\s+", " ", data))

    def _open(self, tag: str, attributes: dict[str, str | None]) -> None:
        self._is_preformatted |= tag == "pre"
        self._level = _LEVELS.get(tag, self._level)
        if tag in ("ol", "ul"):
            start = attributes.get("start") or ""
            first = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
            self._lists.append(first if tag == "ol" else None)
        elif tag == "li":
            self._bullet = "- "
            if self._lists and (number := self._lists[-1]) is not None:
                self._bullet, self._lists[-1] = f"{number}. ", number + 1

    def _end_block(self) -> None:
        text, self._text = "".join(self._text), []
        if not text.strip():
            return
        if self._level:
            self._end_section(self._level)
            above = {level: each for level, each in self._headings.items() if level < self._level}
            self._headings = above | {self._level: " ".join(text.split())}
            self._level, self._is_bare = None, True
        elif self._is_preformatted:
            self._add(text)
        else:
            self._add(self._bullet + "\n".join(" ".join(it.split()) for it in text.split("\n")))
        self._bullet = ""

    def _end_section(self, next_level: int) -> None:
        """A heading with nothing beneath it would otherwise be lost."""
        if self._is_bare and next_level <= (level := max(self._headings)):
            self._add(self._headings[level])

    def _add(self, text: str) -> None:
        self._blocks.append(Passage(text, " › ".join(it[:200] for it in self._headings.values())))
        self._is_bare = False


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes or bool(_NOT_SHOWN.search(attributes.get("style") or ""))
