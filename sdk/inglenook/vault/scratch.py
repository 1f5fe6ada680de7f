"""Private folders for work in progress. They hold only ciphertext, and are swept after a crash."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

_PREFIX = ".inglenook-"
_SUFFIX = ".lock"
_RANDOM_BYTES = 8


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A new folder in `parent`, removed afterwards. Its lock tells it from an abandoned one."""
    sweep(parent)
    with _owning(parent / f"{_PREFIX}{secrets.token_hex(_RANDOM_BYTES)}", wait=True) as folder:
        folder.mkdir(mode=0o700)
        yield folder


def sweep(parent: Path) -> None:
    """Removes the scratch folders of processes that have died."""
    with suppress(OSError):
        for lock in list(parent.glob(f"{_PREFIX}{'[0-9a-f]' * 2 * _RANDOM_BYTES}{_SUFFIX}")):
            with suppress(OSError), _owning(lock.with_suffix(""), wait=False):  # Timeout is one
                pass


@contextmanager
def _owning(folder: Path, *, wait: bool) -> Iterator[Path]:
    lock = folder.with_suffix(_SUFFIX)
    with filelock.FileLock(lock, timeout=-1 if wait else 0, mode=0o600):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # Windows unlinks it on release instead
                lock.unlink()


def sync_file(path: Path) -> None:
    """Never give it an open database: closing any descriptor drops that file's locks."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
