"""Reading a text file, however it was saved, or a typed line."""

import sys
from contextlib import nullcontext
from pathlib import Path

from charset_normalizer import from_bytes

from inglenook import checks
from inglenook.cli.output import printable
from inglenook.errors import InputError

_MAX_BYTES = 4 * checks.MAX_TEXT_BYTES + 4  # the same text in UTF-32
# Left to choose freely, it takes short Western texts for other code pages and garbles names.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path) -> str:
    """`-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    if len(data) > _MAX_BYTES:
        raise InputError(f"{path} is over the limit of 1 MB.")
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{path} is not text in UTF-8, UTF-16, UTF-32 or Windows-1252.")
    return checks.text(text.replace("\r\n", "\n").replace("\r", "\n"), str(path))


def read_line(prompt: str, draft: str = "") -> str:
    """Where the terminal allows it, the line starts as `draft`. No history is written to disk."""
    try:
        import readline  # gives input() line editing
    except ImportError:  # Windows has that built in
        return input(prompt).strip()
    if "\n" not in draft and printable(draft) == draft:
        readline.set_startup_hook(lambda: readline.insert_text(draft))
    try:
        return input(prompt).strip()
    finally:
        readline.set_startup_hook()
