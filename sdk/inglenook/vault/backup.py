"""Making backups, restoring them, and looking into them. No plaintext reaches the disk."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from inglenook import checks
from inglenook.errors import InputError, StoreError
from inglenook.progress import Pace
from inglenook.vault import backup_file, keyfile
from inglenook.vault.backup_file import MAGIC, FileKey
from inglenook.vault.caches import Caches
from inglenook.vault.database import NAME, Database
from inglenook.vault.faults import file_errors
from inglenook.vault.migrations import migrate
from inglenook.vault.scratch import scratch_folder, sync_file
from inglenook.vault.slots import Secrets
from inglenook.vault.store import Vault, refuse_if_taken


def is_backup(path: Path) -> bool:
    """Whether it starts as a backup does. It may still be damaged."""
    try:
        if not path.is_file() or is_part_of_a_store(path):
            return False
        with path.open("rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    except OSError:
        return False


def back_up(vault: Vault, path: object, given: Secrets, pace: Pace, *, overwrite: bool) -> None:
    """The file appears whole or not at all."""
    target, key = checks.path(path, "The backup's path"), FileKey()
    backup_file.one_secret(given)
    if target.is_relative_to(vault.folder):
        raise InputError("A backup must be kept outside the store's own folder.")
    with file_errors(target, "backup"):
        _refuse_to_replace(target, overwrite)
        vault.eraser.purge()  # or the copy would keep what is waiting to be scrubbed
        target.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(target.parent) as scratch:
            vault.copy_to(scratch, key.derive("database"), _title(target), pace.meter("Copying"))
            with closing(Database(scratch, key.derive("database"), _title(target))) as copy:
                Caches(copy).shed()
            staged = scratch / "backup"
            staged.touch(mode=0o600)
            with staged.open("wb") as file:
                backup_file.write(file, scratch / NAME, key, given, pace.meter("Sealing"))
            sync_file(staged)
            _refuse_to_replace(target, overwrite)
            staged.replace(target)
        keyfile.sync_folder(target.parent)


def restore(backup: object, secret: Secrets, path: object, given: Secrets, pace: Pace) -> Vault:
    """A new store with a data key of its own. It appears whole or not at all."""
    source, folder = checks.path(backup, "The backup's path"), checks.path(path, "The store's path")
    backup_file.one_secret(secret)
    given.in_hand()
    with file_errors(folder):
        refuse_if_taken(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
    with opened_backup(source, secret, folder.parent, pace) as copy:

        def fill(staging: Path, data_key: bytes) -> None:
            copy.copy_to(staging, data_key, f"The store at {folder}", pace.meter("Restoring"))

        return Vault.create(folder, given, fill)


@contextmanager
def opened_backup(
    path: Path, secrets: Secrets, beside: Path, pace: Pace | None = None
) -> Iterator[Vault]:
    """The backup as a migrated store, on an encrypted copy that is removed afterwards.

    The copy is made in `beside` if that is a folder, and otherwise next to it.
    """
    step = (pace or Pace()).meter("Checking the backup")
    with ExitStack() as stack:
        with file_errors(path, "backup"):
            if not path.exists():
                raise StoreError(f"There is no backup at {path}.")
            if not path.is_file() or is_part_of_a_store(path):
                raise StoreError(f"{path} is not an Inglenook backup.")
            path.open("rb").close()
        with file_errors(beside, "folder"):
            scratch = stack.enter_context(
                scratch_folder(beside if beside.is_dir() else beside.parent)
            )
            key = backup_file.read(path, scratch / NAME, secrets, step)
        title = f"The copy of {path} in {scratch.parent}"
        database = stack.enter_context(closing(Database(scratch, key.derive("database"), title)))
        migrate(database)
        yield Vault(database)


def is_part_of_a_store(path: Path) -> bool:
    """Such a file is never opened here: closing it would drop this process's locks on it."""
    return path.name.startswith(NAME) and path.with_name(keyfile.NAME).exists()


def _refuse_to_replace(target: Path, overwrite: bool) -> None:
    if not os.path.lexists(target):
        return
    if not is_backup(target):
        raise StoreError(f"{target} already exists, and is not a backup: choose another name.")
    if not overwrite:
        raise StoreError(f"{target} already exists: choose another name, or ask to overwrite it.")


def _title(path: Path) -> str:
    return f"The backup at {path}"
