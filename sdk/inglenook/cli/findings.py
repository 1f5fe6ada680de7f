"""What `doctor` looks at, and what it advises. No finding quotes the user's text."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from inglenook.errors import InglenookError, StoreError
from inglenook.models import Models
from inglenook.models.catalogue import EMBEDDER, find_model
from inglenook.models.folder import is_intact, paths_of
from inglenook.vault import Vault, keychain
from inglenook.vault.faults import DamageError
from inglenook.vault.keyfile import KeyFile
from inglenook.vault.unlocking import read_keys, unwrap


@dataclass(frozen=True, slots=True)
class Finding:
    part: str
    state: Literal["ok", "note", "problem"]
    detail: str


def on_failure(error: InglenookError) -> Finding:
    advice = " Keep it as it is, and restore a backup." if isinstance(error, DamageError) else ""
    return Finding("store", "problem", f"{error}{advice}")


def on_pages(vault: Vault) -> Finding:
    return Finding("store", "ok", f"All {vault.checkup.verify_pages():,} pages are authentic.")


def on_index(vault: Vault) -> Iterator[Finding]:
    faults = vault.checkup.inconsistencies()
    for fault in faults:
        yield Finding(
            "index", "problem", f"{fault.capitalize()}. Run `inglenook doctor --rebuild`."
        )
    if not faults:
        yield Finding("index", "ok", "It agrees with the records.")
    embedder, learner = vault.index.embedder(), "`inglenook learn`"
    if embedder not in (None, EMBEDDER):
        learner = "that app's next `learn`"
        detail = f"It is an app's own, {embedder!r}, so this command searches by words only."
        yield Finding("embedder", "note", detail)
    if waiting := len(vault.pending.jobs("embed")):
        yield Finding("embedder", "note", f"Records that {learner} will embed: {waiting:,}.")


def on_keys(folder: Path) -> Iterator[Finding]:
    try:
        keys = read_keys(folder)
    except StoreError:
        return  # opening the store has said why
    ways = " or ".join(sorted(keys.slots)).replace("_", " ")
    yield Finding("keys", "ok", f"It opens with its {ways}.")
    if keys.successors:
        yield Finding("keys", "problem", "A rotation did not finish. Run `inglenook rotate-key`.")
    if os.name == "posix" and folder.stat().st_mode & 0o077:
        yield Finding("keys", "note", "Other users can reach the store's folder: `chmod 700` it.")
    yield _on_keychain(keys)


def on_models(models: Models) -> Iterator[Finding]:
    """Unlike loading them, this reads every byte."""
    for info in models.list():
        if isinstance(models.language_model, Path) and info.name == str(models.language_model):
            if info.state == "installed":
                yield Finding("models", "ok", f"{info.name} is there.")
            else:
                yield Finding("models", "problem", f"There is no language model at {info.name}.")
        elif info.default:
            if is_intact(
                paths_of(models.folder, find_model(info.name)).installed, check_hashes=True
            ):
                yield Finding("models", "ok", f"{info.name} is intact.")
            else:
                fault = "not installed" if info.state == "missing" else "damaged or incomplete"
                advice = "Run `inglenook models pull`."
                yield Finding("models", "problem", f"{info.name} is {fault}. {advice}")


def _on_keychain(keys: KeyFile) -> Finding:
    if "keychain" not in keys.slots:
        there = "one is available" if keychain.is_available() else "none was found"
        return Finding("keychain", "ok", f"The store does not use one, and {there}.")
    try:
        unwrap(keys, "keychain", None)
    except StoreError as error:
        return Finding("keychain", "problem", str(error))
    return Finding("keychain", "ok", "Its entry opens the store.")
