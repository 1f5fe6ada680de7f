"""Options that several commands share, and what they open."""

import os
import sys
from contextlib import suppress
from datetime import date, datetime, time
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

import typer

import inglenook
from inglenook import checks
from inglenook.errors import InputError, StoreError, UnlockError
from inglenook.records import Level, Mode, Topic

ProviderName = Literal["openai", "anthropic"]

_PROVIDER_KEYS = {
    "openai": ("OPENAI_API_KEY", "api.openai.com"),
    "anthropic": ("ANTHROPIC_API_KEY", "api.anthropic.com"),
}


def _chosen_store(context: typer.Context, value: Path | None) -> Path:
    default = inglenook.default_store()
    return checks.path(value or context.find_root().params["store"] or default, "The store's path")


Store = Annotated[Path | None, typer.Option(callback=_chosen_store, help="The store's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
RecordId = Annotated[
    str, typer.Argument(help="The record's id, from `profile`, `list` or `search`.")
]
AsOf = Annotated[
    str | None, typer.Option(metavar="DATE", help="What was true then, such as 2025-03-31.")
]
RemoteUrl = Annotated[
    str | None, typer.Option("--remote", envvar="INGLENOOK_REMOTE", help="The server's base URL.")
]
RemoteModel = Annotated[
    str | None, typer.Option("--model", envvar="INGLENOOK_REMOTE_MODEL", help="The remote model.")
]
Provider = Annotated[ProviderName, typer.Option(envvar="INGLENOOK_PROVIDER", help="Its protocol.")]
Redaction = Annotated[Level, typer.Option(help="strict hides public names too.")]
Allow = Annotated[
    list[str] | None,
    typer.Option(metavar="TOPIC", help=f"Let this topic leave: {', '.join(get_args(Topic))}."),
]
AlwaysHide = Annotated[list[str] | None, typer.Option(metavar="TERM", help="Hide this term too.")]
NeverHide = Annotated[list[str] | None, typer.Option(metavar="TERM", help="Never hide this term.")]
ChosenMode = Annotated[Mode | None, typer.Option(help="Default: blind with --remote, else local.")]
Fallback = Annotated[bool, typer.Option(help="Answer locally if the remote fails.")]
Restate = Annotated[bool, typer.Option(help="Have the local model generalise each message first.")]


def assistant_settings(context: typer.Context) -> dict[str, Any]:
    """The command's options that `Assistant` takes under the same name, with its `Remote`."""
    given, taken = context.params, signature(inglenook.Assistant).parameters
    remote = remote_from(given["remote"], given["model"], given["provider"])
    settings = {name: value for name, value in given.items() if name in taken and value is not None}
    return settings | {"remote": remote}


def moment_from(typed: str | None, flag: str = "--as-of", hour: time = time.max) -> datetime | None:
    """By default a date alone means the end of that day, so that what was said on it counts."""
    if typed is None:
        return None
    with suppress(ValueError):
        typed = datetime.combine(date.fromisoformat(typed), hour).isoformat()
    try:
        return checks.moment(typed)
    except InputError:
        raise InputError(f"{flag} takes a date such as 2025-03-31, or 2025-03-31T18:00.") from None


def secret(prompt: str, variable: str, *, confirm: bool = False) -> str:
    if (given := os.environ.get(variable)) is not None:
        return given
    if not sys.stdin.isatty():
        raise InputError(f"There is no terminal to ask on: set {variable}.")
    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=confirm, err=True))


def open_memory(store: Path | None) -> "inglenook.Memory":
    # Imported here so that --help loads no native library.
    from inglenook.vault.store import unlock_methods

    path = Path(str(store))
    if not os.path.lexists(path):
        raise StoreError(f"There is no store at {path}. Make one with `inglenook init`.")
    methods = unlock_methods(path)
    has_passphrase = "passphrase" in methods and "INGLENOOK_PASSPHRASE" in os.environ
    if "keychain" in methods and not has_passphrase:
        try:
            return inglenook.Memory.open(path, keychain=True)
        except UnlockError:
            if "passphrase" not in methods:
                raise
    return inglenook.Memory.open(path, passphrase=secret("Passphrase", "INGLENOOK_PASSPHRASE"))


def remote_from(
    url: str | None, model: str | None, provider: ProviderName
) -> "inglenook.Remote | None":
    if url is None and model is None:
        return None
    if url is None:
        raise InputError("--model needs --remote, the server's base URL.")
    if model is None:
        raise InputError("--remote needs --model, the name of the remote model.")
    return inglenook.Remote(url, model, _api_key(url, provider), provider)


def _api_key(url: str, provider: ProviderName) -> str | None:
    """A provider's own variable goes only to that provider, or to this machine."""
    variable, own_host = _PROVIDER_KEYS[provider]
    try:
        trusted = urlsplit(url).hostname in (own_host, "localhost", "127.0.0.1", "::1")
    except ValueError:
        trusted = False
    return os.environ.get("INGLENOOK_API_KEY") or (os.environ.get(variable) if trusted else None)
