"""A file's bytes as text, however it was saved, and that text as JSON events."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise
from typing import Any

import ijson

from inglenook.importers.files import UnreadableError, read_errors

Event = tuple[str, Any]

MAX_TOKEN_CHARS = 32 * 10**6
MAX_LINE_CHARS = 16 * 10**6
_CHUNK_CHARS = 2**16
_LONG_CHUNK_CHARS = 2**20
_FIRST_LINES = 5
_OPENS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\]\[{]|null))')
# The parser stops at half of a surrogate pair, which a message that was cut may end in.
_ESCAPE = re.compile(
    r"(?is)\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<unfinished>.{0,10}\Z)|(?P<half>ud[89a-f]..))"
)
_WINDOWS = "inglenook.cp1252"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS, _as_windows_text)


class Text:
    """Read it once, by `chunks` or by `lines`."""

    def __init__(self, stream: io.BufferedReader) -> None:
        with read_errors():
            encoding = json.detect_encoding(stream.peek(4)[:4])
            errors = _WINDOWS if encoding.startswith("utf-8") else "replace"
            self._file = io.TextIOWrapper(stream, encoding, errors)
        self._head = self._read(_CHUNK_CHARS)
        self.is_json = bool(_OPENS_JSON.match(self._head))
        if self.is_json:
            self._head += self._read(4 * _LONG_CHUNK_CHARS)
        self.is_lines = _is_json_lines(self._head)

    def chunks(self) -> Iterator[str]:
        return chain(in_chunks(self._head), iter(partial(self._read, _CHUNK_CHARS), ""))

    def lines(self) -> Iterator[str | None]:
        """None stands for one that is too long."""
        *whole, begun = self._head.split("\n")
        yield from whole
        while line := begun + self._line(MAX_LINE_CHARS + 1):
            begun, is_too_long = "", len(line) > MAX_LINE_CHARS
            while is_too_long and line and not line.endswith("\n"):
                line = self._line(_LONG_CHUNK_CHARS)
            yield None if is_too_long else line

    def _read(self, size: int) -> str:
        with read_errors():
            return self._file.read(size)

    def _line(self, size: int) -> str:
        with read_errors():
            return self._file.readline(size)


def in_chunks(text: str) -> Iterator[str]:
    return (text[at : at + _CHUNK_CHARS] for at in range(0, len(text), _CHUNK_CHARS))


def _is_json_lines(head: str) -> bool:
    """In one JSON document, a line opens a container only after one of `[,:`."""
    lines = [line[0].strip() for line in islice(re.finditer(r"\S.*", head), _FIRST_LINES)]
    return any(
        before[-1] not in "[,:" and _OPENS_JSON.match(line) and line[-1] in "]}"
        for before, line in pairwise(lines)
    )


def events_in(chunks: Iterable[str]) -> Iterator[Event]:
    return chain.from_iterable(_parsed(_mended(chunks)))


def _parsed(chunks: Iterator[str]) -> Iterator[list[Event]]:
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    waiting = 0
    try:
        for chunk in chunks:
            # The parser scans an unfinished string again at each chunk, so those must be few.
            while waiting and len(chunk) < _LONG_CHUNK_CHARS and (more := next(chunks, "")):
                chunk += more
            parser.send(chunk.encode())
            waiting = 0 if events else waiting + len(chunk)
            if waiting > MAX_TOKEN_CHARS:
                raise UnreadableError(
                    f"A value is over the limit of {MAX_TOKEN_CHARS // 10**6} MB."
                )
            yield events
            events.clear()
        parser.close()
        yield events
        return
    except (ijson.JSONError, ArithmeticError, UnicodeDecodeError):
        yield events
    except SystemError:  # an integer too long for Python leaves a hollow event, unsafe to read
        yield events[:-1]
    raise UnreadableError("The JSON is damaged or cut short.")  # the parser's error quotes it


def _mended(chunks: Iterable[str]) -> Iterator[str]:
    held = ""

    def mend(escape: re.Match[str]) -> str:
        nonlocal held
        if escape["unfinished"] is not None:
            held = escape[0]
            return ""
        return "\ufffd" if escape["half"] else escape[0]

    for chunk in chain(chunks, [" " * 12]):
        text, held = held + chunk, ""
        if mended := _ESCAPE.sub(mend, text):
            yield mended
