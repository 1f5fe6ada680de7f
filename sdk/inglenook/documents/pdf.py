"""The text of a PDF, page by page."""

import io
import logging
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import pypdf
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from inglenook.detect.vocabulary import listed_among
from inglenook.documents.passages import Passage, paragraphs
from inglenook.errors import InglenookError
from inglenook.importers.files import UnreadableError
from inglenook.progress import checkpoint

MAX_PAGES = 2000
_MAX_STREAM_BYTES = 10_000_000
_LIMITED = ("array_based_stream", "zlib", "lzw", "run_length", "brotli", "ascii85")
_HEADER_WITHIN_BYTES = 1024
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{0,30}[a-z])-\n([a-z]{1,30})")

_is_reading = ContextVar("inglenook_reads_a_pdf", default=False)


def _is_the_apps_own(record: logging.LogRecord) -> bool:
    """pypdf's warnings quote the file, so ours are dropped."""
    return not _is_reading.get()


for _name in [name for name in list(sys.modules) if name.partition(".")[0] == "pypdf"]:
    logging.getLogger(_name).addFilter(_is_the_apps_own)


def pdf_blocks(data: bytes) -> Iterator[Passage]:
    if b"%PDF-" not in data[:_HEADER_WITHIN_BYTES]:
        raise UnreadableError("It is not a PDF.")
    with _guarded():
        pages = pypdf.PdfReader(io.BytesIO(data)).pages
        if (count := len(pages)) > MAX_PAGES:
            raise UnreadableError(f"It is over the limit of {MAX_PAGES:,} pages.")
    for index in range(count):
        with _guarded():
            text = pages[index].extract_text(visitor_operand_before=lambda *_: checkpoint())
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        yield from paragraphs(_BROKEN_WORD.sub(_mended, text), index + 1)


def _mended(broken: re.Match[str]) -> str:
    """A hyphen at the end of a line stays if it joins two words, as in "well-kept"."""
    parts = {broken[1].lower(), broken[2]}
    known = listed_among([*parts, (broken[1] + broken[2]).lower()])
    return ("-" if known == parts else "").join(broken.groups())


@contextmanager
def _guarded() -> Iterator[None]:
    limits = {f"{name}_maximum_output_length": _MAX_STREAM_BYTES for name in _LIMITED}
    token = _is_reading.set(True)
    try:
        # With that program, pypdf would write part of the file to disk.
        with pypdf.apply_configuration(None, jbig2dec_binary=None, **limits):
            yield
    except InglenookError:
        raise
    except FileNotDecryptedError:
        raise UnreadableError("The PDF needs a password.") from None
    except LimitReachedError:
        raise UnreadableError("Part of the PDF is too large or too deeply nested.") from None
    except Exception:  # noqa: BLE001 (a damaged file can raise anything, and be quoted in it)
        raise UnreadableError("The PDF is damaged or cut short.") from None
    finally:
        _is_reading.reset(token)
