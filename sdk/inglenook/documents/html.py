"""The text of HTML, block by block. Nothing that it refers to is fetched."""

import io
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from inglenook.documents.passages import Passage
from inglenook.documents.tables import ROW_CHARS, Table
from inglenook.importers.decoding import in_chunks
from inglenook.importers.files import UnreadableError
from inglenook.progress import checked


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_LEVELS = {f"h{level}": level for level in range(1, 7)}
_UNSEEN = _tags("script style template noscript svg iframe nav select")
_CELLS = _tags("td th")
_STRUCK = _tags("s del strike")
_ENDED_BY_THE_NEXT = _tags("p li dd dt tr") | _CELLS
# These need no end tag.
ENDLESS = _ENDED_BY_THE_NEXT | _tags(
    "area base br col embed hr img input link meta source track wbr option html body"
)
_BLOCKS = _LEVELS.keys() | _tags(
    "address article aside blockquote body caption dd details div dl dt fieldset figcaption "
    "figure footer form header hr li main ol p pre section summary table title tr ul"
)
_NOT_SHOWN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_MAX_TAG_CHARS = 4 * 2**20
_HEADING_CHARS = 200


def html_blocks(text: str) -> Iterator[Passage]:
    reader = _Reader()
    try:
        for chunk in checked(in_chunks(text)):
            reader.feed(chunk)
            if len(reader.rawdata) > _MAX_TAG_CHARS:  # it is scanned again at each chunk
                raise UnreadableError("A tag or script in it is over the limit of 4 MB.")
            yield from reader.outline.take()
        reader.close()
    except (AssertionError, ValueError):  # their messages quote the file
        raise UnreadableError("The HTML is damaged.") from None
    yield from reader.outline.take()


class _Outline:
    """Puts each block under its headings, or else under the page's title."""

    def __init__(self) -> None:
        self.title = ""
        self._blocks: list[Passage] = []
        self._headings: dict[int, str] = {}
        self._is_bare = False  # nothing has followed the latest heading

    def take(self) -> list[Passage]:
        blocks, self._blocks = self._blocks, []
        return blocks

    def add(self, text: str) -> None:
        self._blocks.append(Passage(text, " › ".join(self._headings.values()) or self.title))
        self._is_bare = False

    def open_section(self, level: int, heading: str) -> None:
        self.end_section(level)
        above = {at: each for at, each in self._headings.items() if at < level}
        self._headings, self._is_bare = above | {level: heading}, True

    def end_section(self, next_level: int) -> None:
        """A heading with nothing beneath it would otherwise be lost."""
        if self._is_bare and next_level <= (level := max(self._headings)):
            self.add(self._headings[level])


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.outline = _Outline()
        self._text = io.StringIO()
        self._naming: str | None = None  # the heading or title that is being read
        self._bullet = ""
        self._lists: list[int | None] = []  # the next number of each open list that has numbers
        self._cells: set[str] = set()  # the kinds of cell in the row that is being read
        self._heights: list[int] = []  # and how many rows each of them spans
        self._table: Table | None = None
        self._is_raised = False
        self._is_preformatted = False
        self._unseen: list[str] = []

    def close(self) -> None:
        super().close()
        self._end_block()
        self.outline.end_section(0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        self._is_raised |= tag == "sup"
        if self._is_still_unseen(tag):
            self._unseen += [tag] * (tag == self._unseen[0])
        elif _hides(tag, given):
            self._unseen = [tag]
        elif self._is_a_break(tag):
            self._end_block()
            self._open(tag, given)
        elif tag in _CELLS:
            self._text.write(" | " if self._cells else "")
            self._cells.add(tag)
            self._heights.append(_count(given.get("rowspan")))
        elif tag in _STRUCK:
            self._text.write("~~")
        elif tag == "br" or tag in _BLOCKS:
            self._text.write("\n" if tag == "br" else " ")

    def handle_endtag(self, tag: str) -> None:
        self._is_raised &= tag != "sup"
        if self._is_still_unseen(tag):
            if tag == self._unseen[0]:
                self._unseen.pop()
        elif self._is_a_break(tag):
            self._end_block()
            self._is_preformatted &= tag != "pre"
            self._naming = None if tag in _LEVELS or tag == "title" else self._naming
            self._table = None if tag == "table" else self._table
            if tag in ("ol", "ul"):
                del self._lists[-1:]
        elif tag in _STRUCK:
            self._text.write("~~")

    def handle_data(self, data: str) -> None:
        if self._is_raised and re.match(r"[-−]?\d", data):
            data = f"^{data}"  # or 10 cubed would read as 103
        self._is_raised = False
        if not self._unseen:
            self._text.write(data if self._is_preformatted else re.sub(r"\s+", " ", data))

    def _is_still_unseen(self, tag: str) -> bool:
        hiding = self._unseen[0] if self._unseen else None
        if hiding in _ENDED_BY_THE_NEXT and (tag in _BLOCKS or {tag, hiding} <= _CELLS):
            self._unseen = []
        return bool(self._unseen)

    def _is_a_break(self, tag: str) -> bool:
        """Word processors wrap each cell's text in a paragraph."""
        is_in_a_cell = self._cells and tag in ("p", "div") and self._text.tell() < ROW_CHARS
        return tag in _BLOCKS and not is_in_a_cell

    def _open(self, tag: str, attributes: dict[str, str | None]) -> None:
        self._is_preformatted |= tag == "pre"
        if tag in _LEVELS or tag == "title":
            self._naming = tag
        elif tag in ("ol", "ul"):
            self._lists.append(_count(attributes.get("start")) if tag == "ol" else None)
        elif tag == "li":
            self._bullet = "- "
            if self._lists and (number := self._lists[-1]) is not None:
                self._bullet, self._lists[-1] = f"{number}. ", number + 1

    def _end_block(self) -> None:
        written, cells, heights = self._text.getvalue(), self._cells, self._heights
        self._text, self._cells, self._heights = io.StringIO(), set(), []
        if not written.strip(" \n|\xa0"):
            return
        text = "\n".join(" ".join(line.split()) for line in written.split("\n"))
        if self._naming:
            self._name(self._naming, " ".join(text.split())[:_HEADING_CHARS])
        elif self._is_preformatted:
            self.outline.add(written)
        elif cells and self._table:
            self.outline.add(self._table.labelled(text, heights))
        else:
            self.outline.add(self._bullet + text)
            if cells == {"th"} and len(text) < ROW_CHARS:
                self._table = Table(text)
        self._naming, self._bullet = None, ""

    def _name(self, tag: str, name: str) -> None:
        if tag in _LEVELS:
            self.outline.open_section(_LEVELS[tag], name)
        else:
            self.outline.title = name


def _count(attribute: str | None) -> int:
    return int(attribute) if attribute and re.fullmatch("[0-9]{1,9}", attribute) else 1


def _hides(tag: str, attributes: dict[str, str | None]) -> bool:
    is_hidden = "hidden" in attributes or _NOT_SHOWN.search(attributes.get("style") or "")
    return tag in _UNSEEN or bool(is_hidden and (tag in _ENDED_BY_THE_NEXT or tag not in ENDLESS))
