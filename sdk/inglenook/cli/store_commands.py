"""Making a store and changing its passphrase."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import inglenook
from inglenook.cli.options import Store, open_memory, secret
from inglenook.cli.output import say

UseKeychain = Annotated[
    bool, typer.Option("--keychain", help="Unlock with the system keychain instead.")
]


def init(store: Store = None, keychain: UseKeychain = False) -> None:
    """Create an encrypted store and print its recovery code."""
    path = Path(str(store))
    phrase = new_passphrase(path, keychain)
    with inglenook.Memory.create(path, passphrase=phrase, keychain=keychain) as memory:
        code = memory.keys.new_recovery_code()
    say(f"Created {store}.")
    print_recovery_code(code)


def new_passphrase(store: Path, keychain: bool) -> str | None:
    """For a store that is about to be made. Nobody is asked for one in vain."""
    from inglenook.vault.store import refuse_if_taken  # loads SQLCipher, which --help need not

    with suppress(OSError):  # creating it will say what is wrong
        refuse_if_taken(store)
    return None if keychain else secret("New passphrase", "INGLENOOK_PASSPHRASE", confirm=True)


def print_recovery_code(code: str) -> None:
    say(f"Recovery code: {code}")
    say("Keep the code somewhere safe. It opens the store, and it is not shown again.")


def passphrase(
    store: Store = None,
    recover: Annotated[
        bool, typer.Option("--recover", help="Unlock with the recovery code.")
    ] = False,
) -> None:
    """Set a new passphrase."""
    if recover:
        code = secret("Recovery code", "INGLENOOK_RECOVERY_CODE")
        memory = inglenook.Memory.open(Path(str(store)), recovery_code=code)
    else:
        memory = open_memory(store)
    with memory:
        memory.keys.set_passphrase(
            secret("New passphrase", "INGLENOOK_NEW_PASSPHRASE", confirm=True)
        )
    say("The passphrase is changed.")
