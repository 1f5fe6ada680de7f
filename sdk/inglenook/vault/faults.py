"""What went wrong with a file or a database, in plain words."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from inglenook.errors import StoreError

NAME = "memory.db"
BUSY_SECONDS = 60

BUSY = f"is busy: another process has held it for {BUSY_SECONDS} seconds"
DAMAGED = f"is damaged: {NAME} failed its integrity check"
ROTATED = "has had its key rotated since it was opened here: open it again"
_FULL = "cannot be written: the disk is full"
_READ_ONLY = "cannot be written: it is read-only"

_CAUSES = {
    "SQLITE_FULL": _FULL,
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_CANTOPEN": f"cannot be opened: {NAME} is missing or not accessible",
    "SQLITE_IOERR": "could not be read or written: the disk reported an error",
}
# The errors of a copy come with no code.
_CODES = {
    "database or disk is full": "SQLITE_FULL",
    "disk I/O error": "SQLITE_IOERR",
    "interrupted": "SQLITE_INTERRUPT",
}
_FILE_CAUSES = {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EROFS: _READ_ONLY}
_NEARLY_NO_BYTES = 64 * 1024


class DamageError(StoreError):
    """The database's pages are not as they were written, or the key is not theirs."""


class BusyError(StoreError):
    """Another connection holds the lock that a statement needs."""


@contextmanager
def file_errors(path: Path, what: str = "store") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _FILE_CAUSES.get(error.errno or 0, f"cannot be used: {error.strerror}")
        raise StoreError(f"The {what} at {path} {cause}.") from error


def code_of(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", None) or _CODES.get(str(error), "")
    return "_".join(name.split("_")[:2])


def explained(error: Exception, folder: Path, title: str) -> StoreError:
    code = code_of(error)
    if code == "SQLITE_BUSY":
        return BusyError(f"{title} {BUSY}.")
    if code not in _CAUSES:
        return DamageError(f"{title} {DAMAGED}.")
    is_vague = code in ("SQLITE_CANTOPEN", "SQLITE_IOERR")
    return StoreError(f"{title} {(is_vague and obstacle(folder)) or _CAUSES[code]}.")


def obstacle(folder: Path, needed_bytes: int = _NEARLY_NO_BYTES) -> str | None:
    """Why `folder` cannot be written to, if that can be seen without trying."""
    with suppress(OSError):
        free = shutil.disk_usage(folder).free
        if not os.access(folder, os.W_OK):
            return _READ_ONLY
        if free < needed_bytes:
            return _FULL
    return None
