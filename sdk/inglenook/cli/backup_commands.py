"""Backing a store up, restoring it, and rotating its key."""

from pathlib import Path
from typing import Annotated

import typer

import inglenook
from inglenook.cli.options import Store, open_memory, secret
from inglenook.cli.output import note, progress_bars, say
from inglenook.cli.store_commands import UseKeychain, new_passphrase, print_recovery_code

_BACKUP_VARIABLE = "INGLENOOK_BACKUP_PASSPHRASE"


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    store: Store = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier backup of that name.")
    ] = False,
) -> None:
    """Write the whole store to one encrypted file."""
    with open_memory(store) as memory:
        phrase = secret("A passphrase for the backup", _BACKUP_VARIABLE, confirm=True)
        with progress_bars() as progress:
            memory.backup(file, passphrase=phrase, overwrite=overwrite, progress=progress)
    say(f"Backed up to {file}.")
    note("Only its own passphrase opens it, and it keeps whatever you forget from now on.")


def restore(
    file: Annotated[Path, typer.Argument(help="The backup.")],
    store: Store = None,
    keychain: UseKeychain = False,
) -> None:
    """Make a new store from a backup, and print its recovery code."""
    path = Path(str(store))
    phrase = new_passphrase(path, keychain)
    backup_phrase = secret("The backup's passphrase", _BACKUP_VARIABLE)
    with progress_bars() as progress:
        memory = inglenook.Memory.restore(
            file,
            path,
            backup_passphrase=backup_phrase,
            passphrase=phrase,
            keychain=keychain,
            progress=progress,
        )
    with memory:
        code = memory.keys.new_recovery_code()
    say(f"Restored {file} to {path}.")
    print_recovery_code(code)


def rotate_key(store: Store = None) -> None:
    """Re-encrypt the store under a new data key, and replace its recovery code."""
    from inglenook.vault.store import unlock_methods  # loads SQLCipher, which --help need not

    path, phrase = Path(str(store)), None
    if "passphrase" in unlock_methods(path):
        phrase = secret("Passphrase", "INGLENOOK_PASSPHRASE")
    with inglenook.Memory.open(path, passphrase=phrase, keychain=phrase is None) as memory:
        code = memory.keys.rotate(passphrase=phrase)
    say("The store has a new data key. Programs that have it open must open it again.")
    if code:
        say("The old recovery code no longer works.")
        print_recovery_code(code)
