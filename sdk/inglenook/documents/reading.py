"""From a file to its passages. Nothing is written to disk."""

import codecs
import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from inglenook.documents.passages import Passage, paragraphs, passages_of
from inglenook.importers.decoding import Text
from inglenook.importers.files import UnreadableError, read_errors

Format = Literal["text", "Markdown", "HTML", "PDF"]

FORMATS: dict[str, Format] = {
    **dict.fromkeys((".txt", ".text", ".rst"), "text"),
    **dict.fromkeys((".md", ".markdown"), "Markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "HTML"),
    ".pdf": "PDF",
}
MAX_MEGABYTES: dict[Format, int] = {"text": 8, "Markdown": 2, "HTML": 16, "PDF": 100}

_DECLARED = re.compile(rb"""(?i)<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding)=["']?([\w-]+)""")
_DECLARED_WITHIN_BYTES = 4096
_FOUND_ANYWAY = re.compile("utf.*|iso8859-1")  # browsers too read Latin-1 as Windows-1252
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # as in a saved terminal session
# Of random bytes a tenth are these, in any encoding.
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ue000-\uf8ff\ufffd]")
# Another script that is read as Windows-1252 comes out as runs of accented letters and signs.
_UNUSUAL = "[\xa1-\xff‚ƒ„†‡ˆ‰Š‹ŒŽ˜š›œžŸ]"
_MISREAD = re.compile(f"{_UNUSUAL}(?={_UNUSUAL}{{2}})")
_OTHER_ENCODING = "in an encoding that is not read. Save it as UTF-8."
# Should a file be swapped for a link or a pipe once it has been looked at.
_CAUTIOUS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


def format_of(path: Path) -> Format:
    if path.suffix and path.suffix.lower() not in FORMATS:
        raise UnreadableError("It is not named as a text, Markdown, HTML or PDF file.")
    return FORMATS.get(path.suffix.lower(), "text")


def status_of(path: Path) -> os.stat_result:
    """Refuses, without opening it, whatever cannot be a document."""
    with read_errors():
        status = path.lstat()
    if stat.S_ISLNK(status.st_mode):
        raise UnreadableError("It is a link, and links in a folder are not followed.")
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError("It is not an ordinary file.")
    _check_size(path, status.st_size)
    return status


def read_bytes(path: Path) -> bytes:
    most = MAX_MEGABYTES[format_of(path)] * 10**6
    with (
        read_errors(),
        open(path, "rb", opener=lambda name, flags: os.open(name, flags | _CAUTIOUS)) as file,
    ):
        data = file.read(most + 1)
    _check_size(path, len(data))
    return data


def read_passages(path: Path, data: bytes) -> list[Passage]:
    return passages_of(_blocks(format_of(path), data)) if data else []


def _check_size(path: Path, size: int) -> None:
    kind = format_of(path)
    if size > MAX_MEGABYTES[kind] * 10**6:
        raise UnreadableError(f"It is over the limit of {MAX_MEGABYTES[kind]} MB for {kind}.")


def _blocks(kind: Format, data: bytes) -> Iterator[Passage]:
    # The parsers are imported here because they would slow every start.
    if kind == "PDF" or data.startswith(b"%PDF-"):
        from inglenook.documents.pdf import pdf_blocks

        return pdf_blocks(data)
    from inglenook.documents.html import html_blocks
    from inglenook.documents.markdown import markdown_blocks

    if kind == "HTML":
        return html_blocks(_decoded(_as_declared(data)))
    return (markdown_blocks if kind == "Markdown" else paragraphs)(_decoded(data))


def _decoded(data: bytes) -> str:
    text = "".join(Text(io.BufferedReader(io.BytesIO(data))).chunks())
    text = _COLOUR.sub("", text)
    if len(_NOT_TEXT.findall(text.rstrip("\0"))) > max(1, len(text) // 25):
        raise UnreadableError(f"It holds binary data, or text {_OTHER_ENCODING}")
    if len(_MISREAD.findall(text)) > len(text) // 25 + 1 and not _is_utf8(data):
        raise UnreadableError(f"Its text is {_OTHER_ENCODING}")
    return text.replace("\0", "")


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def _as_declared(data: bytes) -> bytes:
    """A page that was saved again as UTF-8 often still declares its old encoding."""
    declared = _DECLARED.search(data[:_DECLARED_WITHIN_BYTES])
    if declared and not _is_utf8(data):
        with suppress(LookupError, ValueError):
            if not _FOUND_ANYWAY.fullmatch(name := codecs.lookup(declared[1].decode()).name):
                return data.decode(name).encode()
    return data
