"""Printing. Whatever the user or a server wrote is shown as text, never obeyed."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from typing import Any, NamedTuple

import rich.progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from inglenook.progress import OnProgress, Progress
from inglenook.records import Record

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

# Escape sequences, and the marks that reorder text on screen.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CELL_CHARS = 300
_MARGIN = 20  # an indent, an id and a gap


class Entry(NamedTuple):
    id: str
    text: str
    remark: str = ""


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def say(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, flush=True)


def note(text: str) -> None:
    err.print(printable(text), style="dim", soft_wrap=True)


def complain(text: str) -> None:
    print(" ".join(printable(text).splitlines()), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=_jsonable))


def _jsonable(value: Any) -> object:
    return value.isoformat() if isinstance(value, datetime) else asdict(value)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The last column takes what room is left."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in headings:
        table.add_column(heading, no_wrap=heading != headings[-1], overflow="fold")
    for row in rows:
        table.add_row(*(Text(_cell(text)) for text in row))
    (out if out.is_terminal else Console(width=2 * _CELL_CHARS)).print(table)


def print_records(records: Sequence[Record]) -> None:
    if not records:
        note("Nothing found.")
        return
    rows = [(each.id, each.role or each.kind, f"{each.at:%Y-%m-%d}", each.text) for each in records]
    print_table(("id", "kind", "date", "text"), rows)


def print_sections(sections: Mapping[str, Sequence[Entry]], *, follows: bool = False) -> None:
    """Each heading that has entries. Off a terminal an entry takes one line, to suit `grep`."""
    for heading, entries in sections.items():
        if entries:
            title = Text("\n" * follows).append(_cell(heading), "bold")
            out.print(Text("\n").join([title, *map(_laid_out, entries)]), soft_wrap=True)
            follows = True


def _laid_out(entry: Entry) -> Text:
    body = Text(_cell(entry.text))
    if entry.remark:
        body.append(f" ({_cell(entry.remark)})", "dim")
    lines = body.wrap(out, max(out.width - _MARGIN, _MARGIN)) if out.is_terminal else [body]
    margin = Text().append(f"  {entry.id}".ljust(_MARGIN), "dim")
    return margin + Text("\n" + " " * _MARGIN).join(lines)


def _cell(text: str) -> str:
    line = " ".join(printable(text[:_CELL_CHARS]).split())
    return line if len(text) <= _CELL_CHARS else f"{line}…"


@contextmanager
def progress_bars() -> Iterator[OnProgress]:
    """A bar for each task on a terminal, and otherwise nothing."""
    columns = [
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        rich.progress.TimeRemainingColumn(),
    ]
    tasks: dict[str, rich.progress.TaskID] = {}
    with rich.progress.Progress(
        *columns, console=err, transient=True, disable=not err.is_terminal
    ) as bars:

        def show(progress: Progress) -> None:
            if progress.task not in tasks:
                tasks[progress.task] = bars.add_task(progress.task)
            bars.update(tasks[progress.task], completed=progress.done, total=progress.total)

        yield show
