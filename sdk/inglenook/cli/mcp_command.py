"""Serving the memory to an MCP host."""

import os
from pathlib import Path
from typing import Annotated

import typer

import inglenook
from inglenook.cli import options
from inglenook.cli.extras import needing_extra
from inglenook.cli.options import Allow, AlwaysHide, NeverHide, Redaction, Store
from inglenook.errors import UnlockError

Budget = Annotated[int, typer.Option(help="How many different memories may leave in 24 hours.")]


def mcp(
    store: Store = None,
    budget: Budget = 20,
    redaction: Redaction = "standard",
    allow: Allow = None,
    always_hide: AlwaysHide = None,
    never_hide: NeverHide = None,
) -> None:
    """Offer `remember` and `recall` to an MCP host, on standard input and output."""
    with needing_extra("serve"):
        from inglenook.privacy import Policy
        from inglenook.serve.mcp.server import serve_stdio

    policy = Policy.checked(
        mode="anonymized",
        redaction=redaction,
        allow=allow,
        always_hide=always_hide,
        never_hide=never_hide,
    )
    with _opened_without_asking(Path(str(store))) as memory:
        serve_stdio(memory, policy, budget)


def _opened_without_asking(store: Path) -> "inglenook.Memory":
    """A prompt would read the host's first message as the passphrase."""
    # Imported here so that --help loads no native library.
    from inglenook.vault.store import unlock_methods

    if "INGLENOOK_PASSPHRASE" in os.environ or not os.path.lexists(store):
        return options.open_memory(store)
    try:
        return inglenook.Memory.open(store, keychain=True)
    except UnlockError as error:
        cause = error if "keychain" in unlock_methods(store) else "The store is locked."
        raise UnlockError(
            f"{cause} An MCP server cannot ask for a passphrase: set INGLENOOK_PASSPHRASE in the "
            "host's settings for it, or use a store that the keychain opens."
        ) from None
