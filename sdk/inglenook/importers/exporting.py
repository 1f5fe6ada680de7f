"""Writing a store as plain JSON: the one way that its words reach the disk unencrypted."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from inglenook import checks
from inglenook.errors import InputError, StoreError
from inglenook.importers.formats import own
from inglenook.progress import Pace
from inglenook.vault import Vault

_TASK = "Exporting"
_STRIDE = 1000


def export(vault: Vault, path: Path, pace: Pace) -> int:
    """Returns the number of records. It writes no other file, and on failure leaves none."""
    if path.is_relative_to(vault.folder):
        raise InputError("An export must be kept outside the store's own folder.")
    with vault.reading():
        total = vault.transfer.count()
        try:
            _write(path, _lines(vault, total, pace))
        except FileExistsError:
            raise InputError(f"{path} already exists, and an export never overwrites.") from None
        except OSError as error:
            raise StoreError(f"The export cannot be written to {path}: {error.strerror}.") from None
    return total


def _write(path: Path, lines: Iterator[str]) -> None:
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    descriptor = os.open(path, flags, 0o600)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _lines(vault: Vault, total: int, pace: Pace) -> Iterator[str]:
    now = checks.moment(None).isoformat(timespec="seconds")
    yield f'{{"inglenook": {own.FORMAT}, "exported": "{now}", "records": ['
    for done, entry in enumerate(vault.transfer.entries()):
        if done % _STRIDE == 0:
            pace.step()
            pace.report(_TASK, done, total)
        yield (",\n" if done else "\n") + json.dumps(own.as_json(entry), ensure_ascii=False)
    yield "\n]}\n"
    pace.report(_TASK, total, total)
