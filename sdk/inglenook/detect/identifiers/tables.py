"""Pasted tables, in which a value's label is far away at the head of its column."""

import bisect
import re
from collections.abc import Callable, Iterable, Iterator

from inglenook.detect.spans import Span

_LINE = re.compile(r"[^\n]+")
_CELLS = {
    mark: re.compile(rf'(?:\A|(?<=[{mark}\n]))(?: ?"[^"\n]*+"|[^{mark}\n]*+)') for mark in "\t|;,"
}
_HEADING = re.compile(r"[^\W\d][\w .#/'()-]{0,31}")


def find_in_columns(text: str, find: Callable[[str], Iterable[Span]]) -> Iterator[Span]:
    """Shows `find` each cell as the line of a form: "heading: cell"."""
    lines, starts, cells, size = [], [], [], 0
    for heading, start, end in _cells(text):
        lines.append(f"{heading}: {text[start:end]}\n.\n")
        starts.append(size + len(heading) + 2)
        cells.append((start, end))
        size += len(lines[-1])
    for span in find("".join(lines)) if lines else ():
        if (index := bisect.bisect(starts, span.start) - 1) >= 0:
            start, end = cells[index]
            shift = start - starts[index]
            if span.start + shift < end:
                yield Span(span.start + shift, min(end, span.end + shift), span.category)


def _cells(text: str) -> Iterator[tuple[str, int, int]]:
    headings: list[str] = []
    mark = ""
    for line in _LINE.finditer(text):
        row = list(_CELLS[mark].finditer(line[0])) if headings else []
        if not row or len(row) != len(headings):
            mark, headings = _header(line[0])
            continue
        for heading, cell in zip(headings, row, strict=True):
            if heading and (value := cell[0].strip(' "')):
                start = line.start() + cell.start() + cell[0].index(value)
                yield heading, start, start + len(value)


def _header(line: str) -> tuple[str, list[str]]:
    for mark, cell in _CELLS.items():
        if mark in line:
            headings = [each.strip(' "*') for each in cell.findall(line)]
            named = list(filter(None, headings))
            if len(named) > 1 and all(map(_HEADING.fullmatch, named)):
                return mark, headings
    return "", []
